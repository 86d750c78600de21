// How the front end gives up: it throws a ParseError, which its entry points catch.
#pragma once

#include <string_view>

#include "frontend/syntax/parse_options.h"

namespace seafan::inline syntax {

struct Name;

struct SourceRange {
  SourceOffset begin = 0;
  SourceOffset end = 0;
};

[[noreturn]] void fail_syntax(SourceRange range, std::string_view message);
// The message is `before`, the name, then `after`.
[[noreturn]] void fail_syntax(SourceRange range, std::string_view before, const Name* name, std::string_view after);
[[noreturn]] void fail_too_deep(SourceOffset at);

inline void check_stack(uintptr_t limit, SourceOffset at) {
  if (reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) < limit) fail_too_deep(at);
}

}  // namespace seafan::inline syntax
