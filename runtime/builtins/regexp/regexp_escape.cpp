// RegExp.escape: text that matches itself wherever it is put in a pattern, under any flags.
#include <unicode/utf16.h>

#include "runtime/builtins/builtin.h"
#include "runtime/objects/string_builder.h"
#include "support/characters.h"
#include "support/numbers.h"

namespace seafan {
namespace {

constexpr std::u32string_view kSyntax = U"^$\\.*+?()[]{}|/";
constexpr std::u32string_view kControls = U"\t\n\v\f\r";
constexpr std::u32string_view kOtherPunctuation = U",-=<>#&!%:;@~'`\"";

void append_escaped(StringBuilder& text, char32_t character, bool is_first) {
  // A first letter or digit could continue an escape that stands before it, such as \c or \1.
  const bool needs_number = (is_first && digit_value(character) < 36) || U_IS_SURROGATE(character) ||
                            kOtherPunctuation.find(character) != kOtherPunctuation.npos ||
                            (character <= 0xFFFF && is_js_space(static_cast<char16_t>(character)));
  if (kSyntax.find(character) != kSyntax.npos) {
    text.append(fmt::format("\\{}", static_cast<char>(character)));
  } else if (const size_t control = kControls.find(character); control != kControls.npos) {
    text.append(fmt::format("\\{}", "tnvfr"[control]));
  } else if (needs_number) {
    const uint32_t number = character;
    text.append(number <= 0xFF ? fmt::format("\\x{:02x}", number) : fmt::format("\\u{:04x}", number));
  } else {
    text.append_code_point(character);
  }
}

Value escape(Runtime& rt, const NativeCall& call) {
  if (!call[0].is_string()) return throw_type_error(rt, "RegExp.escape needs a string, not {}", describe(rt, call[0]));
  const std::u16string units = call[0].as<String>()->to_utf16();
  StringBuilder text(rt);
  for (size_t at = 0; at < units.size() && !text.has_overflowed();) {
    const bool is_first = at == 0;
    UChar32 character = 0;
    U16_NEXT(units, at, units.size(), character);
    append_escaped(text, character, is_first);
  }
  return JS_TRY(text.finish());
}

}  // namespace

void install_regexp_escape(Runtime& rt) {
  Installer(rt, rt.constructor(Builtin::RegExp), "RegExp").methods({{"escape", 1, escape}});
}

}  // namespace seafan
