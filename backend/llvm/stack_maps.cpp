#include "backend/llvm/stack_maps.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Object/StackMapParser.h>

#include "backend/llvm/translation.h"

namespace seafan {
namespace {

using Parser = llvm::StackMapParser<llvm::endianness::native>;

ValueLocation encode(const Parser::LocationAccessor& location) {
  using Kind = ValueLocation::Kind;
  SEAFAN_CHECK(is_saved_at_exits(location.getDwarfRegNum()));
  const auto dwarf_register = static_cast<uint8_t>(location.getDwarfRegNum());
  switch (location.getKind()) {
    case Parser::LocationKind::Register:
      if (dwarf_register == host_processor().llvm.zero_register) return {Kind::Constant, 0, 0};
      return {Kind::Register, dwarf_register, 0};
    case Parser::LocationKind::Indirect: return {Kind::Stack, dwarf_register, location.getOffset()};
    case Parser::LocationKind::Constant: return {Kind::Constant, 0, static_cast<int32_t>(location.getSmallConstant())};
    case Parser::LocationKind::ConstantIndex:
      return {Kind::LargeConstant, 0, static_cast<int32_t>(location.getConstantIndex())};
    default: SEAFAN_UNREACHABLE();
  }
}

void read_records(const Parser& maps, CodeImage& code) {
  const Processor& host = host_processor();
  for (const auto& constant : maps.constants()) code.large_constants.push_back(constant.getValue());
  for (const auto& record : maps.records()) {
    if (record.getID() == kFrameRecordId) {
      SEAFAN_CHECK(record.getLocation(0).getDwarfRegNum() == host.registers.dwarf_number(host.registers.frame_pointer));
      code.record_offset = record.getLocation(0).getOffset();
      continue;
    }
    code.exit_records.push_back({record.getInstructionOffset() + host.llvm.exit_call_size,
                                 static_cast<uint32_t>(code.locations.size()), record.getNumLocations()});
    for (const auto& location : record.locations()) code.locations.push_back(encode(location));
  }
  std::ranges::sort(code.exit_records, {}, &ExitRecord::return_offset);
}

}  // namespace

void read_stack_maps(const llvm::object::ObjectFile& object, CodeImage& code) {
  for (const llvm::object::SectionRef& section : object.sections()) {
    if (llvm::cantFail(section.getName()) != ".llvm_stackmaps") continue;
    read_records(Parser(llvm::arrayRefFromStringRef(llvm::cantFail(section.getContents()))), code);
  }
}

}  // namespace seafan
