// The methods of Map that take a callback.

function forEach(callback, thisArg) {
  const cursor = %OpenMapCursor(this);
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  while (%AdvanceCursor(cursor)) %Call(callback, thisArg, %CursorValue(cursor), %CursorKey(cursor), this);
}

function groupBy(items, callback) {
  if (items === undefined || items === null) %RaiseTypeError('Map.groupBy called on null or undefined');
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  const groups = %CreateMap();
  let i = 0;
  for (const value of items) %AddToGroup(groups, callback(value, i++), value);
  return groups;
}
