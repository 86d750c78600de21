#include "ir/verifier.h"
#include "tests/unit/ir/parsed.h"

namespace seafan {
namespace {

std::string error_in(std::string_view text) {
  try {
    parse_ir(text);
    return "";
  } catch (const InputError& error) {
    const std::string whole = error.describe("f", text);
    return whole.substr(0, whole.find('\n'));
  }
}

TEST(Text, PrintsWhatItReadsBack) {
  const std::string once = Parsed(kNestedLoops).text();
  EXPECT_NE(once.find("%next_j = CheckedInt32Add %j, 1"), once.npos);
  EXPECT_EQ(Parsed(once).text(), once);
}

TEST(Text, KeepsEveryDoubleAndString) {
  for (const std::string value :
       {"-0", "NaN", "-Infinity", "5e-324", "0.1", R"("a;\"\\\n\x01é")", R"("@f")", R"("")"}) {
    EXPECT_NE(Parsed("graph @f {\nReturn " + value + "\n}").text().find("Return " + value + '\n'), value.npos) << value;
  }
}

TEST(Text, NamesThePlaceAndCauseOfAnError) {
  const std::pair<const char*, const char*> cases[] = {
      {"", "f:1:1: error: expected a graph, found the end of the file"},
      {"seafan-ir 2\n", "f:1:11: error: this is version 2 of text IR"},
      {"graph @f {\n  Return %x\n}", "f:2:10: error: %x is not defined"},
      {"graph @f {\n  Return \"a\n}", "f:2:10: error: the string does not end on its line"},
      {"graph @f {\n  CheckSmi a0\n}", "f:2:3: error: the block B0 must end with"},
      {"graph @f {\n  Goto away\n}", "f:2:8: error: no block is labelled away"},
      {"graph @f {\n  CheckShape<@s> a0\n  Return 1\n}", "f:2:14: error: no shape is declared as @s"},
      {"shape @s sise=8\ngraph @f {\n  Return 1\n}", "unknown key 'sise'"},
      {"graph @f {\n  %i = CheckSmi a0\n  Return %i\n}", "needs Tagged as input 0, but %i (CheckSmi) is Int32"},
      {"graph @f {\n  %a = Not %a\n  CheckTrue %a\n  Return 1\n}", "depends on itself with no Phi between"},
      {"graph @f {\n  Branch true, a, b\na:\n  %x = CheckType<Smi> a0\n  Goto b\nb:\n  Return %x\n}",
       "uses %x (CheckType), which is not computed on every path"},
      {"graph @f {\n  Branch true, a, b\na:\n  Goto b\nb:\n  Goto a\n}", "error: "},
      {"graph @f {\n  %x = JSToString a0 catch\n  Return %x\n}", "a Branch on its IsException must come next"},
  };
  for (const auto& [text, message] : cases)
    EXPECT_NE(error_in(text).find(message), std::string::npos) << error_in(text);
}

TEST(Text, RejectsEveryTruncation) {
  for (size_t size = 0; size <= kNestedLoops.rfind('}'); ++size)
    EXPECT_NE(error_in(kNestedLoops.substr(0, size)), "") << size;
}

TEST(Text, AnyEditGivesAnErrorOrAValidGraph) {
  for (size_t at = 0; at < kNestedLoops.size(); ++at) {
    for (const char letter : {'\n', '0', 'j', ','}) {
      std::string text(kNestedLoops);
      text[at] = letter;
      if (!error_in(text).empty()) continue;
      const Parsed parsed(text);
      EXPECT_FALSE(verify(parsed.graph())) << text;
      EXPECT_EQ(Parsed(parsed.text()).text(), parsed.text()) << text;
    }
  }
}

}  // namespace
}  // namespace seafan
