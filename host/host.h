// The host's entry points: what a command or a module loader needs of console, process and the event loop.
// Output goes straight to descriptors 1 and 2, after whatever C's `stdout` still holds.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runtime/runtime.h"

namespace seafan {

class JSPromise;

// What the program sees of the process that runs it: `rt.state<HostProcess>()`.
struct HostProcess : RuntimeState {
  explicit HostProcess(Runtime&) {}

  // The command as it was typed, the script, then its arguments.
  std::vector<std::string> arguments;
  // process.execArgv.
  std::vector<std::string> engine_arguments;
  // process.exitCode.
  std::optional<int> exit_code;
  // Called by process.exit and quit, which then end the process at once, without running destructors.
  void (*before_exit)(Runtime& rt) = nullptr;
};

// Makes this the host of a runtime that has its builtins, and defines the globals that Node and d8 add.
void install_host(Runtime& rt);

// Runs promise jobs and timers until none is left. Stops at an uncaught exception.
Status run_pending_work(Runtime& rt);
// The same, but only until the promise has settled.
Status run_until_settled(Runtime& rt, const JSPromise* promise);
// The same without waiting. Gives the milliseconds until there is more to do, or infinity.
Maybe<double> run_due_work(Runtime& rt);
// run_pending_work at the end of a program, with the events `beforeExit` and `exit`.
Status run_event_loop(Runtime& rt);
// Sets the exit code and emits `exit`, for a program that an exception has ended.
void emit_exit_after_failure(Runtime& rt);

// util.inspect.
Maybe<std::string> inspect_value(Runtime& rt, Value value);

}  // namespace seafan
