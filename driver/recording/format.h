// What a recording holds besides its facts. docs/recordings.md describes it.
#pragma once

#include "frontend/lift/lift.h"
#include "ir/text/fact_fields.h"

namespace seafan {

inline constexpr std::string_view kRecordingFormat = "seafan-recording";
inline constexpr int kRecordingVersion = 1;

// What the lifter reads of a BytecodeArray. The lifter trusts bytecode, so a checksum keeps it from being edited.
struct RecordedBytecode {
  static RecordedBytecode of(const BytecodeArray& bytecode);
  // Of all the other fields, and of the instruction set as it was after each row was appended to it. The last is
  // today's.
  std::vector<std::string> valid_checksums() const;
  // Only for one whose checksum is right.
  BytecodeArray restore() const;

  std::string code;  // in hexadecimal
  uint32_t parameter_count = 0;
  uint32_t register_count = 0;
  bool converts_receiver = false;
  bool is_class_constructor = false;
  bool reads_arguments = false;
  bool has_direct_eval = false;
  bool is_strict = false;
  uint32_t pool_size = 0;
  std::map<uint32_t, std::vector<int32_t>> parameter_slots;  // by index in the pool
  std::vector<JumpTable> jump_tables;
  std::vector<ExceptionHandler> handlers;
  std::map<uint32_t, SourceOffset> positions;
  std::string checksum;
};

// The function's own text, and where in its file that starts.
struct RecordedSource {
  std::string file;
  uint32_t line = 1;
  uint32_t column = 1;
  std::string text;
};

struct RecordedInstruction {
  uint32_t at = Position::kUnknown;
  std::string text;  // for people
  std::optional<OperandHints> hints;
  std::optional<Site> site;
};

struct RecordedProfile {
  FunctionId function = FunctionId::None;
  std::optional<RecordedSource> source;
  std::vector<RecordedInstruction> instructions;
  std::vector<uint32_t> caught;  // the slots of the handlers that have run
  std::map<uint32_t, ConstantId> pool;
  RecordedBytecode bytecode;
};

struct RecordingHead {
  std::string format;
  int32_t version = 0;
  uint32_t compilation = 0;
  uint32_t depth = 0;
  std::vector<std::string> flags;
  std::vector<std::string> plugins;     // a replay never loads them by itself
  std::vector<std::string> rule_files;  // nor these
  LiftRequest request;
  std::vector<RecordedProfile> profiles;
};

SEAFAN_FIELDS(Register, index)
SEAFAN_FIELDS(JumpTable, first_case, targets)
SEAFAN_FIELDS(ExceptionHandler, begin, end, target, context, slot)
SEAFAN_FIELDS(LiftRequest, function, osr_offset, closure, is_generic, is_quick, counts_loops, counts_calls,
              is_continuation)
SEAFAN_FIELDS(RecordedBytecode, code, parameter_count, register_count, converts_receiver, is_class_constructor,
              reads_arguments, has_direct_eval, is_strict, pool_size, parameter_slots, jump_tables, handlers, positions,
              checksum)
SEAFAN_FIELDS(RecordedSource, file, line, column, text)
SEAFAN_FIELDS(RecordedInstruction, at, text, hints, site)
SEAFAN_FIELDS(RecordedProfile, function, source, instructions, caught, pool, bytecode)
SEAFAN_FIELDS(RecordingHead, format, version, compilation, depth, flags, plugins, rule_files, request, profiles)

inline bool has_site(FeedbackKind kind) {
  using enum FeedbackKind;
  return kind == Property || kind == Global || kind == Call || kind == Literal;
}

std::vector<Instruction> instructions_of(const BytecodeArray& bytecode);

// Those of `flags` that shape a graph and differ from their defaults, as arguments.
std::vector<std::string> recorded_flags(const Flags& flags);
// Whether recorded_flags could have given this argument.
bool is_recorded_flag(std::string_view argument);

}  // namespace seafan
