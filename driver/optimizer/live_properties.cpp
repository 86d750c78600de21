// What a name means on the objects of a shape, and the watchpoints under which that holds.
#include "driver/optimizer/live_facts.h"
#include "runtime/interpreter/caches/named_access.h"

namespace seafan {
namespace {

using Kind = PropertyFact::Kind;

PropertyFact unknown(const char* why) { return {.why_unknown = why}; }

bool is_writable_data(FieldInfo field) { return field.kind == PropertyKind::Data && field.attributes & kWritable; }

bool is_typed_array_length(const Shape* shape, Value getter) {
  const char* name = getter.as<JSFunction>()->info->builtin_name;
  return is_steady_typed_array(shape) && name && std::string_view(name).ends_with("TypedArray.prototype.length");
}

}  // namespace

std::optional<PropertyFact> LiveFacts::property(ShapeId id, ConstantId name_id, Access access) {
  Shape* receiver = shape(id);
  const PropertyKey name = PropertyKey::name(value(name_id));
  if (receiver == rt_.string_shape && name == rt_.name<"length">()) return PropertyFact{Kind::StringLength};
  if (receiver->is_deprecated()) return unknown("the shape is deprecated");
  if (receiver->is_dictionary()) return unknown("the object keeps its properties in a dictionary");
  if (!describes_property(receiver, name)) return unknown("the object is exotic");
  if (access != Access::Get && !may_cache_store(rt_, receiver, name)) return unknown("the object is a prototype");
  if (const std::optional<FieldInfo> own = receiver->find(rt_, name)) return own_property(receiver, name, *own, access);
  if (access == Access::Define) return added_property(receiver, name, {});
  return name.is_private() ? unknown("the object lacks the private member")
                           : inherited_property(receiver, name, access);
}

PropertyFact LiveFacts::field_property(Shape* shape, PropertyKey name) {
  const FieldInfo field = *shape->find(rt_, name);
  return {
      .kind = Kind::Field,
      .offset = static_cast<int32_t>(field.offset),
      .is_in_object = field.is_in_object,
      .is_constant = field.is_constant,
      .representation = field.representation,
      .assumptions = {assume(shape->field_watchpoint(rt_, name), "the field ", name.describe(), " stays as it is")}};
}

PropertyFact LiveFacts::own_property(Shape* shape, PropertyKey name, FieldInfo field, Access access) {
  if (field.kind == PropertyKind::Accessor) return unknown("it is the object's own accessor");
  if (field.kind == PropertyKind::Computed) {
    const bool is_length = shape->instance_kind() == CellKind::Array && is_fast(shape->elements_kind());
    return is_length && access == Access::Get ? PropertyFact{Kind::ArrayLength} : unknown("the engine computes it");
  }
  if (access == Access::Get) return field_property(shape, name);
  if (!is_writable_data(field)) return unknown("it is read-only");
  if (access == Access::Define && (field.attributes != kDefaultAttributes || name.is_private())) {
    return unknown("defining it again changes more than its value");
  }
  // The chains through a prototype have to hear of the first change.
  if (field.is_constant && shape->is_prototype()) return unknown("the prototype's property has never changed");
  if (field.is_constant) shape->mark_field_mutable(rt_, name);
  return field_property(shape, name);
}

PropertyFact LiveFacts::added_property(Shape* shape, PropertyKey name, Assumptions assumptions) {
  Shape* next = shape->is_extensible() ? shape->find_transition(rt_, name) : nullptr;
  if (!next || next->is_deprecated()) return unknown("no object of this shape has been given it");
  shape->mark_unstable(rt_);
  facts_.shapes[static_cast<size_t>(id_of_shape(shape))]->stability = AssumptionId::None;
  PropertyFact fact = field_property(next, name);
  fact.transition = id_of_shape(next);
  fact.assumptions.insert(fact.assumptions.end(), assumptions.begin(), assumptions.end());
  return fact;
}

PropertyFact LiveFacts::inherited_property(Shape* shape, PropertyKey name, Access access) {
  const auto [guard, holder, field] = find_inherited(rt_, shape, name);
  if (!guard) return unknown("a prototype is exotic, or keeps its properties in a dictionary");
  const AssumptionId chain = assume(guard, "a prototype chain stays as it is");
  if (access == Access::Set && (!holder || is_writable_data(field))) return added_property(shape, name, {chain});
  if (!holder) return {.kind = Kind::Missing, .assumptions = {chain}};
  if (field.kind == PropertyKind::Computed) return unknown("the engine computes it");

  const Value stored = holder->read_field(rt_, field);
  if (field.kind == PropertyKind::Accessor) {
    const Value accessor =
        access == Access::Get ? stored.as<AccessorPair>()->getter : stored.as<AccessorPair>()->setter;
    if (!accessor.is_callable()) return unknown("the accessor lacks that half");
    if (access == Access::Get && is_typed_array_length(shape, accessor))
      return {.kind = Kind::TypedArrayLength, .assumptions = {chain}};
    return {.kind = Kind::Accessor, .value = id_of(accessor), .assumptions = {chain}};
  }
  if (access == Access::Set) return unknown("it is read-only");
  if (field.is_constant) return {.kind = Kind::Constant, .value = id_of(stored), .assumptions = {chain}};
  PropertyFact fact = field_property(holder->shape(), name);
  fact.holder = id_of(holder);
  fact.assumptions.push_back(chain);
  return fact;
}

// Without a stable shape the field could be deleted and added again with another value.
KnownValue LiveFacts::constant_field(JSObject* object, int32_t offset) {
  Shape* shape = object->shape();
  if (shape->is_dictionary() || shape->is_deprecated() || !shape->is_stable()) return {};
  std::optional<std::pair<PropertyKey, FieldInfo>> found;
  shape->for_each_property([&](PropertyKey name, FieldInfo field) {
    const auto place = static_cast<int32_t>(field.offset);
    if (field.kind == PropertyKind::Data && (field.is_in_object ? place : -place) == offset) found = {name, field};
  });
  if (!found || !found->second.is_constant) return {};
  Assumptions assumptions = field_property(shape, found->first).assumptions;
  assumptions.push_back(assume(shape->stability_watchpoint(rt_), "no object leaves the shape of a constant"));
  return {id_of(object->read_field(rt_, found->second)), std::move(assumptions)};
}

}  // namespace seafan
