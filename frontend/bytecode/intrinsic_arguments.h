// The small integers that generated code passes to intrinsics.
#pragma once

#include <cstdint>

namespace seafan {

// DeclareGlobals takes an array in which one of these follows each name.
enum class GlobalDeclaration : int32_t { Var, Function, Let, Const, LegacyVar };

// The flags of DefineMethod.
namespace method_flag {
inline constexpr int32_t kGetter = 1;
inline constexpr int32_t kSetter = 2;
inline constexpr int32_t kEnumerable = 4;
inline constexpr int32_t kNamedByKey = 8;
}  // namespace method_flag

}  // namespace seafan
