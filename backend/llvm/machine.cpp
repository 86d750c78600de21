#include "backend/llvm/machine.h"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/BasicAliasAnalysis.h>
#include <llvm/Analysis/BlockFrequencyInfo.h>
#include <llvm/Analysis/BranchProbabilityInfo.h>
#include <llvm/Analysis/DemandedBits.h>
#include <llvm/Analysis/LoopAccessAnalysis.h>
#include <llvm/Analysis/MemorySSA.h>
#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/ProfileSummaryInfo.h>
#include <llvm/Analysis/ScopedNoAliasAA.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Analysis/TypeBasedAliasAnalysis.h>
#include <llvm/CodeGen/TargetLowering.h>
#include <llvm/CodeGen/TargetSubtargetInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/PassInstrumentation.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/CommandLine.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/TargetParser/SubtargetFeature.h>
#include <llvm/Transforms/InstCombine/InstCombine.h>
#include <llvm/Transforms/Scalar/EarlyCSE.h>
#include <llvm/Transforms/Scalar/IndVarSimplify.h>
#include <llvm/Transforms/Scalar/InstSimplifyPass.h>
#include <llvm/Transforms/Scalar/LICM.h>
#include <llvm/Transforms/Scalar/LoopPassManager.h>
#include <llvm/Transforms/Scalar/LoopRotation.h>
#include <llvm/Transforms/Scalar/SimpleLoopUnswitch.h>
#include <llvm/Transforms/Scalar/SimplifyCFG.h>
#include <llvm/Transforms/Vectorize/LoopVectorize.h>

#include <mutex>
#include <span>

#include "support/check.h"

// Both are null in a program that was linked without cmake/startup.ld, whose loader has called the constructors.
extern "C" [[gnu::weak]] void (*const seafan_llvm_constructors[])();
extern "C" [[gnu::weak]] void (*const seafan_llvm_constructors_end[])();

namespace seafan {
namespace {

// Passes that cost compile time and gain no run time on our code.
constexpr const char* kOptions[] = {
    "seafan",
    "-disable-lsr",
    "-enable-tail-merge=false",
    "-disable-early-taildup",
    "-disable-tail-duplicate",
    "-disable-constant-hoisting",
    "-disable-post-ra",
    "-enable-misched=false",
    "-disable-machine-licm",
    "-disable-postra-machine-licm",
    "-disable-postra-machine-sink",
    "-disable-mergeicmps",
    "-disable-partial-libcall-inlining",
    "-disable-replace-with-vec-lib",
    "-disable-early-ifcvt",
    "-disable-cgp",
};

void set_options(const LlvmTarget& target, std::string_view model) {
  std::vector<const char*> options = target.options(model);
  options.insert(options.begin(), std::begin(kOptions), std::end(kOptions));
  llvm::cl::ParseCommandLineOptions(static_cast<int>(options.size()), options.data(), "", nullptr, "SEAFAN_LLVM_FLAGS");
}

std::unique_ptr<llvm::TargetMachine> make_target(const LlvmTarget& wanted, bool is_portable) {
  const llvm::StringRef model = is_portable ? wanted.portable_model : llvm::sys::getHostCPUName();
  start_llvm(wanted, model);
  std::string error;
  const llvm::Target* target = llvm::TargetRegistry::lookupTarget(wanted.triple, error);
  SEAFAN_CHECK(target);
  llvm::SubtargetFeatures features;
  if (!is_portable) {
    for (const auto& feature : llvm::sys::getHostCPUFeatures()) features.AddFeature(feature.first(), feature.second);
  }
  for (const char* unwanted : wanted.unwanted_features) features.AddFeature(unwanted, false);
  llvm::TargetOptions options;
  options.AllowFPOpFusion = llvm::FPOpFusion::Strict;
  return std::unique_ptr<llvm::TargetMachine>(
      target->createTargetMachine(wanted.triple, model, features.getString(), options, llvm::Reloc::PIC_,
                                  llvm::CodeModel::Small, llvm::CodeGenOptLevel::Default));
}

// LLVM 19's InstCombine takes selects of doubles for minima and maxima, and merges them with no regard for NaN. Where
// there is such a select, only the folds that make no new instruction run.
struct CombineSafely : llvm::PassInfoMixin<CombineSafely> {
  llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager& analyses) {
    const bool chooses_doubles = llvm::any_of(llvm::instructions(function), [](const llvm::Instruction& one) {
      return llvm::isa<llvm::SelectInst>(one) && one.getType()->isFPOrFPVectorTy();
    });
    return chooses_doubles ? llvm::InstSimplifyPass().run(function, analyses)
                           : llvm::InstCombinePass().run(function, analyses);
  }
};

// Where the processor has C's fmin, LLVM 19 selects that for `x < c ? x : c`, though the two differ for -0 and for a
// signalling NaN. Freezing what is chosen hides the pattern.
void keep_selects_of_doubles(llvm::Function& function, const llvm::TargetMachine& target) {
  const llvm::TargetLowering* lowering = target.getSubtargetImpl(function)->getTargetLowering();
  if (!lowering->isOperationLegalOrCustom(llvm::ISD::FMINNUM, llvm::MVT::f64)) return;
  for (llvm::Instruction& select : llvm::instructions(function)) {
    if (!llvm::isa<llvm::SelectInst>(select) || !select.getType()->isFPOrFPVectorTy()) continue;
    for (llvm::Use& chosen : llvm::drop_begin(select.operands())) {
      if (!llvm::isa<llvm::Constant>(chosen)) chosen = llvm::IRBuilder<>(&select).CreateFreeze(chosen);
    }
  }
}

template <class... Analyses, class Manager>
void register_analyses(Manager& manager) {
  (manager.registerPass([] { return Analyses(); }), ...);
}

}  // namespace

