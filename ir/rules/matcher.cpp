#include "ir/rules/matcher.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>

#include "ir/rules/evaluate.h"
#include "ir/rules/proven_types.h"
#include "ir/values.h"

namespace seafan::rules {
namespace {

bool commutes(Op op) {
  using enum Op;
  constexpr Op kCommutative[] = {Int32Add,   Int32Mul,        Int32And,        Int32Or,    Int32Xor,
                                 Int32Equal, CheckedInt32Add, CheckedInt32Mul, Float64Add, Float64Mul,
                                 Float64Min, Float64Max,      Float64Equal,    And,        Or,
                                 SameWord,   StrictEqual,     StringEqual};
  return std::ranges::find(kCommutative, op) != std::end(kCommutative);
}

Op constant_op(Rep rep) {
  if (rep == Rep::Tagged) return Op::Constant;
  return rep == Rep::Int32 ? Op::Int32Constant : rep == Rep::Float64 ? Op::Float64Constant : Op::BoolConstant;
}

bool is_literal(const Term& literal, Node constant) {
  if (!constant.is(constant_op(literal.rep))) return false;
  if (literal.rep == Rep::Tagged)
    return constant.constant() == (literal.number != 0 ? ConstantId::True : ConstantId::False);
  const auto number = constant.parameter<double>();
  return std::isnan(number) ? std::isnan(literal.number) : Parameter(number) == Parameter(literal.number);
}

Stage stage_of(const Rule& rule) {
  if (rule.condition && reads_ranges(*rule.condition, rule)) return Stage::Typed;
  return makes_check(rule.replacement) ? Stage::InChain : Stage::Anywhere;
}

// Appends whether each op is worth trying both ways round.
void collect_swappable(const Term& term, std::vector<bool>& swappable) {
  if (term.kind != Term::Kind::Op) return;
  swappable.push_back(commutes(term.op) && !is_same(term.inputs[0], term.inputs[1]));
  for (const Term& input : term.inputs) collect_swappable(input, swappable);
}

uint8_t swappable_ops(const Rule& rule) {
  std::vector<bool> swappable;
  collect_swappable(rule.pattern, swappable);
  // A rule that puts the inputs in an order would otherwise match its own result.
  if (swappable[0] && is_same(rule.pattern, rule.replacement, /*is_swapped=*/true)) swappable[0] = false;
  uint8_t bits = 0;
  for (size_t i = 0; i < swappable.size(); ++i) bits |= swappable[i] << i;
  return bits;
}

Op origin_wanted(const Rule& rule, size_t input) {
  if (input >= rule.pattern.inputs.size()) return Op::Dead;
  const Term& term = rule.pattern.inputs[input];
  if (term.kind == Term::Kind::Op) return term.op;
  return term.kind == Term::Kind::Literal || rule.variables[term.variable].is_constant ? constant_op(term.rep)
                                                                                       : Op::Dead;
}

}  // namespace

bool Match::bind(Node root) {
  graph_ = &root.graph();
  op_count_ = 0;
  variables_ = {};
  return bind_op(rule().pattern, root);
}

// A constant or a box is what it is whatever checks it has passed. Any other op stays behind its Refine, which may be
// all that holds it below a branch. A variable takes the input as it is, and so keeps its proofs.
bool Match::bind(const Term& term, Node node) {
  if (term.kind == Term::Kind::Variable) return bind_variable(term.variable, node);
  if (term.kind == Term::Kind::Literal) return is_literal(term, unrefined(node));
  return bind_op(term, term.rep == Rep::Tagged ? unrefined(node) : node);
}

bool Match::bind_op(const Term& term, Node node) {
  if (!node.is(term.op) || (term.parameter && node.parameter<int64_t>() != *term.parameter)) return false;
  const size_t swap = variant_->swaps >> op_count_ & 1;
  ops_[op_count_++] = node.id();
  for (size_t i = 0; i < term.inputs.size(); ++i) {
    if (!bind(term.inputs[i], node.value(i ^ swap))) return false;
  }
  return true;
}

bool Match::bind_variable(size_t index, Node node) {
  const Variable& wanted = rule().variables[index];
  if (wanted.is_constant) {
    node = unrefined(node);
    if (!node.is(constant_op(wanted.rep))) return false;
  }
  if (!variables_[index]) variables_[index] = node.id();
  return variable(index) == node || (wanted.is_constant && variable(index).parameters()[0] == node.parameters()[0]);
}

RuleIndex::RuleIndex(std::span<const Rule> rules) : rules_(rules) {
  for (const Rule& rule : rules) {
    std::vector<Variant>& list = variants_[static_cast<size_t>(stage_of(rule))][static_cast<size_t>(rule.pattern.op)];
    const unsigned swappable = swappable_ops(rule);
    for (unsigned swaps = 0; swaps <= swappable; ++swaps) {
      if (swaps & ~swappable) continue;
      const size_t first = swaps & 1;
      list.push_back({&rule,
                      static_cast<uint8_t>(swaps),
                      {origin_wanted(rule, first), origin_wanted(rule, 1 - first)},
                      tested_type(rule.pattern.inputs[first], rule)});
    }
  }
}

std::optional<Match> RuleIndex::first_match(std::span<const Variant> variants, Node node, TypeOfValue type_of) {
  const Op first = origin_of(node.left()).op(),
           second = node.value_count() > 1 ? origin_of(node.right()).op() : Op::Dead;
  const auto admits = [](Op wanted, Op actual) { return wanted == actual || wanted == Op::Dead; };
  std::optional<TypeMask> first_type;
  for (const Variant& variant : variants) {
    if (!admits(variant.origins[0], first) || !admits(variant.origins[1], second)) continue;
    if (variant.first_type != TypeMask::Any) {
      if (!first_type) first_type = known_type(node.left());
      if (!is_within(*first_type, variant.first_type)) continue;
    }
    Match match(variant);
    if (match.bind(node) && is_condition_certain(match, type_of)) return match;
  }
  return std::nullopt;
}

const RuleIndex& built_in_index() {
  static const RuleIndex kIndex(built_in_rules());
  return kIndex;
}

const RuleIndex& loaded_index(const std::vector<std::string>& paths) {
  struct Loaded {
    explicit Loaded(const std::vector<std::string>& paths) {
      for (const std::string& path : paths) std::ranges::move(read_rules(path), std::back_inserter(rules));
      index = RuleIndex(rules);
    }

    std::vector<Rule> rules;
    RuleIndex index{std::span<const Rule>()};
  };
  static std::mutex mutex;
  static std::map<std::vector<std::string>, Loaded> all;
  const std::lock_guard lock(mutex);
  return all.try_emplace(paths, paths).first->second.index;
}

}  // namespace seafan::rules
