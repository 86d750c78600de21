// The native methods of Array.prototype that change their receiver, and their copying counterparts.
#include "runtime/builtins/array/array_like.h"
#include "runtime/objects/fast_elements.h"

namespace seafan {
namespace {

Value without_hole(Value element) { return element.is_hole() ? Value::undefined() : element; }

// What splice does once it has taken the removed elements.
Status replace_range(Runtime& rt, const ArrayLike& array, uint64_t begin, uint64_t removed, Arguments values) {
  const uint64_t length = array.length - removed + values.size();
  if (JSArray* plain = array.plain(); plain && length <= kMaxBulkLength) {
    splice_elements(rt, plain, begin, removed, values);
    return Done{};
  }
  JS_TRY(check_safe_length(rt, length));
  if (length != array.length)
    JS_TRY(array.move(begin + values.size(), begin + removed, array.length - begin - removed));
  for (uint64_t i = array.length; i > length; --i) JS_TRY(array.set(i - 1, Value::hole()));
  for (const Value value : values) JS_TRY(array.set(begin++, value));
  return array.set_length(length);
}

Value push(Runtime& rt, const NativeCall& call) {
  if (JSArray* plain = as_plain_array(rt, call.receiver)) [[likely]] {
    if (plain->length() + call.arguments.size() > FixedArray::kMaxLength) return throw_invalid_array_length(rt);
    for (const Value value : call.arguments) plain->push(rt, value);
    return Value::smi(plain->length());
  }
  const ArrayLike array = JS_TRY(ArrayLike::of_receiver(rt, call));
  JS_TRY(replace_range(rt, array, array.length, 0, call.arguments));
  return Value::number(rt, array.length + call.arguments.size());
}

Value unshift(Runtime& rt, const NativeCall& call) {
  const ArrayLike array = JS_TRY(ArrayLike::of_receiver(rt, call));
  JS_TRY(replace_range(rt, array, 0, 0, call.arguments));
  return Value::number(rt, array.length + call.arguments.size());
}

Value remove_end(Runtime& rt, const NativeCall& call, bool is_first) {
  const ArrayLike array = JS_TRY(ArrayLike::of_receiver(rt, call));
  if (array.length == 0) {
    JS_TRY(array.set_length(0));
    return Value::undefined();
  }
  const uint64_t index = is_first ? 0 : array.length - 1;
  const Value element = JS_TRY(array.get(index));
  JS_TRY(replace_range(rt, array, index, 1, {}));
  return element;
}

Value pop(Runtime& rt, const NativeCall& call) {
  JSArray* plain = as_plain_array(rt, call.receiver);
  if (!plain || plain->length() == 0) return remove_end(rt, call, /*is_first=*/false);
  const Value element = plain->element(rt, plain->length() - 1);
  element_words(plain)[--plain->length_field.value] = hole_word(plain->elements_kind());
  return without_hole(element);
}

Value shift(Runtime& rt, const NativeCall& call) {
  JSArray* plain = as_plain_array(rt, call.receiver);
  if (!plain || plain->length() == 0) return remove_end(rt, call, /*is_first=*/true);
  const Value element = plain->element(rt, 0);
  plain->drop_front(1);
  return without_hole(element);
}

Maybe<IndexRange> splice_range(Runtime& rt, const NativeCall& call, uint64_t length) {
  const uint64_t begin = JS_TRY(to_relative_index(rt, call[0], length, 0));
  const uint64_t count =
      call.arguments.size() == 1 ? length - begin : std::min(JS_TRY(to_length(rt, call[1])), length - begin);
  if (length > UINT32_MAX) JS_TRY(check_safe_length(rt, length - count + call.arguments.from(2).size()));
  return IndexRange{begin, count};
}

Value splice(Runtime& rt, const NativeCall& call) {
  const ArrayLike array = JS_TRY(ArrayLike::of_receiver(rt, call));
  const auto [begin, count] = JS_TRY(splice_range(rt, call, array.length));
  const Value removed = JS_TRY(array.slice(begin, count));
  JS_TRY(replace_range(rt, array, begin, count, call.arguments.from(2)));
  return removed;
}

// The methods that ES2023 added make a dense array, whatever the receiver.
Value build_array(Runtime& rt, uint64_t length, FunctionRef<Value(uint64_t)> element) {
  if (length > UINT32_MAX) return throw_invalid_array_length(rt);
  JSArray* result = JSArray::make(rt, ElementsKind::PackedSmi, length <= kMaxBulkLength ? length : 0);
  for (uint64_t i = 0; i < length; ++i) result->push(rt, JS_TRY(element(i)));
  return result;
}

Value to_spliced(Runtime& rt, const NativeCall& call) {
  const ArrayLike array = JS_TRY(ArrayLike::of_receiver(rt, call));
  const IndexRange range = JS_TRY(splice_range(rt, call, array.length));
  const Arguments values = call.arguments.from(2);
  return build_array(rt, array.length - range.count + values.size(), [&](uint64_t i) {
    if (i < range.begin) return array.get(i);
    return i - range.begin < values.size() ? values[i - range.begin] : array.get(i - values.size() + range.count);
  });
}

Value reverse(Runtime& rt, const NativeCall& call) {
  const ArrayLike array = JS_TRY(ArrayLike::of_receiver(rt, call));
  if (JSArray* plain = array.plain()) {
    std::reverse(element_words(plain), element_words(plain) + array.length);
    plain->elements->write_barrier_for_all();
    return plain;
  }
  for (uint64_t lower = 0; lower < array.length / 2; ++lower) {
    const uint64_t upper = array.length - 1 - lower;
    const Value lower_value = JS_TRY(array.get_if_present(lower));
    const Value upper_value = JS_TRY(array.get_if_present(upper));
    if (lower_value.is_hole() && upper_value.is_hole()) continue;
    JS_TRY(array.set(lower, upper_value));
    JS_TRY(array.set(upper, lower_value));
  }
  return array.object;
}

Value to_reversed(Runtime& rt, const NativeCall& call) {
  const ArrayLike array = JS_TRY(ArrayLike::of_receiver(rt, call));
  return build_array(rt, array.length, [&](uint64_t i) { return array.get(array.length - 1 - i); });
}

Value with(Runtime& rt, const NativeCall& call) {
  const ArrayLike array = JS_TRY(ArrayLike::of_receiver(rt, call));
  const double position = JS_TRY(to_integer_or_infinity(rt, call[0]));
  const double index = position < 0 ? position + array.length : position;
  if (index < 0 || index >= array.length)
    return throw_range_error(rt, "Invalid index : {}", number_to_string(position));
  return build_array(rt, array.length, [&](uint64_t i) { return i == index ? call[1] : array.get(i); });
}

Value fill(Runtime& rt, const NativeCall& call) {
  const ArrayLike array = JS_TRY(ArrayLike::of_receiver(rt, call));
  const auto [begin, count] = JS_TRY(slice_range(rt, call.arguments.from(1), array.length));
  const uint64_t end = begin + count;
  if (JSArray* plain = array.plain(); plain && count > 0) {
    widen_for(rt, plain, {call[0]});
    fill_elements(plain, begin, end, call[0]);
    return plain;
  }
  if (count > FixedArray::kMaxLength && array.object->is<JSArray>()) return throw_invalid_array_length(rt);
  for (uint64_t i = begin; i < end; ++i) JS_TRY(array.set(i, call[0]));
  return array.object;
}

Value copy_within(Runtime& rt, const NativeCall& call) {
  const ArrayLike array = JS_TRY(ArrayLike::of_receiver(rt, call));
  const auto [to, from, count] = JS_TRY(copy_within_range(rt, call, array.length));
  if (JSArray* plain = array.plain()) {
    copy_elements(rt, plain, to, plain, from, count);
  } else if (to >= from + count) {
    for (uint64_t i = 0; i < count; ++i) JS_TRY(array.move(to + i, from + i, 1));
  } else {
    JS_TRY(array.move(to, from, count));
  }
  return array.object;
}

}  // namespace

Maybe<CopyRange> copy_within_range(Runtime& rt, const NativeCall& call, uint64_t length) {
  const uint64_t to = JS_TRY(to_relative_index(rt, call[0], length, 0));
  const auto [from, count] = JS_TRY(slice_range(rt, call.arguments.from(1), length));
  return CopyRange{to, from, std::min(count, length - to)};
}

void install_array_mutators(Runtime& rt) {
  Installer::for_prototype(rt, Builtin::Array)
      .methods({
          {"copyWithin", 2, copy_within},
          {"fill", 1, fill},
          {"pop", 0, pop},
          {"push", 1, push},
          {"reverse", 0, reverse},
          {"shift", 0, shift},
          {"splice", 2, splice},
          {"toReversed", 0, to_reversed},
          {"toSpliced", 2, to_spliced},
          {"unshift", 1, unshift},
          {"with", 2, with},
      });
}

}  // namespace seafan
