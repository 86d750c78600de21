// The natives behind js/vm.js: compiling text that is no file.
#include <vector>

#include "host/host_scripts.h"
#include "runtime/language/scripts.h"

namespace seafan {
namespace {

// From (text, name).
Maybe<std::shared_ptr<const Source>> source_of(Runtime& rt, const NativeCall& call) {
  return std::make_shared<const Source>(JS_TRY(utf8_argument(rt, call[1])), JS_TRY(to_string(rt, call[0]))->to_utf16());
}

Value run_text(Runtime& rt, const NativeCall& call) { return run_script(rt, JS_TRY(source_of(rt, call))); }

// Throws its syntax error, if it has one.
Value check_text(Runtime& rt, const NativeCall& call) {
  const std::shared_ptr<const Source> source = JS_TRY(source_of(rt, call));
  JS_TRY(instantiate(rt, compile_script(source, parse_options(rt)), *source));
  return Value::undefined();
}

// (text, name, ...parameters)
Value compile_function(Runtime& rt, const NativeCall& call) {
  const std::shared_ptr<const Source> source = JS_TRY(source_of(rt, call));
  std::vector<std::u16string> names;
  for (const Value name : call.arguments.from(2)) names.push_back(JS_TRY(to_string(rt, name))->to_utf16());
  const std::vector<std::u16string_view> parameters(names.begin(), names.end());
  return JS_TRY(instantiate(rt, compile_function_body(source, parse_options(rt), parameters), *source));
}

}  // namespace

void add_vm_natives(Installer& native) {
  native.methods(
      {{"runScript", 2, run_text}, {"checkScript", 2, check_text}, {"compileFunction", 2, compile_function}});
}

}  // namespace seafan
