#include "runtime/regexp/native/native_matcher.h"

#include <sys/mman.h>

#include "runtime/regexp/native/generator.h"
#include "runtime/regexp/nesting.h"

namespace seafan::regexp {
namespace {

constexpr int kDeepest = 100;
constexpr int kMostGroups = 1000;
constexpr size_t kMostTerms = 100'000;

// Address space only: pages are touched as a match needs them.
constexpr size_t kStackBytes = 64 << 20;
// Only a loop's turn tests for room. Until the next, each term may push a few words, and each loop its groups.
constexpr size_t kStackMargin = 32 * kMostTerms + size_t{8} * kDeepest * kMostGroups;

}  // namespace

NativeCompiler::NativeCompiler(std::unique_ptr<portable::Assembler> assembler)
    : assembler_(std::move(assembler)),
      stack_(mmap(nullptr, kStackBytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0)) {}

NativeCompiler::~NativeCompiler() {
  if (stack_ != MAP_FAILED) munmap(stack_, kStackBytes);
}

NativeMatcher NativeCompiler::compile(const Pattern& pattern, bool is_utf16) {
  // Each level of groups is up to this many of terms.
  constexpr int kTermsForEachLevel = 4;
  if (stack_ == MAP_FAILED || pattern.depth > kDeepest || pattern.group_count > kMostGroups ||
      !stack_has_room_for(kTermsForEachLevel * pattern.depth))
    return {};
  const Outlook outlook(pattern, is_utf16);
  if (outlook.term_count() > kMostTerms) return {};
  const std::span stack(static_cast<uint8_t*>(stack_), kStackBytes - kStackMargin);
  for (const Reach reach : {Reach::Near, Reach::Far}) {
    NativeMatcher matcher;
    matcher.data_ = std::make_unique<MatcherData>();
    assembler_->clear(reach);
    if (!Generator(*assembler_, pattern, outlook, is_utf16, stack, *matcher.data_).run()) break;
    if (!assembler_->is_within_reach()) continue;
    matcher.tables_ = matcher.data_->tables.data();
    matcher.code_ = space_.install(assembler_->size(), [&](uint8_t* memory) { assembler_->copy_to(memory); });
    return matcher;
  }
  return {};
}

}  // namespace seafan::regexp
