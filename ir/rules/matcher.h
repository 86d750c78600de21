// Finds the first rule that applies to a node. Built-in and loaded rules go through it alike.
#pragma once

#include <array>
#include <optional>

#include "ir/rules/rule.h"
#include "ir/type.h"
#include "ir/values.h"
#include "support/function_ref.h"

namespace seafan::rules {

// What a rule needs of whoever applies it.
enum class Stage : uint8_t {
  Anywhere,  // nothing, so it also applies to a node as that is made
  InChain,   // a place in the control chain, since it makes a check
  Typed,     // the typer
};
inline constexpr size_t kStageCount = 3;

using TypeOfValue = FunctionRef<Type(Node)>;
inline constexpr auto kWidestType = [](Node value) { return Type::of(known_type(value)); };

// A rule, with one order for the inputs of each commutative op of its pattern.
struct Variant {
  const Rule* rule;
  uint8_t swaps;  // a bit for each op, counted as in Term::matched_op
  // These two turn most nodes away before any matching.
  std::array<Op, 2> origins;  // what the root's first two inputs must come from; Dead stands for anything
  TypeMask first_type;        // what the condition asks of the first
};

class Match {
 public:
  explicit Match(const Variant& variant) : variant_(&variant) {}

  // False if the node is not of the pattern's form.
  bool bind(Node root);
  const Rule& rule() const { return *variant_->rule; }
  Node variable(size_t index) const { return graph_->node(variables_[index]); }
  Node op(size_t index) const { return graph_->node(ops_[index]); }

 private:
  bool bind(const Term& term, Node node);
  bool bind_op(const Term& term, Node node);
  bool bind_variable(size_t index, Node node);

  const Variant* variant_;
  Graph* graph_ = nullptr;
  size_t op_count_ = 0;
  std::array<NodeId, kMaxVariables> variables_;  // bind() fills these
  std::array<NodeId, kMaxOps> ops_;
};

class RuleIndex {
 public:
  // The rules outlive it.
  explicit RuleIndex(std::span<const Rule> rules);

  std::span<const Rule> rules() const { return rules_; }
  bool has_rules_for(Op op, Stage stage) const { return !variants(op, stage).empty(); }
  // Only the stage Typed calls `type_of`.
  std::optional<Match> find(Node node, Stage stage, TypeOfValue type_of = kWidestType) const {
    return has_rules_for(node.op(), stage) ? first_match(variants(node.op(), stage), node, type_of) : std::nullopt;
  }

 private:
  static std::optional<Match> first_match(std::span<const Variant> variants, Node node, TypeOfValue type_of);
  const std::vector<Variant>& variants(Op op, Stage stage) const {
    return variants_[static_cast<size_t>(stage)][static_cast<size_t>(op)];
  }

  std::span<const Rule> rules_;
  std::array<std::array<std::vector<Variant>, kOpCount>, kStageCount> variants_;
};

const RuleIndex& built_in_index();
// Reads the files on the first call, and keeps their rules for the rest of the process. Throws a RuleError.
const RuleIndex& loaded_index(const std::vector<std::string>& paths);

}  // namespace seafan::rules
