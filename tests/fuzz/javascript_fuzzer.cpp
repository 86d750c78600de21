// Any text, as a script and as a module, of JavaScript and of TypeScript, gives an error with a place or else bytecode
// that keeps its invariants.
#include "frontend/bytecode/compile_module.h"
#include "frontend/bytecode/invariants.h"
#include "runtime/regexp/validate.h"
#include "support/unicode.h"
#include "tests/fuzz/fuzzer.h"

namespace seafan {

static void check_with_inner_functions(FunctionTemplate& function, uintptr_t stack_limit) {
  const BytecodeArray* bytecode = function.bytecode(stack_limit);
  if (!bytecode) return;
  SEAFAN_CHECK(!first_broken_invariant(*bytecode));
  for (const PoolConstant& constant : bytecode->constants) {
    if (const auto* inner = std::get_if<std::shared_ptr<FunctionTemplate>>(&constant))
      check_with_inner_functions(**inner, stack_limit);
  }
}

static void check_source(std::string_view input, bool is_typescript) {
  constexpr uintptr_t kStackSize = 1 << 20;
  const std::u16string text = to_utf16(input);
  const auto source = std::make_shared<const Source>("input.js", text);
  const ParseOptions options{.allow_natives_syntax = true,
                             .is_typescript = is_typescript,
                             .stack_limit = reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - kStackSize,
                             .validate_regexp = validate_regexp};
  const CompileResult script = compile_script(source, options);
  if (script.function) check_with_inner_functions(*script.function, options.stack_limit);
  if (script.function) SEAFAN_CHECK(source_text_of(*script.function).size() == text.size());
  // A module has no bytecode until its imports are linked.
  for (const CompileResult& result : {script, compile_module(std::make_shared<Program>(source), options)}) {
    SEAFAN_CHECK(result.function || (!result.error.message.empty() && result.error.begin <= text.size()));
  }
}

static void fuzz(std::string_view input) {
  for (const bool is_typescript : {false, true}) check_source(input, is_typescript);
}

}  // namespace seafan
