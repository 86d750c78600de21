// Arrays, their length, and allocation sites.
#include "runtime/objects/array.h"

#include "runtime/objects/elements.h"
#include "runtime/objects/tables.h"

namespace seafan {
namespace {

static_assert(offsetof(JSArray, length_field) == layout::kArrayLength);

// Removes what it can from `length` up, and returns the length that is left.
uint32_t truncate_sparse(Runtime& rt, JSArray* array, uint32_t length) {
  Dictionary* sparse = sparse_elements(array);
  std::vector<uint32_t> doomed;
  const auto consider = [&, wanted = length](const Dictionary::Entry& entry) {
    if (entry.is_removed() || entry.key().as_index() < wanted) return;
    doomed.push_back(entry.key().as_index());
    if (!(entry.attributes & kConfigurable)) length = std::max(length, doomed.back() + 1);
  };
  if (array->length() - length < sparse->count()) {
    for (uint32_t index = length; index < array->length(); ++index) {
      if (const Dictionary::Entry* entry = sparse->find(PropertyKey::index(index))) consider(*entry);
    }
  } else {
    for (const Dictionary::Entry& entry : sparse->entries()) consider(entry);
  }
  for (const uint32_t index : doomed) {
    if (index >= length) remove_element(rt, array, index, find_element(array, index));
  }
  return length;
}

void resize_fast(Runtime& rt, JSArray* array, uint32_t length) {
  const uint32_t capacity = array->capacity();
  if (length > array->length()) {
    array->transition_elements(rt, ElementsKind::HoleySmi);
    if (length > capacity) resize_fast_store(rt, array, std::max<uint32_t>(length, grown_capacity(capacity)));
    return;
  }
  // Some room is left after a pop, so that pushing again does not grow the store at once.
  const bool is_pop = length + 1 == array->length();
  if (2 * length + 16 <= capacity && !(is_pop && capacity < 64))
    resize_fast_store(rt, array, is_pop ? (capacity + length) / 2 : length);
  fill_with_holes(array, length, std::min(array->length(), array->capacity()));
}

}  // namespace

JSArray* JSArray::make(Runtime& rt, ElementsKind kind, uint32_t capacity) {
  return with_store(rt, kind, make_fast_store(rt, kind, capacity), 0);
}

JSArray* JSArray::from_values(Runtime& rt, Arguments values, ElementsKind kind) {
  if (values.size() == 0) return make(rt, kind);
  for (const Value value : values) {
    const bool fits = kind >= ElementsKind::Packed ? !value.is_hole() : value.is_smi();
    if (!fits) kind = generalize(kind, elements_kind_for(value));
  }
  if (!holds_doubles(kind)) return with_store(rt, kind, FixedArray::copy_of(rt, values), values.size());
  FixedDoubleArray* store = FixedDoubleArray::make(rt, values.size());
  for (uint32_t i = 0; i < values.size(); ++i) {
    if (!values[i].is_hole()) store->set(i, values[i].as_number());
  }
  return with_store(rt, kind, store, values.size());
}

JSArray* JSArray::with_length(Runtime& rt, uint32_t length, ElementsKind kind) {
  kind = to_holey(kind);
  if (length <= kMaxFastArrayLength) return with_store(rt, kind, make_fast_store(rt, kind, length), length);
  JSArray* array = make(rt, kind);
  array->set_length(rt, length);
  return array;
}

Value JSArray::element(Runtime& rt, uint32_t index) { return read_fast_element(rt, this, index); }

void JSArray::set_element(Runtime& rt, uint32_t index, Value value) {
  if (is_fast(elements_kind()) && index <= length() && index < capacity()) [[likely]] {
    write_fast_element(rt, this, index, value);
    length_field.value = std::max(length(), index + 1);
  } else if (value.is_hole()) {
    if (const OwnProperty element = find_element(this, index)) remove_element(rt, this, index, element);
    if (index >= length()) set_length(rt, index + 1);
  } else {
    put(rt, PropertyKey::index(index), value);
  }
}

void JSArray::push(Runtime& rt, Value value) {
  const ElementsKind kind = elements_kind();
  const bool fits = holds_smis(kind) ? value.is_smi() : is_fast(kind) && !holds_doubles(kind) && !value.is_hole();
  if (!fits || (length() >= capacity() && !grow_elements_for(rt, length()))) return set_element(rt, length(), value);
  static_cast<FixedArray*>(elements.get())->set(length_field.value++, value);
}

void JSArray::drop_front(uint32_t count) {
  if (count == 0) return;
  const uint32_t left = length() - count;
  Cell* store = elements.get();
  if (Cell* trimmed = count < capacity() ? Heap::trim_front(store, count) : nullptr) {
    elements.set(this, trimmed);
  } else {
    std::memmove(store + 1, store + 1 + count, size_t{left} * layout::kWord);
    fill_with_holes(this, left, length());
    store->write_barrier_for_all();
  }
  length_field.value = left;
}

bool JSArray::set_length(Runtime& rt, uint32_t wanted) {
  if (wanted == length()) return true;
  const bool needs_dictionary = wanted < length() ? shape()->restrictions() & Shape::kSealed
                                                  : wanted > kMaxFastArrayLength || shape()->is_prototype();
  if (needs_dictionary) normalize_elements(rt, this);
  uint32_t reached = wanted;
  if (is_fast(elements_kind())) {
    resize_fast(rt, this, wanted);
  } else if (wanted < length()) {
    reached = truncate_sparse(rt, this, wanted);
  }
  length_field.value = reached;
  return reached == wanted;
}

// A site's header holds the number that its arrays carry in their flags. With no number free, it learns nothing.
AllocationSite* AllocationSite::make(Runtime& rt, ElementsKind kind) {
  auto* site = rt.heap.allocate<AllocationSite>(kKind);
  site->flags = static_cast<uint16_t>(kind);
  ObjectTables& tables = rt.state<ObjectTables>();
  ValueVector& sites = tables.allocation_sites;
  if (sites.size() < UINT16_MAX) {
    sites.push_back(Value::weak(site));
    site->shape_id = sites.size();
  } else if (const size_t index = tables.next_reused_site++ % sites.size(); !sites[index].is_weak()) {
    sites[index] = Value::weak(site);
    site->shape_id = index + 1;
  }
  return site;
}

void AllocationSite::report(Runtime& rt, const JSObject* array, ElementsKind kind) {
  if (!array->is<JSArray>() || !array->flags) return;
  if (auto* site = rt.state<ObjectTables>().allocation_sites[array->flags - 1].as_weak<AllocationSite>())
    site->flags = static_cast<uint16_t>(generalize(site->elements_kind(), kind));
}

}  // namespace seafan
