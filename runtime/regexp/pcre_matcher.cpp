// Runs translated patterns on PCRE2's JIT: its 8-bit library for Latin-1 subjects, its 16-bit one for UTF-16.
#define PCRE2_CODE_UNIT_WIDTH 0
#include <pcre2.h>

#include <algorithm>
#include <array>

#include "runtime/regexp/first_characters.h"
#include "runtime/regexp/matcher.h"
#include "runtime/regexp/translator.h"

namespace seafan::regexp {
namespace {

// Address space only: pages are touched as a match needs them.
constexpr size_t kMaxJitStackBytes = 64 << 20;

template <class Unit>
struct Pcre;

#define SEAFAN_PCRE_WIDTH(Unit, bits)                                             \
  template <>                                                                     \
  struct Pcre<Unit> {                                                             \
    using Char = PCRE2_UCHAR##bits;                                               \
    using Code = pcre2_code_##bits;                                               \
    using MatchData = pcre2_match_data_##bits;                                    \
    using Context = pcre2_match_context_##bits;                                   \
    using Callout = pcre2_callout_block_##bits;                                   \
    using Stack = pcre2_jit_stack_##bits;                                         \
    static constexpr auto compile = pcre2_compile_##bits;                         \
    static constexpr auto jit_compile = pcre2_jit_compile_##bits;                 \
    static constexpr auto jit_match = pcre2_jit_match_##bits;                     \
    static constexpr auto free_code = pcre2_code_free_##bits;                     \
    static constexpr auto new_data = pcre2_match_data_create_from_pattern_##bits; \
    static constexpr auto free_data = pcre2_match_data_free_##bits;               \
    static constexpr auto offsets_of = pcre2_get_ovector_pointer_##bits;          \
    static constexpr auto new_context = pcre2_match_context_create_##bits;        \
    static constexpr auto free_context = pcre2_match_context_free_##bits;         \
    static constexpr auto set_match_limit = pcre2_set_match_limit_##bits;         \
    static constexpr auto set_callout = pcre2_set_callout_##bits;                 \
    static constexpr auto new_stack = pcre2_jit_stack_create_##bits;              \
    static constexpr auto free_stack = pcre2_jit_stack_free_##bits;               \
    static constexpr auto assign_stack = pcre2_jit_stack_assign_##bits;           \
  };
SEAFAN_PCRE_WIDTH(uint8_t, 8)
SEAFAN_PCRE_WIDTH(char16_t, 16)
#undef SEAFAN_PCRE_WIDTH

template <class Api>
struct ThreadContext {
  static ThreadContext& get() {
    static thread_local ThreadContext context;
    return context;
  }

  ThreadContext() {
    Api::assign_stack(context, nullptr, stack);
    Api::set_match_limit(context, UINT32_MAX);
  }
  ~ThreadContext() {
    Api::free_context(context);
    Api::free_stack(stack);
  }

  Api::Context* context = Api::new_context(nullptr);
  Api::Stack* stack = Api::new_stack(32 << 10, kMaxJitStackBytes, nullptr);
};

template <class Unit>
class PcreMatcher final : public Matcher<Unit> {
  using Api = Pcre<Unit>;

 public:
  PcreMatcher(Api::Code* code, const Pattern& pattern, Translation translation)
      : code_(code),
        data_(Api::new_data(code, nullptr)),
        found_(Api::offsets_of(data_)),
        pattern_(pattern),
        pcre_groups_(std::move(translation.pcre_groups)),
        checks_(std::move(translation.checks)),
        doubtful_pcre_groups_(std::move(translation.doubtful_pcre_groups)) {
    for (const Term* lookbehind : translation.callouts) {
      const Pattern alone{.root = *lookbehind, .flags = static_cast<Flags>(pattern.flags | kSticky)};
      lookbehinds_.push_back(make_backtracker<Unit>(alone));
    }
  }

  ~PcreMatcher() override {
    Api::free_data(data_);
    Api::free_code(code_);
  }

  Outcome match(std::span<const Unit> subject, int32_t start, int32_t* offsets) override {
    if (!lookbehinds_.empty()) Api::set_callout(context_, decide_lookbehind, this);
    const auto* units = reinterpret_cast<const Api::Char*>(subject.data());
    for (;; start = found_[0] + 1) {
      const int set_groups = Api::jit_match(code_, units, subject.size(), start, 0, data_, context_);
      if (set_groups == PCRE2_ERROR_NOMATCH) return Outcome::kNoMatch;
      // PCRE2 also gives up after a number of steps, and its stack is the smaller one.
      if (set_groups < 0) return backtrack(subject, start, offsets);
      if (sizeof(Unit) == 2 && pattern_.has(kByCodePoint) && splits_surrogate_pair(subject, found_[0])) continue;
      if (!doubtful_pcre_groups_.empty() && has_doubtful_group(set_groups))
        return backtrack(subject, found_[0], offsets);
      copy_groups(set_groups, offsets);
      return Outcome::kMatch;
    }
  }

