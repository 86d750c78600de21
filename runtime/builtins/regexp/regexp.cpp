// The RegExp constructor with its legacy statics, and the prototype's plain methods and accessors.
#include "runtime/builtins/regexp/regexp.h"

#include "runtime/builtins/string/text.h"
#include "runtime/objects/string_builder.h"

namespace seafan {
namespace {

JSRegExp* allocate(Runtime& rt, JSObject* prototype) {
  if (prototype == rt.prototype(Builtin::RegExp)) {
    return static_cast<JSRegExp*>(JSObject::make(rt, rt.state<RegExpState>().initial_shape));
  }
  auto* regexp = JSObject::make<JSRegExp>(rt, prototype);
  regexp->put(rt, rt.name<"lastIndex">(), Value::smi(0), kWritable);
  return regexp;
}

Maybe<String*> to_string_or_empty(Runtime& rt, Value value) {
  return value.is_undefined() ? rt.empty_string : as_string(rt, value);
}

// RegExpInitialize.
Value initialize(Runtime& rt, JSRegExp* regexp, Value source_value, Value flags_value) {
  String* source = JS_TRY(to_string_or_empty(rt, source_value));
  String* letters = JS_TRY(to_string_or_empty(rt, flags_value));
  const std::optional<regexp::Flags> flags = regexp::parse_flags(letters->to_utf16());
  if (!flags) {
    return throw_error(rt, Builtin::SyntaxError, "Invalid flags supplied to RegExp constructor '{}'",
                       letters->to_utf8());
  }
  regexp->compiled.set(regexp, JS_TRY(rt.state<RegExpState>().compile(source, *flags)));
  regexp->source.set(regexp, source);
  JS_TRY(set_last_index(rt, regexp, 0));
  return regexp;
}

String* original_flags(Runtime& rt, const JSRegExp* regexp) {
  return String::from_latin1(rt, regexp::flags_to_string(regexp->pattern().flags));
}

Value regexp_constructor(Runtime& rt, const NativeCall& call) {
  Value source = call[0], flags = call[1];
  const bool is_regexp_like = JS_TRY(is_regexp(rt, source));
  if (call.new_target.is_undefined() && is_regexp_like && flags.is_undefined() &&
      JS_TRY(get_property(rt, source, rt.name<"constructor">())) == call.callee) {
    return source;
  }
  if (const auto* original = source.try_as<JSRegExp>()) {
    source = original->source.get();
    if (flags.is_undefined()) flags = original_flags(rt, original);
  } else if (is_regexp_like) {
    source = JS_TRY(get_property(rt, call[0], rt.name<"source">()));
    if (flags.is_undefined()) flags = JS_TRY(get_property(rt, call[0], rt.name<"flags">()));
  }
  JSObject* prototype = JS_TRY(prototype_from_constructor(rt, call.new_target, Builtin::RegExp));
  return initialize(rt, allocate(rt, prototype), source, flags);
}

Value compile(Runtime& rt, const NativeCall& call) {
  JSRegExp* regexp = JS_TRY(receiver_as<JSRegExp>(rt, call));
  const auto* original = call[0].try_as<JSRegExp>();
  if (!original) return initialize(rt, regexp, call[0], call[1]);
  if (!call[1].is_undefined())
    return throw_type_error(rt, "Cannot supply flags when constructing one RegExp from another");
  return initialize(rt, regexp, original->source.get(), original_flags(rt, original));
}

Value exec(Runtime& rt, const NativeCall& call) {
  JSRegExp* regexp = JS_TRY(receiver_as<JSRegExp>(rt, call));
  return builtin_exec(rt, regexp, JS_TRY(as_string(rt, call[0])));
}

Value test(Runtime& rt, const NativeCall& call) {
  JSObject* regexp = JS_TRY(receiver_as<JSObject>(rt, call));
  String* subject = JS_TRY(as_string(rt, call[0]));
  if (JSRegExp* pristine = as_pristine_regexp(rt, regexp)) {
    return Value::boolean(JS_TRY(search_from_last_index(rt, pristine, subject)));
  }
  return Value::boolean(!JS_TRY(regexp_exec(rt, regexp, subject)).is_null());
}

Value regexp_to_string(Runtime& rt, const NativeCall& call) {
  JSObject* regexp = JS_TRY(receiver_as<JSObject>(rt, call));
  StringBuilder text(rt);
  for (const PropertyKey part : {rt.name<"source">(), rt.name<"flags">()}) {
    text.append(u'/');
    text.append(JS_TRY(to_string(rt, JS_TRY(regexp->get(rt, part)))));
  }
  return JS_TRY(text.finish());
}

// What follows the backslash that stands for a line terminator; else empty.
std::string_view line_terminator_escape(char16_t unit) {
  return unit == '\n' ? "n" : unit == '\r' ? "r" : unit == 0x2028 ? "u2028" : unit == 0x2029 ? "u2029" : "";
}

// The source as it would stand in a literal.
Value source(Runtime& rt, const NativeCall& call) {
  if (call.receiver == rt.prototype(Builtin::RegExp)) return rt.string<"(?:)">();
  String* original = JS_TRY(receiver_as<JSRegExp>(rt, call))->source.get();
  const FlatView text = original->flatten(rt);
  if (text.length == 0) return rt.string<"(?:)">();
  StringBuilder result(rt);
  bool in_class = false, escaped = false;
  for (uint32_t index = 0; index < text.length; ++index) {
    const char16_t unit = text[index];
    const std::string_view spelled = line_terminator_escape(unit);
    if (!escaped && (!spelled.empty() || (unit == '/' && !in_class))) result.append(u'\\');
    spelled.empty() ? result.append(unit) : result.append(spelled);
    if (!escaped && (unit == '[' || unit == ']')) in_class = unit == '[';
    escaped = !escaped && unit == '\\';
  }
  return JS_TRY(result.finish());
}

template <regexp::Flag flag>
Value has_flag(Runtime& rt, const NativeCall& call) {
  if (call.receiver == rt.prototype(Builtin::RegExp)) return Value::undefined();
  return Value::boolean(JS_TRY(receiver_as<JSRegExp>(rt, call))->pattern().has(flag));
}

Value flags(Runtime& rt, const NativeCall& call) {
  JSObject* regexp = JS_TRY(receiver_as<JSObject>(rt, call));
  if (const JSRegExp* pristine = as_pristine_regexp(rt, regexp)) return original_flags(rt, pristine);
  const PropertyKey names[] = {rt.name<"hasIndices">(),  rt.name<"global">(), rt.name<"ignoreCase">(),
                               rt.name<"multiline">(),   rt.name<"dotAll">(), rt.name<"unicode">(),
                               rt.name<"unicodeSets">(), rt.name<"sticky">()};
  regexp::Flags found = 0;
  for (size_t bit = 0; bit < std::size(names); ++bit) found |= to_boolean(JS_TRY(regexp->get(rt, names[bit]))) << bit;
  return String::from_latin1(rt, regexp::flags_to_string(found));
}

const LastMatch& last_match(Runtime& rt) { return rt.state<RegExpState>().last_match; }

Value last_group_text(Runtime& rt, uint32_t group) {
  const LastMatch& last = last_match(rt);
  const Value text =
      group < last.group_count ? group_text(rt, last.subject, last.offsets.data(), group) : Value::undefined();
  return text.is_undefined() ? rt.empty_string : text;
}

template <uint32_t group>
Value numbered_group(Runtime& rt, const NativeCall&) {
  return last_group_text(rt, group);
}

Value last_paren(Runtime& rt, const NativeCall&) {
  return last_group_text(rt, std::max<uint32_t>(last_match(rt).group_count - 1, 1));
}

Value left_context(Runtime& rt, const NativeCall&) {
  return last_match(rt).subject->substring(rt, 0, last_match(rt).begin());
}

Value right_context(Runtime& rt, const NativeCall&) {
  String* subject = last_match(rt).subject;
  return subject->substring(rt, last_match(rt).end(), subject->length());
}

Value get_input(Runtime& rt, const NativeCall&) { return last_match(rt).input; }

Value set_input(Runtime& rt, const NativeCall& call) {
  rt.state<RegExpState>().last_match.input = JS_TRY(to_string(rt, call[0]));
  return Value::undefined();
}

}  // namespace

Maybe<JSObject*> make_regexp(Runtime& rt, String* source, String* flags) {
  return JS_TRY(initialize(rt, allocate(rt, rt.prototype(Builtin::RegExp)), source, flags)).as<JSObject>();
}

JSObject* clone_regexp(Runtime& rt, JSObject* boilerplate) {
  const auto* original = static_cast<JSRegExp*>(boilerplate);
  auto* copy = static_cast<JSRegExp*>(JSObject::make(rt, original->shape()));
  copy->source.init(original->source.get());
  copy->compiled.init(original->compiled.get());
  return copy;
}

void install_regexp(Runtime& rt) {
  Installer::for_constructor(rt, Builtin::RegExp, 2, regexp_constructor)
      .species()
      .accessors({
          {"input", get_input, set_input}, {"$_", get_input, set_input}, {"lastMatch", numbered_group<0>},
          {"$&", numbered_group<0>},       {"lastParen", last_paren},    {"$+", last_paren},
          {"leftContext", left_context},   {"$`", left_context},         {"rightContext", right_context},
          {"$'", right_context},           {"$1", numbered_group<1>},    {"$2", numbered_group<2>},
          {"$3", numbered_group<3>},       {"$4", numbered_group<4>},    {"$5", numbered_group<5>},
          {"$6", numbered_group<6>},       {"$7", numbered_group<7>},    {"$8", numbered_group<8>},
          {"$9", numbered_group<9>},
      });
  Installer::for_prototype(rt, Builtin::RegExp)
      .methods({
          {"exec", 1, exec},
          {"compile", 2, compile},
          {"toString", 0, regexp_to_string},
          {"test", 1, test},
          {"@@match", 1, regexp_match},
          {"@@matchAll", 1, regexp_match_all},
          {"@@replace", 2, regexp_replace},
          {"@@search", 1, regexp_search},
          {"@@split", 2, regexp_split},
      })
      .accessors({
          {"dotAll", has_flag<regexp::kDotAll>},
          {"flags", flags},
          {"global", has_flag<regexp::kGlobal>},
          {"hasIndices", has_flag<regexp::kHasIndices>},
          {"ignoreCase", has_flag<regexp::kIgnoreCase>},
          {"multiline", has_flag<regexp::kMultiline>},
          {"source", source},
          {"sticky", has_flag<regexp::kSticky>},
          {"unicode", has_flag<regexp::kUnicode>},
          {"unicodeSets", has_flag<regexp::kUnicodeSets>},
      });
  Installer::for_prototype(rt, Builtin::RegExpStringIterator)
      .methods({{"next", 0, regexp_string_iterator_next}})
      .to_string_tag("RegExp String Iterator");
  rt.state<RegExpState>();
}

}  // namespace seafan
