// What a function's bytecode shows of its structure: its instructions, its loops, and which of them search.
#pragma once

#include <optional>
#include <vector>

#include "frontend/bytecode/bytecode_array.h"
#include "runtime/objects/function.h"

namespace seafan {

class Outline {
 public:
  struct Loop {
    uint32_t begin;
    uint32_t end;
    // If all that it does is to compare the elements of a list with something: where.
    std::optional<uint32_t> comparison;
    bool is_implicit = false;  // the source has no loop here, but a rest element that copies
  };

  Outline(Runtime& rt, const FunctionInfo* function);

  // The one that holds this byte.
  Instruction instruction_at(uint32_t offset) const;
  // From the innermost out.
  std::vector<const Loop*> loops_around(uint32_t offset) const;

  // Whether it tests two values for equality, of which neither is a literal.
  bool compares() const { return find_equality(0, function_->bytecode->code.size()).has_value(); }

 private:
  std::optional<uint32_t> find_equality(uint32_t begin, uint32_t end) const;
  std::optional<uint32_t> find_comparison(Runtime& rt, const Loop& loop) const;

  const FunctionInfo* function_;
  std::vector<uint32_t> starts_;
  std::vector<Loop> loops_;  // by their ends
};

}  // namespace seafan
