#include "ir/text/block_edges.h"

#include <algorithm>
#include <cctype>
#include <map>

#include "ir/text/spelling.h"

namespace seafan {
namespace {

bool ends_block(const StatementSyntax& statement) {
  return statement.op.text == "Goto" || std::ranges::any_of(all_ops(), [&](const OpInfo& row) {
           return row.placement == Placement::Tail && row.name == statement.op.text;
         });
}

class EdgeFinder {
 public:
  explicit EdgeFinder(const GraphSyntax& graph) : blocks_(graph.blocks), edges_(blocks_.size()) {}

  std::vector<BlockEdges> run() {
    for (size_t i = 0; i < blocks_.size(); ++i) {
      const Datum& label = blocks_[i].label;
      if (!std::isalpha(static_cast<unsigned char>(label.text[0]))) reject(label, "a label starts with a letter");
      if (!indices_.emplace(label.text, i).second) reject(label, "the label {} is used twice", label.text);
    }
    for (size_t i = 0; i < blocks_.size(); ++i) follow_ending(i);
    if (!edges_[0].incoming.empty()) reject(blocks_[0].label, "the entry block cannot be jumped to");
    for (size_t i = 0; i < blocks_.size(); ++i) choose_join(i);
    return std::move(edges_);
  }

 private:
  size_t find(const Datum& label) const {
    if (const auto found = indices_.find(label.text); found != indices_.end()) return found->second;
    std::vector<std::string_view> known;
    for (const auto& [name, index] : indices_) known.push_back(name);
    reject(label, "no block is labelled {}{}", to_text(label), suggest(label.text, known));
  }

  void follow_ending(size_t index) {
    const BlockSyntax& block = blocks_[index];
    const auto last = std::ranges::find_if(block.statements, ends_block);
    if (last == block.statements.end()) {
      reject(block.statements.empty() ? block.label : block.statements.back().op,
             "the block {} must end with Goto, Branch, Return or another exit", block.label.text);
    }
    if (last + 1 != block.statements.end()) reject(last[1].op, "this follows {}, so it needs a label", last->op.text);
    const std::vector<OperandSyntax>& operands = last->operands;
    if (last->op.text == "Goto") {
      if (operands.size() != 1 || last->result) reject(last->op, "expected `Goto LABEL`");
      edges_[find(operands[0].value)].incoming.push_back({index});
    } else if (last->op.text == "Branch") {
      if (operands.size() != 3) reject(last->op, "expected `Branch CONDITION, LABEL, LABEL`");
      edges_[find(operands[1].value)].incoming.push_back({index, Op::IfTrue});
      edges_[find(operands[2].value)].incoming.push_back({index, Op::IfFalse});
    }
  }

  void choose_join(size_t index) {
    const BlockSyntax& block = blocks_[index];
    auto& [incoming, join] = edges_[index];
    if (index > 0 && incoming.empty()) reject(block.label, "nothing jumps to {}", block.label.text);
    if (!block.head.op.text.empty()) {
      constexpr std::string_view kJoins[] = {"Merge", "Loop"};
      join = read_name(block.head.op, kJoins, "kind of block") ? Op::Loop : Op::Merge;
    } else if (incoming.size() > 1) {
      join = incoming.back().from >= index ? Op::Loop : Op::Merge;
    }
    if (join == Op::Loop && incoming.size() != 2) reject(block.label, "a loop has one entry and one back edge");
    if (block.head.operands.empty()) return;

    if (block.head.operands.size() != incoming.size()) {
      reject(block.head.op, "{} blocks are listed, but {} jump here", block.head.operands.size(), incoming.size());
    }
    auto next = incoming.begin();
    for (const OperandSyntax& operand : block.head.operands) {
      const auto edge = std::ranges::find(next, incoming.end(), find(operand.value), &BlockEdge::from);
      if (edge == incoming.end()) reject(operand.value, "{} does not jump to {}", operand.value.text, block.label.text);
      std::rotate(next++, edge, edge + 1);
    }
  }

  const std::vector<BlockSyntax>& blocks_;
  std::vector<BlockEdges> edges_;
  std::map<std::string, size_t> indices_;
};

}  // namespace

std::vector<BlockEdges> find_edges(const GraphSyntax& graph) { return EdgeFinder(graph).run(); }

}  // namespace seafan
