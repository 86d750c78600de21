// Internal invariants. A failure is a fault in Seafan, never in the user's program.
#pragma once

namespace seafan {

[[noreturn]] void fail_check(const char* condition, const char* file, int line);

}  // namespace seafan

#define SEAFAN_CHECK(condition) \
  (__builtin_expect(!(condition), 0) ? ::seafan::fail_check(#condition, __FILE__, __LINE__) : void())
#define SEAFAN_UNREACHABLE() ::seafan::fail_check("unreachable", __FILE__, __LINE__)

// For hot paths: checked only in builds with SEAFAN_ASSERTS.
#ifdef SEAFAN_ASSERTS
#define SEAFAN_ASSERT(condition) SEAFAN_CHECK(condition)
#else
#define SEAFAN_ASSERT(condition) (void)sizeof(!(condition))
#endif
