// WeakRef and FinalizationRegistry.
#include "runtime/builtins/collections/weak_references.h"

#include "runtime/builtins/builtin.h"
#include "runtime/objects/ephemeron_table.h"

namespace seafan {
namespace {

struct JSWeakRef : JSObject {
  static constexpr CellKind kKind = CellKind::WeakRef;
  Slot target;                   // weak
  SmiField<uint32_t> kept_turn;  // the last turn in which the target was handed out
};

struct Registration;

// A place in a doubly linked list.
struct Links {
  Ref<Registration> previous;
  Ref<Registration> next;
};

struct Registration : Cell {
  static constexpr CellKind kKind = CellKind::Record;
  Slot target;      // weak
  Slot token;       // weak, or Smi 0
  Slot held_value;  // the hole once it is removed
  Links all;
  Links same_token;

  void link_before(Links Registration::* list, Registration* first) {
    (this->*list).next.set(this, first);
    if (first) (first->*list).previous.set(first, this);
  }

  void unlink(Links Registration::* list) {
    Registration* previous = (this->*list).previous.get_or_null();
    Registration* next = (this->*list).next.get_or_null();
    if (previous) (previous->*list).next.set(previous, next);
    if (next) (next->*list).previous.set(next, previous);
  }
};

// Adding or removing a registration takes constant time.
struct JSFinalizationRegistry : JSObject {
  static constexpr CellKind kKind = CellKind::FinalizationRegistry;
  Slot callback;
  Ref<Registration> first;
  Ref<EphemeronTable> first_by_token;

  Registration* first_with(const Cell* token) const {
    const Value found = first_by_token->get(token);
    return found.is_hole() ? nullptr : static_cast<Registration*>(found.as_cell());
  }

  void set_first_with(Runtime& rt, const Cell* token, const Registration* registration) {
    if (registration) {
      first_by_token.set(this, first_by_token->set(rt, token, registration));
    } else {
      first_by_token->remove(token);
    }
  }

  void add(Runtime& rt, Registration* registration) {
    registration->link_before(&Registration::all, first.get_or_null());
    first.set(this, registration);
    if (const Cell* token = registration->token->as_weak<Cell>()) {
      registration->link_before(&Registration::same_token, first_with(token));
      set_first_with(rt, token, registration);
    }
  }

  // Returns its held value.
  Value remove(Runtime& rt, Registration* registration) {
    if (!registration->all.previous) first.set(this, registration->all.next.get_or_null());
    if (const Cell* token = registration->token->as_weak<Cell>(); token && !registration->same_token.previous)
      set_first_with(rt, token, registration->same_token.next.get_or_null());
    registration->unlink(&Registration::all);
    registration->unlink(&Registration::same_token);
    const Value held_value = registration->held_value;
    registration->held_value.init(Value::hole());
    return held_value;
  }
};

struct WeakReferences : RuntimeState, Root {
  explicit WeakReferences(Runtime& rt) : Root(rt.heap), kept(rt.heap), registries(rt.heap) {}

  void trace(Tracer&) override {}
  // Only a full collection clears weak references, so the others are no reason to walk the registries.
  void drop_dead(Heap& heap) override { has_collected |= heap.is_in_full_collection(); }

