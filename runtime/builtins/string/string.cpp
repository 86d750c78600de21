// The String constructor, the methods that read, cut and pad a string, and its iterator.
#include <cmath>

#include "runtime/builtins/native_iterator.h"
#include "runtime/builtins/regexp/regexp.h"
#include "runtime/builtins/string/string_iterator.h"
#include "runtime/builtins/string/text.h"
#include "runtime/builtins/wrappers.h"
#include "runtime/objects/string_builder.h"
#include "runtime/operations/iteration.h"

namespace seafan {
namespace {

Maybe<double> to_integer(Runtime& rt, Value value) {
  if (value.is_smi()) [[likely]]
    return static_cast<double>(value.as_smi());
  return to_integer_or_infinity(rt, value);
}

// A position as `substring` takes it: whatever lies outside [0, length] moves to the nearer end.
Maybe<uint32_t> to_clamped_index(Runtime& rt, Value value, uint32_t length, uint32_t if_undefined) {
  if (value.is_undefined()) return if_undefined;
  if (value.is_smi()) return std::min<uint32_t>(std::max(value.as_smi(), 0), length);
  return static_cast<uint32_t>(std::clamp<double>(JS_TRY(to_integer(rt, value)), 0, length));
}

Value string_constructor(Runtime& rt, const NativeCall& call) {
  if (call.new_target.is_undefined() && call[0].is_symbol()) {
    return String::from_utf8(rt, PropertyKey(call[0].as<Symbol>()).describe());
  }
  String* string = call.arguments.size() == 0 ? rt.empty_string : JS_TRY(as_string(rt, call[0]));
  return wrap_if_constructing(rt, call, string, Builtin::String);
}

Value from_char_code(Runtime& rt, const NativeCall& call) {
  const auto to_unit = [&](Value code) { return code.is_smi() ? code.as_smi() : to_int32(rt, code); };
  if (call.arguments.size() == 1) return String::from_code_unit(rt, JS_TRY(to_unit(call[0])));
  StringBuilder result(rt);
  for (const Value code : call.arguments) result.append(static_cast<char16_t>(JS_TRY(to_unit(code))));
  return JS_TRY(result.finish());
}

Value from_code_point(Runtime& rt, const NativeCall& call) {
  StringBuilder result(rt);
  for (const Value argument : call.arguments) {
    const double code = JS_TRY(to_number(rt, argument));
    if (!(code >= 0 && code <= 0x10FFFF) || code != static_cast<int32_t>(code)) {
      return throw_range_error(rt, "Invalid code point {}", describe(rt, argument));
    }
    result.append_code_point(static_cast<char32_t>(code));
  }
  return JS_TRY(result.finish());
}

Value raw(Runtime& rt, const NativeCall& call) {
  JSObject* cooked = JS_TRY(to_object(rt, call[0]));
  JSObject* pieces = JS_TRY(to_object(rt, JS_TRY(cooked->get(rt, rt.name<"raw">()))));
  const uint64_t count = JS_TRY(length_of_array_like(rt, pieces));
  StringBuilder result(rt);
  for (uint64_t index = 0; index < count && !result.has_overflowed(); ++index) {
    if (index > 0 && index < call.arguments.size()) result.append(JS_TRY(to_string(rt, call[index])));
    result.append(JS_TRY(to_string(rt, JS_TRY(pieces->get(rt, PropertyKey::from_number(rt, index))))));
  }
  return JS_TRY(result.finish());
}

Value string_value_of(Runtime& rt, const NativeCall& call) {
  return primitive_receiver(rt, call, &Value::is_string, "String");
}

enum class Access : uint8_t { CharAt, CharCodeAt, CodePointAt, At };

template <Access access>
Value character(Runtime& rt, const NativeCall& call) {
  String* string = JS_TRY(string_receiver(rt, call));
  int64_t index = call[0].is_smi() ? call[0].as_smi()
                                   : static_cast<int64_t>(std::clamp(JS_TRY(to_integer(rt, call[0])), -0x1p31, 0x1p31));
  if (access == Access::At && index < 0) index += string->length();
  if (index < 0 || index >= string->length()) {
    if (access == Access::CharAt) return rt.empty_string;
    return access == Access::CharCodeAt ? Value::from_double(rt, NAN) : Value::undefined();
  }
  const FlatView text = string->flatten(rt);
  if (access == Access::CharCodeAt) return Value::smi(text[index]);
  if (access == Access::CodePointAt) return Value::smi(code_point_at(text, index));
  return String::from_code_unit(rt, text[index]);
}

Value concat(Runtime& rt, const NativeCall& call) {
  String* result = JS_TRY(string_receiver(rt, call));
  for (const Value argument : call.arguments)
    result = JS_TRY(String::concat(rt, result, JS_TRY(as_string(rt, argument))));
  return result;
}

// The commonest arguments, on which `slice` and `substring` agree: integers in order and within the string.
std::optional<std::pair<uint32_t, uint32_t>> plain_range(const NativeCall& call, uint32_t length) {
  if (!call[0].is_smi() || !(call[1].is_smi() || call[1].is_undefined())) return std::nullopt;
  const uint32_t begin = call[0].as_smi();
  const uint32_t end = call[1].is_smi() ? call[1].as_smi() : length;
  if (begin > end || end > length) return std::nullopt;
  return std::pair(begin, end);
}

Value slice(Runtime& rt, const NativeCall& call) {
  String* string = JS_TRY(string_receiver(rt, call));
  if (const auto range = plain_range(call, string->length())) return string->substring(rt, range->first, range->second);
  const uint32_t begin = JS_TRY(to_relative_index(rt, call[0], string->length(), 0));
  const uint32_t end = JS_TRY(to_relative_index(rt, call[1], string->length(), string->length()));
  return string->substring(rt, begin, std::max(begin, end));
}

Value substring(Runtime& rt, const NativeCall& call) {
  String* string = JS_TRY(string_receiver(rt, call));
  if (const auto range = plain_range(call, string->length())) return string->substring(rt, range->first, range->second);
  const uint32_t from = JS_TRY(to_clamped_index(rt, call[0], string->length(), 0));
  const uint32_t to = JS_TRY(to_clamped_index(rt, call[1], string->length(), string->length()));
  return string->substring(rt, std::min(from, to), std::max(from, to));
}

Value substr(Runtime& rt, const NativeCall& call) {
  String* string = JS_TRY(string_receiver(rt, call));
  const uint32_t begin = JS_TRY(to_relative_index(rt, call[0], string->length(), 0));
  const uint32_t rest = string->length() - begin;
  return string->substring(rt, begin, begin + JS_TRY(to_clamped_index(rt, call[1], rest, rest)));
}

Value index_of(Runtime& rt, const NativeCall& call) {
  String* string = JS_TRY(string_receiver(rt, call));
  String* needle = JS_TRY(as_string(rt, call[0]));
  const uint32_t from = JS_TRY(to_clamped_index(rt, call[1], string->length(), 0));
  return Value::smi(find_text(string->flatten(rt), needle->flatten(rt), from).value_or(-1));
}

Value last_index_of(Runtime& rt, const NativeCall& call) {
  const FlatView text = JS_TRY(string_receiver(rt, call))->flatten(rt);
  const FlatView needle = JS_TRY(as_string(rt, call[0]))->flatten(rt);
  const double from = call[1].is_undefined() ? NAN : JS_TRY(to_number(rt, call[1]));
  const double last = static_cast<double>(text.length) - needle.length;
  auto index = static_cast<int32_t>(std::isnan(from) ? last : std::min(std::max(from, 0.0), last));
  if (needle.length == 0) return Value::smi(index);
  text.visit([&, first = needle[0]](auto units) {
    while (index >= 0 && (units[index] != first || !occurs_at(text, needle, index))) --index;
  });
  return Value::smi(std::max(index, -1));
}

enum class Where : uint8_t { Anywhere, Start, End };

template <Where where>
Value contains(Runtime& rt, const NativeCall& call) {
  const FlatView text = JS_TRY(string_receiver(rt, call))->flatten(rt);
  if (call[0].is_object() && JS_TRY(is_regexp(rt, call[0]))) {
    return throw_type_error(rt, "First argument to {} must not be a regular expression",
                            call.callee->info->builtin_name);
  }
  const FlatView needle = JS_TRY(as_string(rt, call[0]))->flatten(rt);
  const uint32_t edge = JS_TRY(to_clamped_index(rt, call[1], text.length, where == Where::End ? text.length : 0));
  switch (where) {
    case Where::Anywhere: return Value::boolean(find_text(text, needle, edge).has_value());
    case Where::Start: return Value::boolean(needle.length <= text.length - edge && occurs_at(text, needle, edge));
    case Where::End: return Value::boolean(needle.length <= edge && occurs_at(text, needle, edge - needle.length));
  }
}

// `piece` over and over, cut to `length`.
Maybe<String*> fill_with(Runtime& rt, String* piece, double length) {
  if (length > String::kMaxLength) return throw_range_error(rt, "Invalid string length");
  if (length <= piece->length()) return piece->substring(rt, 0, length);
  return piece->flatten(rt).visit([&]<class Char>(std::span<const Char> units) {
    Char* filled = nullptr;
    String* result = String::make_uninitialized(rt, length, filled);
    std::copy(units.begin(), units.end(), filled);
    for (size_t done = units.size(); done < result->length(); done *= 2) {
      std::copy_n(filled, std::min(done, result->length() - done), filled + done);
    }
    return result;
  });
}

Value repeat(Runtime& rt, const NativeCall& call) {
  String* string = JS_TRY(string_receiver(rt, call));
  const double count = JS_TRY(to_integer(rt, call[0]));
  if (count < 0 || std::isinf(count)) return throw_range_error(rt, "Invalid count value: {}", describe(rt, call[0]));
  return JS_TRY(fill_with(rt, string, count * string->length()));
}

template <Where where>
Value pad(Runtime& rt, const NativeCall& call) {
  String* string = JS_TRY(string_receiver(rt, call));
  const uint64_t length = JS_TRY(to_length(rt, call[0]));
  if (length <= string->length()) return string;
  String* piece = call[1].is_undefined() ? rt.one_character_strings[+' '] : JS_TRY(as_string(rt, call[1]));
  if (piece->length() == 0) return string;
  String* padding = JS_TRY(fill_with(rt, piece, length - string->length()));
  return JS_TRY(where == Where::Start ? String::concat(rt, padding, string) : String::concat(rt, string, padding));
}

template <Where where>
Value trim(Runtime& rt, const NativeCall& call) {
  String* string = JS_TRY(string_receiver(rt, call));
  const FlatView text = string->flatten(rt);
  uint32_t begin = 0, end = text.length;
  while (where != Where::End && begin < end && is_js_space(text[begin])) ++begin;
  while (where != Where::Start && begin < end && is_js_space(text[end - 1])) --end;
  return string->substring(rt, begin, end);
}

// Annex B's CreateHTML.
template <NameLiteral tag, NameLiteral attribute = "">
Value html(Runtime& rt, const NativeCall& call) {
  String* content = JS_TRY(string_receiver(rt, call));
  StringBuilder result(rt);
  result.append(std::string("<") + tag.text);
  if (attribute.text[0]) {
    const FlatView value = JS_TRY(to_string(rt, call[0]))->flatten(rt);
    result.append(std::string(" ") + attribute.text + "=\"");
    for (uint32_t index = 0; index < value.length; ++index) {
      value[index] == '"' ? result.append("&quot;") : result.append(value[index]);
    }
    result.append(u'"');
  }
  result.append(u'>');
  result.append(content);
  result.append(std::string("</") + tag.text + ">");
  return JS_TRY(result.finish());
}

Value make_iterator(Runtime& rt, const NativeCall& call) {
  String* string = JS_TRY(string_receiver(rt, call));
  auto* iterator = JSObject::make<JSStringIterator>(rt, rt.prototype(Builtin::StringIterator));
  iterator->string.init(string);
  return iterator;
}

Value next_character(Runtime& rt, JSObject* iterator) { return static_cast<JSStringIterator*>(iterator)->step(rt); }

}  // namespace

void install_string(Runtime& rt) {
  Installer::for_constructor(rt, Builtin::String, 1, string_constructor)
      .methods({{"fromCharCode", 1, from_char_code}, {"fromCodePoint", 1, from_code_point}, {"raw", 1, raw}});
  Installer::for_prototype(rt, Builtin::String)
      .methods({
          {"at", 1, character<Access::At>},
          {"charAt", 1, character<Access::CharAt>},
          {"charCodeAt", 1, character<Access::CharCodeAt>},
          {"codePointAt", 1, character<Access::CodePointAt>},
          {"concat", 1, concat},
          {"endsWith", 1, contains<Where::End>},
          {"includes", 1, contains<Where::Anywhere>},
          {"indexOf", 1, index_of},
          {"lastIndexOf", 1, last_index_of},
          {"padEnd", 1, pad<Where::End>},
          {"padStart", 1, pad<Where::Start>},
          {"repeat", 1, repeat},
          {"slice", 2, slice},
          {"startsWith", 1, contains<Where::Start>},
          {"substr", 2, substr},
          {"substring", 2, substring},
          {"toString", 0, string_value_of},
          {"trim", 0, trim<Where::Anywhere>},
          {"trimEnd", 0, trim<Where::End>},
          {"trimStart", 0, trim<Where::Start>},
          {"valueOf", 0, string_value_of},
          {"@@iterator", 0, make_iterator},
      })
      .methods({
          {"anchor", 1, html<"a", "name">},
          {"big", 0, html<"big">},
          {"blink", 0, html<"blink">},
          {"bold", 0, html<"b">},
          {"fixed", 0, html<"tt">},
          {"fontcolor", 1, html<"font", "color">},
          {"fontsize", 1, html<"font", "size">},
          {"italics", 0, html<"i">},
          {"link", 1, html<"a", "href">},
          {"small", 0, html<"small">},
          {"strike", 0, html<"strike">},
          {"sub", 0, html<"sub">},
          {"sup", 0, html<"sup">},
      })
      .alias("trimLeft", "trimStart")
      .alias("trimRight", "trimEnd");
  install_iterator<CellKind::StringIterator, next_character>(rt, Builtin::StringIterator, "String Iterator");
}

}  // namespace seafan