void start_llvm(const LlvmTarget& target, std::string_view model) {
  static std::mutex mutex;
  static std::vector<const LlvmTarget*> started;
  const std::lock_guard lock(mutex);
  if (llvm::is_contained(started, &target)) return;
  if (started.empty()) {
    for (const auto construct : std::span(+seafan_llvm_constructors, +seafan_llvm_constructors_end)) construct();
    set_options(target, model);
  }
  target.initialize();
  started.push_back(&target);
}

Machine::Machine(const LlvmTarget& target, bool is_portable)
    : target_(make_target(target, is_portable)), reuses_passes_(target.reuses_passes) {}

void Machine::adopt(llvm::Module& module) const {
  module.setTargetTriple(target_->getTargetTriple().str());
  module.setDataLayout(target_->createDataLayout());
}

// By hand, since PassBuilder would link every pass that LLVM has, and their options would slow each start.
void Machine::vectorize(llvm::Function& function) {
  using namespace llvm;
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  ModuleAnalysisManager modules;
  register_analyses<PassInstrumentationAnalysis, ShouldRunExtraSimpleLoopUnswitch>(loops);
  register_analyses<PassInstrumentationAnalysis, ProfileSummaryAnalysis>(modules);
  register_analyses<PassInstrumentationAnalysis, AssumptionAnalysis, BasicAA, TypeBasedAA, ScopedNoAliasAA,
                    BlockFrequencyAnalysis, BranchProbabilityAnalysis, DemandedBitsAnalysis, DominatorTreeAnalysis,
                    PostDominatorTreeAnalysis, LoopAnalysis, LoopAccessAnalysis, MemorySSAAnalysis,
                    OptimizationRemarkEmitterAnalysis, ScalarEvolutionAnalysis, TargetLibraryAnalysis,
                    ShouldRunExtraVectorPasses>(functions);
  functions.registerPass([&] { return target_->getTargetIRAnalysis(); });
  functions.registerPass([] {
    AAManager aliases;
    aliases.registerFunctionAnalysis<TypeBasedAA>();
    aliases.registerFunctionAnalysis<ScopedNoAliasAA>();
    aliases.registerFunctionAnalysis<BasicAA>();
    return aliases;
  });
  functions.registerPass([&] { return ModuleAnalysisManagerFunctionProxy(modules); });
  functions.registerPass([&] { return LoopAnalysisManagerFunctionProxy(loops); });
  loops.registerPass([&] { return FunctionAnalysisManagerLoopProxy(functions); });

  LoopPassManager rotation;
  rotation.addPass(LoopRotatePass());
  rotation.addPass(LICMPass(LICMOptions()));
  FunctionPassManager passes;
  passes.addPass(SimplifyCFGPass());
  passes.addPass(createFunctionToLoopPassAdaptor(std::move(rotation), true));
  // The vectorizer must see a load and a store of one element use one pointer.
  passes.addPass(EarlyCSEPass());
  passes.addPass(createFunctionToLoopPassAdaptor(IndVarSimplifyPass()));
  passes.addPass(CombineSafely());
  passes.addPass(SimplifyCFGPass());
  passes.addPass(LoopVectorizePass());
  passes.addPass(CombineSafely());
  passes.addPass(SimplifyCFGPass());
  passes.run(function, functions);
}

std::unique_ptr<llvm::MemoryBuffer> Machine::emit_object(llvm::Module& module, bool is_hurried) {
  if (!code_generator_ || !reuses_passes_) {
    code_generator_.emplace();
    SEAFAN_CHECK(!target_->addPassesToEmitFile(*code_generator_, stream_, nullptr, llvm::CodeGenFileType::ObjectFile));
  }
  for (llvm::Function& function : module) {
    if (!function.isDeclaration()) keep_selects_of_doubles(function, *target_);
  }
  target_->setFastISel(is_hurried);
  object_.clear();
  code_generator_->run(module);
  return llvm::MemoryBuffer::getMemBufferCopy(stream_.str());
}

}  // namespace seafan
