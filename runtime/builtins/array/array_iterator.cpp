// keys, values and entries of arrays, and the iterators that they return.
#include "runtime/builtins/array/array_iterator.h"

#include "runtime/builtins/array/array_like.h"
#include "runtime/builtins/binary/views.h"
#include "runtime/builtins/native_iterator.h"

namespace seafan {
namespace {

template <IterationKind kind>
Value make_iterator(Runtime& rt, const NativeCall& call) {
  return JSArrayIterator::make(rt, JS_TRY(to_object(rt, call.receiver)), kind);
}

Maybe<ArrayLike> view(Runtime& rt, JSObject* object) {
  if (object->is<JSTypedArray>()) return ArrayLike(rt, object, JS_TRY(as_valid_typed_array(rt, object))->length.value);
  return ArrayLike::of(rt, object);
}

// The hole unless the step is just the reading of an array's own element.
Value peek_next_value(Runtime& rt, const JSArrayIterator* iterator) {
  if (!iterator->iterated || !iterator->iterated->is<JSArray>()) return Value::hole();
  auto* array = static_cast<JSArray*>(iterator->iterated.get());
  const double index = iterator->next_index->as_number();
  const bool is_simple = iterator->iteration_kind.value == IterationKind::Values && is_fast(array->elements_kind());
  return is_simple && index < array->length() ? array->element(rt, static_cast<uint32_t>(index)) : Value::hole();
}

Value step(Runtime& rt, JSObject* object) {
  auto* iterator = static_cast<JSArrayIterator*>(object);
  if (const Value value = peek_next_value(rt, iterator); !value.is_hole()) {
    iterator->next_index.init(Value::smi(iterator->next_index->as_smi() + 1));
    return value;
  }
  const ArrayLike array = iterator->iterated ? JS_TRY(view(rt, iterator->iterated.get())) : ArrayLike();
  const Value index = iterator->next_index;
  if (index.as_number() >= array.length) {
    iterator->iterated.init(nullptr);
    return Value::hole();
  }
  iterator->next_index.set(iterator, Value::number(rt, index.as_number() + 1));
  const IterationKind kind = iterator->iteration_kind.value;
  const Value value = kind == IterationKind::Keys ? index : JS_TRY(array.get(index.as_number()));
  return kind == IterationKind::Entries ? JSArray::from_values(rt, {index, value}) : value;
}

}  // namespace

JSArrayIterator* JSArrayIterator::make(Runtime& rt, JSObject* iterated, IterationKind kind) {
  auto* iterator = JSObject::make<JSArrayIterator>(rt, rt.prototype(Builtin::ArrayIterator));
  iterator->iterated.init(iterated);
  iterator->iteration_kind.value = kind;
  return iterator;
}

void install_array_iterator(Runtime& rt) {
  Installer::for_prototype(rt, Builtin::Array)
      .methods({
          {"entries", 0, make_iterator<IterationKind::Entries>},
          {"keys", 0, make_iterator<IterationKind::Keys>},
          {"values", 0, make_iterator<IterationKind::Values>},
      })
      .alias("@@iterator", "values");
  install_iterator<CellKind::ArrayIterator, step>(rt, Builtin::ArrayIterator, "Array Iterator");
}

}  // namespace seafan
