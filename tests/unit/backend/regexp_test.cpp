// A pattern's machine code and the backtracker both find JavaScript's match. It is here for the processor's assembler.
#include <gtest/gtest.h>

#include <algorithm>
#include <random>

#include "backend/processor.h"
#include "runtime/assembler/assembler.h"
#include "runtime/regexp/program.h"
#include "runtime/regexp/validate.h"
#include "support/unicode.h"

namespace seafan::regexp {
namespace {

Pattern parse(std::u16string_view source, std::u16string_view flags) {
  return std::get<Pattern>(parse_pattern(source, *parse_flags(flags)));
}

NativeCompiler& compiler() {
  static NativeCompiler shared(host_processor().make_portable_assembler());
  return shared;
}

// Each group as "begin-end", or "_" if it took no part.
template <class Unit, class Engine>
std::string spans(Engine& engine, const Pattern& pattern, std::u16string_view subject) {
  std::vector<Unit> units(subject.begin(), subject.end());
  units.reserve(1);
  std::vector<int32_t> offsets(2 * pattern.group_count);
  if (engine.match(std::span<const Unit>(units), 0, offsets.data()) != Outcome::kMatch) return "none";
  std::string text;
  for (size_t at = 0; at < offsets.size(); at += 2) {
    if (at > 0) text += ' ';
    text += offsets[at] == kUnmatched ? "_" : std::to_string(offsets[at]) + "-" + std::to_string(offsets[at + 1]);
  }
  return text;
}

struct Case {
  std::u16string_view source, flags, subject;
  std::string_view expected;
};

const Case kCases[] = {
    {u"(a+)(b)?", u"", u"xaac", "1-3 1-3 _"},
    {u"b", u"y", u"ab", "none"},
    {u"^b$", u"m", u"a\u2028b\r", "2-3"},
    {u"a$", u"", u"a\n", "none"},
    {u"\\s\\v[^][]?", u"", u"\uFEFF\v\n", "0-3"},
    {u"É", u"i", u"é", "0-1"},
    {u"k", u"i", u"\u212A", "none"},
    {u"k\\b", u"iu", u"\u212A\u017F k", "3-4"},
    {u"\\p{Letter}\\P{sc=Greek}", u"u", u"1αβ😀", "2-5"},
    {u"\\ude00", u"u", u"😀\xDE00", "2-3"},
    {u"\\ud83d", u"u", u"😀", "none"},
    {u"(?:(a)|(b))+", u"", u"ab", "0-2 _ 1-2"},
    {u"(a*)?b", u"", u"b", "0-1 _"},
    {u"<(\\w)></\\1>", u"i", u"<b></B>", "0-7 1-2"},
    {u"(?<=a|bc)d", u"", u"bcd", "2-3"},
    {u"(?=x)y?x", u"", u"x", "0-1"},
    {u"(0|)x*0", u"", u"0", "0-1 0-0"},
    {u"b?a[ab]{0,2}", u"", u"a", "0-1"},
    {u"(?:a|^){0}(b){0}c", u"", u"bc", "1-2 _"},
    {u"(?<=(?:a|b){2}(?!x*y))c", u"", u"abc", "2-3"},
    {u"(a*)*", u"", u"aab", "0-2 0-2"},
    {u"(?:(a?)x|b)+", u"", u"xb", "0-2 _"},
    {u"(?=(?:(a)|b)+)", u"", u"ab", "0-0 _"},
    {u"(?:(?=(ab))a|b)+", u"", u"ab", "0-2 _"},
    {u"(?<=\\d+)px", u"", u"px 12px", "5-7"},
    {u"\\d+(?<!0+)", u"", u"1200", "0-2"},
    {u"(?<=[^a])b", u"u", u"ab😀b", "4-5"},
    {u"(?<=(a?)(a?))b", u"", u"ab", "1-2 0-0 0-1"},
    {u"(?<=(a|ba))c", u"", u"bac", "2-3 1-2"},
    {u"(é)\\1", u"i", u"éÉ", "0-2 0-1"},
    {u"(?<=(\\d+)(\\d+))$", u"", u"1053", "4-4 0-1 1-4"},
    {u"(?<=(\\d){2})x", u"", u"12x", "2-3 0-1"},
    {u"(?:|a)*", u"", u"aa", "0-2"},
    {u"(a\\1)+", u"", u"aaa", "0-3 2-3"},
    {u"(?:(a)|b)+\\1", u"", u"aba", "0-2 _"},
    {u"a{0,70000}", u"", u"aa", "0-2"},
    {u"(\\w+)@b", u"", u"aa@a aaa@b", "5-10 5-8"},
    {u"\\.js$", u"", u"a.js.js", "4-7"},
    {u"\"(?:[^\"\\\\]|\\\\.)*\"", u"", u"\"a\\\"b\"c", "0-6"},
    {u"(?:if|in|int|do|done|for|else)\\b", u"", u"inti done", "5-9"},
    {u"[^]*?😀", u"u", u"😁a😀😀", "0-5"},
    {u".*\\ude00", u"u", u"😀", "none"},
};

TEST(RegExp, BothEnginesKeepJavaScriptsMeaning) {
  for (const Case& test : kCases) {
    SCOPED_TRACE(to_utf8(test.source));
    const Pattern pattern = parse(test.source, test.flags);
    EXPECT_EQ(spans<char16_t>(*make_backtracker<char16_t>(pattern), pattern, test.subject), test.expected);
    const NativeMatcher native = compiler().compile(pattern, true);
    ASSERT_TRUE(native);
    EXPECT_EQ(spans<char16_t>(native, pattern, test.subject), test.expected);
  }
}

class PatternMaker {
 public:
  std::u16string pick(std::initializer_list<const char16_t*> choices) { return choices.begin()[below(choices.size())]; }
  size_t below(size_t limit) { return random_() % limit; }

