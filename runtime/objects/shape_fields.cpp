// A shape's fields: where they lie, how they widen, and how a deprecated shape finds its replacement.
#include "runtime/objects/dictionary.h"
#include "runtime/objects/field.h"
#include "runtime/objects/shape_trace.h"
#include "runtime/runtime.h"
#include "support/flags.h"

namespace seafan {
namespace {

using Type = Transition::Type;

// The bit of Shape::raw_words for a field; 0 if it cannot hold a raw double.
uint64_t raw_bit(const ShapeField* field) {
  const uint32_t word = field->offset() / layout::kWord;
  return field->traits.value.is_in_object && word < 64 ? uint64_t{1} << word : 0;
}

FieldRepresentation storable(const ShapeField* field, FieldRepresentation wanted) {
  return wanted == FieldRepresentation::Double && !raw_bit(field) ? FieldRepresentation::Tagged : wanted;
}

}  // namespace

// Gives the field the slot of `replaced`, or else the next free one.
ShapeField* Shape::place_field(Runtime& rt, Transition step, FieldRepresentation representation,
                               const ShapeField* replaced) {
  auto* field = rt.heap.allocate<ShapeField>(ShapeField::kKind);
  ShapeField::Traits& traits = field->traits.value;
  field->flags = is_deprecated();
  traits = {FieldRepresentation::Tagged, FieldRepresentation::Tagged, step.kind != PropertyKind::Computed};
  if (step.kind == PropertyKind::Computed) return field;
  if (replaced) {
    field->shape_id = replaced->offset();
    traits.is_in_object = replaced->traits.value.is_in_object;
  } else if (used_slots_ < in_object_slots()) {
    field->shape_id = fixed_size_ + used_slots_++ * layout::kWord;
    traits.is_in_object = true;
  } else {
    const uint32_t index = used_slots_++ - in_object_slots();
    field->shape_id = layout::kFixedArrayItems + index * layout::kWord;
    if (index == overflow_capacity_) overflow_capacity_ += kOverflowGrowth;
  }
  traits.representation = traits.replacement = storable(field, representation);
  raw_words_ &= ~raw_bit(field);
  if (traits.representation == FieldRepresentation::Double) raw_words_ |= raw_bit(field);
  return field;
}

FieldInfo Shape::describe(uint32_t index) const {
  const Dictionary::Entry& entry = fields_->entries()[index];
  const auto* field = entry.value->as<ShapeField>();
  const ShapeField::Traits traits = field->traits.value;
  const Attributes attributes =
      flags & kSealed && !entry.key().is_private() ? restricted(entry.attributes) : entry.attributes;
  return {entry.kind, attributes, traits.representation, traits.is_constant, traits.is_in_object, field->offset()};
}

std::optional<FieldInfo> Shape::find(Runtime&, PropertyKey name) {
  const Dictionary::Entry* entry = fields_ ? fields_->find(name) : nullptr;
  if (!entry) return std::nullopt;
  const uint32_t index = entry - fields_->entries().data();
  if (index >= property_count_) return std::nullopt;
  return describe(index);
}

bool Shape::has(PropertyKey name) const {
  const Dictionary::Entry* entry = fields_ ? fields_->find(name) : nullptr;
  return entry && entry - fields_->entries().data() < property_count_;
}

// For a name that the shape has.
ShapeField* Shape::find_field(PropertyKey name) const { return fields_->find(name)->value->as<ShapeField>(); }

void Shape::for_each_property(FunctionRef<void(PropertyKey, FieldInfo)> visit) const {
  for (uint32_t i = 0; i < property_count_; ++i) visit(fields_->entries()[i].key(), describe(i));
}

FixedArray* Shape::enumerable_names(Runtime& rt) {
  if (!enumerable_names_) {
    ValueVector names(rt.heap);
    for_each_property([&](PropertyKey key, FieldInfo field) {
      if (field.attributes & kEnumerable && !key.is_symbol()) names.push_back(key.as_name());
    });
    enumerable_names_.set(this, FixedArray::copy_of(rt, names));
  }
  return enumerable_names_.get();
}

Watchpoint* Shape::field_watchpoint(Runtime& rt, PropertyKey name) {
  ShapeField* field = find_field(name);
  Watchpoint* watchpoint = ensure_watchpoint(rt, field, field->watchpoint);
  if (field->is_deprecated()) watchpoint->revoke(rt, "a shape was deprecated");
  return watchpoint;
}

void Shape::mark_field_mutable(Runtime& rt, PropertyKey name) {
  ShapeField* field = find_field(name);
  if (std::exchange(field->traits.value.is_constant, false))
    revoke_watchpoint(rt, field->watchpoint, "a constant field was overwritten");
}

void Shape::generalize_field(Runtime& rt, PropertyKey name, FieldRepresentation representation) {
  ShapeField* field = find_field(name);
  const FieldRepresentation old = field->traits.value.representation;
  const FieldRepresentation wider = storable(field, generalize(old, representation));
  if (wider == old) return;
  if (old != FieldRepresentation::Double && wider != FieldRepresentation::Double) {
    field->traits.value.representation = wider;
    if (rt.flags.trace_maps) trace_generalization(rt, this, name, old, wider);
    return revoke_watchpoint(rt, field->watchpoint, "a field's representation changed");
  }

  Shape* owner = this;
  while (owner->step_type_ != Type::Add || owner->step_key_.get() != name.as_name()) owner = owner->parent();
  owner->for_each_in_tree([&](Shape* shape) {
    shape->flags |= kDeprecated;
    shape->mark_unstable(rt);
    if (shape->step_type_ != Type::Add && shape->step_type_ != Type::Reconfigure) return;
    ShapeField* added = shape->find_field(PropertyKey::name(shape->step_key_));
    added->flags = true;
    revoke_watchpoint(rt, added->watchpoint, "a shape was deprecated");
  });
  if (rt.flags.trace_maps) trace_generalization(rt, owner, name, old, wider);
  field->traits.value.replacement = generalize(field->traits.value.replacement, wider);
}

// Takes the same steps again from the last ancestor that is still good, so every field keeps its slot.
Shape* Shape::updated(Runtime& rt) {
  if (!is_deprecated()) return this;
  RootedVector<Shape*> path(rt.heap);
  Shape* shape = this;
  for (; shape->is_deprecated(); shape = shape->parent()) path.push_back(shape);
  for (; !path.empty(); path.pop_back()) {
    const Transition step = path.back()->transition();
    if (step.type != Type::Add && step.type != Type::Reconfigure) {
      shape = shape->follow(rt, step);
      continue;
    }
    const PropertyKey name = PropertyKey::name(step.key);
    const ShapeField::Traits old = path.back()->find_field(name)->traits.value;
    shape = shape->follow(rt, step, generalize(old.representation, old.replacement));
    if (!old.is_constant) shape->mark_field_mutable(rt, name);
  }
  return shape;
}

}  // namespace seafan
