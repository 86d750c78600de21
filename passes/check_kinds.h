// The kinds by which checks are counted, and removed for a limit study.
#pragma once

#include <optional>
#include <string_view>

#include "ir/graph.h"

namespace seafan {

// Other is an op that does some work and may exit on the way, such as EnsureCapacity, so it cannot just be dropped.
enum class CheckKind : uint8_t { Shape, Smi, Number, Type, Value, Bounds, Hole, Overflow, Precision, Other };
inline constexpr std::string_view kCheckKindNames[] = {"shape",  "smi",  "number",   "type",      "value",
                                                       "bounds", "hole", "overflow", "precision", "other"};

// Nothing if it guards no guess.
std::optional<CheckKind> check_kind(Node node);

}  // namespace seafan
