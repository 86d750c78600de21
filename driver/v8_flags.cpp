// Looks names up in v8_flags.def.
#include "driver/v8_flags.h"

#include <fmt/core.h>

#include <algorithm>

#include "support/flags.h"

namespace seafan {
namespace {

struct AbsentFlag {
  std::string_view pattern;
  std::string_view reason;
  std::string_view nearest;
};

constexpr V8Spelling kSpellings[] = {
#define SPELLING(name, flags) {name, flags},
#include "driver/v8_flags.def"
};

constexpr AbsentFlag kAbsentFlags[] = {
#define ABSENT(pattern, reason, nearest) {pattern, reason, nearest},
#include "driver/v8_flags.def"
};

// What "no-x" or "nox" turns off; else empty.
std::string_view negated(std::string_view name) {
  return name.starts_with("no") ? name.substr(name.starts_with("no-") ? 3 : 2) : "";
}

}  // namespace

std::span<const V8Spelling> v8_spellings() { return kSpellings; }

const V8Spelling* find_v8_spelling(std::string_view name) {
  const auto* found = std::ranges::find_if(kSpellings, [&](const V8Spelling& spelling) {
    return spelling.name == name || (!negated(name).empty() && negated(spelling.name) == negated(name));
  });
  return found == std::end(kSpellings) ? nullptr : found;
}

std::optional<std::string> explain_v8_flag(std::string_view name) {
  for (const auto& [pattern, reason, nearest] : kAbsentFlags) {
    if (!passes_filter(name, pattern) && !passes_filter(negated(name), pattern)) continue;
    return fmt::format("--{} is a flag of V8 that has no meaning here: {}{}{}", name, reason,
                       nearest.empty() ? "" : ". The nearest is ", nearest);
  }
  return std::nullopt;
}

}  // namespace seafan
