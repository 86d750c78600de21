// Removes loads and shape checks whose result is already known from a dominating load, store, check or allocation.
//
//   StoreField<@x> %p, %v              StoreField<@x> %p, %v
//   %a = LoadField<@x> %p        =>    (users of %a take %v, refined to the field's type)
//
// Sound because a write of an alias class, or any call, forgets what was known of it. A block starts with what its
// dominator knew, less whatever may be written on the way; merge-loads makes Phis.
//
// What replaces a node must prove all that the node did (ir/safety.h). So a check gives way only to a witness that
// states its shapes, a backing store is reused only if it was loaded under such a witness, and an array's length always
// comes from a load, which names the array.
#include <algorithm>

#include "ir/control_flow.h"
#include "ir/values.h"
#include "passes/pipeline.h"

namespace seafan {
namespace {

// Keeps the pass linear in very long functions.
constexpr size_t kMaxEntries = 48;

struct KnownWord {
  Node cell;
  Node index;          // null for a field
  const Field* field;  // null for an element
  ElementsKind kind;
  AliasSet alias;
  Node value;
};

struct KnownShapes {
  Node object;
  Node witness;  // the object, as what relies on its shape must take it
  std::vector<ShapeId> shapes;
  Node learned_at;  // if the witness does not state these shapes: the fixed node after which they hold
  bool rests_on_stability = false;
};

bool contains(std::span<const ShapeId> shapes, ShapeId shape) {
  return std::ranges::find(shapes, shape) != shapes.end();
}
bool is_subset(std::span<const ShapeId> part, std::span<const ShapeId> whole) {
  return std::ranges::all_of(part, [&](ShapeId shape) { return contains(whole, shape); });
}
bool intersect(std::span<const ShapeId> a, std::span<const ShapeId> b) {
  return std::ranges::any_of(a, [&](ShapeId shape) { return contains(b, shape); });
}

bool are_distinct(Node a, Node b) {
  const auto is_new = [](Node node) { return node.is(Op::Allocate) || node.is(Op::NewArray); };
  const auto is_old = [](Node node) { return node.is(Op::Constant) || node.is(Op::Parameter); };
  return a != b && ((a.is(Op::Constant) && b.is(Op::Constant)) || (is_new(a) && (is_new(b) || is_old(b))) ||
                    (is_old(a) && is_new(b)));
}

// An access through a backing store has no other proof of its owner's shape than the input of the store's load.
bool proves_as_much(Node earlier, Node load) {
  const bool is_store = load.is(Op::LoadField) && (load.field().space == Field::Space::ElementsPointer ||
                                                   load.field().space == Field::Space::PropertiesPointer);
  if (!is_store) return true;
  if (!earlier.is(Op::LoadField) && !earlier.is(Op::EnsureCapacity)) return false;
  const std::vector<ShapeId> stated = stated_shapes(earlier.value());
  return earlier.value() == load.value() || (!stated.empty() && is_subset(stated, stated_shapes(load.value())));
}

class Knowledge {
 public:
  void forget(const Facts& facts, AliasSet written) {
    if (!written) return;
    std::erase_if(words, [&](const KnownWord& word) {
      const bool is_constant = word.field && word.field->space == Field::Space::Property && word.field->is_write_once;
      return (word.alias & written) && !is_constant;
    });
    if (!(written & alias::Shape)) return;
    const auto is_stable = [&](ShapeId shape) { return facts[shape].stability != AssumptionId::None; };
    std::erase_if(objects, [&](const KnownShapes& known) { return !std::ranges::all_of(known.shapes, is_stable); });
    for (KnownShapes& known : objects) known.rests_on_stability = true;
  }

  KnownShapes* shapes_of(Node object) {
    const auto found = std::ranges::find(objects, unrefined(object), &KnownShapes::object);
    return found == objects.end() ? nullptr : &*found;
  }

  void learn_shapes(Node witness, std::vector<ShapeId> shapes, Node learned_at = {}) {
    const Node object = unrefined(witness);
    std::erase_if(objects, [&](const KnownShapes& known) { return known.object == object; });
    if (shapes.empty()) return;
    if (objects.size() == kMaxEntries) objects.erase(objects.begin());
    objects.push_back({object, witness, std::move(shapes), learned_at});
  }

