// keys, values and entries of arrays, and the iterators that they return.
#include "runtime/builtins/array/array_iterator.h"

#include "runtime/builtins/array/array_like.h"
#include "runtime/builtins/binary/views.h"
#include "runtime/builtins/native_iterator.h"
#include "runtime/interpreter/intrinsic_table.h"
#include "runtime/operations/properties.h"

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

void take_index_back(Runtime& rt, JSArrayIterator* iterator) {
  auto* borrower = iterator->next_index->try_as<JSObject>();
  if (!borrower) return;
  iterator->next_index.set(iterator, borrower->get(rt, rt.name<"index">()));
  borrower->put(rt, rt.name<"index">(), Value::smi(-1));
}

Value step(Runtime& rt, JSObject* object) {
  auto* iterator = static_cast<JSArrayIterator*>(object);
  if (const Value value = iterator->step_without_effects(rt); !value.is_exception()) return value;
  const ArrayLike array = iterator->iterated ? JS_TRY(view(rt, iterator->iterated.get())) : ArrayLike();
  take_index_back(rt, iterator);
  const Value index = iterator->next_index;
  if (index.as_number() >= array.length) {
    iterator->iterated.init(nullptr);
    return Value::hole();
  }
  iterator->next_index.set(iterator, Value::number(rt, index.as_number() + 1));
  const IterationKind kind = iterator->iteration_kind.value;
  const Value value = kind == IterationKind::Keys ? index : JS_TRY(array.get(index.as_number()));
  return kind == IterationKind::Entries ? JSArray::pair(rt, index, value) : value;
}

}  // namespace

JSArrayIterator* JSArrayIterator::make(Runtime& rt, JSObject* iterated, IterationKind kind) {
  auto* iterator = JSObject::make<JSArrayIterator>(rt, rt.prototype(Builtin::ArrayIterator));
  iterator->iterated.init(iterated);
  iterator->iteration_kind.value = kind;
  return iterator;
}

Value JSArrayIterator::step_without_effects(Runtime& rt) {
  if (!iterated) return Value::hole();
  const Value index = next_index;
  JSObject* list = iterated.get();
  auto* view = list->is<JSTypedArray>() ? static_cast<JSTypedArray*>(list) : nullptr;
  JSArray* array = as_readable_array(rt, list);
  if (!index.is_smi() || !(array || (view && !view->is_out_of_bounds()))) return Thrown{};
  const auto position = static_cast<uint32_t>(index.as_smi());
  if (position >= (array ? array->length() : view->length.value)) {
    iterated.init(nullptr);
    return Value::hole();
  }
  next_index.init(Value::smi(index.as_smi() + 1));
  if (iteration_kind.value == IterationKind::Keys) return index;
  Value value = peek_element(list, position);
  if (value.is_hole()) value = array ? array->element(rt, position) : view->element(rt, position);
  if (value.is_hole()) value = Value::undefined();
  return iteration_kind.value == IterationKind::Entries ? JSArray::pair(rt, index, value) : value;
}

// (built-in iterator, source): false unless it is walking the values of an array.
Value intrinsic_LendArrayIterator(Runtime& rt, Arguments arguments) {
  auto* iterator = arguments[0].try_as<JSArrayIterator>();
  if (!iterator || iterator->iteration_kind.value != IterationKind::Values || !iterator->iterated ||
      !iterator->iterated->is<JSArray>())
    return Value::boolean(false);
  take_index_back(rt, iterator);
  auto* source = arguments[1].as<JSObject>();
  source->put(rt, rt.name<"array">(), iterator->iterated.get());
  source->put(rt, rt.name<"index">(), iterator->next_index);
  iterator->next_index.set(iterator, source);
  return Value::boolean(true);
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