 private:
  // It stands within a negative lookahead, so it fails (1) where the lookbehind holds.
  static int decide_lookbehind(Api::Callout* at, void* self) {
    const std::span subject(reinterpret_cast<const Unit*>(at->subject), at->subject_length);
    int32_t offsets[2];
    Matcher<Unit>& lookbehind = *static_cast<PcreMatcher*>(self)->lookbehinds_[at->callout_number];
    const Outcome outcome = lookbehind.match(subject, at->current_position, offsets);
    return outcome == Outcome::kOutOfStack ? PCRE2_ERROR_CALLOUT : outcome == Outcome::kMatch;
  }

  bool has_doubtful_group(int set_groups) const {
    return std::ranges::any_of(doubtful_pcre_groups_,
                               [&](int32_t group) { return group < set_groups && found_[2 * group] != PCRE2_UNSET; });
  }

  [[gnu::noinline]] Outcome backtrack(std::span<const Unit> subject, int32_t start, int32_t* offsets) {
    if (!backtracker_) backtracker_ = make_backtracker<Unit>(pattern_);
    return backtracker_->match(subject, start, offsets);
  }

  void copy_groups(int set_groups, int32_t* offsets) const {
    static_assert(static_cast<int32_t>(PCRE2_UNSET) == kUnmatched);
    const auto offset = [&](int32_t pcre_group, int side) {
      return pcre_group < set_groups ? static_cast<int32_t>(found_[2 * pcre_group + side]) : kUnmatched;
    };
    int32_t* next = offsets;
    for (const int32_t pcre_group : pcre_groups_) {
      *next++ = offset(pcre_group, 0);
      *next++ = offset(pcre_group, 1);
    }
    for (const auto [group, iteration] : checks_) {
      if (offsets[2 * group] < offset(iteration, 0) || offset(iteration, 0) == offset(iteration, 1)) {
        offsets[2 * group] = offsets[2 * group + 1] = kUnmatched;
      }
    }
  }

  Api::Code* const code_;
  Api::MatchData* const data_;
  const PCRE2_SIZE* const found_;
  Api::Context* const context_ = ThreadContext<Api>::get().context;
  const Pattern& pattern_;
  const std::vector<int32_t> pcre_groups_;
  const std::vector<StaleCaptureCheck> checks_;
  const std::vector<int32_t> doubtful_pcre_groups_;
  std::vector<std::unique_ptr<Matcher<Unit>>> lookbehinds_;
  std::unique_ptr<Matcher<Unit>> backtracker_;
};

// Of the library that is loaded, which may be newer than the header.
bool is_version_at_least(std::string_view version) {
  std::array<char, 64> text = {};
  pcre2_config_8(PCRE2_CONFIG_VERSION, text.data());
  return text.data() >= version;
}

// Whether PCRE2 may skip the places where it deduces that no match begins.
bool may_optimize_start(const Pattern& pattern, const Translation& translation) {
  // With one place to try there is nothing to skip, yet it would scan the subject for a character that it needs.
  if (is_anchored(pattern)) return false;
  // It takes the lookahead's character for consumed, and looks for the next one after it: /(?=x)y?x/ misses "x".
  if (translation.begins_with_lookahead) return false;
  // It carries the count over to another alternative: /b?a[ab]{0,2}/ misses "a".
  return !(translation.counts_from_zero && is_version_at_least("10.45"));
}

}  // namespace

template <class Unit>
std::unique_ptr<Matcher<Unit>> make_pcre_matcher(const Pattern& pattern) {
  using Api = Pcre<Unit>;
  std::optional<Translation> translation = translate_to_pcre(pattern, sizeof(Unit) == 2);
  if (!translation) return nullptr;
  std::vector<typename Api::Char> text(translation->text.begin(), translation->text.end());
  text.push_back(0);
  uint32_t options = PCRE2_MATCH_UNSET_BACKREF | PCRE2_DOTALL | PCRE2_NO_DOTSTAR_ANCHOR;
  if (is_anchored(pattern)) options |= PCRE2_ANCHORED;
  if (!may_optimize_start(pattern, *translation)) options |= PCRE2_NO_START_OPTIMIZE;
  int error = 0;
  PCRE2_SIZE error_offset = 0;
  // PCRE2 itself refuses counts above 65,535 and very large patterns.
  auto* code = Api::compile(text.data(), PCRE2_ZERO_TERMINATED, options, &error, &error_offset, nullptr);
  if (!code) return nullptr;
  auto matcher = std::make_unique<PcreMatcher<Unit>>(code, pattern, std::move(*translation));
  if (Api::jit_compile(code, PCRE2_JIT_COMPLETE) != 0) return nullptr;
  return matcher;
}

template std::unique_ptr<Matcher<uint8_t>> make_pcre_matcher(const Pattern&);
template std::unique_ptr<Matcher<char16_t>> make_pcre_matcher(const Pattern&);

}  // namespace seafan::regexp
