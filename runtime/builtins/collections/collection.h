// Map and Set: one hash table that keeps its entries in the order of their insertion.
#pragma once

#include "runtime/builtins/array/array_iterator.h"
#include "runtime/objects/ephemeron_table.h"

namespace seafan {

class JSArray;

struct TableEntry {
  Slot key;       // the hole in a gap
  Slot value;     // in a Set, the key again
  uint32_t hash;  // its low two bits are zero, so that the collector ignores this word
  uint32_t next;  // the link to the next in the same bucket
};

// Entries are only ever appended; a removed one stays as a gap until the table is replaced.
struct EntryTable : Cell {
  static constexpr CellKind kKind = CellKind::Record;

  Ref<EntryTable> successor;  // once this table is replaced; iterators follow it
  SmiField<uint32_t> capacity;
  SmiField<uint32_t> used;          // entries and gaps
  SmiField<uint32_t> leading_gaps;  // so that taking the oldest key again and again is not quadratic

  TableEntry* entries() { return reinterpret_cast<TableEntry*>(this + 1); }
  // As many links as there is room for entries. A link is an entry's offset in the table, which the collector ignores
  // since it is a multiple of 8, or 0.
  uint32_t* buckets() { return reinterpret_cast<uint32_t*>(entries() + capacity.value); }
  TableEntry& follow(uint32_t link) { return *reinterpret_cast<TableEntry*>(reinterpret_cast<char*>(this) + link); }
};

struct JSCollection : JSObject {
  static constexpr uint32_t kMaxSize = 1 << 24;
  static bool matches(CellKind kind) { return kind == CellKind::Map || kind == CellKind::Set; }
  // An empty one with the built-in prototype.
  static JSCollection* make(Runtime& rt, CellKind kind);

  Ref<EntryTable> table;
  SmiField<uint32_t> size;
};

// Optimized code calls these three. They may allocate, but neither throw nor run JavaScript.
// Undefined if the key is absent.
Value collection_get(Runtime& rt, JSCollection* collection, Value key);
bool collection_has(Runtime& rt, JSCollection* collection, Value key);
// False, with nothing changed, if the collection is full. A Set ignores `value`.
bool collection_set(Runtime& rt, JSCollection* collection, Value key, Value value);

// The same, with a RangeError if it is full.
Status collection_set_or_throw(Runtime& rt, JSCollection* collection, Value key, Value value);
bool collection_remove(Runtime& rt, JSCollection* collection, Value key);
// Also gives a new collection its first table.
void collection_clear(Runtime& rt, JSCollection* collection);

// A WeakMap or a WeakSet.
struct JSWeakCollection : JSObject {
  Ref<EphemeronTable> table;
};

struct JSCollectionIterator : JSObject {
  static bool matches(CellKind kind) { return kind == CellKind::MapIterator || kind == CellKind::SetIterator; }
  static JSCollectionIterator* make(Runtime& rt, JSCollection* collection, IterationKind kind);

  // Moves to the next entry, or returns false from now on.
  bool advance();
  // The key, value or pair of the next entry; or the hole.
  Value step(Runtime& rt);
  // All the keys or values that are left; null for pairs.
  JSArray* drain(Runtime& rt);
  // What advance() has just found.
  TableEntry& current() const { return table->entries()[next_index.value - 1]; }

  Ref<EntryTable> table;  // null once it is done
  SmiField<uint32_t> next_index;
  SmiField<IterationKind> iteration_kind;
};

}  // namespace seafan