  std::u16string disjunction(int depth) {
    std::u16string source = sequence(depth);
    // Many alternatives get a jump table.
    const bool is_wide = below(12) == 0;
    for (size_t more = is_wide ? 5 + below(4) : below(5) / 3 + below(6) / 5; more > 0; --more)
      source += u"|" + sequence(is_wide ? 0 : depth);
    return source;
  }

 private:
  std::u16string sequence(int depth) {
    std::u16string source;
    for (size_t count = below(4); count > 0; --count) source += term(depth);
    return source;
  }

  std::u16string term(int depth) {
    if (below(12) == 0) return pick({u"^", u"$", u"\\b", u"\\B"});
    if (depth > 0 && below(10) == 0) return group({u"(?=", u"(?!", u"(?<=", u"(?<!"}, depth);
    const std::u16string atom = depth > 0 && below(2) == 0
                                    ? group({u"(", u"(?:"}, depth)
                                    : pick({u"a", u"a", u"b", u"b", u"c", u"abca", u".", u"[^a]", u"[bc]", u"[^]", u"É",
                                            u"ā", u"😀", u"\\s", u"\\W", u"[bāăąćĉċčďđ]", below(3) ? u"a" : u"\\1"});
    return atom +
           pick({u"", u"", u"", u"", u"", u"*", u"+", u"?", u"*?", u"+?", u"??", u"{2}", u"{1,2}", u"{0,2}?", u"{2,}"});
  }

  std::u16string group(std::initializer_list<const char16_t*> openings, int depth) {
    const std::u16string opening = pick(openings);
    return opening + disjunction(depth - 1) + u")";
  }

