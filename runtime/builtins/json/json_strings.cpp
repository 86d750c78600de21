#include "runtime/builtins/json/json_strings.h"

#include "runtime/builtins/string/text.h"
#include "support/text_scan.h"

namespace seafan {
namespace {

void append_escape(StringBuilder& out, char16_t unit) {
  const size_t found = std::u16string_view(u"\"\\\b\f\n\r\t").find(unit);
  if (found == std::u16string_view::npos) return out.append(fmt::format("\\u{:04x}", static_cast<unsigned>(unit)));
  out.append(u'\\');
  out.append(u"\"\\bfnrt"[found]);
}

const Latin1Char* end_of_plain_run(const Latin1Char* at, const Latin1Char* end) {
  return scan_until(at, end, needs_json_escape);
}

// Only a lone surrogate is escaped.
const char16_t* end_of_plain_run(const char16_t* at, const char16_t* end) {
  for (;; at += 2) {
    at = scan_until(at, end, [](auto unit) { return needs_json_escape(unit) || (unit & 0xF800) == 0xD800; });
    if (end - at < 2 || code_point_at({at, 2, true}, 0) == *at) return at;
  }
}

// Most keys and values are short and plain, and are put together with their quotes in one pass.
bool append_if_short(StringBuilder& out, std::span<const Latin1Char> text, char suffix) {
  constexpr size_t kLongest = 24;
  if (text.size() > kLongest) return false;
  Latin1Char quoted[kLongest + 3];
  Latin1Char* next = quoted;
  *next++ = '"';
  for (const Latin1Char unit : text) {
    if (needs_json_escape(unit)) return false;
    *next++ = unit;
  }
  next[0] = '"';
  next[1] = suffix;
  out.append(std::span<const Latin1Char>(quoted, next + (suffix ? 2 : 1)));
  return true;
}

}  // namespace

void append_quoted(StringBuilder& out, FlatView text, char suffix) {
  if (!text.is_two_byte && append_if_short(out, text.latin1(), suffix)) return;
  out.append(u'"');
  text.visit([&](auto units) {
    const auto* const end = units.data() + units.size();
    for (const auto* at = units.data();; append_escape(out, *at++)) {
      const auto* const start = std::exchange(at, end_of_plain_run(at, end));
      out.append(std::span(start, at));
      if (at == end) break;
    }
  });
  out.append(u'"');
  if (suffix) out.append(static_cast<char16_t>(suffix));
}

}  // namespace seafan
