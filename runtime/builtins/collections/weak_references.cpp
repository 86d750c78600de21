// WeakRef and FinalizationRegistry.
#include "runtime/builtins/collections/weak_references.h"

#include "runtime/builtins/builtin.h"

namespace seafan {
namespace {

struct JSWeakRef : JSObject {
  static constexpr CellKind kKind = CellKind::WeakRef;
  Slot target;                   // weak
  SmiField<uint32_t> kept_turn;  // the last turn in which the target was handed out
};

struct Registration : Cell {
  static constexpr CellKind kKind = CellKind::Record;
  Slot target;  // weak
  Slot token;   // weak, or Smi 0
  Slot held_value;
  Ref<Registration> next;
};

struct JSFinalizationRegistry : JSObject {
  static constexpr CellKind kKind = CellKind::FinalizationRegistry;
  Slot callback;
  Ref<Registration> first;

  // Unlinks the registrations for which `takes` is true.
  void remove_if(FunctionRef<bool(const Registration&)> takes) {
    Cell* owner = this;
    for (Ref<Registration>* link = &first; *link;) {
      Registration* registration = link->get();
      if (takes(*registration)) {
        link->set(owner, registration->next.get_or_null());
      } else {
        owner = registration;
        link = &registration->next;
      }
    }
  }
};

struct WeakReferences : RuntimeState, Root {
  explicit WeakReferences(Runtime& rt) : Root(rt.heap), kept(rt.heap), registries(rt.heap) {}

  void trace(Tracer&) override { has_collected = true; }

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
  registration->next = registry->first;
  registry->first.set(registry, registration);
  return Value::undefined();
}

Value registry_unregister(Runtime& rt, const NativeCall& call) {
  auto* registry = JS_TRY(receiver_as<JSFinalizationRegistry>(rt, call));
  const Value token = JS_TRY(weak_token(rt, call[0]));
  bool has_removed = false;
  registry->remove_if([&](const Registration& registration) {
    has_removed |= registration.token.get() == token;
    return registration.token.get() == token;
  });
  return Value::boolean(has_removed);
}

Status clean_up(Runtime& rt, JSFinalizationRegistry* registry) {
  ValueVector held_values(rt.heap);
  registry->remove_if([&](const Registration& registration) {
    if (!registration.target->is_weak()) held_values.push_back(registration.held_value);
    return !registration.target->is_weak();
  });
  for (const Value held_value : held_values) JS_TRY(call(rt, registry->callback, Value::undefined(), {held_value}));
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
