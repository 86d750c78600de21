// The method of Object that takes a callback.

function groupBy(items, callback) {
  if (items === undefined || items === null) %RaiseTypeError('Object.groupBy called on null or undefined');
  if (!%IsCallable(callback)) %ThrowNotCallable(callback);
  const groups = { __proto__: null };
  let i = 0;
  for (const value of items) %AddToGroup(groups, callback(value, i++), value);
  return groups;
}
