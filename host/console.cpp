// Output: `print`, and the part of `console` that needs no formatting.
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstdio>

#include "host/host_scripts.h"
#include "runtime/objects/array_buffer.h"
#include "support/descriptors.h"

namespace seafan {
namespace {

struct Console final : RuntimeState, Root {
  explicit Console(Runtime& rt) : Root(rt.heap) {}
  void trace(Tracer& tracer) override { tracer.visit_cell(object); }

  JSObject* object = nullptr;
  int indent = 0;
  // Once the program has process.stdout or process.stderr, it may replace their `write`, which must then get the lines.
  bool uses_streams = false;
};

// Gives errno, or 0.
int write_bytes(int descriptor, std::string_view bytes) {
  // An embedder's output keeps its order with the program's.
  std::fflush(stdout);
  return write_all(descriptor, bytes) ? 0 : errno;
}

// For text whose writer takes no errors. A reader that has left is the program's affair, as in node; a full disk fails
// the run.
Value write_or_report(Runtime& rt, int descriptor, std::string_view text) {
  const int error = write_bytes(descriptor, text);
  if (error == EPIPE)
    return call_host_script(rt, "streams", "consoleFailed", {Value::smi(descriptor), Value::smi(error)});
  if (descriptor == STDOUT_FILENO && !lost_output) lost_output = error;
  return Value::undefined();
}

Value write_console_line(Runtime& rt, int descriptor, std::string text) {
  const Console& console = rt.state<Console>();
  if (console.indent > 0) {
    std::string indented(console.indent, ' ');
    for (const char byte : text) indented.append(1, byte).append(byte == '\n' ? console.indent : 0, ' ');
    text = std::move(indented);
  }
  text += '\n';
  if (!console.uses_streams) return write_or_report(rt, descriptor, text);
  return call_host_script(rt, "streams", "writeForConsole", {Value::smi(descriptor), String::from_utf8(rt, text)});
}

// Whether console.log shows it as String(value) does.
bool is_plain(Value value) {
  if (value.is_number()) return value.as_number() != 0 || !std::signbit(value.as_number());
  return value.is_string() || !value.is_cell();
}

Maybe<std::string> join_with_spaces(Runtime& rt, Arguments values) {
  std::string line;
  for (size_t i = 0; i < values.size(); ++i) line.append(i ? " " : "").append(JS_TRY(utf8_argument(rt, values[i])));
  return line;
}

template <int descriptor>
Value log(Runtime& rt, const NativeCall& call) {
  const Arguments values = call.arguments;
  const bool may_have_specifier =
      values.size() > 1 && values[0].is_string() && values[0].as<String>()->to_utf8().find('%') != std::string::npos;
  if (may_have_specifier || !std::all_of(values.begin(), values.end(), is_plain)) {
    return call_host_script(rt, "console", descriptor == STDERR_FILENO ? "error" : "log", values);
  }
  return write_console_line(rt, descriptor, JS_TRY(join_with_spaces(rt, values)));
}

// (descriptor, string or Uint8Array). Gives errno, or 0.
Value write(Runtime& rt, const NativeCall& call) {
  const int descriptor = JS_TRY(to_int32(rt, call[0]));
  if (const auto* bytes = call[1].try_as<JSTypedArray>())
    return Value::smi(write_bytes(descriptor, {reinterpret_cast<const char*>(bytes->data), bytes->length.value}));
  return Value::smi(write_bytes(descriptor, JS_TRY(utf8_argument(rt, call[1]))));
}

Value write_text(Runtime& rt, const NativeCall& call) {
  return write_or_report(rt, call[0].as_number(), JS_TRY(utf8_argument(rt, call[1])));
}

Value use_streams(Runtime& rt, const NativeCall&) { return Value::boolean(rt.state<Console>().uses_streams = true); }

// [columns, rows], or undefined if the descriptor is no terminal.
Value terminal_size(Runtime& rt, const NativeCall& call) {
  winsize size{};
  if (ioctl(JS_TRY(to_int32(rt, call[0])), TIOCGWINSZ, &size) != 0) return Value::undefined();
  return JSArray::from_values(rt, {Value::smi(size.ws_col), Value::smi(size.ws_row)});
}

Value write_line(Runtime& rt, const NativeCall& call) {
  return write_console_line(rt, call[0].as_number(), JS_TRY(utf8_argument(rt, call[1])));
}

Value indent_console(Runtime& rt, const NativeCall& call) {
  int& indent = rt.state<Console>().indent;
  indent = std::max<int>(0, indent + call[0].as_number());
  return Value::undefined();
}

}  // namespace

Value print_line(Runtime& rt, const NativeCall& call) {
  return write_or_report(rt, STDOUT_FILENO, JS_TRY(join_with_spaces(rt, call.arguments)) + '\n');
}

Value make_console(Runtime& rt) {
  JSObject*& console = rt.state<Console>().object;
  if (console) return console;
  console = JSObject::make(rt);
  const auto add = [&](std::initializer_list<const char*> names, NativeFunction function) {
    for (const char* name : names)
      console->put(rt, PropertyKey::from_latin1(rt, name), JSFunction::make_native(rt, function, name, 0));
  };
  add({"log", "info", "debug", "dirxml"}, log<STDOUT_FILENO>);
  add({"error", "warn"}, log<STDERR_FILENO>);
  // These are for a debugger, and do nothing in node either while none is attached.
  add({"profile", "profileEnd", "timeStamp"}, [](Runtime&, const NativeCall&) { return Value::undefined(); });
  forward_to_script(rt, console, "console",
                    {"assert", "clear", "count", "countReset", "dir", "group", "groupCollapsed", "groupEnd", "table",
                     "time", "timeEnd", "timeLog", "trace"});
  Installer(rt, console, "console").to_string_tag("console");
  return console;
}

void add_console_natives(Installer& native) {
  native.methods({{"write", 2, write},
                  {"writeText", 2, write_text},
                  {"writeLine", 2, write_line},
                  {"indentConsole", 1, indent_console},
                  {"useStreams", 0, use_streams},
                  {"terminalSize", 1, terminal_size},
                  {"console", 0, [](Runtime& rt, const NativeCall&) { return make_console(rt); }}});
}

}  // namespace seafan
