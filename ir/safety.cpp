#include "ir/safety.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "ir/bounds_proof.h"
#include "ir/text/names.h"
#include "ir/values.h"
#include "support/function_ref.h"

namespace seafan {
namespace {

using ShapeTest = FunctionRef<bool(ShapeId)>;

// Whether, on every path, the value is or has passed through a node that `is_proof` accepts.
bool depends_on(Node value, FunctionRef<bool(Node)> is_proof) {
  std::set<Node> seen;
  for (std::vector<Node> pending{value}; !pending.empty();) {
    const Node node = pending.back();
    pending.pop_back();
    if (!seen.insert(node).second || is_proof(node)) continue;
    if (const Node input = refined_input(node)) {
      pending.push_back(input);
    } else if (node.is(Op::Phi) || node.is(Op::Select)) {
      std::ranges::copy(node.values(node.is(Op::Select)), std::back_inserter(pending));
    } else {
      return false;
    }
  }
  return true;
}

bool has_type(Node value, TypeMask mask) {
  return depends_on(value, [&](Node node) { return is_known(node, mask); });
}

bool states_only(Node node, ShapeTest test) {
  const std::vector<ShapeId> shapes = stated_shapes(node);
  return !shapes.empty() && std::ranges::all_of(shapes, test);
}

bool has_shape(Node value, ShapeTest test) {
  return depends_on(value, [&](Node node) { return states_only(node, test); });
}

bool has_kind(Node value, std::initializer_list<CellKind> kinds) {
  const auto is_listed = [&](CellKind kind) { return std::ranges::count(kinds, kind) > 0; };
  return depends_on(value, [&](Node node) {
    if (node.is(Op::CheckKind)) return is_listed(node.cell_kind());
    return states_only(node, [&](ShapeId shape) { return is_listed(value.facts()[shape].kind); });
  });
}

bool is_closure_of(Node value, FunctionId function) {
  return depends_on(value, [&](Node node) {
    const bool is_own = node.is(Op::Parameter) && node.reg() == registers::kClosure;
    return (is_own ? node.graph().function : known_function(node)) == function;
  });
}

// `offset` is that of the word which is wanted of it.
bool is_context(Node value, int32_t offset = layout::kContextPrevious) {
  return depends_on(value, [&](Node node) {
    if (node.is(Op::Allocate)) return node.cell_kind() == CellKind::Context && word_index(offset) < node.value_count();
    // A resumed generator or a running loop brings registers whose types only the bytecode knows.
    if (node.is(Op::Refine)) return node.mask() == TypeMask::Any;
    if (node.is(Op::LoadField) || node.is(Op::LoadImmutable)) {
      // A module keeps in its slots the contexts of those that it imports from.
      const Field::Space space = node.field().space;
      if (space != Field::Space::Internal && space != Field::Space::ContextSlot) return false;
    } else if (!node.is(Op::Constant) && !node.is(Op::Parameter)) {
      return false;
    }
    return overlaps(known_type(node), TypeMask::Internal);
  });
}

// A load may take a store for a more general kind than it has. A write may differ from it only about holes.
bool suits(Node access, ElementsKind actual) {
  const auto kind = access.elements_kind();
  if (!is_fast(actual) || holds_doubles(actual) != holds_doubles(kind)) return false;
  if (access.is(Op::StoreElement)) return holds_smis(actual) == holds_smis(kind);
  return generalize(actual, kind) == kind;
}

bool is_store_for(Node access, Node store) {
  const Facts& facts = access.facts();
  const auto suits_access = [&](ShapeId shape) {
    return is_object_kind(facts[shape].kind) && suits(access, facts[shape].elements);
  };
  const bool wants_doubles = holds_doubles(access.elements_kind());
  return depends_on(store, [&](Node node) {
    if (const Node owner = owner_of_store(node)) return has_shape(owner, suits_access);
    // No index is within the empty store.
    if (node.is(Op::Constant)) return is_known(node, TypeMask::Internal) && facts[*as_constant(node)].length == 0;
    return node.is(Op::Allocate) &&
           node.cell_kind() == (wants_doubles ? CellKind::FixedDoubleArray : CellKind::FixedArray);
  });
}

bool is_field_value(const Field& field, Node value) {
  if (field.rep != Rep::Tagged || field.space == Field::Space::Internal || is_within(TypeMask::Value, field.type))
    return true;
  // No type tells a constant that is a heap number from another double.
  const bool takes_cells = overlaps(field.type, TypeMask::HeapNumber);
  return has_type(value, takes_cells ? field.type | TypeMask::Double | TypeMask::Internal : field.type);
}

bool is_fast_length(Node length) {
  const auto is_small = [](Node limit) {
    const std::optional<int32_t> known = as_int32(limit);
    return known && *known >= 0 && *known <= kMaxNewArrayLength;
  };
  return depends_on(length, [&](Node node) {
    if (node.is(Op::CheckBounds) || node.is(Op::RefineBounds)) return is_small(node.right());
    if (node.is(Op::Refine)) return node.min() >= 0 && node.max() <= kMaxNewArrayLength;
    return node.is(Op::Int32Constant) && is_small(node);
  });
}

// Which shapes have which fields, from the answers that the passes were given. It asks nothing, since a question would
// change the compilation that it checks.
class KnownFields {
 public:
  explicit KnownFields(const Facts& facts) {
    for (const auto& [key, property] : facts.properties) {
      if (property.kind != PropertyFact::Kind::Field) continue;
      const auto [shape, name, access] = key;
      const Entry entry{field_of(facts, name, property), property.is_in_object};
      if (property.holder != ConstantId::None) {
        of_prototypes_.emplace(property.holder, entry);
      } else if (property.transition == ShapeId::None) {
        of_shapes_.emplace(shape, entry);
      } else {
        of_shapes_.emplace(property.transition, entry);
        added_to_shapes_.emplace(shape, entry);
        parents_.emplace(property.transition, shape);
      }
    }
  }

