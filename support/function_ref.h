// A callable parameter that neither owns nor allocates.
#pragma once

#include <type_traits>

namespace seafan {

template <class Signature>
class FunctionRef;

template <class Result, class... Parameters>
class FunctionRef<Result(Parameters...)> {
 public:
  template <class Callable>
    requires(!std::is_same_v<std::decay_t<Callable>, FunctionRef>)
  FunctionRef(const Callable& callable)
      : callable_(&callable), invoke_([](const void* target, Parameters... arguments) -> Result {
          return (*static_cast<const Callable*>(target))(static_cast<Parameters&&>(arguments)...);
        }) {}

  Result operator()(Parameters... arguments) const {
    return invoke_(callable_, static_cast<Parameters&&>(arguments)...);
  }

 private:
  const void* callable_;
  Result (*invoke_)(const void*, Parameters...);
};

}  // namespace seafan
