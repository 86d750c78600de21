// --bisect: finds the one rewrite after which a program's output differs from the interpreter's.
#pragma once

#include <span>
#include <string>

#include "driver/engine.h"

namespace seafan {

// Runs the program many times, each in a process of its own. `command` is this process's, with its name.
// Gives the exit code: 0 if the outputs agree, else 1.
int bisect(const Flags& flags, const MainProgram& program, std::span<const std::string> command);

}  // namespace seafan
