// The specification's steps on array-like objects, and ArraySpeciesCreate.
#include "runtime/builtins/array/array_like.h"

#include "runtime/objects/fast_elements.h"
#include "runtime/operations/properties.h"
#include "support/interrupt.h"

namespace seafan {

bool inherits_default_species(Runtime& rt, const Shape* shape) {
  return shape->prototype() == rt.prototype(Builtin::Array) && !shape->is_dictionary() &&
         !shape->has(rt.name<"constructor">());
}

Maybe<ArrayLike> ArrayLike::of(Runtime& rt, JSObject* object) {
  if (object->is<JSArray>()) return ArrayLike(rt, object, static_cast<JSArray*>(object)->length());
  return ArrayLike(rt, object, JS_TRY(length_of_array_like(rt, object)));
}

Maybe<ArrayLike> ArrayLike::of_other_receiver(Runtime& rt, const NativeCall& call) {
  JS_TRY(require_coercible_receiver(rt, call));
  return of(rt, JS_TRY(to_object(rt, call.receiver)));
}

Maybe<ArrayLike> ArrayLike::create(Runtime& rt, uint64_t length) {
  if (length > UINT32_MAX) return throw_invalid_array_length(rt);
  return ArrayLike(rt, length == 0 ? JSArray::make(rt) : JSArray::with_length(rt, length), length);
}

Maybe<ArrayLike> ArrayLike::create_species(uint64_t new_length) const {
  Runtime& rt = *rt_;
  if (has_default_species(rt, object) || !JS_TRY(is_array(rt, object))) return create(rt, new_length);
  Value species = JS_TRY(object->get(rt, rt.name<"constructor">()));
  if (species.is_object()) {
    species = JS_TRY(species.as<JSObject>()->get(rt, rt.symbol(WellKnown::species)));
    if (species.is_null()) species = Value::undefined();
  }
  if (species.is_undefined()) return create(rt, new_length);
  if (!is_constructor(species)) return throw_type_error(rt, "object.constructor[Symbol.species] is not a constructor");
  return ArrayLike(rt, JS_TRY(construct(rt, species, {Value::number(rt, new_length)})).as<JSObject>(), new_length);
}

PropertyKey ArrayLike::key(uint64_t index) const {
  // A length may be 2^53.
  Interrupt::poll();
  return index <= PropertyKey::kMaxIndex ? PropertyKey::index(index) : PropertyKey::from_number(*rt_, index);
}

Value ArrayLike::get(uint64_t index) const {
  if (const Value element = peek_element(object, index); !element.is_hole()) return element;
  if (JSArray* array = as_readable_array(*rt_, object)) {
    const Value element = index < array->length() ? array->element(*rt_, index) : Value::hole();
    return element.is_hole() ? Value::undefined() : element;
  }
  return object->get(*rt_, key(index));
}

Value ArrayLike::get_if_present(uint64_t index) const {
  if (const Value element = peek_element(object, index); !element.is_hole()) return element;
  if (JSArray* array = as_readable_array(*rt_, object)) {
    return index < array->length() ? array->element(*rt_, index) : Value::hole();
  }
  return JS_TRY(object->has_property(*rt_, key(index))) ? object->get(*rt_, key(index)) : Value::hole();
}

Status ArrayLike::set(uint64_t index, Value value) const {
  JS_TRY(value.is_hole() ? object->delete_property(*rt_, key(index), OnRefusal::Throw)
                         : object->set(*rt_, key(index), value));
  return Done{};
}

Status ArrayLike::define(uint64_t index, Value value) const {
  if (value.is_hole()) return Done{};
  if (JSArray* array = as_plain_array(*rt_, object); array && index <= array->length()) {
    array->set_element(*rt_, index, value);
  } else {
    JS_TRY(object->create_data_property(*rt_, key(index), value));
  }
  return Done{};
}

Status ArrayLike::set_length(uint64_t new_length) const {
  JS_TRY(object->set(*rt_, rt_->name<"length">(), Value::number(*rt_, new_length)));
  return Done{};
}

Status ArrayLike::move(uint64_t to, uint64_t from, uint64_t count) const {
  for (uint64_t i = 0; i < count; ++i) {
    const uint64_t offset = from < to ? count - 1 - i : i;
    JS_TRY(set(to + offset, JS_TRY(get_if_present(from + offset))));
  }
  return Done{};
}

Value ArrayLike::slice(uint64_t begin, uint64_t count) const {
  if (JSArray* array = readable(); array && has_default_species(*rt_, array)) {
    return slice_elements(*rt_, array, begin, count);
  }
  // Element by element, so that an arguments object gives a packed array.
  const bool is_arguments = object->kind == CellKind::Arguments || object->kind == CellKind::MappedArguments;
  const bool grows = is_arguments && count <= kMaxArguments;
  if (grows && count > 0 && !peek_element(object, begin + count - 1).is_hole()) {
    const Arguments values(static_cast<FixedArray*>(object->elements.get())->values() + begin, count);
    if (std::find(values.begin(), values.end(), Value::hole()) == values.end())
      return JSArray::from_values(*rt_, values);
  }
  const ArrayLike result = JS_TRY(create_species(grows ? 0 : count));
  for (uint64_t i = 0; i < count; ++i) JS_TRY(result.define(i, JS_TRY(get_if_present(begin + i))));
  JS_TRY(result.set_length(count));
  return result.object;
}

Status check_safe_length(Runtime& rt, uint64_t length) {
  if (length <= static_cast<uint64_t>(kMaxSafeInteger)) return Done{};
  return throw_type_error(rt, "Invalid array length");
}

}  // namespace seafan
