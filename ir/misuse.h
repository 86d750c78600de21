// What happens when a pass asks for something that has no meaning. To go on would be to compile a wrong value.
#pragma once

#include <fmt/core.h>

#include <cstdio>
#include <cstdlib>

namespace seafan {

[[noreturn]] inline void refuse_misuse(std::string_view problem) {
  std::fflush(stdout);
  fmt::print(stderr, "error: a pass misused the graph: {}\n", problem);
  std::abort();
}

}  // namespace seafan
