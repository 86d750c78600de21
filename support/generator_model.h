// What the runtime and the compiler agree on about generators, beside the offsets of object_model.h.
#pragma once

#include <cstdint>

#include "support/object_model.h"

namespace seafan {

namespace layout {
inline constexpr int32_t kGeneratorFunction = 64;
inline constexpr int32_t kAsyncFunctionPromise = 72;
inline constexpr int32_t kGeneratorFinished = -2;  // a state
inline constexpr int32_t kResumedByNext = 0;       // a resume mode
inline constexpr int32_t kDelegating = 3;  // in its place, from the suspension of a `yield*` to the next resumption
}  // namespace layout

// How a generator's function came back. runtime/builtins/iterator/generator.js has these numbers too.
enum class ResumptionOutcome : int32_t {
  Yielded,    // with a value
  Finished,   // with its return value, or by an exception
  Delegated,  // with the result object of an inner iterator
};

}  // namespace seafan
