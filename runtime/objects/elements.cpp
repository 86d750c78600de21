// Elements kinds and their transitions, growth, and V8's rules for going to a dictionary and back.
#include "runtime/objects/elements.h"

#include <algorithm>
#include <bit>

#include "runtime/objects/array.h"
#include "runtime/objects/named_properties.h"
#include "runtime/objects/prototype.h"
#include "runtime/objects/shape_trace.h"
#include "runtime/objects/tables.h"
#include "support/flags.h"
#include "support/short_copy.h"

namespace seafan {
namespace {

constexpr uint32_t kMaxGap = 1024;
constexpr uint32_t kMaxUncheckedCapacity = 5000;

// Both kinds of fast store as plain words.
uint64_t* words_of(const Cell* store) { return reinterpret_cast<uint64_t*>(const_cast<Cell*>(store) + 1); }
uint32_t capacity_of(const JSObject* object) { return object->elements->shape_id; }
uint64_t hole_word(ElementsKind kind) { return holds_doubles(kind) ? tagging::kHoleNaN : tagging::kHole; }

bool has_fast_element(const JSObject* object, uint32_t index) {
  return words_of(object->elements.get())[index] != hole_word(object->elements_kind());
}

uint32_t count_fast_elements(const JSObject* object) {
  const uint32_t limit = fast_elements_limit(object);
  if (!is_holey(object->elements_kind())) return limit;
  const uint64_t* words = words_of(object->elements.get());
  return limit - std::count(words, words + limit, hole_word(object->elements_kind()));
}

// The words of V8's hash table for that many elements, by which it weighs a fast store against a dictionary.
uint64_t v8_dictionary_words(uint64_t count) { return 3 * std::max<uint64_t>(4, std::bit_ceil(count + count / 2)); }

bool is_too_sparse(const JSObject* object, uint64_t capacity) {
  return capacity >= 3 * v8_dictionary_words(count_fast_elements(object));
}

void store_unchecked(Cell* store, ElementsKind kind, uint32_t index, Value value) {
  if (!holds_doubles(kind)) return static_cast<FixedArray*>(store)->set(index, value);
  if (value.is_hole()) {
    words_of(store)[index] = tagging::kHoleNaN;
  } else {
    static_cast<FixedDoubleArray*>(store)->set(index, value.as_number());
  }
}

void replace_elements(Runtime& rt, JSObject* object, Cell* store, ElementsKind kind) {
  const ElementsKind from = object->elements_kind();
  Shape* shape = object->shape()->with_elements_kind(rt, kind);
  object->elements.set(object, store);
  change_shape(rt, object, shape);
  if (rt.flags.trace_elements_transitions) trace_elements_transition(rt, object, from);
}

// Goes back to a fast store, with room for `index`, once that would be at most twice the size of the dictionary.
void try_to_make_elements_fast(Runtime& rt, JSObject* object, uint32_t index) {
  Dictionary* sparse = sparse_elements(object);
  const bool is_array = object->is<JSArray>();
  const uint64_t capacity =
      std::max(index + 1, is_array ? static_cast<JSArray*>(object)->length() : sparse->index_limit());
  if (sparse->has_special_entries() || object->shape()->is_prototype() || capacity > FixedArray::kMaxLength ||
      capacity > 2 * v8_dictionary_words(sparse->count()))
    return;
  ElementsKind kind = is_array ? ElementsKind::HoleySmi : ElementsKind::Holey;
  for (const Dictionary::Entry& entry : sparse->entries()) kind = generalize(kind, elements_kind_for(entry.value));
  Cell* store = make_fast_store(rt, kind, capacity);
  for (const Dictionary::Entry& entry : sparse->entries()) {
    if (!entry.is_removed()) store_unchecked(store, kind, entry.key().as_index(), entry.value);
  }
  replace_elements(rt, object, store, kind);
}

// Counting the elements at every deletion would be quadratic.
void normalize_if_sparse(Runtime& rt, JSObject* object) {
  constexpr uint32_t kMinCheckedCapacity = 64;
  constexpr uint32_t kChecksPerLength = 16;
  if (capacity_of(object) < kMinCheckedCapacity) return;
  uint32_t& deletions = rt.state<ObjectTables>().deletions_since_count;
  if (deletions++ < std::max(fast_elements_limit(object) / kChecksPerLength, kMinCheckedCapacity)) return;
  deletions = 0;
  if (is_too_sparse(object, capacity_of(object))) normalize_elements(rt, object);
}

}  // namespace

uint32_t fast_elements_limit(const JSObject* object) {
  return object->is<JSArray>() ? static_cast<const JSArray*>(object)->length() : capacity_of(object);
}

Cell* make_fast_store(Runtime& rt, ElementsKind kind, uint32_t capacity) {
  if (capacity == 0) return rt.empty_fixed_array;
  if (holds_doubles(kind)) return FixedDoubleArray::make(rt, capacity);
  return FixedArray::make(rt, capacity);
}

void resize_fast_store(Runtime& rt, JSObject* object, uint32_t capacity) {
  if (capacity == 0) return object->elements.set(object, rt.empty_fixed_array);
  const ElementsKind kind = object->elements_kind();
  auto* store = static_cast<Cell*>(rt.heap.allocate_uninitialized(sizeof(Cell) + size_t{capacity} * layout::kWord));
  *store = {capacity, holds_doubles(kind) ? CellKind::FixedDoubleArray : CellKind::FixedArray};
  const uint32_t kept = std::min(capacity, capacity_of(object));
  copy_words(words_of(store), words_of(object->elements.get()), kept);
  fill_words(words_of(store) + kept, capacity - kept, hole_word(kind));
  object->elements.set(object, store);
}

void fill_with_holes(JSObject* object, uint32_t begin, uint32_t end) {
  uint64_t* words = words_of(object->elements.get());
  std::fill(words + begin, words + end, hole_word(object->elements_kind()));
}

Value read_fast_element(Runtime& rt, JSObject* object, uint32_t index) {
  if (!object->elements->is<FixedDoubleArray>()) return static_cast<FixedArray*>(object->elements.get())->get(index);
  auto* store = static_cast<FixedDoubleArray*>(object->elements.get());
  return store->is_hole(index) ? Value::hole() : Value::number(rt, store->get(index));
}

void write_fast_element(Runtime& rt, JSObject* object, uint32_t index, Value value) {
  const ElementsKind kind = generalize(object->elements_kind(), elements_kind_for(value));
  if (kind != object->elements_kind()) [[unlikely]]
    object->transition_elements(rt, kind);
  store_unchecked(object->elements.get(), kind, index, value);
}

void JSObject::transition_elements(Runtime& rt, ElementsKind kind) {
  const ElementsKind from = elements_kind();
  kind = generalize(from, kind);
  if (kind == from) return;
  AllocationSite::report(rt, this, kind);
  Cell* store = elements.get();
  if (holds_doubles(from) != holds_doubles(kind)) {
    store = make_fast_store(rt, kind, capacity_of(this));
    for (uint32_t i = 0, limit = std::min(fast_elements_limit(this), capacity_of(this)); i < limit; ++i)
      store_unchecked(store, kind, i, read_fast_element(rt, this, i));
  }
  replace_elements(rt, this, store, kind);
}

bool JSObject::grow_elements_for(Runtime& rt, uint32_t index) {
  if (index < capacity_of(this)) return true;
  const uint64_t capacity = std::min<uint64_t>(grown_capacity(uint64_t{index} + 1), FixedArray::kMaxLength);
  if (index - capacity_of(this) >= kMaxGap || index >= capacity || shape()->is_prototype()) return false;
  if (capacity > kMaxUncheckedCapacity && is_too_sparse(this, capacity)) return false;
  resize_fast_store(rt, this, capacity);
  return true;
}

OwnProperty find_element(JSObject* object, uint32_t index) {
  if (object->elements->is<Dictionary>())
    return OwnProperty::in_entry(sparse_elements(object)->find(PropertyKey::index(index)));
  if (index >= capacity_of(object) || !has_fast_element(object, index)) return {};
  return {OwnProperty::Place::FastElement, PropertyKind::Data, object->shape()->restricted(kDefaultAttributes)};
}

void add_element(Runtime& rt, JSObject* object, uint32_t index, PropertyContents contents) {
  const bool is_default = contents.kind == PropertyKind::Data && contents.attributes == kDefaultAttributes;
  if (is_default && !is_fast(object->elements_kind())) try_to_make_elements_fast(rt, object, index);
  if (is_default && is_fast(object->elements_kind()) && object->grow_elements_for(rt, index)) {
    if (index > fast_elements_limit(object)) object->transition_elements(rt, ElementsKind::HoleySmi);
    write_fast_element(rt, object, index, contents.value);
  } else {
    normalize_elements(rt, object);
    revoke_chains_through(rt, object, "a prototype gained an element");
    object->elements.set(object, sparse_elements(object)->add(rt, PropertyKey::index(index), contents.value,
                                                              contents.kind, contents.attributes));
  }
  if (!object->is<JSArray>()) return;
  uint32_t& length = static_cast<JSArray*>(object)->length_field.value;
  length = std::max(length, index + 1);
}

void reconfigure_element(Runtime& rt, JSObject* object, uint32_t index, PropertyContents contents) {
  normalize_elements(rt, object);
  revoke_chains_through(rt, object, "a prototype's element was reconfigured");
  Dictionary* sparse = sparse_elements(object);
  Dictionary::Entry* entry = sparse->find(PropertyKey::index(index));
  entry->value.set(sparse, contents.value);
  sparse->reconfigure(entry, contents.kind, contents.attributes);
}

void remove_element(Runtime& rt, JSObject* object, uint32_t index, const OwnProperty& property) {
  revoke_chains_through(rt, object, "a prototype lost an element");
  if (property.entry) {
    sparse_elements(object)->remove(property.entry);
    return object->elements.set(object, sparse_elements(object)->without_gaps(rt));
  }
  write_fast_element(rt, object, index, Value::hole());
  normalize_if_sparse(rt, object);
}

bool remove_plain_element(Runtime& rt, JSObject* object, uint32_t index) {
  const Shape* shape = object->shape();
  const ElementsKind kind = shape->elements_kind();
  if ((kind != ElementsKind::Holey && kind != ElementsKind::HoleySmi) || is_exotic_kind(object->kind) ||
      shape->restrictions() || shape->is_prototype() || index >= capacity_of(object))
    return false;
  static_cast<FixedArray*>(object->elements.get())->slots()[index].init(Value::hole());
  normalize_if_sparse(rt, object);
  return true;
}

void for_each_element(JSObject* object, FunctionRef<void(uint32_t index, Attributes)> visit) {
  if (object->elements->is<Dictionary>()) {
    std::vector<std::pair<uint32_t, Attributes>> sorted;
    for (const Dictionary::Entry& entry : sparse_elements(object)->entries()) {
      if (!entry.is_removed()) sorted.emplace_back(entry.key().as_index(), entry.attributes);
    }
    std::sort(sorted.begin(), sorted.end());
    for (const auto& [index, attributes] : sorted) visit(index, attributes);
    return;
  }
  const Attributes attributes = object->shape()->restricted(kDefaultAttributes);
  for (uint32_t i = 0, limit = fast_elements_limit(object); i < limit; ++i) {
    if (has_fast_element(object, i)) visit(i, attributes);
  }
}

void normalize_elements(Runtime& rt, JSObject* object) {
  if (!is_fast(object->elements_kind())) return;
  protect_against_elements(rt, object);
  Dictionary* sparse = Dictionary::make(rt, count_fast_elements(object) + 1);
  for_each_element(object, [&](uint32_t index, Attributes attributes) {
    sparse = sparse->add(rt, PropertyKey::index(index), read_fast_element(rt, object, index), PropertyKind::Data,
                         attributes);
  });
  replace_elements(rt, object, sparse, ElementsKind::Dictionary);
}

}  // namespace seafan
