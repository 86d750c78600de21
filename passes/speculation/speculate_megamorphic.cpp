// Guesses that the lookups which no shape has settled meet no getter and no proxy.
//
//   %v = JSGetKeyed<{megamorphic}> %o, %key     =>    %v = LoadKeyedProperty %o, %key
//
// Such an op is a check, and no call: what is known of memory outlasts it. Sound because it deoptimizes, having done
// nothing, where the lookup would throw or run JavaScript.
#include <algorithm>

#include "passes/pipeline.h"
#include "passes/speculation/speculation.h"

namespace seafan {
namespace {

bool is_worth_a_guess(const Facts& facts, const Guess& guess) {
  const std::vector<ShapeId>& shapes = guess.seen.shapes;
  const auto is_dictionary = [&](ShapeId shape) { return facts[shape].is_dictionary; };
  const auto is_ordinary = [&](ShapeId shape) { return !is_exotic_kind(facts[shape].kind); };
  // A site with neither names nor shapes never ran, or is the fallback of a dispatch that has met a getter or the like.
  if (guess.seen.saw_names) return std::ranges::all_of(shapes, is_dictionary);
  return !guess.node.is(Op::JSGetNamed) && !shapes.empty() && std::ranges::all_of(shapes, is_ordinary);
}

Node quiet_lookup(Builder& build, Node node) {
  if (node.is(Op::JSGetNamed)) return build.add(Op::LoadProperty, {node.value()}, {node.constant()});
  if (node.is(Op::JSGetKeyed)) return build.add(Op::LoadKeyedProperty, node.values());
  return build.edit.box(build.add(Op::HasProperty, {node.right(), node.left()}));
}

void expect_data_property(Editor& edit, const Guess& guess) {
  const Node node = guess.node;
  if (!is_worth_a_guess(edit.facts, guess)) return;
  if (node.failures().has(DeoptReason::NotData)) {
    edit.missed(node, "it has met a getter, a proxy or no object");
  } else if (edit.rewrite(node, "expect-data-property")) {
    Splice build(edit, node);
    build.finish(quiet_lookup(build, node));
  }
}

}  // namespace

void speculate_megamorphic(Editor& edit) {
  for (Node node : edit.graph.nodes_of({Op::JSGetNamed, Op::JSGetKeyed, Op::JSIn}))
    with_guess(edit, node, [&](const Guess& guess) { expect_data_property(edit, guess); });
}

}  // namespace seafan
