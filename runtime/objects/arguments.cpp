// Arguments objects and rest parameters.
#include "runtime/objects/arguments.h"

#include "runtime/objects/ordinary.h"
#include "runtime/objects/tables.h"
#include "support/short_copy.h"

namespace seafan {
namespace {

// The variable that an element is tied to. It has the element's value; the element itself may be stale.
class Mapping {
 public:
  Mapping(JSObject* object, PropertyKey key) : arguments_(static_cast<JSMappedArguments*>(object)) {
    FixedArray* slots = arguments_->slots.get();
    if (key.is_index() && key.as_index() < slots->length() && slots->get(key.as_index()).is_smi())
      link_ = slots->slots() + key.as_index();
  }

  explicit operator bool() const { return link_; }
  Value get() const { return variable(); }
  void set(Value value) const { variable().set(arguments_->context.get(), value); }
  void cut() const { link_->init(Value::hole()); }

 private:
  Slot& variable() const { return arguments_->context->slots()[link_->get().as_smi()]; }

  JSMappedArguments* arguments_;
  Slot* link_ = nullptr;
};

class MappedArgumentsBehaviour final : public ExoticBehaviour {
  Maybe<OptionalDescriptor> get_own_property(Runtime& rt, JSObject* object, PropertyKey key) const override {
    OptionalDescriptor own = ordinary::get_own_property(rt, object, key);
    if (const Mapping mapping{object, key}) own->value = mapping.get();
    return own;
  }

  Maybe<bool> define_own_property(Runtime& rt, JSObject* object, PropertyKey key, const PropertyDescriptor& descriptor,
                                  OnRefusal refusal) const override {
    const Mapping mapping(object, key);
    PropertyDescriptor applied = descriptor;
    if (mapping && descriptor.value.is_hole() && descriptor.writable == false) applied.value = mapping.get();
    if (!JS_TRY(ordinary::define_own_property(rt, object, key, applied, refusal))) return false;
    if (mapping && !descriptor.value.is_hole()) mapping.set(descriptor.value);
    if (mapping && (descriptor.is_accessor() || descriptor.writable == false)) mapping.cut();
    return true;
  }

  Value get(Runtime& rt, JSObject* object, PropertyKey key, Value receiver) const override {
    const Mapping mapping(object, key);
    return mapping ? mapping.get() : ordinary::get(rt, object, key, receiver);
  }

  Maybe<bool> delete_property(Runtime& rt, JSObject* object, PropertyKey key, OnRefusal refusal) const override {
    if (!JS_TRY(ordinary::delete_property(rt, object, key, refusal))) return false;
    if (const Mapping mapping{object, key}) mapping.cut();
    return true;
  }
};

// FixedArray::copy_of, without the call.
[[gnu::always_inline]] inline FixedArray* copy_of_few(Runtime& rt, Arguments values) {
  if (values.size() == 0) return rt.empty_fixed_array;
  auto* list = static_cast<Cell*>(rt.heap.allocate_uninitialized(sizeof(FixedArray) + values.size() * sizeof(Value)));
  *list = {static_cast<uint32_t>(values.size()), FixedArray::kKind};
  copy_words(reinterpret_cast<Value*>(list + 1), values.begin(), values.size());
  return static_cast<FixedArray*>(list);
}

// Its in-object fields are `length`, then `callee` unless that is the hole.
template <class T>
[[gnu::always_inline]] inline T* make_arguments(Runtime& rt, Shape* shape, Arguments values, Value callee) {
  FixedArray* elements = copy_of_few(rt, values);
  const size_t size = sizeof(T) + (callee.is_hole() ? 1 : 2) * sizeof(Slot);
  SEAFAN_ASSERT(size == shape->instance_size());
  auto* object = static_cast<T*>(rt.heap.allocate_uninitialized(size));
  if (sizeof(T) > sizeof(JSObject)) std::memset(static_cast<void*>(object), 0, sizeof(T));
  *static_cast<Cell*>(object) = {shape->id(), shape->instance_kind()};
  object->properties.init(rt.empty_fixed_array);
  object->elements.init(elements);
  auto* fields = reinterpret_cast<Slot*>(object + 1);
  fields[0].init(Value::smi(static_cast<int32_t>(values.size())));
  if (!callee.is_hole()) fields[1].init(callee);
  return object;
}

}  // namespace

const ExoticBehaviour& mapped_arguments_behaviour() {
  static constexpr MappedArgumentsBehaviour kBehaviour;
  return kBehaviour;
}

// The fields are tagged from the start, so that no program can deprecate these shapes.
Shape* make_arguments_shape(Runtime& rt, ObjectLayout layout, bool is_strict) {
  const auto add = [&](Shape* shape, PropertyKey name, PropertyKind kind, Attributes attributes) {
    return shape->follow(rt, {Transition::Type::Add, kind, attributes, name.as_name()});
  };
  Shape* shape = Shape::make_root(rt, rt.prototype(Builtin::Object), layout, is_strict ? 1 : 2);
  shape = add(shape, rt.name<"length">(), PropertyKind::Data, kMethodAttributes);
  shape = is_strict ? add(shape, rt.name<"callee">(), PropertyKind::Computed, kReadOnly)
                    : add(shape, rt.name<"callee">(), PropertyKind::Data, kMethodAttributes);
  return add(shape, rt.symbol(WellKnown::iterator), PropertyKind::Computed, kMethodAttributes);
}

JSArray* make_rest_parameter(Runtime& rt, Arguments values) {
  return JSArray::with_store(rt, ElementsKind::Packed, copy_of_few(rt, values), values.size());
}

JSObject* make_strict_arguments(Runtime& rt, Arguments values) {
  return make_arguments<JSObject>(rt, rt.arguments_shape(true), values, Value::hole());
}

JSObject* make_sloppy_arguments(Runtime& rt, Value callee, Arguments values, Context* context,
                                std::span<const int32_t> parameter_slots) {
  const size_t mapped = std::min(values.size(), parameter_slots.size());
  if (mapped == 0) return make_arguments<JSObject>(rt, rt.arguments_shape(false), values, callee);
  FixedArray* slots = FixedArray::make(rt, mapped);
  for (size_t i = 0; i < mapped; ++i) {
    if (parameter_slots[i] >= 0) slots->slots()[i].init(Value::smi(parameter_slots[i]));
  }
  auto* object = make_arguments<JSMappedArguments>(rt, rt.state<ObjectTables>().mapped_arguments_shape, values, callee);
  object->context.init(context);
  object->slots.init(slots);
  return object;
}

}  // namespace seafan
