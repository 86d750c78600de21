// `seafan-opt --prove`; see docs/proving.md.
#pragma once

#include <optional>
#include <string>

namespace seafan {

struct Flags;

// Proves the rules of that file, or without one the built-in rules and the typer. Gives the exit code.
int prove(const Flags& flags, const std::optional<std::string>& path);

}  // namespace seafan
