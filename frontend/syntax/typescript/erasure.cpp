// Blanks out types, for Function.prototype.toString.
#include "frontend/syntax/typescript/erasure.h"

#include <algorithm>

namespace seafan::inline syntax {

std::u16string erased_text(std::u16string_view text, SourceRange part, std::span<const Erasure> erasures) {
  constexpr std::u16string_view kLineEnds = u"\n\r\u2028\u2029";
  std::u16string result(text.substr(part.begin, part.end - part.begin));
  auto erasure = std::ranges::lower_bound(erasures, part.begin, {}, &Erasure::begin);
  for (; erasure != erasures.end() && erasure->end <= part.end; ++erasure) {
    const std::span<char16_t> units =
        std::span(result).subspan(erasure->begin - part.begin, erasure->end - erasure->begin);
    std::ranges::replace_if(units, [&](char16_t unit) { return kLineEnds.find(unit) == kLineEnds.npos; }, u' ');
    units.back() = erasure->last;
    units.front() = erasure->first;
  }
  return result;
}

bool is_typescript_file(std::string_view path) {
  return path.ends_with(".ts") || path.ends_with(".mts") || path.ends_with(".cts");
}

}  // namespace seafan::inline syntax
