// Running a program of one or several files.
#pragma once

#include <string>

#include "runtime/runtime.h"

namespace seafan {

// Runs `text` as an ES module if `path` names one, or else as a global script that can call `require`. A module may
// still be awaiting afterwards: run_event_loop finishes it.
Status run_main_program(Runtime& rt, const std::string& path, std::u16string text);

}  // namespace seafan