  void learn(const KnownWord& word) {
    if (words.size() == kMaxEntries) words.erase(words.begin());
    words.push_back(word);
  }

  std::vector<KnownWord> words;
  std::vector<KnownShapes> objects;
};

class LoadElimination {
 public:
  explicit LoadElimination(Editor& edit) : edit_(edit), facts_(edit.facts) {}

  void run() {
    const ControlFlow& flow = edit_.control_flow();
    std::vector<Knowledge> at_end(flow.blocks().size());
    for (const Block* block : flow.blocks()) {
      if (block->nodes.size() == 1 && block->dominated.empty()) continue;
      if (const Block* above = block->dominator) {
        const bool is_last_heir = block == above->dominated.back();
        known_ = is_last_heir ? std::move(at_end[above->index]) : Knowledge(at_end[above->index]);
      }
      known_.forget(facts_, block->writes_before);
      for (Node node : block->nodes) visit(node);
      if (!block->dominated.empty()) at_end[block->index] = std::move(known_);
    }
  }

 private:
  void visit(Node node) {
    switch (node.op()) {
      case Op::LoadField:
      case Op::LoadElement:
      case Op::LoadTyped: return load(node);
      case Op::StoreField:
      case Op::StoreElement:
      case Op::StoreTyped: return store(node);
      case Op::CheckShape:
      case Op::RefineShape:
      case Op::HasShape: return test_shape(node);
      case Op::HasPrototype: return test_prototype(node);
      case Op::StoreShape: return store_shape(node);
      case Op::TransitionElements: return transition_elements(node);
      case Op::Allocate:
        if (node.shape() != ShapeId::None) known_.learn_shapes(node, {node.shape()});
        return;
      case Op::NewArray: return known_.learn_shapes(node, array_shapes(node.elements_kind()));
      case Op::JSConvertReceiver: return convert_receiver(node);
      case Op::EnsureCapacity:
        known_.forget(facts_, node.writes());
        return known_.learn(
            {unrefined(node.value()), {}, &facts_[facts_.field(fields::elements())], {}, node.writes(), node});
      default: return known_.forget(facts_, node.writes());
    }
  }

  static KnownWord word_of(Node access, Node value) {
    const AliasSet alias = access.reads() | access.writes();
    const Node cell = unrefined(access.value());
    if (access.is(Op::LoadField) || access.is(Op::StoreField)) return {cell, {}, &access.field(), {}, alias, value};
    const auto kind = access.elements_kind();
    return {cell, unrefined(access.value(is_typed(kind) ? 2 : 1)), nullptr, kind, alias, value};
  }

  void load(Node node) {
    const KnownWord wanted = word_of(node, node);
    for (const KnownWord& word : known_.words) {
      if (word.cell != wanted.cell || word.index != wanted.index || word.alias != wanted.alias) continue;
      if (word.value.rep() != node.rep() || (word.field && !may_alias(*word.field, *wanted.field))) continue;
      if ((is_typed(word.kind) && word.kind != wanted.kind) || !proves_as_much(word.value, node)) continue;
      if (edit_.replace(node, word.value, word.value.op() == node.op() ? "repeated-load" : "forward-store")) return;
    }
    known_.learn(wanted);
  }

  void store(Node node) {
    const KnownWord stored = word_of(node, node.value(node.value_count() - 1));
    std::erase_if(known_.words, [&](const KnownWord& word) {
      if (word.alias != stored.alias) return false;
      if (is_typed(stored.kind)) return true;  // two views may share a buffer
      if (are_distinct(word.cell, stored.cell)) return false;
      return stored.field ? may_alias(*word.field, *stored.field)
                          : word.index == stored.index || !as_int32(word.index) || !as_int32(stored.index);
    });
    const bool stores_exactly =
        !is_typed(stored.kind) || element_size(stored.kind) == (stored.value.rep() == Rep::Int32 ? 4 : 8);
    if (stores_exactly && stored.alias != alias::ArrayLength) known_.learn(stored);
  }

  std::vector<ShapeId> array_shapes(ElementsKind kind) {
    const ShapeId shape = facts_.root_shape(kElementsKindNames[static_cast<size_t>(kind)]);
    return shape == ShapeId::None ? std::vector<ShapeId>() : std::vector{shape};
  }

