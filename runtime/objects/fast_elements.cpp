// Copies, fills and moves fast elements.
#include "runtime/objects/fast_elements.h"

#include "runtime/objects/elements.h"
#include "runtime/runtime.h"
#include "support/short_copy.h"

namespace seafan {
namespace {

void note_stores(JSArray* array) {
  if (array->elements_kind() >= ElementsKind::Packed) array->elements->write_barrier_for_all();
}

void reserve(Runtime& rt, JSArray* array, uint32_t length) {
  if (length > array->capacity()) resize_fast_store(rt, array, length + length / 2 + 4);
}

}  // namespace

void widen_for(Runtime& rt, JSArray* array, Arguments values) {
  ElementsKind kind = array->elements_kind();
  for (const Value value : values) kind = generalize(kind, elements_kind_for(value));
  if (kind != array->elements_kind()) array->transition_elements(rt, kind);
}

void store_element(JSArray* array, uint32_t index, Value value) {
  if (holds_doubles(array->elements_kind())) {
    static_cast<FixedDoubleArray*>(array->elements.get())->set(index, value.as_number());
  } else {
    static_cast<FixedArray*>(array->elements.get())->set(index, value);
  }
}

void fill_elements(JSArray* array, uint32_t begin, uint32_t end, Value value) {
  if (begin >= end) return;
  store_element(array, begin, value);
  uint64_t* words = element_words(array);
  std::fill(words + begin + 1, words + end, uint64_t{words[begin]});
  note_stores(array);
}

void copy_elements(Runtime& rt, JSArray* target, uint32_t to, JSArray* source, uint32_t from, uint32_t count) {
  if (count == 0) return;
  if (holds_doubles(target->elements_kind()) == holds_doubles(source->elements_kind())) {
    uint64_t *there = element_words(target) + to, *here = element_words(source) + from;
    if (target == source) {
      std::memmove(there, here, size_t{count} * layout::kWord);
    } else {
      copy_words(there, here, count);
    }
    return note_stores(target);
  }
  for (uint32_t i = 0; i < count; ++i) {
    const Value value = source->element(rt, from + i);
    if (!value.is_hole()) store_element(target, to + i, value);
  }
}

JSArray* slice_elements(Runtime& rt, JSArray* array, uint32_t begin, uint32_t count) {
  if (count == 0) return JSArray::make(rt, array->elements_kind());
  auto* store = static_cast<Cell*>(rt.heap.allocate_uninitialized(sizeof(Cell) + size_t{count} * layout::kWord));
  *store = {count, array->elements->kind};
  copy_words(reinterpret_cast<uint64_t*>(store + 1), element_words(array) + begin, count);
  return JSArray::with_store(rt, array->elements_kind(), store, count);
}

void splice_elements(Runtime& rt, JSArray* array, uint32_t begin, uint32_t removed, Arguments values) {
  if (begin == 0 && removed > values.size()) {
    array->drop_front(removed - values.size());
    removed = values.size();
  }
  const uint32_t old_length = array->length();
  const uint32_t length = old_length - removed + values.size();
  widen_for(rt, array, values);
  reserve(rt, array, length);
  if (length != old_length) {
    copy_elements(rt, array, begin + values.size(), array, begin + removed, old_length - begin - removed);
  }
  if (length < old_length)
    std::fill_n(element_words(array) + length, old_length - length, hole_word(array->elements_kind()));
  for (const Value value : values) store_element(array, begin++, value);
  array->length_field.value = length;
}

void append_elements(Runtime& rt, JSArray* target, JSArray* source) {
  const uint32_t count = source->length();
  const bool is_fast_target = is_fast(target->elements_kind());
  if (is_fast_target && !is_holey(source->elements_kind())) {
    if (target->elements_kind() != source->elements_kind()) target->transition_elements(rt, source->elements_kind());
    reserve(rt, target, target->length() + count);
    copy_elements(rt, target, target->length(), source, 0, count);
    target->length_field.value += count;
    return;
  }
  if (is_fast_target) reserve(rt, target, target->length() + count);
  for (uint32_t i = 0; i < count; ++i) {
    const Value element = source->element(rt, i);
    target->push(rt, element.is_hole() ? Value::undefined() : element);
  }
}

}  // namespace seafan
