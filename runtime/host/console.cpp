// Output: `print`, and the part of `console` that needs no formatting.
#include <algorithm>
#include <cmath>
#include <cstdio>

#include "runtime/host/host_scripts.h"
#include "runtime/objects/array_buffer.h"

namespace seafan {
namespace {

constexpr int kStandardOutput = 1;
constexpr int kStandardError = 2;

struct ConsoleGroups : RuntimeState {
  explicit ConsoleGroups(Runtime&) {}

  int indent = 0;
};

Value write_bytes(int descriptor, std::string_view bytes) {
  // Where both streams go to one place, lines keep their order.
  if (descriptor == kStandardError) std::fflush(stdout);
  std::fwrite(bytes.data(), 1, bytes.size(), descriptor == kStandardError ? stderr : stdout);
  return Value::undefined();
}

Value write_console_line(Runtime& rt, int descriptor, const std::string& text) {
  const int indent = rt.state<ConsoleGroups>().indent;
  if (indent == 0) return write_bytes(descriptor, text + '\n');
  std::string indented(indent, ' ');
  for (const char byte : text) indented.append(1, byte).append(byte == '\n' ? indent : 0, ' ');
  return write_bytes(descriptor, indented + '\n');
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
    return call_host_script(rt, "console", descriptor == kStandardError ? "error" : "log", values);
  }
  return write_console_line(rt, descriptor, JS_TRY(join_with_spaces(rt, values)));
}

// (descriptor, string or Uint8Array)
Value write(Runtime& rt, const NativeCall& call) {
  if (const auto* bytes = call[1].try_as<JSTypedArray>()) {
    return write_bytes(call[0].as_number(), {reinterpret_cast<const char*>(bytes->data), bytes->length.value});
  }
  return write_bytes(call[0].as_number(), JS_TRY(utf8_argument(rt, call[1])));
}

Value write_line(Runtime& rt, const NativeCall& call) {
  return write_console_line(rt, call[0].as_number(), JS_TRY(utf8_argument(rt, call[1])));
}

Value indent_console(Runtime& rt, const NativeCall& call) {
  int& indent = rt.state<ConsoleGroups>().indent;
  indent = std::max<int>(0, indent + call[0].as_number());
  return Value::undefined();
}

}  // namespace

Value print_line(Runtime& rt, const NativeCall& call) {
  return write_bytes(kStandardOutput, JS_TRY(join_with_spaces(rt, call.arguments)) + '\n');
}

Value make_console(Runtime& rt) {
  JSObject* console = JSObject::make(rt);
  const auto add = [&](std::initializer_list<const char*> names, NativeFunction function) {
    for (const char* name : names)
      console->put(rt, PropertyKey::from_latin1(rt, name), JSFunction::make_native(rt, function, name, 0));
  };
  add({"log", "info", "debug"}, log<kStandardOutput>);
  add({"error", "warn"}, log<kStandardError>);
  forward_to_script(
      rt, console, "console",
      {"assert", "count", "countReset", "dir", "group", "groupEnd", "table", "time", "timeEnd", "timeLog", "trace"});
  Installer(rt, console, "console").to_string_tag("console");
  return console;
}

void add_console_natives(Installer& native) {
  native.methods({{"write", 2, write}, {"writeLine", 2, write_line}, {"indentConsole", 1, indent_console}});
}

}  // namespace seafan
