// Collections and the built-in iterators.
#include "passes/lower/lowering.h"
#include "support/code_layout.h"

namespace seafan::lowering {

LOWER(CollectionGet) { return call(Helper::collection_get, node.values()); }
LOWER(CollectionHas) { return call(Helper::collection_has, node.values()); }
LOWER(WeakCollectionGet) { return call(Helper::weak_collection_get, node.values()); }
LOWER(CollectionSize) { return load(Width::Int32, integer_within(node.value(), layout::kCollectionSize)); }

LOWER(CollectionSet) {
  check(call(Helper::collection_set, node.values()));
  return {};
}

// The usual step: the table is still the collection's, the next entry is no gap, and no pair is wanted.
void Lowering::step_through_table(Node iterator, Label& done, Label& unusual) {
  const Place position = integer_within(iterator, layout::kIteratorPosition);
  const Node table = load(Width::Word, within(iterator, layout::kIteratorSource));
  const Node half = load(Width::Uint8, integer_within(iterator, layout::kIterationKind));
  continue_if(differs(table, 0), unusual, Likelihood::Likely);
  continue_if(below(half, layout::kIteratesEntries), unusual, Likelihood::Likely);
  continue_if(equal(load(Width::Word, within(table, layout::kTableSuccessor)), 0), unusual, Likelihood::Likely);
  const Node index = load(Width::Int32, position);
  continue_if(below(index, load(Width::Int32, integer_within(table, layout::kTableUsed))), unusual, Likelihood::Likely);
  const Place entry = within(add(table, multiply(widen(index), layout::kTableEntrySize)), layout::kTableEntries);
  const Node value = load(Width::Tagged, entry, half);
  continue_if(differs(value, tagging::kHole), unusual, Likelihood::Likely);
  store(Width::Int32, position, add(index, 1));
  jump(done, value);
}

// The usual step: the string is flat and Latin-1, and has not ended.
void Lowering::step_through_string(Node iterator, Label& done, Label& unusual) {
  const Place position = integer_within(iterator, layout::kIteratorPosition);
  const Node string = load(Width::Tagged, within(iterator, layout::kIteratorSource));
  const Node index = load(Width::Int32, position);
  const Node characters = load(Width::Word, within(string, layout::kStringCharacters));
  continue_if(below(index, string_length(string)), unusual, Likelihood::Likely);
  continue_if(differs(characters, 0), unusual, Likelihood::Likely);
  continue_if(negate(has_any_of(flags_of(string), layout::kTwoByteFlag)), unusual, Likelihood::Likely);
  store(Width::Int32, position, add(index, 1));
  jump(done, one_character_string(load(Width::Uint8, {characters}, index)));
}

LOWER(StepIterator) {
  const Node iterator = node.value();
  if (node.cell_kind() == CellKind::ArrayIterator) {
    const Node value = call(Helper::step_array_iterator, {iterator});
    check(differs(value, tagging::kException));
    return value;
  }
  const bool is_of_string = node.cell_kind() == CellKind::StringIterator;
  Label done, unusual;
  is_of_string ? step_through_string(iterator, done, unusual) : step_through_table(iterator, done, unusual);
  bind(unusual);
  jump(done, call(is_of_string ? Helper::step_string_iterator : Helper::step_collection_iterator, {iterator}));
  return bind(done);
}

LOWER(CurrentEntry) {
  const Node iterator = node.value(), table = load(Width::Word, within(iterator, layout::kIteratorSource));
  const Node next = load(Width::Int32, integer_within(iterator, layout::kIteratorPosition));
  const int32_t offset = layout::kTableEntries - layout::kTableEntrySize + (node.index() ? layout::kWord : 0);
  return load(Width::Tagged, within(add(table, multiply(widen(next), layout::kTableEntrySize)), offset));
}

}  // namespace seafan::lowering
