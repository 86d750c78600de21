// A graph from text, whose nodes a test can ask for by name.
#pragma once

#include <gtest/gtest.h>

#include "ir/text/parser.h"
#include "ir/text/printer.h"

namespace seafan {

class Parsed {
 public:
  explicit Parsed(std::string_view text) : unit_(std::move(parse_ir(text)[0])) {}

  Graph& graph() const { return *unit_->graphs[0].graph; }
  const TextNames& names() const { return unit_->graphs[0].names; }
  std::string text() const { return print_ir(unit_->graphs); }

  // A value such as "%x", or the head of the block with that label.
  Node operator[](std::string_view name) const {
    for (const auto& [id, given] : names().nodes) {
      if (given == name) return graph().node(id);
    }
    throw std::out_of_range(std::string(name));
  }

 private:
  std::unique_ptr<ParsedIr> unit_;
};

// for (let i = 0; i < n; i++) for (let j = 0; j < 8; j++) o.x = (n * n + j) | 0
inline constexpr std::string_view kNestedLoops = R"(
field @x offset=24
graph @f(%limit, %o) {
  %n = CheckSmi %limit
  Goto outer
outer:
  %i = Phi 0, %next_i
  %more_i = Int32LessThan %i, %n
  Branch %more_i, row, done
row:
  Goto inner
inner:
  %j = Phi 0, %next_j
  %more_j = Int32LessThan %j, 8
  Branch %more_j, cell, latch
cell:
  %square = Int32Mul %n, %n
  %sum = Int32Add %square, %j
  %boxed = BoxInt32 %sum
  %store = StoreField<@x> %o, %boxed
  %for_exit = Int32Xor %j, 1
  %state = FrameState r0=%for_exit
  %next_j = CheckedInt32Add %j, 1 state=%state
  Goto inner
latch:
  %next_i = CheckedInt32Add %i, 1
  Goto outer
done:
  %negated = Int32Sub 0, %n
  %result = BoxInt32 %negated
  %return = Return %result
}
)";

}  // namespace seafan