  std::mt19937 random_{1};
};

template <class Unit>
void compare_engines(const Pattern& pattern, std::u16string_view source, PatternMaker& maker, int& match_count) {
  const NativeMatcher native = compiler().compile(pattern, sizeof(Unit) == 2);
  ASSERT_TRUE(native) << to_utf8(source);
  const auto backtracker = make_backtracker<Unit>(pattern);
  for (std::u16string subject; subject.size() < 8;) {
    const std::string expected = spans<Unit>(*backtracker, pattern, subject);
    ASSERT_EQ(spans<Unit>(native, pattern, subject), expected) << to_utf8(source) << " on " << to_utf8(subject);
    match_count += expected != "none";
    const std::u16string more = sizeof(Unit) == 2 && maker.below(4) == 0
                                    ? maker.pick({u"ā", u"ć", u"😀", u"\xD83D", u"\xDE00", u"\u2028"})
                                    : maker.pick({u"a", u"a", u"b", u"b", u"c", u"abca", u"é", u"\n"});
    subject = maker.below(2) ? subject + more : more + subject;
  }
}

TEST(RegExp, MachineCodeAgreesWithTheBacktrackerOnRandomPatterns) {
  PatternMaker maker;
  int match_count = 0;
  for (int round = 0; round < 20000 && !HasFailure(); ++round) {
    // The group at the end is there for a backreference.
    std::u16string source = maker.disjunction(2);
    if (source.find(u"\\1") != source.npos) source += u"()";
    const Pattern pattern = parse(source, maker.pick({u"", u"", u"i", u"m", u"u", u"iu", u"y"}));
    // Matching may rightly take exponential time.
    constexpr std::u16string_view kRepeats = u"*+{";
    if (std::ranges::count_if(source, [&](char16_t unit) { return kRepeats.find(unit) != kRepeats.npos; }) > 5)
      continue;
    compare_engines<uint8_t>(pattern, source, maker, match_count);
    compare_engines<char16_t>(pattern, source, maker, match_count);
  }
  EXPECT_GT(match_count, 10'000);
}

TEST(RegExp, LongSubjectsDoNotExhaustTheStack) {
  Program program(parse(u"(?:a|b)*$", u""), &compiler());
  EXPECT_EQ(spans<uint8_t>(program, program.pattern(), std::u16string(1'000'000, u'a')), "0-1000000");
  // This outgrows the machine code's stack.
  Program capturing(parse(u"^(.|\\n)*$", u""), &compiler());
  EXPECT_EQ(spans<uint8_t>(capturing, capturing.pattern(), std::u16string(6'000'000, u'a')),
            "0-6000000 5999999-6000000");
}

TEST(RegExp, APatternWithTooManyGroupsRunsOnTheBacktracker) {
  std::u16string source;
  for (int group = 0; group < 2000; ++group) source += u"(a)|";
  Program program(parse(source + u"b", u""), &compiler());
  EXPECT_FALSE(compiler().compile(program.pattern(), false));
  EXPECT_TRUE(spans<uint8_t>(program, program.pattern(), u"cb").starts_with("1-2 _ _"));
}

TEST(RegExp, ErrorsNameThePatternAndTheCause) {
  EXPECT_EQ(validate_regexp(u"a{]\\8(?=a)*", u"g"), std::nullopt);
  EXPECT_EQ(validate_regexp(u"a", u"gg"), "Invalid regular expression flags");
  EXPECT_EQ(validate_regexp(u"(a", u"ig"), "Invalid regular expression: /(a/gi: Unterminated group");
  EXPECT_EQ(validate_regexp(u"\\p{letter}", u"u"), "Invalid regular expression: /\\p{letter}/u: Invalid property name");
  const auto nested = [](size_t depth) { return std::u16string(depth, u'(') + std::u16string(depth, u')'); };
  EXPECT_EQ(validate_regexp(nested(kMaxNesting), u""), std::nullopt);
  EXPECT_TRUE(validate_regexp(nested(kMaxNesting + 1), u"")->ends_with("Groups are nested more than 1000 deep"));
}

}  // namespace
}  // namespace seafan::regexp
