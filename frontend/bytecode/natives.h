// What `%Name(...)` means: an intrinsic, or in builtin JavaScript one of a few bytecodes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace seafan {

// These become bytecodes, so that they have feedback and can be inlined.
enum class InlineNative : uint8_t {
  Call,
  ToObject,
  ToString,
  ToNumber,
  IsObject,
  IsCallable,
  CreateDataProperty,
  EnterGenerator
};

std::optional<InlineNative> find_inline_native(std::string_view name);

// A NativeValidator.
std::optional<std::string> validate_native(std::string_view name, size_t argument_count, bool is_builtin);

}  // namespace seafan