  bool is_parent(ShapeId parent, ShapeId shape) const { return parent_of(shape) == parent; }

  bool is_holder(Node access, Node object, bool is_in_object) const {
    const auto lists = [&](const auto& table, auto key) {
      const auto [begin, end] = table.equal_range(key);
      return std::any_of(begin, end, [&](const auto& row) {
        const Field &known = row.second.field, &wanted = access.field();
        return row.second.is_in_object == is_in_object && may_alias(known, wanted) && known.rep == wanted.rep &&
               (access.is(Op::StoreField) ? is_within(wanted.type, known.type) : is_within(known.type, wanted.type));
      });
    };
    const auto has_field = [&](ShapeId shape) {
      // A store that adds a field writes it first, and changes the shape afterwards.
      if (access.is(Op::StoreField) && lists(added_to_shapes_, shape)) return true;
      // A file may declare a cycle of transitions.
      for (size_t steps = 0; shape != ShapeId::None && steps <= parents_.size(); shape = parent_of(shape), ++steps) {
        if (lists(of_shapes_, shape)) return true;
      }
      return false;
    };
    return depends_on(object, [&](Node node) {
      return states_only(node, has_field) || (node.is(Op::Constant) && lists(of_prototypes_, *as_constant(node)));
    });
  }

 private:
  struct Entry {
    Field field;
    bool is_in_object;
  };

  ShapeId parent_of(ShapeId shape) const {
    const auto found = parents_.find(shape);
    return found == parents_.end() ? ShapeId::None : found->second;
  }

  std::multimap<ShapeId, Entry> of_shapes_;
  std::multimap<ShapeId, Entry> added_to_shapes_;
  std::multimap<ConstantId, Entry> of_prototypes_;
  std::map<ShapeId, ShapeId> parents_;
};

class SafetyProof {
 public:
  explicit SafetyProof(Graph& graph) : facts_(graph.facts), fields_(graph.facts), bounds_(graph) {}

