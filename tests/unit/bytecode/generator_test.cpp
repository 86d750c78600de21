// The front end without a runtime: early errors, and the form of the bytecode.
#include <gtest/gtest.h>

#include "frontend/bytecode/compile.h"
#include "frontend/bytecode/invariants.h"
#include "support/unicode.h"

namespace seafan {
namespace {

CompileResult compile(const std::string& text) {
  return compile_script(std::make_shared<const Source>("test.js", to_utf16(text)), {});
}

const BytecodeArray& first_function(const CompileResult& script) {
  for (const PoolConstant& constant : script.function->bytecode(0)->constants) {
    if (const auto* function = std::get_if<std::shared_ptr<FunctionTemplate>>(&constant))
      return *(*function)->bytecode(0);
  }
  throw std::runtime_error("the script has no function");
}

std::string names_in(const std::string& function) {
  const CompileResult script = compile(function);
  const BytecodeArray& bytecode = first_function(script);
  std::string names;
  for (uint32_t offset = 0; offset < bytecode.code.size(); offset = bytecode.at(offset).next_offset()) {
    names += (offset ? " " : "") + std::string(info(bytecode.at(offset).bytecode).name);
  }
  return names;
}

TEST(Generator, KeepsItsInvariantsInEveryNestingOfControlFlow) {
  const std::pair<std::string, std::string> wrappers[] = {
      {"while (a) {", "}"},
      {"do {", "} while (a);"},
      {"for (let i = 0;; i++) { f(() => i);", "}"},
      {"for (const k in a) {", "}"},
      {"for (const v of a) {", "}"},
      {"for await (a.b of a) {", "}"},
      {"try {", "} catch (e) {}"},
      {"try {", "} finally { yield; }"},
      {"try { f(); } finally {", "}"},
      {"switch (a) { case 1:", "}"},
      {"with (a) {", "}"},
  };
  const std::string bodies[] = {"",
                                "yield a;",
                                "yield* a;",
                                "if (a) return a;",
                                "if (await a) break out;",
                                "[a = yield, ...b] = [0, ...a];",
                                "throw eval(a);"};
  for (const auto& [outer_open, outer_close] : wrappers) {
    for (const auto& [open, close] : wrappers) {
      for (const std::string& body : bodies) {
        const std::string text =
            "async function* g(a, ...b) { out: " + outer_open + open + body + close + outer_close + "}";
        const CompileResult script = compile(text);
        ASSERT_TRUE(script.function) << text << ": " << script.error.message;
        const std::optional<BrokenInvariant> broken = first_broken_invariant(first_function(script));
        EXPECT_FALSE(broken) << broken->message << " at " << broken->offset << " of " << text;
      }
    }
  }
}

TEST(Generator, EmitsNothingNeedless) {
  EXPECT_EQ(names_in("function f(a, b) { return a + b; }"), "Ldar Add Return");
  EXPECT_EQ(names_in("function f(a) { return a & (1 << 8) - 1; }"), "Ldar BitwiseAndSmi Return");
  EXPECT_EQ(names_in("function f(o) { const x = o.x; return x; }"), "GetNamedProperty Star Return");
  EXPECT_EQ(names_in("function f(o, a) { return o.m(a); }"), "GetNamedProperty Star CallProperty1 Return");
  EXPECT_EQ(names_in("function f() { return () => 1; g(); }"), "CreateClosure Return");
}

TEST(Parser, ReportsEarlyErrorsWithTheirPlace) {
  const std::tuple<std::string, SourceOffset, std::string> cases[] = {
      {"let a; var a;", 11, "Identifier 'a' has already been declared"},
      {"function f() { 1 +; }", 18, "Unexpected token ';'"},
      {"({ a = 1 });", 5, "Invalid shorthand property initializer"},
      {"class A { m() { this.#x; } }", 21, "Private field '#x' must be declared in an enclosing class"},
      {"import a from 'a';", 0, "Cannot use import statement outside a module"},
      {"x = 'open", 4, "Invalid or unexpected token"},
  };
  for (const auto& [text, place, message] : cases) {
    const CompileResult result = compile(text);
    EXPECT_EQ(result.error.message, message) << text;
    EXPECT_EQ(result.error.begin, place) << text;
  }
}

}  // namespace
}  // namespace seafan
