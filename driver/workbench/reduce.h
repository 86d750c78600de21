// --reduce: shrinks a graph for as long as a command still finds it interesting.
#pragma once

#include <string>

namespace seafan {

// `text` is valid IR. The command gets a file's path as its last argument, and exits with 0 if the fault still shows.
// Throws a UsageError if it does not show in `text` itself.
std::string reduce(std::string text, const std::string& command);

}  // namespace seafan
