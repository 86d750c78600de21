#include "support/check.h"

#include <cstdio>
#include <cstdlib>

namespace seafan {

void fail_check(const char* condition, const char* file, int line) {
  std::fflush(stdout);
  std::fprintf(stderr, "seafan: internal error at %s:%d: %s\n", file, line, condition);
  std::abort();
}

}  // namespace seafan
