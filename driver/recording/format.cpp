#include "driver/recording/format.h"

#include <algorithm>

#include "ir/text/fact_writer.h"
#include "support/flags.h"

namespace seafan {
namespace {

// FNV-1a.
uint64_t hash_more(uint64_t hash, std::string_view text) {
  for (const unsigned char letter : text) hash = (hash ^ letter) * 0x100000001b3;
  return hash;
}

std::string dashed(std::string name) {
  std::ranges::replace(name, '_', '-');
  return name;
}

// The integers are the passes' limits, so one that is added later is recorded too.
bool shapes_graph(std::string_view type, std::string_view name) {
  constexpr std::string_view kOthers[] = {"passes", "disable_pass", "stop_after", "verify_types",
                                          "unsafe_remove_checks"};
  return (type == "Int" && name != "rewrite_limit") || std::ranges::count(kOthers, name);
}

std::string value_text(Flags::Bool) { return {}; }
std::string value_text(Flags::Int value) { return fmt::format("={}", value); }
std::string value_text(const Flags::Text& value) { return '=' + value; }
std::string value_text(const Flags::OptionalText& value) { return '=' + value.value_or(""); }

std::string value_text(const Flags::List& values) {
  std::string text;
  for (const std::string& value : values) text += (text.empty() ? '=' : ',') + value;
  return text;
}

}  // namespace

RecordedBytecode RecordedBytecode::of(const BytecodeArray& bytecode) {
  RecordedBytecode recorded{.parameter_count = bytecode.parameter_count,
                            .register_count = bytecode.register_count,
                            .converts_receiver = bytecode.converts_receiver,
                            .is_class_constructor = bytecode.is_class_constructor,
                            .reads_arguments = bytecode.reads_arguments,
                            .has_direct_eval = bytecode.has_direct_eval,
                            .is_strict = bytecode.is_strict,
                            .pool_size = static_cast<uint32_t>(bytecode.constants.size()),
                            .jump_tables = bytecode.jump_tables,
                            .handlers = bytecode.handlers};
  for (const uint8_t byte : bytecode.code) recorded.code += fmt::format("{:02x}", byte);
  for (uint32_t i = 0; i < recorded.pool_size; ++i) {
    if (const auto* mapped = std::get_if<ParameterSlots>(&bytecode.constants[i]))
      recorded.parameter_slots[i] = mapped->slots;
  }
  for (const BytecodePosition& position : bytecode.positions)
    recorded.positions[position.bytecode_offset] = position.source_offset;
  recorded.checksum = recorded.valid_checksums().back();
  return recorded;
}

std::vector<std::string> RecordedBytecode::valid_checksums() const {
  RecordedBytecode rest = *this;
  rest.checksum.clear();
  const Facts no_facts;
  uint64_t hash = hash_more(0xcbf29ce484222325, to_text(FactWriter(no_facts).write(rest)));
  std::vector<std::string> checksums;
  for (const BytecodeInfo& row : bytecode_table::kRows) {
    hash = hash_more(hash, row.name);
    for (int i = 0; i < row.operand_count; ++i) hash = hash_more(hash, name_of(row.operands[i]));
    if (&row >= &info(Bytecode::Star15)) checksums.push_back(fmt::format("{:016x}", hash));
  }
  return checksums;
}

BytecodeArray RecordedBytecode::restore() const {
  constexpr int kHexadecimal = 16;
  BytecodeArray bytecode{.constants = std::vector<PoolConstant>(pool_size),
                         .jump_tables = jump_tables,
                         .handlers = handlers,
                         .parameter_count = parameter_count,
                         .register_count = register_count,
                         .is_strict = is_strict,
                         .converts_receiver = converts_receiver,
                         .is_class_constructor = is_class_constructor,
                         .reads_arguments = reads_arguments,
                         .has_direct_eval = has_direct_eval};
  for (size_t at = 0; at < code.size(); at += 2)
    bytecode.code.push_back(std::stoi(code.substr(at, 2), nullptr, kHexadecimal));
  for (const auto& [index, slots] : parameter_slots) bytecode.constants[index] = ParameterSlots{slots};
  for (const auto& [offset, source_offset] : positions) bytecode.positions.push_back({offset, source_offset});
  return bytecode;
}

std::vector<Instruction> instructions_of(const BytecodeArray& bytecode) {
  std::vector<Instruction> all;
  for (uint32_t at = 0; at < bytecode.code.size(); at = all.back().next_offset()) all.push_back(bytecode.at(at));
  return all;
}

std::vector<std::string> recorded_flags(const Flags& flags) {
  const Flags defaults;
  std::vector<std::string> arguments;
  const auto add = [&]<class Value>(std::string_view type, const char* name, Value Flags::* member) {
    if (!shapes_graph(type, name) || flags.*member == defaults.*member) return;
    arguments.push_back("--" + dashed(name) + value_text(flags.*member));
  };
#define FLAG_SECTION(title)
#define FLAG(type, name, ...) add(#type, #name, &Flags::name);
#include "support/flags.def"
  return arguments;
}

bool is_recorded_flag(std::string_view argument) {
  constexpr std::pair<std::string_view, const char*> kRows[] = {
#define FLAG_SECTION(title)
#define FLAG(type, name, ...) {#type, #name},
#include "support/flags.def"
  };
  return std::ranges::any_of(kRows, [&](const auto& row) {
    return shapes_graph(row.first, row.second) && argument.substr(0, argument.find('=')) == "--" + dashed(row.second);
  });
}

}  // namespace seafan
