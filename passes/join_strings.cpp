// Builds the result of several concatenations in one step, without the strings in between.
//
//   %ab = StringConcat %a, %b                  CheckTrue (the lengths of %a and %b are within the limit)
//   %abc = StringConcat %ab, %c          =>    CheckTrue (the same with that of %c)
//                                              %abc = StringJoin %a, %b, %c
//
// Sound because strings never change and each sum is still checked where it was, so a RangeError comes at the same
// point. An exit that needs %ab gets a StringJoin of its own, which is computed there. Runs after hoisting. It leaves a
// string that has another use, or that goes round a loop: `text += piece` stays a rope.
#include <map>

#include "ir/builder.h"
#include "ir/control_flow.h"
#include "ir/op_groups.h"
#include "ir/values.h"
#include "passes/pipeline.h"
#include "support/string_model.h"

namespace seafan {
namespace {

// Every exit on the way holds the parts so far, so longer chains are cut into several.
constexpr size_t kMostParts = 16;

class StringJoining {
 public:
  explicit StringJoining(Editor& edit) : edit_(edit), flow_(edit.control_flow()) {}

  void visit(Node concat) {
    const bool is_inner = only_goes_into_concatenation(concat);
    if (!is_inner && !inner_lengths_.contains(concat.left()) && !inner_lengths_.contains(concat.right())) return;
    if (!edit_.rewrite(concat, "join-strings")) return;
    Splice build(edit_, concat);
    const Node length = build.add(Op::Int32Add, {length_of(concat.left()), length_of(concat.right())});
    const Node fits = build.add(Op::Int32LessThanOrEqual, {length, edit_.int32(kLongestString)});
    build.add(Op::CheckTrue, {fits}, {DeoptReason::Overflow});
    std::vector<Node> parts;
    for (Node operand : concat.values()) {
      const bool is_opened = inner_lengths_.contains(operand) && parts.size() + operand.value_count() < kMostParts;
      std::ranges::copy(is_opened ? operand.values() : std::vector{operand}, std::back_inserter(parts));
    }
    const Node joined = build.add(Op::StringJoin, parts);
    if (is_inner) inner_lengths_[joined] = length;
    build.finish(joined);
  }

 private:
  // In a deeper loop its parts would be copied again and again.
  bool only_goes_into_concatenation(Node concat) const {
    std::vector<Use> uses = concat.uses();
    std::erase_if(uses, [](const Use& use) {
      return use.kind != EdgeKind::Value || use.user.is(Op::FrameState) || use.user.is(Op::VirtualObject);
    });
    return uses.size() == 1 && uses[0].user.is(Op::StringConcat) &&
           flow_.block_of(uses[0].user)->loop == flow_.block_of(concat)->loop;
  }

  Node length_of(Node string) {
    const auto inner = inner_lengths_.find(string);
    return inner == inner_lengths_.end() ? edit_.make(Op::StringLength, {string}) : inner->second;
  }

  Editor& edit_;
  const ControlFlow& flow_;
  std::map<Node, Node> inner_lengths_;  // of the joins that only exits and one concatenation use
};

}  // namespace

void join_strings(Editor& edit) {
  const std::vector<Node> concats = edit.graph.chain_order_of({Op::StringConcat});
  if (concats.size() < 2) return;
  StringJoining joining(edit);
  for (Node concat : concats) joining.visit(concat);
}

}  // namespace seafan
