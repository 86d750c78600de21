// Makes the simplest cells: runs of values or bytes, contexts and heap numbers.
#include "runtime/objects/fixed_array.h"

#include <algorithm>

#include "runtime/runtime.h"
#include "support/short_copy.h"

namespace seafan {
namespace {

static_assert(offsetof(HeapNumber, number) == layout::kHeapNumberValue);
static_assert(sizeof(FixedArray) == layout::kFixedArrayItems);
static_assert(offsetof(Context, previous) == layout::kContextPrevious && sizeof(Context) == layout::kContextSlots);

template <class T>
T* allocate_words(Runtime& rt, uint32_t length) {
  auto* cell = static_cast<Cell*>(rt.heap.allocate_uninitialized(sizeof(T) + size_t{length} * layout::kWord));
  *cell = {length, T::kKind};
  return static_cast<T*>(cell);
}

}  // namespace

Value Value::make_heap_number(Runtime& rt, double number) {
  auto* cell = rt.heap.allocate<HeapNumber>(CellKind::HeapNumber, rt.number_shape->id());
  cell->number = number;
  return cell;
}

FixedArray* FixedArray::make(Runtime& rt, uint32_t length, Value filler) {
  auto* array = allocate_words<FixedArray>(rt, length);
  fill_words(reinterpret_cast<Value*>(array->slots()), length, filler);
  return array;
}

FixedArray* FixedArray::copy_of(Runtime& rt, Arguments values) {
  auto* array = allocate_words<FixedArray>(rt, values.size());
  copy_words(reinterpret_cast<Value*>(array->slots()), values.begin(), values.size());
  return array;
}

FixedDoubleArray* FixedDoubleArray::make(Runtime& rt, uint32_t length) {
  auto* array = allocate_words<FixedDoubleArray>(rt, length);
  fill_words(array->bits(), length, tagging::kHoleNaN);
  return array;
}

ByteArray* ByteArray::make(Runtime& rt, uint32_t length) {
  return rt.heap.allocate<ByteArray>(kKind, length, sizeof(ByteArray) + length);
}

Context* Context::make(Runtime& rt, Context* previous, uint32_t slot_count, uint32_t undefined_count) {
  auto* context = allocate_words<Context>(rt, slot_count);
  context->previous.init(previous);
  for (uint32_t i = 0; i < slot_count; ++i)
    context->slots()[i].init(i < undefined_count ? Value::undefined() : Value::hole());
  return context;
}

}  // namespace seafan
