// The host's entry points: what a command or a module loader needs of console, process and the event loop.
// Standard output is written through C's `stdout`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runtime/runtime.h"

namespace seafan {

// What the program sees of the process that runs it: `rt.state<HostProcess>()`.
struct HostProcess : RuntimeState {
  explicit HostProcess(Runtime&) {}

  // process.argv: the executable, the script, then its arguments.
  std::vector<std::string> arguments;
  // process.exitCode.
  int exit_code = 0;
  // Called by process.exit and quit, which then end the process at once, without running destructors.
  void (*before_exit)(Runtime& rt) = nullptr;
};

// Runs promise jobs and timers until none is left. Stops at an uncaught exception.
Status run_pending_work(Runtime& rt);
// The same at the end of a program, and then process.on('exit') listeners.
Status run_event_loop(Runtime& rt);

// util.inspect.
Maybe<std::string> inspect_value(Runtime& rt, Value value);

}  // namespace seafan
