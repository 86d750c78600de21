#include "backend/llvm/listings.h"

#include <fmt/format.h>
#include <llvm-c/Disassembler.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/IR/AssemblyAnnotationWriter.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/FormattedStream.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace seafan {
namespace {

struct NodeAnnotations final : llvm::AssemblyAnnotationWriter {
  void printInfoComment(const llvm::Value& value, llvm::formatted_raw_ostream& out) override {
    if (const unsigned node = nodes.lookup(&value)) out << " ; #" << node;
  }

  llvm::DenseMap<const llvm::Value*, unsigned> nodes;
};

// Given a way to look up symbols, the disassembler prints the target of a jump rather than its distance.
const char* no_symbol(void*, uint64_t, uint64_t* reference_type, uint64_t, const char**) {
  *reference_type = LLVMDisassembler_ReferenceType_InOut_None;
  return nullptr;
}

}  // namespace

std::string list_llvm(const llvm::Module& module) {
  const std::unique_ptr<llvm::Module> copy = llvm::CloneModule(module);
  NodeAnnotations annotations;
  for (const llvm::Function& function : *copy) {
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
      if (instruction.getDebugLoc()) annotations.nodes[&instruction] = instruction.getDebugLoc().getLine();
    }
  }
  llvm::StripDebugInfo(*copy);
  std::string text;
  llvm::raw_string_ostream out(text);
  copy->print(out, &annotations);
  return text;
}

std::vector<std::pair<uint32_t, NodeId>> list_origins(const llvm::object::ObjectFile& object,
                                                      llvm::object::SectionedAddress start, size_t size) {
  std::vector<std::pair<uint32_t, NodeId>> origins{{0, 0}};
  for (const auto& [address, line] : llvm::DWARFContext::create(object)->getLineInfoForAddressRange(start, size)) {
    if (address >= start.Address && line.Line != origins.back().second)
      origins.emplace_back(address - start.Address, line.Line);
  }
  return origins;
}

std::string list_assembly(const llvm::TargetMachine& target, const LinkedCode& code,
                          std::span<const std::pair<uint32_t, NodeId>> origins) {
  const std::unique_ptr<void, void (*)(void*)> disassembler(
      LLVMCreateDisasmCPU(target.getTargetTriple().str().c_str(), target.getTargetCPU().str().c_str(), nullptr, 0,
                          nullptr, no_symbol),
      LLVMDisasmDispose);
  // Intel's syntax, as V8 prints it.
  LLVMSetDisasmOptions(disassembler.get(), LLVMDisassembler_Option_AsmPrinterVariant);
  LLVMSetDisasmOptions(disassembler.get(), LLVMDisassembler_Option_PrintImmHex);
  std::string text;
  for (size_t offset = 0; offset < code.size;) {
    char buffer[256] = {};
    auto* bytes = reinterpret_cast<uint8_t*>(code.address + offset);
    const size_t size = std::max<size_t>(
        LLVMDisasmInstruction(disassembler.get(), bytes, code.size - offset, offset, buffer, sizeof(buffer)), 1);
    std::string instruction = llvm::StringRef(buffer).trim().str();
    std::ranges::replace(instruction, '\t', ' ');
    // The disassembler gives a jump's target as an offset, where V8 gives its address too.
    const auto [name, operand] = llvm::StringRef(instruction).split(' ');
    if (size_t target = 0; name.starts_with("j") && !operand.getAsInteger(0, target)) {
      instruction = fmt::format("{} {:#x}  <+{:#x}>", name.str(), code.address + target, target);
    }
    while (origins.size() > 1 && origins[1].first <= offset) origins = origins.subspan(1);
    const NodeId node = origins.front().second;
    text += fmt::format("{:#x} {:5x}  {:<20} {}{}\n", code.address + offset, offset,
                        fmt::format("{:02x}", fmt::join(bytes, bytes + size, "")), instruction,
                        node ? fmt::format("  ;; #{}", node) : "");
    offset += size;
  }
  return text;
}

}  // namespace seafan
