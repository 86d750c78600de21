// The table of intrinsics as data. Rows are added often, so only .cpp files should include this.
#pragma once

#include <cstdint>
#include <iterator>
#include <optional>
#include <string_view>

namespace seafan {

enum class Intrinsic : uint16_t {
#define INTRINSIC(name, ...) name,
#include "support/intrinsics.def"
};

enum class IntrinsicVisibility : uint8_t { Generator, Builtin, Natives };
enum class IntrinsicEffects : uint8_t { Quiet, AlwaysThrows, Any };

inline constexpr int kAnyCount = -1;

struct IntrinsicInfo {
  std::string_view name;
  int argument_count;
  IntrinsicVisibility visibility;
  IntrinsicEffects effects;
};

inline constexpr IntrinsicInfo kIntrinsics[] = {
#define INTRINSIC(name, count, visibility, effects) \
  {#name, count, IntrinsicVisibility::visibility, IntrinsicEffects::effects},
#include "support/intrinsics.def"
};

constexpr const IntrinsicInfo& info(Intrinsic intrinsic) { return kIntrinsics[static_cast<size_t>(intrinsic)]; }

constexpr std::optional<Intrinsic> find_intrinsic(std::string_view name) {
  for (size_t i = 0; i < std::size(kIntrinsics); ++i) {
    if (kIntrinsics[i].name == name) return static_cast<Intrinsic>(i);
  }
  return std::nullopt;
}

}  // namespace seafan
