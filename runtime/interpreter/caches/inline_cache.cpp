// How a property site's cache changes state.
#include "runtime/interpreter/caches/inline_cache.h"

#include "runtime/interpreter/cache_watcher.h"
#include "runtime/interpreter/middle_tier.h"
#include "support/code_layout.h"
#include "support/flags.h"

namespace seafan {
namespace {

struct PinnedFeedback : RuntimeState {
  explicit PinnedFeedback(Runtime& rt) : cells(rt.heap) {}
  ValueVector cells;
};

}  // namespace

Handler Guarded::make(Runtime& rt, Watchpoint* guard, Handler inner, Value target) {
  static_assert(sizeof(Guarded) == sizeof(FixedArray) + 3 * sizeof(Value));
  return Handler(FixedArray::copy_of(rt, {guard, inner.word(), target}));
}

Shape* migrated_shape_of(Runtime& rt, Value value) {
  if (shape_of(rt, value)->is_deprecated()) value.as<JSObject>()->migrate(rt);
  return shape_of(rt, value);
}

Value weak_feedback(Runtime& rt, Cell* cell) {
  if (rt.flags.predictable) rt.state<PinnedFeedback>().cells.push_back(cell);
  return Value::weak(cell);
}

void show_to_watcher(Runtime& rt, Value receiver, FeedbackSite site) {
  const auto& saw = rt.state<CacheWatcher>().saw;
  if (saw && !receiver.is_nullish() && InlineCache(site).is_megamorphic()) saw(site, shape_of(rt, receiver));
}

CacheState InlineCache::state() const {
  const Value first = site_.word(0);
  if (first == kMegamorphic) return CacheState::Megamorphic;
  if (first.is_cell()) return first.as<FixedArray>()->length() > 2 ? CacheState::Polymorphic : CacheState::Monomorphic;
  return site_.word(1).get() != Value::smi(0) ? CacheState::Monomorphic : CacheState::Uninitialized;
}

Value InlineCache::only_name() const {
  const Value second = site_.word(1);
  return second.is_string() || second.is_symbol() ? second : Value::hole();
}

void InlineCache::set_second_word(Handler handler, uint8_t flags) {
  const uint64_t flag_bits = uint64_t{flags} << Handler::kKeyFlagsShift;
  site_.word(1).set(site_.vector, Value::from_bits(handler.word().bits() | flag_bits));
}

Arguments InlineCache::entries() const {
  const Value first = site_.word(0);
  return first.is_cell() ? Arguments(first.as<FixedArray>()->values(), first.as<FixedArray>()->length())
                         : Arguments(site_.word(0).operator->(), 2);
}

// Those whose shape is alive, with the shape held strongly.
void InlineCache::collect_entries(ValueVector& entries) const {
  const Arguments words = this->entries();
  for (size_t i = 0; i < words.size(); i += 2) {
    if (const Shape* shape = words[i].as_weak<Shape>()) entries.insert(entries.end(), {shape, words[i + 1]});
  }
}

void InlineCache::store_entries(Runtime& rt, const ValueVector& entries) {
  const bool keeps_name = !only_name().is_hole();
  if (entries.size() == 2 && !keeps_name) {
    site_.word(0).set(site_.vector, weak_feedback(rt, entries[0].as_cell()));
    return set_second_word(Handler(entries[1]), key_flags());
  }
  FixedArray* table = FixedArray::copy_of(rt, entries);
  for (uint32_t i = 0; i < table->length(); i += 2) table->set(i, weak_feedback(rt, entries[i].as_cell()));
  site_.word(0).set(site_.vector, table);
  if (!keeps_name) set_second_word(Action::Generic, key_flags());
}

void InlineCache::update(Runtime& rt, Shape* shape, Handler handler, SiteEvent event) {
  if (is_megamorphic()) return;
  if (const auto& saw = rt.state<CacheWatcher>().saw) saw(site_, shape);
  if (!rt.flags.use_ic) return give_up(rt, event);
  const CacheState before = state();
  const bool is_known = static_cast<bool>(find(shape));
  if (!site_.word(0)->is_cell() && (is_known || !site_.word(0)->is_weak()) && only_name().is_hole()) {
    if (!is_known) site_.word(0).set(site_.vector, weak_feedback(rt, shape));
    set_second_word(handler, key_flags());
  } else {
    ValueVector entries(rt.heap);
    collect_entries(entries);
    for (size_t i = entries.size(); i > 0; i -= 2) {
      const auto entry = entries.begin() + static_cast<ptrdiff_t>(i - 2);
      if (*entry == shape || entry->as<Shape>()->is_deprecated()) entries.erase(entry, entry + 2);
    }
    if (std::cmp_greater(entries.size() / 2 + 1, std::max<int64_t>(rt.flags.max_valid_polymorphic_map_count, 1))) {
      return give_up(rt, event);
    }
    entries.insert(entries.end(), {shape, handler.word()});
    store_entries(rt, entries);
  }
  if (rt.flags.trace_ic && !is_known) trace_cache_change(rt, event, before, state(), shape);
}

void InlineCache::give_up(Runtime& rt, SiteEvent event) {
  if (is_megamorphic()) return;
  if (rt.flags.trace_ic) trace_cache_change(rt, event, state(), CacheState::Megamorphic, nullptr);
  site_.word(0).init(kMegamorphic);
  if (only_name().is_hole()) set_second_word(Action::Generic, key_flags());
}

void InlineCache::note_new_name(Runtime& rt, SiteEvent event) {
  if (state() != CacheState::Uninitialized) return note_key_flags(rt, key_flag::kName, event);
  site_.word(1).set(site_.vector, event.key);
}

void InlineCache::note_key_flags(Runtime& rt, uint8_t flags, SiteEvent event) {
  flags |= only_name().is_hole() ? key_flags() : key_flag::kName;
  if (flags & key_flag::kName) give_up(rt, event);
  set_second_word(site_.word(0)->is_weak() ? Handler(site_.word(1)) : Action::Generic, flags);
}

void InlineCache::read(Runtime& rt, PropertyFeedback& feedback) {
  feedback.state = state();
  feedback.only_name = only_name();
  const uint8_t flags = key_flags();
  feedback.saw_names = flags & key_flag::kName || !feedback.only_name.is_hole();
  feedback.saw_indices = flags & key_flag::kIndex;
  feedback.saw_double_index = flags & key_flag::kDoubleIndex;
  feedback.saw_out_of_bounds = flags & key_flag::kOutOfBounds;
  feedback.saw_hole = flags & key_flag::kHole;

  ValueVector entries(rt.heap);
  collect_entries(entries);
  bool has_replaced = false;
  feedback.shapes.clear();
  for (size_t i = 0; i < entries.size(); i += 2) {
    Shape* shape = entries[i].as<Shape>()->updated(rt);
    // The compiler is about to expect the new shape, so from now on an object with the old one must miss and migrate.
    if (entries[i] != shape) {
      entries[i] = shape;
      entries[i + 1] = Handler().word();
      has_replaced = true;
    }
    if (std::find(feedback.shapes.begin(), feedback.shapes.end(), shape) == feedback.shapes.end()) {
      feedback.shapes.push_back(shape);
    }
  }
  if (!has_replaced) return;
  store_entries(rt, entries);
  if (middle_tier(rt)) middle_tier(rt)->retire(site_.vector);
}

void read_property_feedback(Runtime& rt, FeedbackSite site, PropertyFeedback& feedback) {
  InlineCache(site).read(rt, feedback);
}

MegamorphicCache::MegamorphicCache(Runtime& rt) : Root(rt.heap) {
  static_assert(layout::kCacheEntryCount == (1 << kIndexBits) + static_cast<uint32_t>(SiteKind::Iterate));
  entries_ = FixedArray::make(rt, layout::kCacheEntryCount * kEntryWords, Value::smi(0));
  rt.megamorphic_entries = entries_->values();
}

void MegamorphicCache::add(Runtime& rt, SiteKind kind, Shape* shape, PropertyKey name, Handler handler) {
  if (!rt.flags.use_ic) return;
  const uint32_t at = position(kind, shape, name);
  entries_->set(at, Value::weak(shape));
  entries_->set(at + 1, key_word(name));
  entries_->set(at + 2, handler.word());
}

}  // namespace seafan