  // Without a default, so that the compiler names a need that has no proof.
  bool proves(Need need, Node user, Node input) const {
    const auto has_fast_elements = [&](ShapeId shape) {
      return is_object_kind(facts_[shape].kind) && is_fast(facts_[shape].elements);
    };
    const auto is_view_of_kind = [&](ShapeId shape) {
      return facts_[shape].kind == CellKind::TypedArray && facts_[shape].elements == user.elements_kind();
    };
    switch (need) {
      case Need::Nothing: return true;
      case Need::Smi: return has_type(input, TypeMask::Smi);
      case Need::Number: return has_type(input, TypeMask::Number);
      case Need::String: return has_type(input, TypeMask::String);
      case Need::BigInt: return has_type(input, TypeMask::BigInt);
      case Need::Closure: return is_closure_of(input, user.function_id());
      case Need::Context: return is_context(input);
      case Need::Holder: return is_holder(user, input);
      case Need::FieldValue: return is_field_value(user.field(), input);
      case Need::Predecessor:
        return has_shape(input, [&](ShapeId shape) { return fields_.is_parent(shape, user.shape()); });
      case Need::List: return has_type(input, TypeMask::Internal);
      case Need::Store: return is_store_for(user, input);
      case Need::ElementValue: return !holds_smis(user.elements_kind()) || has_type(input, TypeMask::Smi);
      case Need::FastObject: return has_shape(input, has_fast_elements);
      case Need::OwnStore: return bounds_.is_store_of(user.value(), input);
      case Need::View: return has_shape(input, is_view_of_kind);
      case Need::OwnData:
        return input.is(Op::LoadImmutable) && input.field() == fields::view_data() &&
               origin_of(input.value()) == origin_of(user.value());
      case Need::Index: return bounds_.is_within_bounds(user, input);
      case Need::FastLength: return is_fast_length(input);
      case Need::Map: return has_kind(input, {CellKind::Map});
      case Need::Collection: return has_kind(input, {CellKind::Map, CellKind::Set});
      case Need::WeakCollection: return has_kind(input, {CellKind::WeakMap, CellKind::WeakSet});
      case Need::DataView: return has_kind(input, {CellKind::DataView});
      case Need::Iterator:
        return has_kind(input, {user.cell_kind()}) &&
               has_kind(input, {CellKind::ArrayIterator, CellKind::StringIterator, CellKind::MapIterator,
                                CellKind::SetIterator});
      // That the step found one is up to the builtin's own JavaScript, as it is for the intrinsic.
      case Need::Cursor: return has_kind(input, {CellKind::MapIterator, CellKind::SetIterator});
    }
    return false;
  }

 private:
  bool is_holder(Node access, Node cell) const {
    const Field& field = access.field();
    switch (field.space) {
      case Field::Space::Property: {
        const bool is_overflow = cell.is(Op::LoadField) && cell.field() == fields::properties();
        return fields_.is_holder(access, is_overflow ? cell.value() : cell, !is_overflow);
      }
      case Field::Space::ContextSlot: return is_context(cell, field.offset);
      case Field::Space::Global: return cell.is(Op::Constant) && is_known(cell, TypeMask::Internal);
      case Field::Space::ArrayLength:
        return has_shape(cell, [&](ShapeId shape) {
          return facts_[shape].kind == CellKind::Array && is_fast(facts_[shape].elements);
        });
      case Field::Space::ElementsPointer:
      case Field::Space::PropertiesPointer: return has_type(cell, TypeMask::Object);
      case Field::Space::Internal: break;
    }
    // Only a closure of the code's own function has the contexts that the code goes on to read.
    if (field == fields::function_context()) return is_closure_of(cell, access.function());
    if (field == fields::context_previous()) return is_context(cell);
    if (field == fields::view_data() || field == fields::view_length()) return has_kind(cell, {CellKind::TypedArray});
    return true;  // a word of a generator, which only its own bytecode and `next` touch
  }

  const Facts& facts_;
  const KnownFields fields_;
  const BoundsProof bounds_;
};

}  // namespace

std::optional<Violation> verify_safety(Graph& graph, const TextNames* given) {
  static const TextNames kNoNames;
  const TextNames& names = given ? *given : kNoNames;
  const SafetyProof proof(graph);
  for (Node user : graph.nodes()) {
    for (size_t i = 0; i < user.value_count(); ++i) {
      const Need need = user.info().needs[std::min(i, user.info().min_value_count())];
      const Node input = user.value(i);
      if (proof.proves(need, user, input)) continue;
      return Violation{user, fmt::format("{} ({}) needs {} as input {}, but no type or check proves that of {} ({})",
                                         names.value(user), user.info().name, describe(need), i, names.value(input),
                                         input.info().name)};
    }
  }
  return std::nullopt;
}

}  // namespace seafan
