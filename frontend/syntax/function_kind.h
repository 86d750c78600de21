// The sorts of code that can have a frame.
#pragma once

#include <cstdint>

namespace seafan {

enum class FunctionKind : uint8_t {
  Script,
  Eval,
  Module,
  Normal,  // callable and constructible
  Arrow,
  Method,
  Getter,
  Setter,
  ClassInitializer,
  BaseConstructor,
  DerivedConstructor,  // starts with the hole as receiver; its own bytecode checks what it returns
  Generator,
  Async,
  AsyncArrow,
  AsyncGenerator,
};

constexpr bool can_suspend(FunctionKind kind) {
  using enum FunctionKind;
  return kind == Generator || kind == Async || kind == AsyncArrow || kind == AsyncGenerator;
}

}  // namespace seafan
