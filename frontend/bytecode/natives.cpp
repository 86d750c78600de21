// Finds natives by name.
#include "frontend/bytecode/natives.h"

#include "support/intrinsics.h"

namespace seafan {
namespace {

struct InlineNativeInfo {
  std::string_view name;
  size_t least_arguments;
};

constexpr InlineNativeInfo kInlineNatives[] = {
    {"Call", 2},     {"ToObject", 1},   {"ToString", 1},           {"ToNumber", 1},
    {"IsObject", 1}, {"IsCallable", 1}, {"CreateDataProperty", 3}, {"EnterGenerator", 1}};

}  // namespace

std::optional<InlineNative> find_inline_native(std::string_view name) {
  for (size_t i = 0; i < std::size(kInlineNatives); ++i) {
    if (kInlineNatives[i].name == name) return static_cast<InlineNative>(i);
  }
  return std::nullopt;
}

std::optional<std::string> validate_native(std::string_view name, size_t argument_count, bool is_builtin) {
  const std::string wrong_count = "Runtime function given wrong number of arguments";
  if (const auto native = is_builtin ? find_inline_native(name) : std::nullopt) {
    if (argument_count < kInlineNatives[static_cast<size_t>(*native)].least_arguments) return wrong_count;
    return std::nullopt;
  }
  const std::optional<Intrinsic> intrinsic = find_intrinsic(name);
  if (!intrinsic ||
      info(*intrinsic).visibility < (is_builtin ? IntrinsicVisibility::Builtin : IntrinsicVisibility::Natives)) {
    return std::string(name) + " is not defined";
  }
  const int expected = info(*intrinsic).argument_count;
  if (expected != kAnyCount && static_cast<size_t>(expected) != argument_count) return wrong_count;
  return std::nullopt;
}

}  // namespace seafan
