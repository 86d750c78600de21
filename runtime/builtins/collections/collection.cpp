// The hash table of Map and Set.
#include "runtime/builtins/collections/collection.h"

#include "runtime/objects/array.h"
#include "runtime/objects/bigint.h"
#include "runtime/operations/conversions.h"
#include "runtime/runtime.h"

namespace seafan {
namespace {

constexpr uint32_t kLeastCapacity = 4;

// A key in the form that the table stores, where equal keys are the same word unless they have contents.
struct Key {
  Value value;
  uint32_t hash;
  bool has_contents;
};

// Buckets are chosen by the top bits, which this mixes best.
uint32_t spread(uint64_t bits) { return hash_word(bits) & ~3U; }

[[gnu::always_inline]] inline Key make_key(Runtime& rt, Value value) {
  if (value.is_cell()) {
    switch (value.as_cell()->kind) {
      case CellKind::String: return {value, spread(value.as<String>()->hash(rt)), true};
      case CellKind::BigInt: return {value, spread(value.as<BigInt>()->hash()), true};
      case CellKind::HeapNumber: break;
      default: return {value, spread(value.bits()), false};
    }
  } else if (!value.is_immediate_double()) {
    return {value, spread(value.is_smi() ? static_cast<uint32_t>(value.as_smi()) : value.bits()), false};
  }
  const double number = value.as_number() + 0.0;  // -0 becomes 0
  if (is_int32(number)) return {Value::smi(number), spread(static_cast<uint32_t>(static_cast<int32_t>(number))), false};
  return {value, spread(number == number ? std::bit_cast<uint64_t>(number) : 0), true};
}

uint32_t& bucket(EntryTable* table, uint32_t hash) {
  return table->buckets()[uint64_t{hash} * table->capacity.value >> 32];
}

[[gnu::always_inline]] inline bool has_same_contents(Runtime& rt, Value first, Value second) {
  if (first.is_string() && second.is_string()) return first.as<String>()->equals(rt, second.as<String>());
  return same_value_zero(rt, first, second);
}

// The link that leads to the key's entry, or the 0 that ends its bucket.
[[gnu::always_inline]] inline uint32_t& find_link(Runtime& rt, EntryTable* table, const Key& key) {
  uint32_t* link = &bucket(table, key.hash);
  while (*link) {
    TableEntry& entry = table->follow(*link);
    if (entry.key.get() == key.value) break;
    if (key.has_contents && entry.hash == key.hash && has_same_contents(rt, entry.key, key.value)) break;
    link = &entry.next;
  }
  return *link;
}

void append(EntryTable* table, Value key, Value value, uint32_t hash) {
  TableEntry& entry = table->entries()[table->used.value++];
  entry.key.set(table, key);
  entry.value.set(table, value);
  entry.hash = hash;
  entry.next = std::exchange(bucket(table, hash), reinterpret_cast<char*>(&entry) - reinterpret_cast<char*>(table));
}

// Moves the entries that are left to a new table.
void replace_table(Runtime& rt, JSCollection* collection, uint32_t capacity) {
  const size_t size = sizeof(EntryTable) + capacity * (sizeof(TableEntry) + sizeof(uint32_t));
  auto* table = rt.heap.allocate<EntryTable>(EntryTable::kKind, 0, size);
  table->capacity.value = capacity;
  if (EntryTable* old = collection->table.get_or_null()) {
    for (const TableEntry& entry : std::span(old->entries(), old->used.value)) {
      if (!entry.key->is_hole()) append(table, entry.key, entry.value, entry.hash);
    }
    old->successor.set(old, table);
  }
  collection->table.set(collection, table);
}

}  // namespace

Value collection_get(Runtime& rt, JSCollection* collection, Value key) {
  EntryTable* table = collection->table.get();
  const uint32_t link = find_link(rt, table, make_key(rt, key));
  return link ? table->follow(link).value : Value::undefined();
}

bool collection_has(Runtime& rt, JSCollection* collection, Value key) {
  return find_link(rt, collection->table.get(), make_key(rt, key)) != 0;
}

bool collection_set(Runtime& rt, JSCollection* collection, Value key_value, Value value) {
  const Key key = make_key(rt, key_value);
  const bool is_set = collection->kind == CellKind::Set;
  EntryTable* table = collection->table.get();
  if (const uint32_t link = find_link(rt, table, key)) {
    if (!is_set) table->follow(link).value.set(table, value);
    return true;
  }
  const uint32_t size = collection->size.value;
  if (size == JSCollection::kMaxSize) return false;
  if (table->used.value == table->capacity.value) replace_table(rt, collection, std::max(kLeastCapacity, 2 * size));
  append(collection->table.get(), key.value, is_set ? key.value : value, key.hash);
  collection->size.value = size + 1;
  return true;
}

bool collection_remove(Runtime& rt, JSCollection* collection, Value key) {
  EntryTable* table = collection->table.get();
  uint32_t& link = find_link(rt, table, make_key(rt, key));
  if (!link) return false;
  TableEntry& entry = table->follow(link);
  link = entry.next;
  entry.key.init(Value::hole());
  entry.value.init(Value::hole());
  uint32_t& gaps = table->leading_gaps.value;
  while (gaps < table->used.value && table->entries()[gaps].key->is_hole()) ++gaps;
  const uint32_t size = --collection->size.value;
  if (size + kLeastCapacity < table->capacity.value / 8) replace_table(rt, collection, 2 * size + kLeastCapacity);
  return true;
}

void collection_clear(Runtime& rt, JSCollection* collection) {
  if (collection->table) collection->table->used.value = 0;
  collection->size.value = 0;
  replace_table(rt, collection, kLeastCapacity);
}

JSCollectionIterator* JSCollectionIterator::make(Runtime& rt, JSCollection* collection, IterationKind kind) {
  const bool is_map = collection->kind == CellKind::Map;
  auto* iterator =
      JSObject::make<JSCollectionIterator>(rt, rt.prototype(is_map ? Builtin::MapIterator : Builtin::SetIterator),
                                           is_map ? CellKind::MapIterator : CellKind::SetIterator);
  iterator->table.init(collection->table.get());
  iterator->iteration_kind.value = kind;
  return iterator;
}

Value JSCollectionIterator::step(Runtime& rt) {
  if (!advance()) return Value::hole();
  const TableEntry& entry = current();
  if (iteration_kind.value == IterationKind::Entries) return JSArray::pair(rt, entry.key, entry.value);
  return iteration_kind.value == IterationKind::Keys ? entry.key : entry.value;
}

JSArray* JSCollectionIterator::drain(Runtime& rt) {
  if (iteration_kind.value == IterationKind::Entries) return nullptr;
  if (!advance()) return JSArray::make(rt);
  const std::span<const TableEntry> left(&current(), table->entries() + table->used.value);
  const auto half = iteration_kind.value == IterationKind::Keys ? &TableEntry::key : &TableEntry::value;
  FixedArray* values = FixedArray::make(rt, left.size());
  uint32_t count = 0;
  for (const TableEntry& entry : left) {
    if (!entry.key->is_hole()) values->slots()[count++].init((entry.*half).get());
  }
  table.init(nullptr);
  JSArray* array = JSArray::from_values(rt, {values->values(), count});
  values->keep_alive();
  return array;
}

bool JSCollectionIterator::advance() {
  if (!table) return false;
  uint32_t& index = next_index.value;
  // A successor has the same entries without the gaps.
  for (; table->successor; table.set(this, table->successor.get())) {
    const TableEntry* passed = table->entries();
    index = std::count_if(passed, passed + std::min(index, table->used.value),
                          [](const TableEntry& entry) { return !entry.key->is_hole(); });
  }
  index = std::max(index, table->leading_gaps.value);
  while (index < table->used.value) {
    if (!table->entries()[index++].key->is_hole()) return true;
  }
  table.init(nullptr);
  return false;
}

}  // namespace seafan
