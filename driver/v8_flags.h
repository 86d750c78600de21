// What V8's flags mean here, for those that are not Seafan's too. A name has dashes, and none at its start.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace seafan {

struct V8Spelling {
  std::string_view name;
  std::string_view flags;  // with spaces between them

  bool takes_value() const { return flags.ends_with('='); }
};

std::span<const V8Spelling> v8_spellings();
// Null if there is none.
const V8Spelling* find_v8_spelling(std::string_view name);

// Why a flag of V8's, or its negation, has no meaning here, and which is nearest. Nothing if it is not known as one.
std::optional<std::string> explain_v8_flag(std::string_view name);

}  // namespace seafan
