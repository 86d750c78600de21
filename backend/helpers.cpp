#include "backend/helpers.h"

#include <cmath>
#include <cstdio>

#include "ir/type.h"
#include "ir/values.h"
#include "runtime/builtins/collections/collection.h"
#include "runtime/interpreter/caches/quiet_load.h"
#include "runtime/objects/array.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"

namespace seafan::helpers {

Value new_array(Runtime& rt, int32_t length, int32_t kind, int32_t flags) {
  constexpr uint32_t kCapacityOfEmptyArray = 4;
  const auto elements = static_cast<ElementsKind>(kind);
  JSArray* array =
      length ? JSArray::with_length(rt, length, elements) : JSArray::make(rt, elements, kCapacityOfEmptyArray);
  array->flags = flags;
  return array;
}

Value grow_elements(Runtime& rt, Value object, int32_t index) {
  if (!object.as<JSObject>()->grow_elements_for(rt, index)) return Thrown{};
  return object.as<JSObject>()->elements.get();
}

void grow_properties(Runtime& rt, Value object, Shape* next) { object.as<JSObject>()->grow_overflow_for(rt, next); }

void transition_elements(Runtime& rt, Value object, Shape* target) {
  object.as<JSObject>()->transition_elements(rt, target->elements_kind());
}

Value has_prototype(Runtime&, Value value, Value prototype) {
  for (const JSObject* object = value.try_as<JSObject>(); object;) {
    if (object->is<JSProxy>()) return Thrown{};
    object = object->shape()->prototype();
    if (object == prototype.as<JSObject>()) return Value::boolean(true);
  }
  return Value::boolean(false);
}

Value load_property(Runtime& rt, Value receiver, Value name) {
  return load_without_effects(rt, receiver, PropertyKey::name(name));
}

Value type_of(Runtime& rt, Value value) { return type_name(rt, seafan::type_of(value)); }

int32_t string_code_at(Runtime& rt, Value string, int32_t index) { return string.as<String>()->flatten(rt)[index]; }

Value string_from_code(Runtime& rt, int32_t code) { return String::from_code_unit(rt, static_cast<char16_t>(code)); }

Value string_slice(Runtime& rt, Value string, int32_t begin, int32_t end) {
  const auto length = static_cast<int32_t>(string.as<String>()->length());
  const auto position = [&](int32_t index) { return std::clamp(index < 0 ? index + length : index, 0, length); };
  return string.as<String>()->substring(rt, position(begin), std::max(position(begin), position(end)));
}

Value string_concat(Runtime& rt, Value left, Value right) {
  if (left.as<String>()->length() + right.as<String>()->length() > String::kMaxLength) return Thrown{};
  return *String::concat(rt, left.as<String>(), right.as<String>());
}

int32_t string_compare(Runtime& rt, Value left, Value right) {
  const int order = left.as<String>()->compare(rt, right.as<String>());
  return (order > 0) - (order < 0);
}

Value number_to_string(Runtime& rt, double number) { return seafan::number_to_string(rt, number); }

Value collection_get(Runtime& rt, Value collection, Value key) {
  return seafan::collection_get(rt, collection.as<JSCollection>(), key);
}

bool collection_has(Runtime& rt, Value collection, Value key) {
  return seafan::collection_has(rt, collection.as<JSCollection>(), key);
}

bool collection_set(Runtime& rt, Value collection, Value key, Value value) {
  return seafan::collection_set(rt, collection.as<JSCollection>(), key, value);
}

TypeMask class_of(Value value) {
  if (value.is_string()) return value.as<String>()->is_interned() ? TypeMask::InternedString : TypeMask::OtherString;
  if (value.is_cell()) return type_of_instances(value.as_cell()->kind);
  if (value.is_smi()) return TypeMask::Smi;
  if (value.is_immediate_double()) return TypeMask::ImmediateDouble;
  if (value.is_nullish()) return value.is_null() ? TypeMask::Null : TypeMask::Undefined;
  return value.is_boolean() ? TypeMask::Boolean : TypeMask::Hole;
}

void assert_type(Runtime& rt, Value value, int32_t mask, double min, double max, int32_t number_flags, int32_t node) {
  bool holds = overlaps(class_of(value), static_cast<TypeMask>(mask));
  if (holds && value.is_number()) {
    const double number = value.as_number();
    const Type actual = Type::of_number(number);
    holds = (actual.number_flags() & ~number_flags) == 0 && (std::isnan(number) || (min <= number && number <= max));
  }
  if (holds) return;
  std::fflush(stdout);
  fmt::print(stderr, "seafan: the AssertType #{} expected {} within [{}, {}], and got {} {}\n", node,
             describe(static_cast<TypeMask>(mask)), min, max, describe(class_of(value)),
             overlaps(class_of(value), TypeMask::Value) ? describe(rt, value) : "");
  std::abort();
}

}  // namespace seafan::helpers
