// What the generator makes of one function: plain data, with no tie to a heap.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "frontend/bytecode/bytecodes.h"
#include "support/source.h"

namespace seafan {

class FunctionTemplate;
class EvalScope;
namespace ast {
struct Node;
}

struct BigIntLiteral {
  std::string digits;  // as written, with any 0x, 0o or 0b, but no separator or n
};

struct ObjectLiteralKeys {
  std::vector<std::u16string> names;  // distinct, and none an array index
  uint32_t property_count = 0;        // with those that later bytecodes define
};

struct ArrayLiteralValues {
  enum class Oddball : uint8_t { Hole, Undefined, Null, False, True };
  std::vector<std::variant<Oddball, double, std::u16string>> values;
};

struct TemplateStrings {
  std::vector<std::optional<std::u16string>> cooked;
  std::vector<std::u16string> raw;
};

struct ParameterSlots {
  static constexpr int32_t kUnmapped = -1;
  std::vector<int32_t> slots;  // a context slot for each parameter; empty if no mapping can be observed
};

using PoolConstant =
    std::variant<double, std::u16string, BigIntLiteral, std::shared_ptr<FunctionTemplate>, ObjectLiteralKeys,
                 ArrayLiteralValues, TemplateStrings, ParameterSlots, std::shared_ptr<const EvalScope>>;

struct JumpTable {
  static constexpr uint32_t kNoCase = 0;
  int32_t first_case = 0;
  std::vector<uint32_t> targets;  // bytecode offsets, all ahead of the switch
};

// A throw in [begin, end) resumes at `target`, at or past `end`, with the exception in the accumulator and
// <context> restored from `context`.
struct ExceptionHandler {
  uint32_t begin = 0;
  uint32_t end = 0;
  uint32_t target = 0;
  Register context;
  uint32_t slot = 0;  // feedback: whether it has ever caught
};

struct BytecodePosition {
  uint32_t bytecode_offset = 0;
  SourceOffset source_offset = 0;
  bool is_statement = false;
};

// The expressions that an error at a bytecode quotes; see call_site_text.h.
struct QuotedSite {
  uint32_t bytecode_offset = 0;
  const ast::Node* callee = nullptr;
  const ast::Node* iterable = nullptr;
};

struct BytecodeArray {
  std::vector<uint8_t> code;
  std::vector<PoolConstant> constants;
  std::vector<JumpTable> jump_tables;
  std::vector<ExceptionHandler> handlers;   // by their ends, and an inner one before the one around it
  std::vector<BytecodePosition> positions;  // by bytecode offset
  std::vector<QuotedSite> quoted_sites;     // by bytecode offset
  uint32_t parameter_count = 0;             // without the receiver or a rest parameter
  uint32_t register_count = 0;              // locals, which start undefined
  uint32_t feedback_word_count = 0;
  bool is_strict = false;
  // Entry replaces a primitive receiver by its wrapper or the global object: sloppy functions that use `this`.
  bool converts_receiver = false;
  // Entry throws unless there is a new.target.
  bool is_class_constructor = false;
  // It has a bytecode that reads the actual arguments.
  bool reads_arguments = false;
  bool has_direct_eval = false;

  Instruction at(uint32_t offset) const { return decode_instruction(code, offset); }
  const ExceptionHandler* handler_for(uint32_t offset) const;
  SourceOffset source_offset_at(uint32_t offset) const;
};

}  // namespace seafan
