// An object seen as Array.prototype's methods see it. Each access is quick if the object is a plain array.
#pragma once

#include "runtime/builtins/builtin.h"

namespace seafan {

// Null unless JSArray::is_plain.
inline JSArray* as_plain_array(Runtime& rt, Value value) {
  auto* array = value.try_as<JSArray>();
  return array && array->is_plain(rt) ? array : nullptr;
}

// The same for reading alone, so that it may be frozen.
inline JSArray* as_readable_array(Runtime& rt, Value value) {
  auto* array = value.try_as<JSArray>();
  const bool is_readable = array && is_fast(array->elements_kind()) &&
                           array->shape()->prototype() == rt.prototype(Builtin::Array) &&
                           !array->shape()->is_prototype() && rt.protector(Protector::NoElements)->holds();
  return is_readable ? array : nullptr;
}

// Whether ArraySpeciesCreate would make an ordinary array, and run no JavaScript.
bool inherits_default_species(Runtime& rt, const Shape* shape);
inline bool has_default_species(Runtime& rt, JSObject* object) {
  if (!object->is<JSArray>() || !rt.protector(Protector::ArraySpecies)->holds()) return false;
  const Shape* shape = object->shape();
  return (is_fast(shape->elements_kind()) && shape == rt.array_shape(shape->elements_kind())) ||
         inherits_default_species(rt, shape);
}

class ArrayLike {
 public:
  ArrayLike() = default;
  ArrayLike(Runtime& rt, JSObject* object, uint64_t length) : object(object), length(length), rt_(&rt) {}

  static Maybe<ArrayLike> of(Runtime& rt, JSObject* object);
  static Maybe<ArrayLike> of_receiver(Runtime& rt, const NativeCall& call) {
    if (auto* array = call.receiver.try_as<JSArray>()) [[likely]]
      return ArrayLike(rt, array, array->length());
    return of_other_receiver(rt, call);
  }
  // ArrayCreate.
  static Maybe<ArrayLike> create(Runtime& rt, uint64_t length);
  Maybe<ArrayLike> create_species(uint64_t new_length) const;

  // The object, if it is a plain array and still of this length.
  JSArray* plain() const {
    JSArray* array = as_plain_array(*rt_, object);
    return array && array->length() == length ? array : nullptr;
  }
  JSArray* readable() const {
    JSArray* array = as_readable_array(*rt_, object);
    return array && array->length() == length ? array : nullptr;
  }

  Value get(uint64_t index) const;
  // The hole if the object has no such property.
  Value get_if_present(uint64_t index) const;
  // Deletes the property if `value` is the hole.
  Status set(uint64_t index, Value value) const;
  // CreateDataPropertyOrThrow; does nothing if `value` is the hole.
  Status define(uint64_t index, Value value) const;
  Status set_length(uint64_t new_length) const;
  // Copies elements and holes within the object, in the order that is safe if the ranges overlap.
  Status move(uint64_t to, uint64_t from, uint64_t count) const;
  // A new array of the object's species, with these elements.
  Value slice(uint64_t begin, uint64_t count) const;

  JSObject* object = nullptr;
  uint64_t length = 0;  // as it was at first

 private:
  static Maybe<ArrayLike> of_other_receiver(Runtime& rt, const NativeCall& call);
  PropertyKey key(uint64_t index) const;

  Runtime* rt_ = nullptr;
};

// A TypeError if no array-like object can be so long.
Status check_safe_length(Runtime& rt, uint64_t length);

// These serve typed arrays too, which read their length in another way.
Value element_at(Runtime& rt, const ArrayLike& array, Value position);
Value join_elements(Runtime& rt, const ArrayLike& array, Value separator);
// Passes the `locales` and `options` of `call` on to each element.
Value join_locale_strings(Runtime& rt, const ArrayLike& array, const NativeCall& call);

struct IndexRange {
  uint64_t begin;
  uint64_t count;
};
// From a start and an end, as slice takes them.
inline Maybe<IndexRange> slice_range(Runtime& rt, Arguments bounds, uint64_t length) {
  const uint64_t begin = JS_TRY(to_relative_index(rt, bounds[0], length, 0));
  const uint64_t end = JS_TRY(to_relative_index(rt, bounds[1], length, length));
  return IndexRange{begin, std::max(begin, end) - begin};
}

struct CopyRange {
  uint64_t to;
  uint64_t from;
  uint64_t count;
};
Maybe<CopyRange> copy_within_range(Runtime& rt, const NativeCall& call, uint64_t length);

// Where a search starts: an index for indexOf and includes, one past it for lastIndexOf.
Maybe<uint64_t> forward_search_start(Runtime& rt, const NativeCall& call, uint64_t length);
Maybe<uint64_t> backward_search_end(Runtime& rt, const NativeCall& call, uint64_t length);

}  // namespace seafan
