#include "ir/fold.h"

#include "ir/fold_rules.h"
#include "ir/rules/apply.h"
#include "ir/rules/rule_chain.h"
#include "support/flags.h"

namespace seafan {
namespace {

bool takes_numbers(const OpInfo& row) { return row.inputs[0] == Rep::Int32 || row.inputs[0] == Rep::Float64; }

Folded fold_by_built_in_rules(Editor& edit, Node node) {
  static const rules::RuleIndex& index = rules::built_in_index();
  Folded folded = fold_values(edit, node);
  if (!folded.replacement && node.info().inputs[0] == Rep::Float64) folded = fold_exact_integers(edit, node);
  if (!folded.replacement && index.has_rules_for(node.op(), rules::Stage::Anywhere))
    folded = rules::fold_by_rules(edit, node, index);
  return folded;
}

Folded fold_by_all_rules(Editor& edit, Node node) {
  return rules::as_link_of_chain(node, [&] {
    Folded folded = rules::fold_by_rules(edit, node, rules::loaded_index(edit.flags.load_rules));
    folded.is_loaded = true;
    return folded.replacement ? folded : fold_by_built_in_rules(edit, node);
  });
}

}  // namespace

Folded fold(Editor& edit, Node node) {
  // These are most of a graph.
  if (node.value_count() == 0 || node.is(Op::FrameState) || node.info().exits == Exits::Generic) return {};
  if (takes_numbers(node.info())) {
    if (const Folded folded = fold_constants(edit, node); folded.replacement) return folded;
  }
  return edit.flags.load_rules.empty() ? fold_by_built_in_rules(edit, node) : fold_by_all_rules(edit, node);
}

}  // namespace seafan
