// The method of Map that takes a callback.

function forEach(callback, thisArg) {
  const cursor = %OpenMapCursor(this);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  while (%AdvanceCursor(cursor)) %Call(callback, thisArg, %CursorValue(cursor), %CursorKey(cursor), this);
}
