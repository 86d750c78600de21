// Loads the host's JavaScript, and defines the host's globals so that each costs nothing until it is used.
#include "host/host_scripts.h"

#include <map>

#include "host/host.h"
#include "runtime/builtins/date/clock.h"
#include "runtime/builtins/lazy_global.h"
#include "runtime/language/scripts.h"

namespace seafan {
namespace {

struct HostScripts final : RuntimeState, Root {
  explicit HostScripts(Runtime& rt) : Root(rt.heap) {}
  void trace(Tracer& tracer) override {
    tracer.visit_cell(native);
    tracer.visit_cell(performance);
    for (auto& [name, value] : exports) tracer.visit(value);
  }

  JSObject* native = nullptr;
  JSObject* performance = nullptr;
  std::map<std::string, Value, std::less<>> exports;
  std::string main_path;
};

Value require_host_script(Runtime& rt, const NativeCall& call) {
  return load_host_script(rt, JS_TRY(utf8_argument(rt, call[0])));
}

Value get_export(Runtime& rt, std::string_view script, PropertyKey name) {
  return get_property(rt, JS_TRY(load_host_script(rt, script)), name);
}

// Captures the script's name and its own.
Value forward_call(Runtime& rt, const NativeCall& arguments) {
  const std::string script = arguments.callee->captured(0)->as<String>()->to_utf8();
  const Value function = JS_TRY(get_export(rt, script, PropertyKey::name(arguments.callee->captured(1))));
  return call(rt, function, Value::undefined(), arguments.arguments);
}

Value get_performance(Runtime& rt) {
  JSObject*& performance = rt.state<HostScripts>().performance;
  if (performance) return performance;
  performance = JSObject::make(rt);
  Installer(rt, performance, "performance")
      .methods({{"now", 0, elapsed_time}})
      .value("timeOrigin", Value::number(rt, rt.state<Clock>().origin_since_1970()), kEnumerable)
      .to_string_tag("Performance");
  forward_to_script(rt, performance, "user_timing",
                    {"mark", "measure", "getEntries", "getEntriesByName", "getEntriesByType", "clearMarks",
                     "clearMeasures", "timerify"});
  return performance;
}

template <void (*add)(Installer&)>
Value native_group(Runtime& rt, const NativeCall&) {
  Installer group(rt, JSObject::make_with_prototype(rt, nullptr), "native");
  add(group);
  return group.target();
}

JSObject* native_object(Runtime& rt) {
  JSObject*& object = rt.state<HostScripts>().native;
  if (object) return object;
  object = JSObject::make_with_prototype(rt, nullptr);
  Installer native(rt, object, "native");
  for (const auto add : {add_byte_natives, add_console_natives, add_event_loop_natives, add_file_natives,
                         add_inspection_natives, add_process_natives, add_text_natives}) {
    add(native);
  }
  add_signal_natives(native);
  native.methods({{"performance", 0, [](Runtime& rt, const NativeCall&) { return get_performance(rt); }},
                  {"crypto", 0, native_group<add_crypto_natives>},
                  {"fileSystem", 0, native_group<add_file_system_natives>},
                  {"system", 0, native_group<add_system_natives>},
                  {"vm", 0, native_group<add_vm_natives>}});
  return object;
}

template <NameLiteral script>
Value export_of(Runtime& rt, PropertyKey name) {
  return get_export(rt, script.text, name);
}

Value make_commonjs_global(Runtime& rt, PropertyKey name) {
  const Value path = String::from_utf8(rt, rt.state<HostScripts>().main_path);
  return get_property(rt, JS_TRY(call_host_script(rt, "commonjs", "mainScope", {path})), name);
}

}  // namespace

Value load_host_script(Runtime& rt, std::string_view name) {
  auto& exports = rt.state<HostScripts>().exports;
  if (const auto found = exports.find(name); found != exports.end()) return found->second;
  const std::string path = "js/" + std::string(name) + ".js";
  const auto source = std::make_shared<const Source>("seafan:host/" + path, std::u16string(embedded_host_script(path)));
  ParseOptions options = parse_options(rt);
  options.is_builtin = true;
  constexpr std::u16string_view kParameters[] = {u"native", u"require"};
  JSFunction* body = JS_TRY(instantiate(rt, compile_function_body(source, options, kParameters), *source));
  JSFunction* require = JSFunction::make_native(rt, require_host_script, "require", 1);
  const Value result = JS_TRY(call(rt, body, Value::undefined(), {native_object(rt), require}));
  return exports[std::string(name)] = result;
}

Value call_host_script(Runtime& rt, std::string_view name, std::string_view function, Arguments arguments) {
  return call(rt, JS_TRY(get_export(rt, name, PropertyKey::from_latin1(rt, function))), Value::undefined(), arguments);
}

void forward_to_script(Runtime& rt, JSObject* target, const char* script, std::initializer_list<const char*> names) {
  for (const char* text : names) {
    String* name = String::intern(rt, text);
    target->put(rt, PropertyKey::name(name),
                JSFunction::make_native(rt, forward_call, text, 0, {String::intern(rt, script), name}));
  }
}

Maybe<std::string> inspect_value(Runtime& rt, Value value) {
  return utf8_argument(rt, JS_TRY(call(rt, JS_TRY(load_host_script(rt, "inspect")), Value::undefined(), {value})));
}

void define_commonjs_globals(Runtime& rt, const std::string& path) {
  rt.state<HostScripts>().main_path = path;
  define_lazy_globals<make_commonjs_global>(rt, {"require", "module", "exports", "__filename", "__dirname"});
}

void define_host_globals(Runtime& rt) {
  Installer::for_globals(rt)
      .value("global", rt.global_object, kMethodAttributes)
      .methods({{"print", 0, print_line},
                {"read", 1, read_whole_file},
                {"load", 1, load_script},
                {"quit", 0, exit_process},
                {"queueMicrotask", 1, queue_microtask}});
  define_lazy_globals<+[](Runtime& rt, PropertyKey) { return make_console(rt); }>(rt, {"console"});
  define_lazy_globals<+[](Runtime& rt, PropertyKey) { return get_performance(rt); }>(rt, {"performance"});
  define_lazy_globals<+[](Runtime& rt, PropertyKey) { return load_host_script(rt, "process"); }>(rt, {"process"});
  define_lazy_globals<export_of<"text_coding">>(rt, {"TextEncoder", "TextDecoder"});
  define_lazy_globals<export_of<"buffer">>(rt, {"Buffer", "atob", "btoa"});
  define_lazy_globals<+[](Runtime& rt, PropertyKey) { return load_host_script(rt, "structured_clone"); }>(
      rt, {"structuredClone"});
  define_lazy_globals<export_of<"timers">>(
      rt, {"setTimeout", "setInterval", "setImmediate", "clearTimeout", "clearInterval", "clearImmediate"});
  define_lazy_globals<export_of<"web/url">>(rt, {"URL", "URLSearchParams"});
  define_lazy_globals<export_of<"web/event_target">>(rt, {"Event", "CustomEvent", "EventTarget"});
  define_lazy_globals<export_of<"web/abort">>(rt, {"AbortController", "AbortSignal"});
  define_lazy_globals<export_of<"web/dom_exception">>(rt, {"DOMException"});
  define_lazy_globals<export_of<"web/random">>(rt, {"crypto"});
  define_lazy_globals<export_of<"user_timing">>(rt, {"PerformanceObserver"});
}

}  // namespace seafan
