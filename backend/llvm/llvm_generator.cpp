// Translates the graph, runs LLVM and links the result.
#include <llvm/IR/Verifier.h>
#include <llvm/Object/ELFObjectFile.h>

#include "backend/llvm/linker.h"
#include "backend/llvm/listings.h"
#include "backend/llvm/machine.h"
#include "backend/llvm/stack_maps.h"
#include "backend/llvm/translation.h"
#include "support/activity.h"
#include "support/code_space.h"

namespace seafan {
namespace {

// Time is spread thinly over a function with more blocks than this, so having its code sooner matters more.
constexpr size_t kMostBlocksForCare = 600;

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

class LlvmGenerator final : public CodeGenerator {
 public:
  explicit LlvmGenerator(const Processor* target)
      : processor_(target ? *target : host_processor()), only_lists_(target), machine_(processor_.llvm, only_lists_) {}

  CodeImage generate(MachineGraph& graph, Listings& listings) override {
    llvm::LLVMContext context;
    context.setDiscardValueNames(!listings.wants_llvm);
    llvm::Module module("seafan", context);
    Translation translation(module, graph, processor_.llvm, listings.wants_any());
    llvm::Function& function = translation.run();
    machine_.adopt(module);
    if (graph.is_verified) SEAFAN_CHECK(!llvm::verifyModule(module, &llvm::errs()));
    if (translation.has_vector_loop()) machine_.vectorize(function);
    if (listings.wants_llvm) listings.milliseconds += cpu_milliseconds_of([&] { listings.llvm = list_llvm(module); });
    stagger_start(function, graph.code_id);

    const std::string name = function.getName().str();
    const bool is_hurried =
        processor_.llvm.has_fast_selector && !translation.has_vector_loop() && function.size() > kMostBlocksForCare;
    const std::unique_ptr<llvm::MemoryBuffer> bytes = machine_.emit_object(module, is_hurried);
    const auto object = llvm::cantFail(llvm::object::ObjectFile::createObjectFile(bytes->getMemBufferRef()));
    const llvm::object::ELFSymbolRef symbol = find_symbol(*object, name);
    CodeImage image;
    if (!only_lists_) {
      read_stack_maps(*object, image);
      image.linked = linker_.link(llvm::MemoryBuffer::getMemBufferCopy(bytes->getBuffer()), name);
      image.linked->size = symbol.getSize();
    }
    if (listings.wants_any())
      listings.milliseconds += cpu_milliseconds_of([&] { list(*object, symbol, image.linked.get(), listings); });
    return image;
  }

  void install(CodeImage& image, Listings&) override {
    if (image.linked) synchronize_code(image.linked->bytes().data(), image.linked->size);
  }

 private:
  void list(const llvm::object::ObjectFile& object, llvm::object::ELFSymbolRef symbol, const LinkedCode* linked,
            Listings& listings) const {
    const llvm::object::SectionRef section = *llvm::cantFail(symbol.getSection());
    const uint64_t start = llvm::cantFail(symbol.getValue());
    listings.origins = list_origins(object, {start, section.getIndex()}, symbol.getSize());
    if (!listings.wants_assembly) return;
    const std::span<const uint8_t> code =
        linked ? linked->bytes()
               : std::span(llvm::cantFail(section.getContents()).bytes_begin() + start, symbol.getSize());
    listings.assembly =
        list_instructions(code, linked ? linked->address : 0, disassemble(code, processor_), listings.origins);
  }

  const Processor& processor_;
  const bool only_lists_;
  Machine machine_;
  Linker linker_;
};

}  // namespace

std::unique_ptr<CodeGenerator> make_llvm_generator(const Processor* target) {
  return std::make_unique<LlvmGenerator>(target);
}

}  // namespace seafan
