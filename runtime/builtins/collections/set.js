// The method of Set that takes a callback.

function forEach(callback, thisArg) {
  const cursor = %OpenSetCursor(this);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  while (%AdvanceCursor(cursor)) {
    const value = %CursorKey(cursor);
    %Call(callback, thisArg, value, value, this);
  }
}
