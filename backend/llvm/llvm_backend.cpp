// The back end that makes native code: lowers the graph, runs LLVM and links the result.
#include <llvm/IR/Verifier.h>
#include <llvm/Object/ELFObjectFile.h>

#include "backend/llvm/linker.h"
#include "backend/llvm/listings.h"
#include "backend/llvm/lowering.h"
#include "backend/llvm/machine.h"
#include "backend/llvm/stack_maps.h"
#include "runtime/interpreter/caches/inline_cache.h"
#include "runtime/runtime.h"
#include "support/activity.h"
#include "support/flags.h"

namespace seafan {
namespace {

// Time is spread thinly over a function with more blocks than this, so having its code sooner matters more.
constexpr size_t kMostBlocksForCare = 600;

// What only the thread that compiles touches.
struct Toolchain {
  Machine machine;
  Linker linker;
};

// Each function starts a page of its own, where all would fight over the same sets of the instruction cache.
void stagger_start(llvm::Function& function, uint32_t number) {
  constexpr uint32_t kLineSize = 64, kLinesInPage = 64, kStep = 23;
  function.setAlignment(llvm::Align(kLineSize));
  const uint32_t padding = number * kStep % kLinesInPage * kLineSize;
  if (padding)
    function.setPrefixData(
        llvm::Constant::getNullValue(llvm::ArrayType::get(llvm::Type::getInt8Ty(function.getContext()), padding)));
}

llvm::object::ELFSymbolRef find_symbol(const llvm::object::ObjectFile& object, llvm::StringRef name) {
  return *llvm::find_if(object.symbols(), [&](const auto& symbol) { return llvm::cantFail(symbol.getName()) == name; });
}

class NativeJob final : public CodeJob {
 public:
  NativeJob(std::optional<Toolchain>& toolchain, std::shared_ptr<Graph> graph, Foreign* cell)
      : toolchain_(toolchain), graph_(std::move(graph)), cell_(cell), code_(cell->as<NativeCode>()) {}

  Foreign* code() const override { return cell_; }

  void compile() override {
    auto& [machine, linker] = toolchain_ ? *toolchain_ : toolchain_.emplace();
    llvm::LLVMContext context;
    context.setDiscardValueNames(!listings.wants_llvm);
    const auto [module, function, has_vector_loop] = lower(context, *graph_, code_, *this);
    machine.adopt(*module);
    if (code_.environment.rt.flags.verify_ir) SEAFAN_CHECK(!llvm::verifyModule(*module, &llvm::errs()));
    if (has_vector_loop) machine.vectorize(*function);
    if (listings.wants_llvm) listings.milliseconds += cpu_milliseconds_of([&] { listings.llvm = list_llvm(*module); });
    stagger_start(*function, code_.id);

    const std::string name = function->getName().str();
    const std::unique_ptr<llvm::MemoryBuffer> bytes =
        machine.emit_object(*module, !has_vector_loop && function->size() > kMostBlocksForCare);
    const auto object = llvm::cantFail(llvm::object::ObjectFile::createObjectFile(bytes->getMemBufferRef()));
    const llvm::object::ELFSymbolRef symbol = find_symbol(*object, name);
    read_stack_maps(*object, code_);
    code_.linked = linker.link(llvm::MemoryBuffer::getMemBufferCopy(bytes->getBuffer()), name);
    code_address = code_.linked->address;
    code_size = code_.linked->size = symbol.getSize();
    if (!listings.wants_any()) return;
    const llvm::object::SectionedAddress start{llvm::cantFail(symbol.getValue()),
                                               llvm::cantFail(symbol.getSection())->getIndex()};
    listings.milliseconds += cpu_milliseconds_of([&] {
      listings.origins = list_origins(*object, start, code_size);
      if (listings.wants_assembly) listings.assembly = list_assembly(machine.target(), *code_.linked, listings.origins);
    });
  }

 private:
  std::optional<Toolchain>& toolchain_;
  const std::shared_ptr<Graph> graph_;
  Foreign* const cell_;
  NativeCode& code_;
};

class NativeBackend final : public Backend {
 public:
  NativeBackend(Runtime& rt, DeoptListener& listener)
      : environment_(std::make_shared<NativeEnvironment>(CodeEnvironment{rt, listener, rt.flags.stress_deopt})) {}

  std::unique_ptr<CodeJob> prepare(std::shared_ptr<Graph> graph, Linkage& linkage) override {
    Foreign* cell = CompiledCode::link(std::make_unique<NativeCode>(environment_, *graph), *graph, linkage);
    for (Node node : graph->nodes()) {
      if (node.is(Op::LoadProperty) && !environment_->megamorphic_entries) {
        environment_->megamorphic_entries = environment_->rt.state<MegamorphicCache>().entries();
      }
      FunctionInfo* callee = node.is(Op::CallFunction) ? linkage.function(node.parameter<FunctionId>()) : nullptr;
      if (callee && !callee->register_entry) callee->register_entry = reinterpret_cast<intptr_t>(register_adaptor());
    }
    return std::make_unique<NativeJob>(toolchain_, std::move(graph), cell);
  }

  void visit_activations(const void* return_address, const void* frame_pointer,
                         FunctionRef<void(const OptimizedActivation&)> visit) override {
    if (const NativeCode* code = environment_->find(return_address)) code->visit_frame(frame_pointer, visit);
  }

 private:
  const std::shared_ptr<NativeEnvironment> environment_;
  std::optional<Toolchain> toolchain_;
};

}  // namespace

std::unique_ptr<Backend> make_llvm_backend(Runtime& rt, DeoptListener& listener) {
  return std::make_unique<NativeBackend>(rt, listener);
}

}  // namespace seafan
