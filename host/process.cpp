// The natives behind js/process.js.
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "host/host.h"
#include "host/host_scripts.h"
#include "runtime/builtins/date/time_zone.h"
#include "runtime/collector/collector.h"

namespace seafan {
namespace {

template <std::vector<std::string> HostProcess::* list>
Value words_of(Runtime& rt, const NativeCall&) {
  JSArray* words = JSArray::make(rt);
  for (const std::string& word : rt.state<HostProcess>().*list) words->push(rt, String::from_utf8(rt, word));
  return words;
}

Value executable_path(Runtime& rt, const NativeCall&) {
  std::error_code failure;
  return String::from_utf8(rt, std::filesystem::read_symlink("/proc/self/exe", failure).string());
}

template <pid_t (*get)()>
Value process_id(Runtime&, const NativeCall&) {
  return Value::smi(get());
}

// [name, description], or undefined for a number that is no errno.
Value describe_errno(Runtime& rt, const NativeCall& call) {
  const int error = JS_TRY(to_int32(rt, call[0]));
  if (!strerrorname_np(error)) return Value::undefined();
  return JSArray::from_values(
      rt, {String::from_latin1(rt, strerrorname_np(error)), String::from_latin1(rt, strerrordesc_np(error))});
}

Value environment(Runtime& rt, const NativeCall&) {
  JSArray* variables = JSArray::make(rt);
  for (char** variable = environ; *variable; ++variable) variables->push(rt, String::from_utf8(rt, *variable));
  return variables;
}

Value set_time_zone(Runtime& rt, const NativeCall& call) {
  time_zone::change(call[0].is_undefined() ? nullptr : JS_TRY(utf8_argument(rt, call[0])).c_str());
  return Value::undefined();
}

Value working_directory(Runtime& rt, const NativeCall&) {
  char path[PATH_MAX];
  if (!getcwd(path, sizeof path)) return throw_error(rt, Builtin::Error, "The working directory no longer exists");
  return String::from_utf8(rt, path);
}

// Gives errno, or 0.
Value change_directory(Runtime& rt, const NativeCall& call) {
  const std::string path = JS_TRY(utf8_argument(rt, call[0]));
  if (path.find('\0') != std::string::npos) return Value::smi(EINVAL);
  return Value::smi(chdir(path.c_str()) == 0 ? 0 : errno);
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

// [user, system], in microseconds.
Value cpu_usage(Runtime& rt, const NativeCall&) {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const auto microseconds = [&](timeval time) { return Value::number(rt, time.tv_sec * 1e6 + time.tv_usec); };
  return JSArray::from_values(rt, {microseconds(usage.ru_utime), microseconds(usage.ru_stime)});
}

Value exit_code(Runtime& rt, const NativeCall&) {
  const std::optional<int> code = rt.state<HostProcess>().exit_code;
  return code ? Value::smi(*code) : Value::undefined();
}

Value set_exit_code(Runtime& rt, const NativeCall& call) {
  const int code = JS_TRY(to_int32(rt, call[0]));
  rt.state<HostProcess>().exit_code = call[0].is_nullish() ? std::nullopt : std::optional(code);
  return Value::undefined();
}

}  // namespace

Value exit_process(Runtime& rt, const NativeCall& call) {
  if (!call[0].is_undefined()) JS_TRY(set_exit_code(rt, call));
  JS_TRY(emit_exit(rt));
  const HostProcess& process = rt.state<HostProcess>();
  if (process.before_exit) process.before_exit(rt);
  std::fflush(nullptr);
  _exit(process.exit_code.value_or(0));
}

void add_process_natives(Installer& native) {
  native.methods(
      {{"commandLine", 0, words_of<&HostProcess::arguments>},
       {"engineArguments", 0, words_of<&HostProcess::engine_arguments>},
       {"version", 0, [](Runtime& rt, const NativeCall&) -> Value { return rt.string<SEAFAN_VERSION>(); }},
       {"architecture", 0, [](Runtime& rt, const NativeCall&) -> Value { return rt.string<SEAFAN_ARCHITECTURE>(); }},
       {"executablePath", 0, executable_path},
       {"processId", 0, process_id<getpid>},
       {"parentProcessId", 0, process_id<getppid>},
       {"describeErrno", 1, describe_errno},
       {"changeDirectory", 1, change_directory},
       {"cpuUsage", 0, cpu_usage},
       {"abort", 0, [](Runtime&, const NativeCall&) -> Value { std::abort(); }},
       {"environment", 0, environment},
       {"setTimeZone", 1, set_time_zone},
       {"workingDirectory", 0, working_directory},
       {"isTerminal", 1, is_terminal},
       {"memoryUsage", 0, memory_usage},
       {"exitCode", 0, exit_code},
       {"setExitCode", 1, set_exit_code},
       {"exit", 1, exit_process}});
}

}  // namespace seafan
