// keys, values and entries of arrays, and the iterators that they return.
#include "runtime/builtins/array/array_iterator.h"

#include "runtime/builtins/array/array_like.h"
#include "runtime/objects/array_buffer.h"
#include "runtime/operations/iteration.h"

namespace seafan {
namespace {

template <IterationKind kind>
Value make_iterator(Runtime& rt, const NativeCall& call) {
  return JSArrayIterator::make(rt, JS_TRY(to_object(rt, call.receiver)), kind);
}

Maybe<ArrayLike> view(Runtime& rt, JSObject* object) {
  if (object->is<JSTypedArray>()) return ArrayLike(rt, object, static_cast<JSTypedArray*>(object)->length.value);
  return ArrayLike::of(rt, object);
}

Value next(Runtime& rt, const NativeCall& call) {
  auto* iterator = JS_TRY(receiver_as<JSArrayIterator>(rt, call));
  const ArrayLike array = iterator->iterated ? JS_TRY(view(rt, iterator->iterated.get())) : ArrayLike();
  const Value index = iterator->next_index;
  if (index.as_number() >= array.length) {
    iterator->iterated.init(nullptr);
    return make_iterator_result(rt, Value::undefined(), /*done=*/true);
  }
  iterator->next_index.set(iterator, Value::number(rt, index.as_number() + 1));
  const IterationKind kind = iterator->iteration_kind.value;
  Value value = kind == IterationKind::Keys ? index : JS_TRY(array.get(index.as_number()));
  if (kind == IterationKind::Entries) value = JSArray::from_values(rt, {index, value});
  return make_iterator_result(rt, value, /*done=*/false);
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
  Installer::for_prototype(rt, Builtin::ArrayIterator).methods({{"next", 0, next}}).to_string_tag("Array Iterator");
}

}  // namespace seafan
