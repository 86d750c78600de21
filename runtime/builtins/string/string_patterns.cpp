// The String methods that take a pattern: a RegExp, which does the work itself, or plain text.
#include "runtime/builtins/array/array_like.h"
#include "runtime/builtins/regexp/regexp.h"
#include "runtime/builtins/string/text.h"
#include "runtime/objects/string_builder.h"

namespace seafan {
namespace {

// The result of the pattern's own method, or the hole if it has none.
[[gnu::always_inline]] inline Value delegate_to_pattern(Runtime& rt, const NativeCall& call, WellKnown symbol,
                                                        NativeFunction built_in, size_t argument_count) {
  if (!call.receiver.is_string()) JS_TRY(require_coercible_receiver(rt, call));
  if (!call[0].is_object()) return Value::hole();
  const Value values[] = {call.receiver, call[1]};
  const Arguments arguments(values, argument_count);
  if (as_pristine_regexp(rt, call[0])) return built_in(rt, {call.callee, call[0], Value::undefined(), arguments});
  const Value method = JS_TRY(get_method(rt, call[0], rt.symbol(symbol)));
  return method.is_undefined() ? Value::hole() : seafan::call(rt, method, call[0], arguments);
}

Status require_global_if_regexp(Runtime& rt, const NativeCall& call, const char* complaint) {
  JS_TRY(require_coercible_receiver(rt, call));
  if (!JS_TRY(is_regexp(rt, call[0]))) return Done{};
  const JSRegExp* pristine = as_pristine_regexp(rt, call[0]);
  if (pristine && pristine->pattern().has(regexp::kGlobal)) return Done{};
  const Value flags = JS_TRY(get_property(rt, call[0], rt.name<"flags">()));
  if (flags.is_nullish())
    return throw_type_error(rt, "The .flags property of the argument must not be null or undefined");
  if (JS_TRY(to_string(rt, flags))->to_utf8().find('g') == std::string::npos)
    return throw_type_error(rt, "{}", complaint);
  return Done{};
}

template <WellKnown symbol, NativeFunction built_in>
Value through_regexp(Runtime& rt, const NativeCall& call) {
  constexpr bool kAll = symbol == WellKnown::matchAll;
  if (kAll)
    JS_TRY(require_global_if_regexp(rt, call, "String.prototype.matchAll called with a non-global RegExp argument"));
  if (const Value result = delegate_to_pattern(rt, call, symbol, built_in, 1); !result.is_hole()) return result;
  String* subject = JS_TRY(string_receiver(rt, call));
  String* source = call[0].is_undefined() ? rt.empty_string : JS_TRY(as_string(rt, call[0]));
  JSObject* regexp = JS_TRY(make_regexp(rt, source, kAll ? rt.string<"g">() : rt.empty_string));
  return invoke(rt, regexp, rt.symbol(symbol), {subject});
}

template <bool all>
Value replace(Runtime& rt, const NativeCall& call) {
  if (all)
    JS_TRY(require_global_if_regexp(rt, call, "String.prototype.replaceAll called with a non-global RegExp argument"));
  if (const Value result = delegate_to_pattern(rt, call, WellKnown::replace, regexp_replace, 2); !result.is_hole()) {
    return result;
  }
  String* subject = JS_TRY(string_receiver(rt, call));
  String* pattern = JS_TRY(as_string(rt, call[0]));
  String* replacement = call[1].is_callable() ? nullptr : JS_TRY(as_string(rt, call[1]));
  const FlatView text = subject->flatten(rt), needle = pattern->flatten(rt);
  std::optional<uint32_t> found = find_text(text, needle, 0);
  if (!found) return subject;

  StringBuilder result(rt);
  uint32_t copied = 0;
  do {
    result.append(text, copied, *found);
    copied = *found + needle.length;
    if (replacement) {
      const auto append_match = [&](uint32_t) { result.append(pattern); };
      JS_TRY(append_substitution(rt, result, replacement->flatten(rt), {text, *found, copied, 1, append_match}));
    } else {
      const Value piece = JS_TRY(seafan::call(rt, call[1], Value::undefined(), {pattern, Value::smi(*found), subject}));
      result.append(JS_TRY(as_string(rt, piece)));
    }
  } while (all && (found = find_text(text, needle, copied + (needle.length == 0))));
  result.append(text, copied, text.length);
  return JS_TRY(result.finish());
}

Value split(Runtime& rt, const NativeCall& call) {
  if (const Value result = delegate_to_pattern(rt, call, WellKnown::split, regexp_split, 2); !result.is_hole()) {
    return result;
  }
  String* subject = JS_TRY(string_receiver(rt, call));
  const uint32_t limit = JS_TRY(to_split_limit(rt, call[1]));
  const FlatView separator = JS_TRY(as_string(rt, call[0]))->flatten(rt);
  const FlatView text = subject->flatten(rt);
  if (separator.length == 0) {
    const uint32_t count = std::min(text.length, limit);
    if (count > FixedArray::kMaxLength) return throw_invalid_array_length(rt);
    JSArray* units = JSArray::make(rt, ElementsKind::Packed, count);
    for (uint32_t index = 0; index < count; ++index) {
      const char16_t unit = text[index];
      units->push(rt, unit <= 0xFF ? rt.one_character_strings[unit] : String::from_code_unit(rt, unit));
    }
    return units;
  }
  JSArray* pieces = JSArray::make(rt, ElementsKind::Packed);
  for (uint32_t begin = 0; begin <= text.length && pieces->length() < limit;) {
    const uint32_t end = call[0].is_undefined() ? text.length : find_text(text, separator, begin).value_or(text.length);
    pieces->push(rt, subject->substring(rt, begin, end));
    begin = end + separator.length;
  }
  return pieces;
}

}  // namespace

void install_string_patterns(Runtime& rt) {
  Installer::for_prototype(rt, Builtin::String)
      .methods({
          {"match", 1, through_regexp<WellKnown::match, regexp_match>},
          {"matchAll", 1, through_regexp<WellKnown::matchAll, regexp_match_all>},
          {"replace", 2, replace<false>},
          {"replaceAll", 2, replace<true>},
          {"search", 1, through_regexp<WellKnown::search, regexp_search>},
          {"split", 2, split},
      });
}

}  // namespace seafan
