// The iterator protocol, for native code.
#pragma once

#include "runtime/objects/array.h"
#include "runtime/objects/function.h"
#include "runtime/runtime.h"

namespace seafan {

// What the `next` method of a built-in iterator does, less the result object: the next value, or the hole.
using IteratorStep = Value (*)(Runtime& rt, JSObject* iterator);

// Takes all the steps that are left, and gives a new array of their values. Null, with nothing done, if it cannot.
using IteratorDrain = JSArray* (*)(Runtime& rt, JSObject* iterator);

struct IteratorRecord {
  JSObject* iterator;
  Value next;
  IteratorStep step = nullptr;  // if `next` is the built-in one
};

bool inherits_array_iterator(Runtime& rt, const Shape* shape);

// An array that the untouched built-in iterator would walk, so that a loop over its indices does the same.
inline bool is_fast_iterable(Runtime& rt, Value value) {
  if (!value.has_kind(CellKind::Array)) return false;
  const Shape* shape = value.as_cell()->shape();
  return is_fast(shape->elements_kind()) && rt.protector(Protector::ArrayIteration)->holds() &&
         rt.protector(Protector::NoElements)->holds() &&
         (shape == rt.array_shape(shape->elements_kind()) || inherits_array_iterator(rt, shape));
}

Maybe<IteratorRecord> get_iterator(Runtime& rt, Value iterable);
Maybe<IteratorRecord> get_iterator_from_method(Runtime& rt, Value iterable, Value method);
// The next value, or the hole when it is done.
Value iterator_step(Runtime& rt, const IteratorRecord& record);
Status close_iterator(Runtime& rt, JSObject* iterator);
// While an exception is pending, which wins over any from `return`.
Thrown close_iterator_and_rethrow(Runtime& rt, JSObject* iterator);
// Closes the iterator if `visit` throws.
Status iterate(Runtime& rt, Value iterable, FunctionRef<Status(Value)> visit);
// Of `{value, done}`, which literals share. Both fields lie in the object and hold anything.
Shape* iterator_result_shape(Runtime& rt);
JSObject* make_iterator_result(Runtime& rt, Value value, bool done);

// Lets native code walk iterators of this kind by `step`, as long as their `next` method is the given one.
void declare_iterator_step(Runtime& rt, CellKind kind, NativeFunction next, IteratorStep step, IteratorDrain drain);
// Null unless `next` is the built-in method of such an iterator.
IteratorStep find_iterator_step(Runtime& rt, const JSObject* iterator, Value next);
// Adds all that the iterable yields to an array that no program has seen yet.
Status append_iterable(Runtime& rt, JSArray* array, Value iterable);

}  // namespace seafan
