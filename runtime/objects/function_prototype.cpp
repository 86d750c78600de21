// The `prototype` property, initial shapes and slack tracking.
#include "runtime/objects/function_prototype.h"

#include "frontend/bytecode/function_template.h"
#include "runtime/objects/own_property.h"
#include "runtime/objects/prototype.h"
#include "runtime/runtime.h"

namespace seafan {
namespace {

// V8's numbers: a constructor's objects get spare slots, and those that the first few leave unused are dropped.
constexpr uint32_t kMinExpectedProperties = 2;
constexpr uint32_t kSpareSlots = 8;
constexpr uint32_t kTrackedInstances = 7;

Value make_default_prototype(Runtime& rt, JSFunction* function) {
  const OwnProperty property = find_own(rt, function, rt.name<"prototype">());
  // A built-in constructor has an ordinary property, which cannot change.
  if (property.kind != PropertyKind::Computed) return function->peek(rt, rt.name<"prototype">());
  const FunctionKind kind = function->info->code->kind;
  if (kind == FunctionKind::Generator) return JSObject::make_with_prototype(rt, rt.prototype(Builtin::Generator));
  if (kind == FunctionKind::AsyncGenerator)
    return JSObject::make_with_prototype(rt, rt.prototype(Builtin::AsyncGenerator));
  JSObject* prototype = JSObject::make<JSObject>(rt, rt.prototype(Builtin::Object), CellKind::Object);
  ensure_prototype_info(rt, prototype);
  prototype->put(rt, rt.name<"constructor">(), function, kMethodAttributes);
  return prototype;
}

PrototypeData* ensure_data(Runtime& rt, JSFunction* function) {
  if (!function->prototype_data->is_cell())
    write_prototype_property(rt, function, make_default_prototype(rt, function));
  return function->prototype_data->as<PrototypeData>();
}

// What the function and the constructors that it extends assign to `this`.
uint32_t expected_property_count(const JSObject* constructor) {
  uint32_t count = 0;
  for (; constructor && constructor->kind == CellKind::Function; constructor = constructor->shape()->prototype()) {
    const FunctionInfo* info = static_cast<const JSFunction*>(constructor)->info.get();
    if (info->code) count += info->code->expected_property_count;
    if (info->constructor_kind != ConstructorKind::Derived) break;
  }
  return count;
}

}  // namespace

Value read_prototype_property(Runtime& rt, JSFunction* function) { return ensure_data(rt, function)->prototype; }

void write_prototype_property(Runtime& rt, JSFunction* function, Value prototype) {
  if (auto* old = function->prototype_data->try_as<PrototypeData>()) {
    if (old->prototype.get() == prototype) return;
    revoke_watchpoint(rt, old->watchpoint, "a function's prototype property changed");
  }
  auto* data = rt.heap.allocate<PrototypeData>(PrototypeData::kKind);
  data->prototype.init(prototype);
  function->prototype_data.set(function, data);
}

Shape* JSFunction::initial_shape(Runtime& rt) {
  PrototypeData* data = ensure_data(rt, this);
  if (!data->initial_shape) [[unlikely]] {
    JSObject* prototype =
        data->prototype->is_object() ? data->prototype->as<JSObject>() : rt.prototype(Builtin::Object);
    const uint32_t slots = std::max(expected_property_count(this), kMinExpectedProperties) + kSpareSlots;
    data->initial_shape.set(data, Shape::make_root(rt, prototype, ObjectLayout::of<JSObject>(CellKind::Object), slots));
    data->instances_until_shrink.value = kTrackedInstances;
  }
  return data->initial_shape.get();
}

JSObject* JSFunction::make_instance(Runtime& rt) {
  Shape* shape = initial_shape(rt);
  uint32_t& countdown = prototype_data->as<PrototypeData>()->instances_until_shrink.value;
  if (countdown && --countdown == 0) [[unlikely]]
    shape->drop_unused_slots();
  return JSObject::make(rt, shape);
}

void JSFunction::finish_slack_tracking(Runtime& rt) {
  Shape* shape = initial_shape(rt);
  if (std::exchange(prototype_data->as<PrototypeData>()->instances_until_shrink.value, 0)) shape->drop_unused_slots();
}

Watchpoint* JSFunction::prototype_watchpoint(Runtime& rt) {
  PrototypeData* data = ensure_data(rt, this);
  return ensure_watchpoint(rt, data, data->watchpoint);
}

}  // namespace seafan