  ValueVector kept;
  ValueVector registries;  // weak
  uint32_t turn = 1;
  bool has_collected = false;
};

Value weak_ref_deref(Runtime& rt, const NativeCall& call) {
  auto* reference = JS_TRY(receiver_as<JSWeakRef>(rt, call));
  const Cell* target = reference->target->as_weak<Cell>();
  if (!target) return Value::undefined();
  WeakReferences& state = rt.state<WeakReferences>();
  if (std::exchange(reference->kept_turn.value, state.turn) != state.turn) state.kept.push_back(target);
  return target;
}

Value weak_ref_constructor(Runtime& rt, const NativeCall& call) {
  JS_TRY(require_new(rt, call));
  if (!can_be_held_weakly(call[0])) return throw_type_error(rt, "Invalid WeakRef: target: {}", describe(rt, call[0]));
  auto* reference = JS_TRY(create_from_constructor<JSWeakRef>(rt, call, Builtin::WeakRef));
  reference->target.init(Value::weak(call[0].as_cell()));
  rt.state<WeakReferences>().kept.push_back(call[0]);
  return reference;
}

Value registry_constructor(Runtime& rt, const NativeCall& call) {
  JS_TRY(require_new(rt, call));
  if (!call[0].is_callable()) return throw_type_error(rt, "FinalizationRegistry: cleanup must be callable");
  auto* registry = JS_TRY(create_from_constructor<JSFinalizationRegistry>(rt, call, Builtin::FinalizationRegistry));
  registry->callback.init(call[0]);
  registry->first_by_token.set(registry, EphemeronTable::make(rt));
  rt.state<WeakReferences>().registries.push_back(Value::weak(registry));
  return registry;
}

Value weak_token(Runtime& rt, Value token) {
  if (can_be_held_weakly(token)) return Value::weak(token.as_cell());
  return throw_type_error(rt, "Invalid unregisterToken ('{}')", describe(rt, token));
}

Value registry_register(Runtime& rt, const NativeCall& call) {
  auto* registry = JS_TRY(receiver_as<JSFinalizationRegistry>(rt, call));
  if (!can_be_held_weakly(call[0]))
    return throw_type_error(rt, "FinalizationRegistry.prototype.register: invalid target");
  if (call[0] == call[1]) {
    return throw_type_error(rt, "FinalizationRegistry.prototype.register: target and holdings must not be same");
  }
  const Value token = call[2].is_undefined() ? Value::smi(0) : JS_TRY(weak_token(rt, call[2]));
  auto* registration = rt.heap.allocate<Registration>(Registration::kKind);
  registration->target.init(Value::weak(call[0].as_cell()));
  registration->token.init(token);
  registration->held_value.init(call[1]);
  registry->add(rt, registration);
  return Value::undefined();
}

Value registry_unregister(Runtime& rt, const NativeCall& call) {
  auto* registry = JS_TRY(receiver_as<JSFinalizationRegistry>(rt, call));
  const Cell* token = JS_TRY(weak_token(rt, call[0])).as_weak<Cell>();
  const bool was_registered = registry->first_with(token) != nullptr;
  while (Registration* registration = registry->first_with(token)) registry->remove(rt, registration);
  return Value::boolean(was_registered);
}

Status clean_up(Runtime& rt, JSFinalizationRegistry* registry) {
  RootedVector<Registration*> dead(rt.heap);
  for (Registration* next = registry->first.get_or_null(); next; next = next->all.next.get_or_null()) {
    if (!next->target->is_weak()) dead.push_back(next);
  }
  for (Registration* registration : dead) {
    // An earlier callback may have unregistered it.
    if (registration->held_value->is_hole()) continue;
    JS_TRY(call(rt, registry->callback, Value::undefined(), {registry->remove(rt, registration)}));
  }
  return Done{};
}

}  // namespace

Status finish_weak_reference_turn(Runtime& rt) {
  WeakReferences& state = rt.state<WeakReferences>();
  state.kept.clear();
  ++state.turn;
  if (!std::exchange(state.has_collected, false)) return Done{};
  std::erase(state.registries, Value::smi(0));
  // By index, since a callback may make a registry.
  for (size_t i = 0; i < state.registries.size(); ++i) {
    if (auto* registry = state.registries[i].as_weak<JSFinalizationRegistry>()) JS_TRY(clean_up(rt, registry));
  }
  return Done{};
}

void install_weak_references(Runtime& rt) {
  Installer::for_constructor(rt, Builtin::WeakRef, 1, weak_ref_constructor);
  Installer::for_prototype(rt, Builtin::WeakRef).methods({{"deref", 0, weak_ref_deref}}).to_string_tag("WeakRef");
  Installer::for_constructor(rt, Builtin::FinalizationRegistry, 1, registry_constructor);
  Installer::for_prototype(rt, Builtin::FinalizationRegistry)
      .methods({{"register", 2, registry_register}, {"unregister", 1, registry_unregister}})
      .to_string_tag("FinalizationRegistry");
}

}  // namespace seafan
