// The two feedback words of a property site, read as a cache from shapes to handlers.
//
//   state          first word                                second word
//   uninitialized  Smi 0                                     Smi 0
//   monomorphic    a weak shape (Smi 0 once it has died)     its handler
//   polymorphic    a FixedArray of weak shapes and handlers  anything but Smi 0
//   megamorphic    Smi 1                                     anything but Smi 0
//
// A keyed site keeps its key_flag bits in the second word. While it has seen just one name it keeps that name there
// instead, and so uses the FixedArray even for one shape.
#pragma once

#include "runtime/interpreter/cache_watcher.h"
#include "runtime/interpreter/caches/handler.h"
#include "runtime/interpreter/feedback.h"
#include "runtime/runtime.h"

namespace seafan {

namespace key_flag {
inline constexpr uint8_t kName = 1;
inline constexpr uint8_t kIndex = 2;
inline constexpr uint8_t kDoubleIndex = 4;
inline constexpr uint8_t kOutOfBounds = 8;
inline constexpr uint8_t kHole = 16;
}  // namespace key_flag

inline constexpr Value kMegamorphic = Value::smi(1);

// What a site does, for --trace-ic and to choose its megamorphic cache.
enum class SiteKind : uint8_t { Load, Store, Define, Has, ForIn, Iterate };

// For --trace-ic.
struct SiteEvent {
  SiteKind kind;
  Value key = Value::hole();
};

// For anything but null and undefined.
inline Shape* shape_of(Runtime& rt, Value value) {
  if (value.is_cell()) [[likely]]
    return value.as_cell()->shape();
  return value.is_boolean() ? rt.boolean_shape : rt.number_shape;
}

// The same once an object has left a deprecated shape.
Shape* migrated_shape_of(Runtime& rt, Value value);

// How feedback refers to a cell. Under --predictable the cell is also kept alive, so that no collection changes what
// the compiler sees.
Value weak_feedback(Runtime& rt, Cell* cell);

[[gnu::cold, clang::preserve_most]] void show_to_watcher(Runtime& rt, Value receiver, FeedbackSite site);
// Every load and store that comes to the runtime starts with this.
[[gnu::always_inline]] inline void watch_access(Runtime& rt, Value receiver, FeedbackSite site) {
  if (CacheWatcher::is_watching) [[unlikely]]
    show_to_watcher(rt, receiver, site);
}

class InlineCache {
 public:
  explicit InlineCache(FeedbackSite site) : site_(site) {}

  [[gnu::always_inline]] Handler find(const Shape* shape) const {
    const Value wanted = Value::weak(shape);
    const Value first = site_.word(0);
    if (first == wanted) [[likely]]
      return Handler(site_.word(1));
    if (!first.is_cell()) return {};
    const Value* entry = first.as<FixedArray>()->values();
    const Value* end = entry + first.as<FixedArray>()->length();
#pragma clang loop unroll(disable)
    do {
      if (entry[0] == wanted) return Handler(entry[1]);
    } while ((entry += 2) != end);
    return {};
  }
  // The same, or at a megamorphic site what the shared cache has.
  Handler find_or_share(Runtime& rt, SiteKind kind, const Shape* shape, PropertyKey name) const;
  bool is_megamorphic() const { return site_.word(0).get() == kMegamorphic; }
  bool has_only_name(Value key) const { return site_.word(1).get() == key && key.is_cell(); }
  uint8_t key_flags() const {
    const Value second = site_.word(1);
    return second.is_cell() ? 0 : static_cast<uint8_t>(second.bits() >> Handler::kKeyFlagsShift);
  }
  CacheState state() const;
  // Pairs of a weak shape and its handler, among others whose first word is no weak reference.
  Arguments entries() const;

  // Adds or replaces the shape's entry, or goes megamorphic.
  void update(Runtime& rt, Shape* shape, Handler handler, SiteEvent event);
  void give_up(Runtime& rt, SiteEvent event);

  // A keyed site calls one of these before `update`. Mixing names, or names and indices, makes it megamorphic.
  void note_name(Runtime& rt, SiteEvent event) {
    if (!has_only_name(event.key) && !(key_flags() & key_flag::kName)) note_new_name(rt, event);
  }
  void note_index(Runtime& rt, uint8_t flags, SiteEvent event) {
    if (flags & ~key_flags()) note_key_flags(rt, flags, event);
  }
  void note_key_flags(Runtime& rt, uint8_t flags, SiteEvent event);

  void read(Runtime& rt, PropertyFeedback& feedback);

 private:
  Value only_name() const;
  void note_new_name(Runtime& rt, SiteEvent event);
  void set_second_word(Handler handler, uint8_t flags);
  void collect_entries(ValueVector& entries) const;
  void store_entries(Runtime& rt, const ValueVector& entries);

  FeedbackSite site_;
};

// What megamorphic sites share: for each kind of access, a direct-mapped table from shape and name to handler.
class MegamorphicCache : public RuntimeState, Root {
 public:
  explicit MegamorphicCache(Runtime& rt);

  static Handler find(const Runtime& rt, SiteKind kind, const Shape* shape, PropertyKey name) {
    const Value* entry = rt.megamorphic_entries + position(kind, shape, name);
    const bool matches = entry[0] == Value::weak(shape) && entry[1] == key_word(name);
    return matches ? Handler(entry[2]) : Handler();
  }
  void add(Runtime& rt, SiteKind kind, Shape* shape, PropertyKey name, Handler handler);

  // Native code probes the table itself. An entry is a weak shape, a weak name and a handler.
  static constexpr int kIndexBits = 13;
  static constexpr uint32_t kEntryWords = 3;
  static constexpr uint32_t kMultiplier = 0x9E3779B1;
  static constexpr uint32_t kNameMultiplier = 0x01000193;
  static uint32_t hash_of(PropertyKey name) { return static_cast<uint32_t>(name.as_name().bits()) * kNameMultiplier; }
  const Value* entries() const { return entries_->values(); }

 private:
  // Entries of different kinds never meet, because each kind adds its own number to the same hash.
  static uint32_t position(SiteKind kind, const Shape* shape, PropertyKey name) {
    const uint32_t mixed = (static_cast<uint32_t>(reinterpret_cast<uintptr_t>(shape)) ^ hash_of(name)) * kMultiplier;
    return ((mixed >> (32 - kIndexBits)) + static_cast<uint32_t>(kind)) * kEntryWords;
  }
  static Value key_word(PropertyKey name) { return Value::weak(name.as_name().as_cell()); }
  void trace(Tracer& tracer) override { tracer.visit_cell(entries_); }

  FixedArray* entries_ = nullptr;
};

[[gnu::always_inline]] inline Handler InlineCache::find_or_share(Runtime& rt, SiteKind kind, const Shape* shape,
                                                                 PropertyKey name) const {
  return is_megamorphic() ? MegamorphicCache::find(rt, kind, shape, name) : find(shape);
}

// Prints a line of --trace-ic.
void trace_cache_change(Runtime& rt, SiteEvent event, CacheState before, CacheState after, Shape* shape_or_null);

}  // namespace seafan
