// The natives behind js/process.js.
#include <unistd.h>

#include <climits>
#include <cstdio>
#include <fstream>

#include "runtime/heap/collector.h"
#include "runtime/host/host.h"
#include "runtime/host/host_scripts.h"

namespace seafan {
namespace {

Value command_line(Runtime& rt, const NativeCall&) {
  JSArray* words = JSArray::make(rt);
  for (const std::string& word : rt.state<HostProcess>().arguments) words->push(rt, String::from_utf8(rt, word));
  return words;
}

Value environment(Runtime& rt, const NativeCall&) {
  JSArray* variables = JSArray::make(rt);
  for (char** variable = environ; *variable; ++variable) variables->push(rt, String::from_utf8(rt, *variable));
  return variables;
}

Value working_directory(Runtime& rt, const NativeCall&) {
  char path[PATH_MAX];
  if (!getcwd(path, sizeof path)) return throw_error(rt, Builtin::Error, "The working directory no longer exists");
  return String::from_utf8(rt, path);
}

Value is_terminal(Runtime& rt, const NativeCall& call) { return Value::boolean(isatty(JS_TRY(to_int32(rt, call[0])))); }

Value memory_usage(Runtime& rt, const NativeCall&) {
  size_t mapped_pages = 0;
  size_t resident_pages = 0;
  std::ifstream("/proc/self/statm") >> mapped_pages >> resident_pages;
  Collector& collector = rt.heap.collector();
  const std::pair<const char*, size_t> figures[] = {{"rss", resident_pages * getpagesize()},
                                                    {"heapTotal", collector.space().committed_bytes()},
                                                    {"heapUsed", collector.used_bytes() - collector.external_bytes()},
                                                    {"external", collector.external_bytes()},
                                                    {"arrayBuffers", collector.array_buffer_bytes()}};
  JSObject* usage = JSObject::make(rt);
  for (const auto& [name, bytes] : figures)
    usage->put(rt, PropertyKey::name(String::intern(rt, name)), Value::number(rt, bytes));
  return usage;
}

Value exit_code(Runtime& rt, const NativeCall&) { return Value::smi(rt.state<HostProcess>().exit_code); }

Value set_exit_code(Runtime& rt, const NativeCall& call) {
  rt.state<HostProcess>().exit_code = JS_TRY(to_int32(rt, call[0]));
  return Value::undefined();
}

}  // namespace

Value exit_process(Runtime& rt, const NativeCall& call) {
  if (!call[0].is_undefined()) JS_TRY(set_exit_code(rt, call));
  JS_TRY(emit_exit(rt));
  const HostProcess& process = rt.state<HostProcess>();
  if (process.before_exit) process.before_exit(rt);
  std::fflush(nullptr);
  _exit(process.exit_code);
}

void add_process_natives(Installer& native) {
  native.methods({{"commandLine", 0, command_line},
                  {"environment", 0, environment},
                  {"workingDirectory", 0, working_directory},
                  {"isTerminal", 1, is_terminal},
                  {"memoryUsage", 0, memory_usage},
                  {"exitCode", 0, exit_code},
                  {"setExitCode", 1, set_exit_code},
                  {"exit", 1, exit_process}});
}

}  // namespace seafan
