// --reduce: shrinks a graph for as long as a command still finds it interesting.
#pragma once

#include <span>
#include <string>

namespace seafan {

struct Flags;

// `text` is valid IR. The command of --reduce gets a file's path as its last argument, and exits with 0 if the fault
// still shows. Throws a UsageError if it does not show in `text` itself. If `text` runs on the arguments, so does the
// result.
std::string reduce(std::string text, const Flags& flags, std::span<const std::string> run_arguments);

}  // namespace seafan
