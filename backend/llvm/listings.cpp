#include "backend/llvm/listings.h"

#include <llvm-c/Disassembler.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/IR/AssemblyAnnotationWriter.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/FormattedStream.h>
#include <llvm/TargetParser/Host.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "backend/llvm/machine.h"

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

std::vector<ListedInstruction> disassemble(std::span<const uint8_t> code, const Processor& processor) {
  const LlvmTarget& target = processor.llvm;
  const std::string model = &processor == &host_processor() ? llvm::sys::getHostCPUName().str() : target.portable_model;
  start_llvm(target, model);
  const std::unique_ptr<void, void (*)(void*)> disassembler(
      LLVMCreateDisasmCPU(target.triple, model.c_str(), nullptr, 0, nullptr, no_symbol), LLVMDisasmDispose);
  if (target.has_other_syntax) LLVMSetDisasmOptions(disassembler.get(), LLVMDisassembler_Option_AsmPrinterVariant);
  LLVMSetDisasmOptions(disassembler.get(), LLVMDisassembler_Option_PrintImmHex);
  std::vector<ListedInstruction> instructions;
  for (uint32_t offset = 0; offset < code.size();) {
    char buffer[256] = {};
    const size_t size = LLVMDisasmInstruction(disassembler.get(), const_cast<uint8_t*>(&code[offset]),
                                              code.size() - offset, offset, buffer, sizeof(buffer));
    std::string text = llvm::StringRef(buffer).trim().str();
    std::ranges::replace(text, '\t', ' ');
    const auto [before, last_operand] = llvm::StringRef(text).rsplit(' ');
    uint32_t destination = 0;
    const bool jumps = target.is_jump(before.split(' ').first) && !last_operand.getAsInteger(0, destination);
    instructions.push_back(jumps ? ListedInstruction{offset, before.str(), destination}
                                 : ListedInstruction{offset, text});
    offset += std::max<size_t>(size, target.shortest_instruction);
  }
  return instructions;
}

}  // namespace seafan
