// Interning.
#include "runtime/objects/string_table.h"

namespace seafan {
namespace {

// Enough for the builtins' names.
constexpr size_t kMinCapacity = 4096;

template <class Char, class Source>
String* make_flat(Runtime& rt, std::span<const Source> text) {
  Char* characters;
  String* string = String::make_uninitialized(rt, text.size(), characters);
  std::copy(text.begin(), text.end(), characters);
  return string;
}

}  // namespace

StringTable::StringTable(Runtime& rt) : Root(rt.heap), rt_(rt), entries_(kMinCapacity) {}

template <class Char>
String* StringTable::intern(std::span<const Char> text, uint32_t hash, String* candidate) {
  const size_t mask = entries_.size() - 1;
  for (size_t i = hash & mask; entries_[i].hash; i = (i + 1) & mask) {
    if (entries_[i].hash == hash && has_characters(entries_[i].string()->flatten(rt_), text))
      return entries_[i].string();
  }
  const bool is_narrow = fits_latin1(text);
  String* string = candidate;
  if (!string || (string->flags & String::kIndirectFlag) || string->is_two_byte() == is_narrow)
    string = is_narrow ? make_flat<Latin1Char>(rt_, text) : make_flat<char16_t>(rt_, text);
  string->hash_ = hash;
  string->flags |= String::kInternedFlag;
  if (++count_ * 2 > entries_.size()) rebuild();
  const auto cell = static_cast<uint32_t>((reinterpret_cast<uintptr_t>(string) - Cell::region_base) / layout::kWord);
  insert({hash, cell});
  recent_.push_back({hash, cell});
  return string;
}

void StringTable::insert(Entry entry) {
  const size_t mask = entries_.size() - 1;
  size_t i = entry.hash & mask;
  while (entries_[i].hash) i = (i + 1) & mask;
  entries_[i] = entry;
}

// Later entries of the same run move back into the gap, so there are no tombstones.
void StringTable::erase(Entry entry) {
  const size_t mask = entries_.size() - 1;
  size_t gap = entry.hash & mask;
  while (entries_[gap].cell != entry.cell) gap = (gap + 1) & mask;
  for (size_t next = (gap + 1) & mask; entries_[next].hash; next = (next + 1) & mask) {
    if (((next - entries_[next].hash) & mask) < ((next - gap) & mask)) continue;
    entries_[gap] = entries_[next];
    gap = next;
  }
  entries_[gap] = {};
  --count_;
}

void StringTable::rebuild() {
  const size_t capacity = std::max(kMinCapacity, std::bit_ceil(count_ * 3));
  for (const Entry entry : std::exchange(entries_, std::vector<Entry>(capacity))) {
    if (entry.hash) insert(entry);
  }
}

void StringTable::drop_dead(Heap& heap) {
  if (heap.is_in_full_collection()) {
    const size_t count_before = count_;
    for (Entry& entry : entries_) {
      if (!entry.hash || heap.survives(entry.string())) continue;
      entry = {};
      --count_;
    }
    if (count_ != count_before) rebuild();
  } else {
    for (const Entry entry : recent_) {
      if (!heap.survives(entry.string())) erase(entry);
    }
  }
  recent_.clear();
}

String* String::intern(Runtime& rt, std::string_view latin1) {
  return rt.state<StringTable>().intern(latin1_span(latin1), hash_characters(latin1_span(latin1)));
}

String* String::intern(Runtime& rt, std::u16string_view text) {
  const std::span<const char16_t> units = text;
  return rt.state<StringTable>().intern(units, hash_characters(units));
}

// A string that is used as a key again finds its twin without a look-up.
String* String::intern_slowly(Runtime& rt) {
  if (flags & kForwardedFlag) return interned_twin();
  const uint32_t own_hash = hash(rt);
  String* interned = flatten(rt).visit([&](auto text) { return rt.state<StringTable>().intern(text, own_hash, this); });
  if (interned != this && interned->is_two_byte() == is_two_byte()) {
    characters_ = interned->characters_;
    flags |= kForwardedFlag;
    write_barrier_for_all();
  }
  return interned;
}

}  // namespace seafan
