#include "ir/rules/apply.h"

#include <algorithm>

#include "ir/builder.h"
#include "ir/rules/evaluate.h"
#include "ir/rules/rule_chain.h"
#include "support/flags.h"

namespace seafan::rules {
namespace {

class Replacer {
 public:
  // Without a splice, the rule makes no check.
  Replacer(Editor& edit, const Match& match, Splice* splice = nullptr) : edit_(edit), match_(match), splice_(splice) {}

  Node build(const Term& term) {
    switch (term.kind) {
      case Term::Kind::Variable: return match_.variable(term.variable);
      case Term::Kind::Literal: return constant(term.rep, term.number);
      case Term::Kind::Computed: return constant(term.rep, evaluate_constant(term.expression, match_));
      case Term::Kind::Op: break;
    }
    if (term.matched_op) return match_.op(*term.matched_op);
    std::array<Node, kMaxInputs> inputs;
    std::ranges::transform(term.inputs, inputs.begin(), [this](const Term& input) { return build(input); });
    const Nodes values = std::span<const Node>(inputs.data(), term.inputs.size());
    const Parameters parameters{term.parameter ? Parameter(*term.parameter) : Parameter()};
    if (info(term.op).placement == Placement::Pure) return edit_.make(term.op, values, parameters);
    const NodeId first_new = edit_.graph.id_limit();
    const Node result = splice_->add(term.op, values, parameters);
    if (result.id() == first_new) new_checks.push_back(result);
    return result;
  }

  std::vector<Node> new_checks;

 private:
  Node constant(Rep rep, double number) {
    if (rep == Rep::Tagged) return edit_.constant(number != 0 ? ConstantId::True : ConstantId::False);
    if (rep == Rep::Bool) return edit_.boolean(number != 0);
    return rep == Rep::Int32 ? edit_.int32(static_cast<int32_t>(number)) : edit_.float64(number);
  }

  Editor& edit_;
  const Match& match_;
  Splice* splice_;
};

// The new checks are folded in turn, as new floating nodes are when they are made.
Node replace_check(Editor& edit, Node check, const Match& match, std::optional<Range> range) {
  Splice splice(edit, check);
  Replacer replacer(edit, match, &splice);
  Node result = replacer.build(match.rule().replacement);
  if (range && result.rep() == Rep::Int32 && std::ranges::count(replacer.new_checks, result) == 0)
    result = splice.refine(result, static_cast<int32_t>(range->min), static_cast<int32_t>(range->max));
  const bool is_hoisted = check.is_hoisted();
  splice.finish(result);
  for (Node made : replacer.new_checks) {
    if (is_hoisted) edit.graph.set_hoisted(made);
    if (!splice.control()) continue;
    if (const std::optional<Match> next = find_rule(edit.flags, made, Stage::InChain)) apply(edit, made, *next);
  }
  return result;
}

}  // namespace

Folded fold_by_rules(Editor& edit, Node node, const RuleIndex& index) {
  const std::optional<Match> match = index.find(node, Stage::Anywhere);
  if (!match) return {};
  const Rule& rule = match->rule();
  return {Replacer(edit, *match).build(rule.replacement), rule.name, &rule};
}

std::optional<Match> find_rule(const Flags& flags, Node node, Stage stage, TypeOfValue type_of) {
  if (!flags.load_rules.empty()) {
    if (const std::optional<Match> match = loaded_index(flags.load_rules).find(node, stage, type_of)) return match;
  }
  return built_in_index().find(node, stage, type_of);
}

bool apply(Editor& edit, Node node, Match match, std::optional<Range> range) {
  const Rule& rule = match.rule();
  const auto rewrite = [&]() -> Folded {
    if (!match.bind(node) || !edit.rewrite(node, rule.name)) return {};
    if (node.is_fixed()) return {replace_check(edit, node, match, range), rule.name, &rule};
    const Node result = Replacer(edit, match).build(rule.replacement);
    edit.substitute(node, result);
    return {result, rule.name, &rule};
  };
  return static_cast<bool>(as_link_of_chain(node, rewrite).replacement);
}

}  // namespace seafan::rules
