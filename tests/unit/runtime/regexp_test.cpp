// Which engine takes a pattern, and that every engine that does finds JavaScript's match.
#include <gtest/gtest.h>

#include <random>

#include "runtime/regexp/program.h"
#include "runtime/regexp/validate.h"
#include "support/unicode.h"

namespace seafan::regexp {
namespace {

Pattern parse(std::u16string_view source, std::u16string_view flags) {
  return std::get<Pattern>(parse_pattern(source, *parse_flags(flags)));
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
  bool runs_on_pcre;
};

const Case kCases[] = {
    {u"(a+)(b)?", u"", u"xaac", "1-3 1-3 _", true},
    {u"b", u"y", u"ab", "none", true},
    {u"^b$", u"m", u"a\u2028b\r", "2-3", true},
    {u"a$", u"", u"a\n", "none", true},
    {u"\\s\\v[^][]?", u"", u"\uFEFF\v\n", "0-3", true},
    {u"É", u"i", u"é", "0-1", true},
    {u"k", u"i", u"\u212A", "none", true},
    {u"k\\b", u"iu", u"\u212A\u017F k", "3-4", true},
    {u"\\p{Letter}\\P{sc=Greek}", u"u", u"1αβ😀", "2-5", true},
    {u"\\ude00", u"u", u"😀\xDE00", "2-3", true},
    {u"\\ud83d", u"u", u"😀", "none", true},
    {u"(?:(a)|(b))+", u"", u"ab", "0-2 _ 1-2", true},
    {u"(a*)?b", u"", u"b", "0-1 _", true},
    {u"<(\\w)></\\1>", u"i", u"<b></B>", "0-7 1-2", true},
    {u"(?<=a|bc)d", u"", u"bcd", "2-3", true},
    {u"(?=x)y?x", u"", u"x", "0-1", true},
    {u"(0|)x*0", u"", u"0", "0-1 0-0", true},
    {u"b?a[ab]{0,2}", u"", u"a", "0-1", true},
    {u"(?:a|^){0}(b){0}c", u"", u"bc", "1-2 _", true},
    {u"(?<=(?:a|b){2}(?!x*y))c", u"", u"abc", "2-3", true},
    {u"(a*)*", u"", u"aab", "0-2 0-2", true},
    {u"(?:(a?)x|b)+", u"", u"xb", "0-2 _", true},
    {u"(?=(?:(a)|b)+)", u"", u"ab", "0-0 _", true},
    {u"(?:(?=(ab))a|b)+", u"", u"ab", "0-2 _", true},
    {u"(?<=\\d+)px", u"", u"px 12px", "5-7", true},
    {u"\\d+(?<!0+)", u"", u"1200", "0-2", true},
    {u"(?<=[^a])b", u"u", u"ab😀b", "4-5", true},
    {u"(?<=(a?)(a?))b", u"", u"ab", "1-2 0-0 0-1", false},
    {u"(?<=(a|ba))c", u"", u"bac", "2-3 1-2", false},
    {u"(é)\\1", u"i", u"éÉ", "0-2 0-1", false},
    {u"(?<=(\\d+)(\\d+))$", u"", u"1053", "4-4 0-1 1-4", false},
    {u"(?<=(\\d){2})x", u"", u"12x", "2-3 0-1", false},
    {u"(?:|a)*", u"", u"aa", "0-2", false},
    {u"(a\\1)+", u"", u"aaa", "0-3 2-3", false},
    {u"(?:(a)|b)+\\1", u"", u"aba", "0-2 _", false},
    {u"a{0,70000}", u"", u"aa", "0-2", false},
};

TEST(RegExp, BothEnginesKeepJavaScriptsMeaning) {
  for (const Case& test : kCases) {
    SCOPED_TRACE(to_utf8(test.source));
    const Pattern pattern = parse(test.source, test.flags);
    EXPECT_EQ(spans<char16_t>(*make_backtracker<char16_t>(pattern), pattern, test.subject), test.expected);
    const auto pcre = make_pcre_matcher<char16_t>(pattern);
    EXPECT_EQ(pcre != nullptr, test.runs_on_pcre);
    if (pcre) EXPECT_EQ(spans<char16_t>(*pcre, pattern, test.subject), test.expected);
  }
}

class PatternMaker {
 public:
  std::u16string pick(std::initializer_list<const char16_t*> choices) { return choices.begin()[below(choices.size())]; }
  size_t below(size_t limit) { return random_() % limit; }

  std::u16string disjunction(int depth) {
    std::u16string source;
    for (size_t count = below(4); count > 0; --count) source += term(depth);
    return below(3) == 0 ? source + u"|" + disjunction(depth) : source;
  }

 private:
  std::u16string term(int depth) {
    if (below(10) == 0) return pick({u"^", u"$", u"\\b", u"\\B"});
    if (depth > 0 && below(10) == 0) return group({u"(?=", u"(?!", u"(?<=", u"(?<!"}, depth);
    const std::u16string atom =
        depth > 0 && below(2) == 0 ? group({u"(", u"(?:"}, depth) : pick({u"a", u"b", u".", u"[^a]", u"É", u"\\1"});
    return atom + pick({u"", u"", u"", u"*", u"+", u"?", u"*?", u"??", u"{2}", u"{1,2}"});
  }

  std::u16string group(std::initializer_list<const char16_t*> openings, int depth) {
    const std::u16string opening = pick(openings);
    return opening + disjunction(depth - 1) + u")";
  }

  std::mt19937 random_{1};
};

TEST(RegExp, TranslationAgreesWithTheBacktrackerOnRandomPatterns) {
  PatternMaker maker;
  int translated = 0;
  for (int round = 0; round < 3000; ++round) {
    const std::u16string source = maker.disjunction(2) + u"()";
    const Pattern pattern = parse(source, maker.pick({u"", u"i", u"m", u"u", u"y"}));
    const auto pcre = make_pcre_matcher<uint8_t>(pattern);
    if (!pcre) continue;
    ++translated;
    const auto backtracker = make_backtracker<uint8_t>(pattern);
    Program program(pattern);
    for (std::u16string subject; subject.size() < 6; subject += maker.pick({u"a", u"a", u"b", u"é", u"\n"})) {
      ASSERT_EQ(spans<uint8_t>(*pcre, pattern, subject), spans<uint8_t>(*backtracker, pattern, subject))
          << to_utf8(source) << " on " << to_utf8(subject);
      ASSERT_EQ(spans<uint8_t>(*pcre, pattern, subject), spans<uint8_t>(program, pattern, subject))
          << to_utf8(source) << " on " << to_utf8(subject);
    }
  }
  EXPECT_GT(translated, 1000);
}

TEST(RegExp, LongSubjectsDoNotExhaustTheStack) {
  Program program(parse(u"(?:a|b)*$", u""));
  EXPECT_EQ(spans<uint8_t>(program, program.pattern(), std::u16string(1'000'000, u'a')), "0-1000000");
  Program capturing(parse(u"^(.|\\n)*$", u""));
  EXPECT_EQ(spans<uint8_t>(capturing, capturing.pattern(), std::u16string(4'000'000, u'a')),
            "0-4000000 3999999-4000000");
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
