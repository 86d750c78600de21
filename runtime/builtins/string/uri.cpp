// encodeURI, decodeURI, their Component forms, escape and unescape.
#include <unicode/utf8.h>

#include "runtime/builtins/string/text.h"
#include "runtime/objects/string_builder.h"
#include "support/characters.h"

namespace seafan {
namespace {

constexpr std::string_view kUriReserved = ";/?:@&=+$,#";
constexpr std::string_view kUriMarks = "-_.!~*'()";
constexpr std::string_view kEscapeMarks = "@*_+-./";

bool is_one_of(char32_t c, std::string_view list) { return c < 0x80 && list.find(c) != std::string_view::npos; }
bool is_alphanumeric(char32_t c) { return digit_value(c) < 36; }

Thrown throw_malformed(Runtime& rt) { return throw_error(rt, Builtin::URIError, "URI malformed"); }

void append_hex(StringBuilder& result, std::string_view prefix, uint32_t number, int digits) {
  result.append(prefix);
  while (digits-- > 0) result.append(u"0123456789ABCDEF"[number >> 4 * digits & 0xF]);
}

// The number that `prefix` and so many hexadecimal digits spell at `index`, which then moves past them.
std::optional<uint32_t> read_hex(FlatView text, uint32_t& index, std::string_view prefix, uint32_t digits) {
  uint32_t next = index, number = 0;
  if (text.length - index < prefix.size() + digits) return std::nullopt;
  for (const char wanted : prefix) {
    if (text[next++] != wanted) return std::nullopt;
  }
  for (; digits > 0; --digits) {
    const int digit = digit_value(text[next++]);
    if (digit >= 16) return std::nullopt;
    number = number * 16 + digit;
  }
  index = next;
  return number;
}

template <bool keeps_reserved>
Value encode_uri(Runtime& rt, const NativeCall& call) {
  const FlatView text = JS_TRY(as_string(rt, call[0]))->flatten(rt);
  StringBuilder result(rt);
  for (uint32_t index = 0; index < text.length;) {
    const char32_t c = code_point_at(text, index);
    index += utf16_length(c);
    if (is_alphanumeric(c) || is_one_of(c, kUriMarks) || (keeps_reserved && is_one_of(c, kUriReserved))) {
      result.append_code_point(c);
      continue;
    }
    if (is_surrogate(c)) return throw_malformed(rt);
    uint8_t bytes[U8_MAX_LENGTH];
    int length = 0;
    U8_APPEND_UNSAFE(bytes, length, c);
    for (const uint8_t byte : std::span(bytes, length)) append_hex(result, "%", byte, 2);
  }
  return JS_TRY(result.finish());
}

// One percent-encoded UTF-8 sequence. Negative if it is ill-formed.
UChar32 read_encoded_code_point(FlatView text, uint32_t& index) {
  uint8_t bytes[U8_MAX_LENGTH] = {};
  int length = 0;
  do {
    const std::optional<uint32_t> byte = read_hex(text, index, "%", 2);
    if (!byte) return U_SENTINEL;
    bytes[length++] = *byte;
  } while (length <= U8_COUNT_TRAIL_BYTES(bytes[0]));
  int offset = 0;
  UChar32 c = 0;
  U8_NEXT(bytes, offset, length, c);
  return c;
}

template <bool keeps_reserved>
Value decode_uri(Runtime& rt, const NativeCall& call) {
  const FlatView text = JS_TRY(as_string(rt, call[0]))->flatten(rt);
  StringBuilder result(rt);
  uint32_t copied = 0;
  for (uint32_t index = 0; const std::optional<uint32_t> percent = find_text(text, {"%", 1, false}, index);) {
    index = *percent;
    const UChar32 c = read_encoded_code_point(text, index);
    if (c < 0) return throw_malformed(rt);
    if (keeps_reserved && is_one_of(c, kUriReserved)) continue;
    result.append(text, std::exchange(copied, index), *percent);
    result.append_code_point(c);
  }
  result.append(text, copied, text.length);
  return JS_TRY(result.finish());
}

Value escape(Runtime& rt, const NativeCall& call) {
  const FlatView text = JS_TRY(as_string(rt, call[0]))->flatten(rt);
  StringBuilder result(rt);
  for (uint32_t index = 0; index < text.length; ++index) {
    const char16_t unit = text[index];
    if (is_alphanumeric(unit) || is_one_of(unit, kEscapeMarks)) {
      result.append(unit);
    } else {
      append_hex(result, unit > 0xFF ? "%u" : "%", unit, unit > 0xFF ? 4 : 2);
    }
  }
  return JS_TRY(result.finish());
}

Value unescape(Runtime& rt, const NativeCall& call) {
  const FlatView text = JS_TRY(as_string(rt, call[0]))->flatten(rt);
  StringBuilder result(rt);
  for (uint32_t index = 0; index < text.length;) {
    std::optional<uint32_t> unit = read_hex(text, index, "%u", 4);
    if (!unit) unit = read_hex(text, index, "%", 2);
    result.append(static_cast<char16_t>(unit ? *unit : text[index++]));
  }
  return JS_TRY(result.finish());
}

}  // namespace

void install_uri(Runtime& rt) {
  Installer::for_globals(rt).methods({
      {"decodeURI", 1, decode_uri<true>},
      {"decodeURIComponent", 1, decode_uri<false>},
      {"encodeURI", 1, encode_uri<true>},
      {"encodeURIComponent", 1, encode_uri<false>},
      {"escape", 1, escape},
      {"unescape", 1, unescape},
  });
}

}  // namespace seafan
