// The input's lines are flags, a pattern and a subject. A pattern's machine code finds what the backtracker finds.
#include <algorithm>

#include "backend/processor.h"
#include "runtime/assembler/assembler.h"
#include "runtime/regexp/program.h"
#include "support/unicode.h"
#include "tests/fuzz/fuzzer.h"

namespace seafan {

using namespace regexp;

template <class Unit>
static void compare_engines(const Pattern& pattern, std::u16string_view subject, bool may_run) {
  static NativeCompiler compiler(host_processor().make_portable_assembler());
  const NativeMatcher native = compiler.compile(pattern, sizeof(Unit) == 2);
  const auto backtracker = make_backtracker<Unit>(pattern);
  if (!native || !may_run) return;
  std::vector<Unit> units(subject.begin(), subject.end());
  units.reserve(1);
  std::vector<int32_t> expected(2 * pattern.group_count), actual = expected;
  const Outcome outcome = backtracker->match(units, 0, expected.data());
  if (outcome == Outcome::kOutOfStack) return;
  const Outcome natively = native.match<Unit>(units, 0, actual.data());
  SEAFAN_CHECK(natively == Outcome::kOutOfStack || (natively == outcome && actual == expected));
}

static std::u16string_view take_line(std::u16string_view& text) {
  const std::u16string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

static void fuzz(std::string_view input) {
  const std::u16string text = to_utf16(input);
  std::u16string_view rest = text;
  const auto flags = parse_flags(take_line(rest));
  const std::u16string_view source = take_line(rest);
  if (!flags) return;
  const auto parsed = parse_pattern(source, *flags);
  const Pattern* pattern = std::get_if<Pattern>(&parsed);
  if (!pattern) return SEAFAN_CHECK(!std::get<std::string>(parsed).empty());
  // Matching may rightly take time that is exponential in both.
  constexpr int kMaxSubject = 8, kMaxChoices = 6;
  const auto is_choice = [](char16_t unit) { return std::u16string_view(u"*+?|{").find(unit) != std::u16string::npos; };
  const bool may_run = std::ranges::count_if(source, is_choice) <= kMaxChoices;
  compare_engines<uint8_t>(*pattern, rest.substr(0, kMaxSubject), may_run);
  compare_engines<char16_t>(*pattern, rest.substr(0, kMaxSubject), may_run);
}

}  // namespace seafan
