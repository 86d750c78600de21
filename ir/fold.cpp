#include "ir/fold.h"

#include "ir/fold_rules.h"
#include "ir/rules/apply.h"
#include "ir/rules/rule_chain.h"
#include "support/flags.h"

namespace seafan {
namespace {

Folded fold_by_built_in_rules(Editor& edit, Node node) {
  if (const Folded folded = fold_values(edit, node); folded.replacement) return folded;
  if (const Folded folded = fold_exact_integers(edit, node); folded.replacement) return folded;
  const rules::RuleIndex& index = rules::built_in_index();
  return index.has_rules_for(node.op(), rules::Stage::Anywhere) ? rules::fold_by_rules(edit, node, index) : Folded();
}

}  // namespace

Folded fold(Editor& edit, Node node) {
  if (node.value_count() == 0) return {};
  if (const Folded folded = fold_constants(edit, node); folded.replacement) return folded;
  if (edit.flags.load_rules.empty()) return fold_by_built_in_rules(edit, node);
  return rules::as_link_of_chain(node, [&] {
    Folded folded = rules::fold_by_rules(edit, node, rules::loaded_index(edit.flags.load_rules));
    folded.is_loaded = true;
    return folded.replacement ? folded : fold_by_built_in_rules(edit, node);
  });
}

}  // namespace seafan