  void convert_receiver(Node node) {
    const KnownShapes* known = known_.shapes_of(node.value());
    if (known && is_known(known->witness, TypeMask::Object)) edit_.replace(node, known->witness, "known-object");
  }

  void rely_on(const KnownShapes& known) {
    if (!known.rests_on_stability) return;
    for (ShapeId shape : known.shapes) edit_.assume(facts_[shape].stability);
  }

  void test_shape(Node node) {
    std::vector<ShapeId> shapes(node.shapes().begin(), node.shapes().end());
    if (const KnownShapes* known = known_.shapes_of(node.value())) {
      const bool passes = is_subset(known->shapes, shapes);
      if (node.is(Op::HasShape) && (passes || !intersect(shapes, known->shapes))) {
        if (edit_.replace(node, edit_.boolean(passes), "known-shape")) rely_on(*known);
        return;
      }
      const bool is_next_witness = node.is(Op::RefineShape) && node.control() == known->learned_at;
      if (passes && !is_next_witness && edit_.rewrite(node, "known-shape")) {
        edit_.substitute(node, witness_of(*known));
        return rely_on(*known);
      }
      if (!known->rests_on_stability && intersect(shapes, known->shapes)) {
        std::erase_if(shapes, [&](ShapeId shape) { return !contains(known->shapes, shape); });
      }
    }
    const bool is_narrowed = shapes.size() < node.shapes().size();
    if (!node.is(Op::HasShape)) known_.learn_shapes(node, std::move(shapes), is_narrowed ? node : Node());
  }

  // Shapes that no node states get a RefineShape, as early as they hold, so that loads can still leave a loop.
  Node witness_of(const KnownShapes& known) {
    if (!known.learned_at) return known.witness;
    Node& refined = late_witnesses_[known.learned_at];
    if (!refined) {
      refined = edit_.graph.add(Op::RefineShape, {known.witness}, {facts_.shape_list(known.shapes)});
      edit_.graph.link_after(refined, known.learned_at);
    }
    return refined;
  }

  void test_prototype(Node node) {
    const KnownShapes* known = known_.shapes_of(node.left());
    const auto wanted = as_constant(node.right());
    if (!known || known->shapes.size() != 1 || !wanted) return;
    Assumptions assumptions;
    ShapeId shape = known->shapes[0];
    const auto is_ordinary = [&] { return is_object_kind(facts_[shape].kind) && !is_exotic_kind(facts_[shape].kind); };
    while (is_ordinary() && facts_[shape].prototype != *wanted && facts_[shape].prototype != ConstantId::Null) {
      shape = facts_[facts_[shape].prototype].shape;
      if (shape == ShapeId::None || facts_[shape].stability == AssumptionId::None) return;
      assumptions.push_back(facts_[shape].stability);
    }
    if (!is_ordinary() || !edit_.replace(node, edit_.boolean(facts_[shape].prototype == *wanted), "known-prototypes"))
      return;
    rely_on(*known);
    edit_.assume(assumptions);
  }

  // Only objects that may have been in a shape that is left can have moved.
  void forget_objects_in(const std::vector<ShapeId>& left) {
    std::erase_if(known_.objects, [&](const KnownShapes& known) { return intersect(known.shapes, left); });
  }

  void store_shape(Node node) {
    const KnownShapes* known = known_.shapes_of(node.value());
    if (known && !known->rests_on_stability) {
      forget_objects_in(std::vector(known->shapes));
    } else {
      known_.forget(facts_, alias::Shape);
    }
    known_.learn_shapes(node.value(), {node.shape()}, node);
  }

  void transition_elements(Node node) {
    const KnownShapes* known = known_.shapes_of(node.value());
    if (known && !intersect(known->shapes, node.shapes()) && edit_.remove(node, "already-widened"))
      return rely_on(*known);
    forget_objects_in({node.shapes().begin(), node.shapes().end()});
    known_.forget(facts_, alias::ElementsPointer);
  }

  Editor& edit_;
  Facts& facts_;
  Knowledge known_;
  std::map<Node, Node> late_witnesses_;  // by KnownShapes::learned_at
};

}  // namespace

void eliminate_loads(Editor& edit) { LoadElimination(edit).run(); }

}  // namespace seafan
