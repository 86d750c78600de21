// The read-eval-print loop.
#pragma once

#include "runtime/runtime.h"

namespace seafan {

// Runs what is typed, each entry as a global script, until the input ends. Timers run while it waits for a line.
Status run_repl(Runtime& rt);

}  // namespace seafan
