// Object.assign and object spread. For a pair of shapes that has met before, the shared cache has a plan that copies
// word by word and changes the target's shape once.
#include "runtime/interpreter/caches/named_access.h"
#include "runtime/operations/properties.h"

namespace seafan {
namespace {

// To the collector it is a FixedArray: the target's last shape, then a load's and a store's handler for each property.
struct CopyPlan : Cell {
  struct Move {
    Handler from;
    Handler to;
  };

  std::span<const Move> moves() const { return {reinterpret_cast<const Move*>(this + 1), shape_id / 2}; }

  Ref<Shape> last_shape;
};

// False, with nothing done, if a value does not fit its field.
bool follow(Runtime& rt, const CopyPlan& plan, JSObject* target, JSObject* source) {
  Shape* last = plan.last_shape.get();
  const auto read = [&](Handler from) -> Value { return from.slot_in(from.host_in(source)); };
  const auto fits = [&](const CopyPlan::Move& move) {
    Value word;
    return encode_field(move.to.representation(), read(move.from), word);
  };
  if (last->is_deprecated() || !std::ranges::all_of(plan.moves(), fits)) return false;
  target->grow_overflow_for(rt, last);
  for (const auto& [from, to] : plan.moves()) to.slot_in(to.host_in(target)).init(read(from));
  target->properties->write_barrier_for_all();
  target->set_shape(last);
  target->write_barrier_for_all();
  return true;
}

// For a copy that has just been made the long way. Generic unless each store only wrote a word, and would again.
Handler make_plan(Runtime& rt, Shape* first, Shape* last, const Shape* source, SiteKind kind) {
  Watchpoint* guard = first->prototype_chain_watchpoint(rt);
  Shape* reached = first;
  ValueVector words(rt.heap);
  words.push_back(last);
  source->for_each_property([&](PropertyKey name, FieldInfo from) {
    if (!guard || !reached) return;
    const bool adds = !reached->has(name);
    if (adds) reached = reached->find_transition(rt, name);
    if (!reached) return;
    const FieldInfo to = *reached->find(rt, name);
    const Inherited inherited = adds && kind == SiteKind::Store ? find_inherited(rt, first, name) : Inherited{guard};
    const bool is_raw =
        from.representation == FieldRepresentation::Double || to.representation == FieldRepresentation::Double;
    const bool is_plain =
        to.kind == PropertyKind::Data && to.attributes == kDefaultAttributes && (adds || !to.is_constant);
    if (is_raw || !is_plain || !inherited.guard || inherited.holder) reached = nullptr;
    words.insert(words.end(), {Handler(Action::InObjectField, from).word(), Handler(Action::InObjectField, to).word()});
  });
  if (!guard || reached != last) return Action::Generic;
  return Guarded::make(rt, guard, Action::CopyPlan, FixedArray::copy_of(rt, words));
}

}  // namespace

Status copy_own_properties(Runtime& rt, JSObject* target, JSObject* source, SiteKind kind) {
  Shape* const first = target->shape();
  const Shape* const from = source->shape();
  const bool may_have_plan = is_described_by_shape(source) && from->has_only_plain_properties() &&
                             target->kind == CellKind::Object && !first->is_dictionary() && !first->is_prototype() &&
                             !first->restrictions() && target != source;
  // The source's shape stands in for a name.
  const PropertyKey key = PropertyKey::name(from);
  const Handler known = may_have_plan ? MegamorphicCache::find(rt, kind, first, key) : Handler();
  if (known.is_guarded() && Guarded::of(known).guard->holds() &&
      follow(rt, *Guarded::of(known).target.as<CopyPlan>(), target, source))
    return Done{};

  JS_TRY(for_each_enumerable(rt, source, KeyKinds::All, [&](PropertyKey name, Value value) {
    return store_without_site(rt, target, name, value, kind);
  }));
  if (!may_have_plan || known.is(Action::Generic)) return Done{};
  // Most pairs that meet once never meet again.
  const Handler learned = known ? make_plan(rt, first, target->shape(), from, kind) : Handler(Action::CopyPlan);
  rt.state<MegamorphicCache>().add(rt, kind, first, key, learned);
  return Done{};
}

}  // namespace seafan
