// Every setting of a run. Only .cpp files include this, so that a new flag rebuilds little.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace seafan {

struct Flags {
  using Bool = bool;
  using Int = int64_t;
  using Text = std::string;
  using OptionalText = std::optional<std::string>;
  using List = std::vector<std::string>;

#define FLAG_SECTION(title)
#define FLAG(type, name, initial, placeholder, meaning) type name = initial;
#include "support/flags.def"
};

// V8's filter patterns: "foo" is exact, "foo*" a prefix, and a leading "-" negates.
inline bool passes_filter(std::string_view name, std::string_view pattern) {
  const bool negated = pattern.starts_with('-');
  pattern.remove_prefix(negated);
  const size_t star = pattern.find('*');
  return (star == std::string_view::npos ? name == pattern : name.starts_with(pattern.substr(0, star))) != negated;
}

}  // namespace seafan
