// The global Intl. Its classes are JavaScript, which reads the options and has ICU do the rest through the natives of
// icu.h. Each file of js/ is the body of a function of (icu, require) that returns its exports, and runs at first use.
#include "runtime/builtins/intl/intl.h"

#include <map>

#include "frontend/bytecode/compile.h"
#include "runtime/builtins/intl/icu.h"
#include "runtime/builtins/lazy_global.h"
#include "runtime/builtins/regexp/regexp.h"
#include "runtime/builtins/self_hosted.h"

namespace seafan {
namespace {

// Calls its argument, whose regular expressions then leave no trace in RegExp.$1 and its kin.
Value keeping_last_match(Runtime& rt, const NativeCall& outer) {
  const LastMatch kept = rt.state<RegExpState>().last_match;
  const Value result = call(rt, outer[0], Value::undefined());
  rt.state<RegExpState>().last_match = kept;
  return result;
}

struct IntlScripts final : RuntimeState, Root {
  explicit IntlScripts(Runtime& rt) : Root(rt.heap) {
    Installer natives(rt, icu = JSObject::make_with_prototype(rt, nullptr), "icu");
    for (const auto add : {add_locale_natives, add_number_natives, add_date_natives, add_phrase_natives,
                           add_collation_natives, add_segment_natives}) {
      add(natives);
    }
    natives.methods({{"keepingLastMatch", 1, keeping_last_match}});
  }
  void trace(Tracer& tracer) override {
    tracer.visit_cell(icu);
    for (auto& [name, value] : exports) tracer.visit(value);
  }

  JSObject* icu = nullptr;
  std::map<std::string, Value, std::less<>> exports;
};

Value load_script(Runtime& rt, std::string_view name) {
  IntlScripts& scripts = rt.state<IntlScripts>();
  if (const auto found = scripts.exports.find(name); found != scripts.exports.end()) return found->second;
  const std::string path = fmt::format("builtins/intl/js/{}.js", name);
  const auto source = std::make_shared<const Source>(path, std::u16string(embedded_script(path)));
  constexpr std::u16string_view kParameters[] = {u"icu", u"require"};
  const CompileResult compiled =
      compile_function_body(source, {.is_builtin = true, .stack_limit = rt.stack_limit}, kParameters);
  if (compiled.error.is_stack_overflow) return throw_stack_overflow(rt);
  if (!compiled.function) fail_check(compiled.error.message.c_str(), path.c_str(), 0);
  JSFunction* body = JSFunction::make(rt, FunctionInfo::make(rt, compiled.function), rt.global_context);
  const auto require = [](Runtime& rt, const NativeCall& call) { return load_script(rt, utf8_of(call[0])); };
  const Value exports =
      JS_TRY(call(rt, body, Value::undefined(), {scripts.icu, JSFunction::make_native(rt, require, "require", 1)}));
  return scripts.exports[std::string(name)] = exports;
}

}  // namespace

Value call_intl(Runtime& rt, std::string_view script, std::string_view function, Arguments arguments) {
  return invoke(rt, JS_TRY(load_script(rt, script)), PropertyKey::from_latin1(rt, function), arguments);
}

void install_intl(Runtime& rt) {
  define_lazy_globals<+[](Runtime& rt, PropertyKey) { return load_script(rt, "intl"); }>(rt, {"Intl"});
}

}  // namespace seafan
