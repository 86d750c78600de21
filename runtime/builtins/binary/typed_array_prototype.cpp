// The methods and accessors that all typed arrays inherit. Converting an argument may change an array's length, so each
// method works out its range from the length that it began with, and then cuts that to the present one.
#include <cmath>

#include "runtime/builtins/array/array_iterator.h"
#include "runtime/builtins/array/array_like.h"
#include "runtime/builtins/binary/views.h"
#include "runtime/interpreter/intrinsic_table.h"

namespace seafan {
namespace {

using Method = Value (*)(Runtime& rt, JSTypedArray* array, const NativeCall& call);

template <Method method>
Value validated(Runtime& rt, const NativeCall& call) {
  return method(rt, JS_TRY(as_valid_typed_array(rt, call.receiver)), call);
}

// For a method that also takes an array that is out of bounds.
template <Method method>
Value typed(Runtime& rt, const NativeCall& call) {
  return method(rt, JS_TRY(as_typed_array(rt, call.receiver)), call);
}

// How many of the `count` elements from `begin` the array still has.
uint32_t count_left(const JSTypedArray* array, uint64_t begin, uint64_t count) {
  return begin < array->length.value ? std::min(count, array->length.value - begin) : 0;
}

// Calls `use` with the elements as a span of their C++ type.
template <class Use>
void with_elements(JSTypedArray* array, Use use) {
  with_element_type(array->elements_kind(),
                    [&]<class T>(T) { use(std::span(reinterpret_cast<T*>(array->data), array->length.value)); });
  array->keep_alive();
}

uint32_t size_of(const JSTypedArray* array) { return element_size(array->elements_kind()); }
ArrayLike as_array_like(Runtime& rt, JSTypedArray* array) { return {rt, array, array->length.value}; }

Value get_buffer(Runtime&, JSTypedArray* array, const NativeCall&) { return array->buffer.get(); }
Value get_length(Runtime&, JSTypedArray* array, const NativeCall&) { return Value::smi(array->length.value); }
Value get_byte_offset(Runtime&, JSTypedArray* array, const NativeCall&) {
  return Value::smi(array->is_out_of_bounds() ? 0 : array->byte_offset());
}

Value get_byte_length(Runtime&, JSTypedArray* array, const NativeCall&) {
  return Value::smi(array->length.value * size_of(array));
}

Value get_tag(Runtime& rt, const NativeCall& call) {
  const auto* array = call.receiver.try_as<JSTypedArray>();
  return array ? rt.constructor(typed_array_class(array->elements_kind()))->info->name.get() : Value::undefined();
}

template <IterationKind kind>
Value make_iterator(Runtime& rt, JSTypedArray* array, const NativeCall&) {
  return JSArrayIterator::make(rt, array, kind);
}

Value at(Runtime& rt, JSTypedArray* array, const NativeCall& call) {
  return element_at(rt, as_array_like(rt, array), call[0]);
}

Value join(Runtime& rt, JSTypedArray* array, const NativeCall& call) {
  return join_elements(rt, as_array_like(rt, array), call[0]);
}

Value to_locale_string(Runtime& rt, JSTypedArray* array, const NativeCall& call) {
  return join_locale_strings(rt, as_array_like(rt, array), call);
}

Value copy_within(Runtime& rt, JSTypedArray* array, const NativeCall& call) {
  const auto [to, from, count] = JS_TRY(copy_within_range(rt, call, array->length.value));
  const uint32_t size = size_of(array);
  if (count > 0) JS_TRY(require_in_bounds(rt, array));
  if (const size_t left = count_left(array, std::max(to, from), count))
    std::memmove(array->data + to * size, array->data + from * size, left * size);
  return array;
}

Value fill(Runtime& rt, JSTypedArray* array, const NativeCall& call) {
  const uint32_t length = array->length.value;
  const Value value = JS_TRY(to_element(rt, array->elements_kind(), call[0]));
  IndexRange range = JS_TRY(slice_range(rt, call.arguments.from(1), length));
  JS_TRY(require_in_bounds(rt, array));
  range.count = count_left(array, range.begin, range.count);
  if (range.count == 0) return array;
  array->set_element(range.begin, value);
  with_elements(array, [&](auto all) { std::fill_n(&all[range.begin], range.count, all[range.begin]); });
  return array;
}

// Only `includes` sees an element that has been lost, as undefined.
template <bool (*equal)(Runtime&, Value, Value), bool sees_lost_elements>
Maybe<int32_t> find_forward(Runtime& rt, JSTypedArray* array, const NativeCall& call) {
  const uint32_t length = array->length.value;
  const uint32_t begin = JS_TRY(forward_search_start(rt, call, length));
  const uint32_t end = begin + count_left(array, begin, length - begin);
  if (sees_lost_elements && call[0].is_undefined() && end < length) return static_cast<int32_t>(end);
  if (begin == end) return -1;
  if (call[0].is_number() && !std::isnan(call[0].as_number()) && !holds_bigints(array->elements_kind())) {
    int32_t index = -1;
    with_elements(array, [&, wanted = call[0].as_number()](auto all) {
      const auto found =
          std::find_if(all.begin() + begin, all.begin() + end, [&](double element) { return element == wanted; });
      if (found != all.begin() + end) index = found - all.begin();
    });
    return index;
  }
  for (uint32_t i = begin; i < end; ++i) {
    if (equal(rt, array->element(rt, i), call[0])) return static_cast<int32_t>(i);
  }
  return -1;
}

Value includes(Runtime& rt, JSTypedArray* array, const NativeCall& call) {
  return Value::boolean(JS_TRY(find_forward<same_value_zero, true>(rt, array, call)) >= 0);
}

Value index_of(Runtime& rt, JSTypedArray* array, const NativeCall& call) {
  return Value::smi(JS_TRY(find_forward<strictly_equal, false>(rt, array, call)));
}

Value last_index_of(Runtime& rt, JSTypedArray* array, const NativeCall& call) {
  const uint64_t end = JS_TRY(backward_search_end(rt, call, array->length.value));
  int32_t index = static_cast<int32_t>(count_left(array, 0, end)) - 1;
  while (index >= 0 && !strictly_equal(rt, array->element(rt, index), call[0])) --index;
  return Value::smi(index);
}

Value reverse(Runtime&, JSTypedArray* array, const NativeCall&) {
  with_elements(array, [](auto all) { std::reverse(all.begin(), all.end()); });
  return array;
}

Maybe<JSTypedArray*> copy_of(Runtime& rt, JSTypedArray* array) {
  return JS_TRY(intrinsic_CopyElements(rt, {array})).as<JSTypedArray>();
}

Value to_reversed(Runtime& rt, JSTypedArray* array, const NativeCall& call) {
  return reverse(rt, JS_TRY(copy_of(rt, array)), call);
}

Value with(Runtime& rt, JSTypedArray* array, const NativeCall& call) {
  const uint32_t length = array->length.value;
  double index = JS_TRY(to_integer_or_infinity(rt, call[0]));
  if (index < 0) index += length;
  const Value value = JS_TRY(to_element(rt, array->elements_kind(), call[1]));
  if (index < 0 || index >= array->length.value) return throw_range_error(rt, "Invalid typed array index");
  JSTypedArray* copy = JS_TRY(JSTypedArray::make(rt, array->elements_kind(), length));
  JS_TRY(length <= array->length.value ? copy_typed_elements(rt, copy, 0, array, length)
                                       : copy_array_like(rt, copy, 0, array, length));
  copy->set_element(index, value);
  return copy;
}

Value set(Runtime& rt, JSTypedArray* array, const NativeCall& call) {
  const double offset = JS_TRY(to_integer_or_infinity(rt, call[1]));
  if (offset < 0) return throw_range_error(rt, "offset is out of bounds");
  JS_TRY(require_in_bounds(rt, array));
  const uint32_t length = array->length.value;
  auto* typed = call[0].try_as<JSTypedArray>();
  if (typed) JS_TRY(require_in_bounds(rt, typed));
  const ArrayLike source = typed ? as_array_like(rt, typed) : JS_TRY(ArrayLike::of(rt, JS_TRY(to_object(rt, call[0]))));
  if (offset + source.length > length) return throw_range_error(rt, "offset is out of bounds");
  JS_TRY(typed ? copy_typed_elements(rt, array, offset, typed, source.length)
               : copy_array_like(rt, array, offset, source.object, source.length));
  return Value::undefined();
}

Value slice(Runtime& rt, JSTypedArray* array, const NativeCall& call) {
  const auto [begin, wanted] = JS_TRY(slice_range(rt, call.arguments, array->length.value));
  JSTypedArray* result = JS_TRY(create_typed_species(rt, array, {Value::smi(wanted)}));
  if (wanted > 0) JS_TRY(require_in_bounds(rt, array));
  const uint32_t count = count_left(array, begin, wanted);
  if (result->elements_kind() == array->elements_kind() && result->buffer.get() != array->buffer.get()) {
    std::copy_n(array->data + begin * size_of(array), count * size_of(array), result->data);
  } else {
    for (uint32_t i = 0; i < count; ++i) result->set_element(i, array->element(rt, begin + i));
  }
  return result;
}

Value subarray(Runtime& rt, JSTypedArray* array, const NativeCall& call) {
  const auto [begin, count] = JS_TRY(slice_range(rt, call.arguments, array->length.value));
  const Value offset = Value::smi(array->byte_offset() + begin * size_of(array));
  if (array->tracks_length() && call[1].is_undefined())
    return JS_TRY(create_typed_species(rt, array, {array->buffer.get(), offset}));
  return JS_TRY(create_typed_species(rt, array, {array->buffer.get(), offset, Value::smi(count)}));
}

}  // namespace

// In place, with -0 before 0 and NaN last.
Value intrinsic_SortAsNumbers(Runtime&, Arguments arguments) {
  with_elements(arguments[0].as<JSTypedArray>(), []<class T>(std::span<T> all) {
    if constexpr (std::is_integral_v<T>) {
      std::sort(all.begin(), all.end());
    } else {
      const auto end = std::partition(all.begin(), all.end(), [](double element) { return !std::isnan(element); });
      std::sort(all.begin(), end);
      const auto [first_zero, last_zero] = std::equal_range(all.begin(), end, T{0});
      std::partition(first_zero, last_zero, [](double zero) { return std::signbit(zero); });
    }
  });
  return arguments[0];
}

void install_typed_array_prototype(Runtime& rt) {
  Installer::for_prototype(rt, Builtin::TypedArray)
      .accessors({
          {"buffer", typed<get_buffer>},
          {"byteLength", typed<get_byte_length>},
          {"byteOffset", typed<get_byte_offset>},
          {"length", typed<get_length>},
          {"@@toStringTag", get_tag},
      })
      .methods({
          {"at", 1, validated<at>},
          {"copyWithin", 2, validated<copy_within>},
          {"entries", 0, validated<make_iterator<IterationKind::Entries>>},
          {"fill", 1, validated<fill>},
          {"includes", 1, validated<includes>},
          {"indexOf", 1, validated<index_of>},
          {"join", 1, validated<join>},
          {"keys", 0, validated<make_iterator<IterationKind::Keys>>},
          {"lastIndexOf", 1, validated<last_index_of>},
          {"reverse", 0, validated<reverse>},
          {"set", 1, typed<set>},
          {"slice", 2, validated<slice>},
          {"subarray", 2, typed<subarray>},
          {"toLocaleString", 0, validated<to_locale_string>},
          {"toReversed", 0, validated<to_reversed>},
          {"values", 0, validated<make_iterator<IterationKind::Values>>},
          {"with", 2, validated<with>},
      })
      .self_hosted("builtins/binary/typed_array.js", {{"every", 1},
                                                      {"filter", 1},
                                                      {"find", 1},
                                                      {"findIndex", 1},
                                                      {"findLast", 1},
                                                      {"findLastIndex", 1},
                                                      {"forEach", 1},
                                                      {"map", 1},
                                                      {"reduce", 1},
                                                      {"reduceRight", 1},
                                                      {"some", 1},
                                                      {"sort", 1},
                                                      {"toSorted", 1}})
      .alias("@@iterator", "values")
      .value("toString", rt.prototype(Builtin::Array)->get(rt, rt.name<"toString">()), kMethodAttributes);
}

}  // namespace seafan
