// Holds the runtime to what support/code_layout.h tells lowering of it.
#include "runtime/builtins/collections/collection.h"
#include "runtime/builtins/string/string_iterator.h"
#include "runtime/interpreter/caches/inline_cache.h"
#include "runtime/runtime.h"
#include "support/code_layout.h"

namespace seafan::layout {

static_assert(kTwoByteFlag == String::kTwoByteFlag && kInternedFlag == String::kInternedFlag);
static_assert(kOneCharacterStringCount == std::extent_v<decltype(Runtime::one_character_strings)>);
// The prototype is the first word of a shape that the collector reads.
static_assert(kShapePrototype == Shape::kFirstTracedWord * kWord);
static_assert(kInfoEntry == offsetof(FunctionInfo, entry));
static_assert(kInfoRegisterEntry == offsetof(FunctionInfo, register_entry));

static_assert(kCollectionSize == offsetof(JSCollection, size));
static_assert(kIteratorSource == offsetof(JSCollectionIterator, table));
static_assert(kIteratorSource == offsetof(JSStringIterator, string));
static_assert(kIteratorPosition == offsetof(JSCollectionIterator, next_index));
static_assert(kIteratorPosition == offsetof(JSStringIterator, position));
static_assert(kIterationKind == offsetof(JSCollectionIterator, iteration_kind));
static_assert(static_cast<int>(IterationKind::Keys) == 0 &&
              static_cast<int>(IterationKind::Entries) == kIteratesEntries);
static_assert(kTableSuccessor == offsetof(EntryTable, successor) && kTableUsed == offsetof(EntryTable, used));
static_assert(kTableEntries == sizeof(EntryTable) && kTableEntrySize == sizeof(TableEntry));
static_assert(offsetof(TableEntry, key) == 0 && offsetof(TableEntry, value) == kWord);

static_assert(kLargestRunCell == Heap::kMaxExactSize);
static_assert(kRunTop == offsetof(AllocationRun, top) && kRunLimit == offsetof(AllocationRun, limit));

static_assert(kCacheIndexBits == MegamorphicCache::kIndexBits && kCacheMultiplier == MegamorphicCache::kMultiplier);
static_assert(kCacheNameMultiplier == MegamorphicCache::kNameMultiplier);
static_assert(kCacheEntrySize == MegamorphicCache::kEntryWords * kWord && static_cast<int>(SiteKind::Load) == 0);

static_assert(static_cast<int>(Action::InObjectField) == 0);
static_assert(kConstantHandler == Handler(Action::Constant).word().bits());
static_assert(kGuardedWatchpoint == offsetof(Guarded, guard) && kGuardedHandler == offsetof(Guarded, inner));
static_assert(kGuardedTarget == offsetof(Guarded, target));

}  // namespace seafan::layout
