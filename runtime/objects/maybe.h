// Results that may be a JavaScript exception instead. The exception itself waits in the Runtime.
#pragma once

#include <utility>

#include "runtime/heap/value.h"

namespace seafan {

template <class T>
class [[nodiscard]] Maybe {
 public:
  Maybe(T result) : result_(std::move(result)) {}
  Maybe(Thrown) : thrown_(true) {}

  bool is_exception() const { return thrown_; }
  T& operator*() { return result_; }

 private:
  T result_{};
  bool thrown_ = false;
};

// For an operation without a result: `return Done{};`.
struct Done {};
using Status = Maybe<Done>;

inline Value unwrap(Value value) { return value; }
template <class T>
T unwrap(Maybe<T>& maybe) {
  return std::move(*maybe);
}

}  // namespace seafan

// The specification's `?`: the result of a Value or a Maybe, or else a return that passes the exception on.
#define JS_TRY(...)                                \
  __extension__({                                  \
    auto js_try_result = (__VA_ARGS__);            \
    if (js_try_result.is_exception()) [[unlikely]] \
      return ::seafan::Thrown{};                   \
    ::seafan::unwrap(js_try_result);               \
  })
