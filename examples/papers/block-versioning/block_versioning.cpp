// Gives a block one version for each way into it that knows the outcome of its type tests, and then drops those tests.
//
//   left:  %a = CheckSmi %x  Goto both             left:  %a = CheckSmi %x
//   right:                   Goto both      =>            %b = UnboxInt32 %x  ...
//   both:  %b = CheckSmi %x  ...                   right: %b = CheckSmi %x  ...
#include <algorithm>

#include "passes/loops/region_copy.h"
#include "passes/plugin.h"

using namespace seafan;

namespace {

// What the way to one place has shown of one value.
struct Context {
  TypeMask type;
  std::vector<ShapeId> shapes;  // one of which it has; empty if unknown
};

// The classes that pass a check or an IsType; None for any other node.
TypeMask tested_type(Node test) {
  if (test.is(Op::CheckSmi)) return TypeMask::Smi;
  if (test.is(Op::CheckNumber)) return TypeMask::Number;
  return test.is(Op::CheckType) || test.is(Op::IsType) ? test.mask() : TypeMask::None;
}

bool tests_shape(Node test) { return test.is(Op::CheckShape) || test.is(Op::HasShape); }

// The test that a fixed node makes, or null.
Node test_of(Node node) {
  if (node.is(Op::Branch)) return node.value().is(Op::IsType) ? node.value() : Node();
  return tests_shape(node) || tested_type(node) != TypeMask::None ? node : Node();
}

// Walks back from `last` through the nodes that every way to it passes.
Context context_after(const ControlFlow& flow, Node last, Node value, bool shapes_hold) {
  constexpr int kMaxSteps = 200;
  Context context{known_type(value), {}};
  const auto is_about_value = [&](Node node) {
    return node.value_count() && origin_of(node.value()) == origin_of(value);
  };
  Node node = last;
  for (int step = 0; step < kMaxSteps && !node.is(Op::Start); ++step) {
    if (node.is(Op::Merge) || node.is(Op::Loop)) {
      shapes_hold &= !(flow.block_of(node)->writes_before & alias::Shape);
      node = flow.block_of(node)->dominator->nodes.back();
      continue;
    }
    if (node.is(Op::IfTrue) || node.is(Op::IfFalse)) {
      if (const Node test = test_of(node.control()); test && is_about_value(test))
        context.type = context.type & (node.is(Op::IfTrue) ? test.mask() : ~test.mask());
    } else if (node.is(Op::Allocate) ? node == origin_of(value) : is_about_value(node)) {
      if (tested_type(node) != TypeMask::None) context.type = context.type & tested_type(node);
      if (refined_input(node)) context.type = context.type & known_type(node);
      if (shapes_hold && context.shapes.empty()) context.shapes = stated_shapes(node);
    }
    shapes_hold &= !(node.writes() & alias::Shape);
    node = node.control();
  }
  // A string may have been interned since.
  if (overlaps(context.type, TypeMask::String)) context.type = context.type | TypeMask::String;
  return context;
}

std::optional<bool> outcome_in(const Context& context, Node test) {
  if (context.type == TypeMask::None) return std::nullopt;
  if (!tests_shape(test)) {
    if (is_within(context.type, tested_type(test))) return true;
    return overlaps(context.type, tested_type(test)) ? std::nullopt : std::optional(false);
  }
  const auto passes = [&](ShapeId shape) { return std::ranges::count(test.shapes(), shape) > 0; };
  if (context.shapes.empty()) return std::nullopt;
  if (std::ranges::all_of(context.shapes, passes)) return true;
  return std::ranges::any_of(context.shapes, passes) ? std::nullopt : std::optional(false);
}

// The block, and the arms of branches below it, up to where paths meet again.
std::vector<Block*> extended_block(Block* first, size_t max_size) {
  std::vector<Block*> region{first};
  for (size_t i = 0; i < region.size(); ++i) {
    for (Block* next : region[i]->successors) {
      if (next->predecessors.size() == 1 && size_of(region) + next->nodes.size() <= max_size) region.push_back(next);
    }
  }
  return region;
}

// Whether one way in decides a test that would otherwise run.
bool gains_by(const ControlFlow& flow, Region region, size_t edge) {
  const Node merge = region[0]->head;
  bool shapes_hold = true;
  for (const Block* block : region) {
    for (Node node : block->nodes) {
      if (const Node test = test_of(node)) {
        const Node origin = origin_of(test.value());
        const Node value = origin.is(Op::Phi) && origin.control() == merge ? origin.value(edge) : test.value();
        const std::optional<bool> outcome =
            outcome_in(context_after(flow, merge.control(edge), value, shapes_hold), test);
        if (outcome && (*outcome || !test.info().is_check())) return true;
      }
      shapes_hold &= !(node.writes() & alias::Shape);
    }
  }
  return false;
}

// A check gives way to a promise of what is known, which keeps in place whatever relied on it.
void drop_test(Editor& edit, Node node, const Context& context, bool outcome) {
  if (node.is(Op::Branch)) return edit.take_branch(node, outcome);
  Splice build(edit, node);
  if (node.is(Op::HasShape)) return build.finish(edit.boolean(outcome));
  if (node.is(Op::CheckShape))
    return build.finish(build.add(Op::RefineShape, {node.value()}, {edit.facts.shape_list(context.shapes)}));
  const Node known = build.refine(node.value(), context.type);
  build.finish(node.is(Op::CheckType) ? known
                                      : build.add(node.is(Op::CheckSmi) ? Op::UnboxInt32 : Op::UnboxFloat64, {known}));
}

// All are decided before the first is dropped, since a dropped branch cuts the ways back.
void drop_decided_tests(Editor& edit) {
  const ControlFlow& flow = edit.control_flow();
  std::vector<std::tuple<Node, Context, bool>> decided;
  for (const Block* block : flow.blocks()) {
    for (Node node : block->nodes) {
      const Node test = test_of(node);
      if (!test) continue;
      const Context context = context_after(flow, node.control(), test.value(), true);
      const std::optional<bool> outcome = outcome_in(context, test);
      if (outcome && (*outcome || !test.info().is_check())) decided.emplace_back(node, context, *outcome);
    }
  }
  for (const auto& [node, context, outcome] : decided) {
    if (edit.rewrite(node, "decided-by-context")) drop_test(edit, node, context, outcome);
  }
  for (Node node : edit.graph.nodes()) {
    if (const auto known = node.is(Op::Branch) ? as_bool(node.value()) : std::nullopt)
      edit.fold_branch(node, *known, "decided-branch");
  }
  edit.graph.sweep();
}

struct Limits {
  int64_t versions;
  int64_t block_size;
  int64_t growth;
};

// In the order of the graph, so that the versions of one block bring their contexts to the next.
void version_blocks(Editor& edit, const Limits& limits, std::atomic<uint64_t>& version_count) {
  int64_t room = limits.growth;
  for (Node merge : edit.graph.chain_order()) {
    int64_t versions = 1;
    for (size_t edge = 0; merge.is(Op::Merge) && edge < merge.control_count() && versions < limits.versions;) {
      const ControlFlow& flow = edit.control_flow();
      const std::vector<Block*> region = extended_block(flow.block_of(merge), limits.block_size);
      if (region[0]->is_cold || region[0]->predecessors[edge]->is_cold || !gains_by(flow, region, edge)) {
        ++edge;
        continue;
      }
      const auto size = static_cast<int64_t>(size_of(region));
      const std::string_view obstacle =
          size > std::min(limits.block_size, room) ? "it is too large" : obstacle_to_copying(flow, region);
      if (!obstacle.empty()) edit.missed(merge, "the block gets no version: {}", obstacle);
      if (!obstacle.empty() || !edit.rewrite(merge, "version-block")) break;
      copy_region(edit, flow, region, edge);
      drop_decided_tests(edit);
      room -= size;
      ++versions;
      ++version_count;
    }
  }
}

}  // namespace

SEAFAN_PLUGIN(registry) {
  const Limits limits{registry.option("versions", 5, "the most of one block; with 1 the plugin does nothing"),
                      registry.option("block-size", 60, "the most fixed nodes that one version copies"),
                      registry.option("growth", 600, "the most that one graph gains")};
  std::atomic<uint64_t>& count = registry.counter("versions");
  // Late, since a check that is copied into two arms can no longer be hoisted out of its loop.
  registry.add_after("hoist-bounds-checks",
                     {"version-blocks", "copies blocks for the ways in that decide their type tests",
                      [limits, &count](Editor& edit) { version_blocks(edit, limits, count); }});
}
