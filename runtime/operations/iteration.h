// The iterator protocol, for native code.
#pragma once

#include "runtime/objects/object.h"

namespace seafan {

struct IteratorRecord {
  JSObject* iterator;
  Value next;
};

// An array that the untouched built-in iterator would walk, so that a loop over its indices does the same.
bool is_fast_iterable(Runtime& rt, Value value);

Maybe<IteratorRecord> get_iterator(Runtime& rt, Value iterable);
Maybe<IteratorRecord> get_iterator_from_method(Runtime& rt, Value iterable, Value method);
// The next value, or the hole when it is done.
Value iterator_step(Runtime& rt, const IteratorRecord& record);
Status close_iterator(Runtime& rt, JSObject* iterator);
// While an exception is pending, which wins over any from `return`.
Thrown close_iterator_and_rethrow(Runtime& rt, JSObject* iterator);
// Closes the iterator if `visit` throws.
Status iterate(Runtime& rt, Value iterable, FunctionRef<Status(Value)> visit);
JSObject* make_iterator_result(Runtime& rt, Value value, bool done);

}  // namespace seafan
