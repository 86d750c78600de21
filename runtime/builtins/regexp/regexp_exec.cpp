// Running a RegExp object once: `lastIndex`, the last match and the result array.
#include "runtime/builtins/regexp/regexp.h"
#include "runtime/builtins/string/text.h"

namespace seafan {
namespace {

bool has_initial_shape(Runtime& rt, JSObject* regexp) {
  return regexp->shape() == rt.state<RegExpState>().initial_shape;
}

// For the `d` flag.
JSArray* make_indices(Runtime& rt, const regexp::Pattern& pattern, const int32_t* offsets) {
  JSArray* indices = JSArray::make(rt, ElementsKind::Packed, pattern.group_count);
  for (int32_t group = 0; group < pattern.group_count; ++group) {
    const Value begin = Value::smi(offsets[2 * group]), end = Value::smi(offsets[2 * group + 1]);
    indices->push(rt,
                  begin.as_smi() == regexp::kUnmatched ? Value::undefined() : JSArray::from_values(rt, {begin, end}));
  }
  const auto range_of = [&](uint32_t group) { return indices->element(rt, group); };
  indices->put(rt, rt.name<"groups">(), make_named_groups(rt, pattern, range_of));
  return indices;
}

// For the caller to fill before the next allocation.
[[gnu::always_inline]] inline FixedArray* allocate_list(Runtime& rt, uint32_t length) {
  auto* list = static_cast<Cell*>(rt.heap.allocate_uninitialized(sizeof(FixedArray) + length * sizeof(Value)));
  *list = {length, FixedArray::kKind};
  return static_cast<FixedArray*>(list);
}

// The result object for LastMatch. Each cell is made after all that it holds, and so is written once.
JSArray* make_match_result(Runtime& rt, const regexp::Pattern& pattern) {
  RegExpState& state = rt.state<RegExpState>();
  const LastMatch& last = state.last_match;
  const int32_t* offsets = last.offsets.data();
  const Shape* shape = state.result_shape();
  const Value whole = last.subject->substring(rt, last.begin(), last.end());
  FixedArray* texts = allocate_list(rt, last.group_count);
  texts->slots()[0].init(whole);
  for (uint32_t group = 1; group < last.group_count; ++group) texts->slots()[group].init(Value::undefined());
  for (uint32_t group = 1; group < last.group_count; ++group) {
    if (offsets[2 * group] != regexp::kUnmatched) texts->set(group, group_text(rt, last.subject, offsets, group));
  }
  const auto text_of = [texts](uint32_t group) { return texts->get(group); };
  const Value named_groups = pattern.names.empty() ? Value::undefined() : make_named_groups(rt, pattern, text_of);

  FixedArray* properties = allocate_list(rt, 3);
  properties->slots()[0].init(Value::smi(last.begin()));
  properties->slots()[1].init(last.subject);
  properties->slots()[2].init(named_groups);
  auto* result = static_cast<JSArray*>(rt.heap.allocate_uninitialized(sizeof(JSArray)));
  *static_cast<Cell*>(result) = {shape->id(), CellKind::Array};
  result->properties.init(properties);
  result->elements.init(texts);
  result->length_field = {0, last.group_count};
  if (pattern.has(regexp::kHasIndices)) result->put(rt, rt.name<"indices">(), make_indices(rt, pattern, offsets));
  return result;
}

// Reading or writing `lastIndex` may run JavaScript or throw.
[[gnu::noinline]] Maybe<bool> search_with_odd_last_index(Runtime& rt, JSRegExp* regexp, String* subject) {
  const uint64_t last_index = JS_TRY(get_last_index(rt, regexp));
  const bool uses_last_index = regexp->pattern().flags & (regexp::kGlobal | regexp::kSticky);
  const uint64_t start = uses_last_index ? last_index : 0;
  const bool found = start <= subject->length() && JS_TRY(search_from(rt, regexp->program(), subject, start));
  if (uses_last_index) JS_TRY(set_last_index(rt, regexp, found ? rt.state<RegExpState>().last_match.end() : 0));
  return found;
}

[[gnu::always_inline]] inline Maybe<bool> search_and_advance(Runtime& rt, JSRegExp* regexp, String* subject) {
  const RegExpState& state = rt.state<RegExpState>();
  if (regexp->shape() != state.initial_shape || !regexp->last_index()->is_smi()) [[unlikely]]
    return search_with_odd_last_index(rt, regexp, subject);
  regexp::Program& program = regexp->program();
  const bool uses_last_index = program.pattern().flags & (regexp::kGlobal | regexp::kSticky);
  const uint32_t start = uses_last_index ? std::max(regexp->last_index()->as_smi(), 0) : 0;
  const bool found = start <= subject->length() && JS_TRY(search_from(rt, program, subject, start));
  if (uses_last_index) regexp->last_index().init(Value::smi(found ? state.last_match.end() : 0));
  return found;
}

}  // namespace

Maybe<bool> is_regexp(Runtime& rt, Value value) {
  if (!value.is_object()) return false;
  if (as_pristine_regexp(rt, value)) return true;
  const Value matcher = JS_TRY(get_property(rt, value, rt.symbol(WellKnown::match)));
  return matcher.is_undefined() ? value.is<JSRegExp>() : to_boolean(matcher);
}

Maybe<uint64_t> get_last_index(Runtime& rt, JSObject* regexp) {
  const Value index = has_initial_shape(rt, regexp) ? static_cast<JSRegExp*>(regexp)->last_index().get()
                                                    : JS_TRY(regexp->get(rt, rt.name<"lastIndex">()));
  if (index.is_smi()) return std::max(index.as_smi(), 0);
  return to_length(rt, index);
}

Status set_last_index(Runtime& rt, JSObject* regexp, uint64_t index) {
  if (has_initial_shape(rt, regexp) && index <= INT32_MAX) {
    static_cast<JSRegExp*>(regexp)->last_index().init(Value::smi(index));
  } else {
    JS_TRY(regexp->set(rt, rt.name<"lastIndex">(), Value::number(rt, index)));
  }
  return Done{};
}

Maybe<bool> search_from_last_index(Runtime& rt, JSRegExp* regexp, String* subject) {
  return search_and_advance(rt, regexp, subject);
}

Value builtin_exec(Runtime& rt, JSRegExp* regexp, String* subject) {
  return JS_TRY(search_and_advance(rt, regexp, subject)) ? make_match_result(rt, regexp->pattern()) : Value::null();
}

Value make_named_groups(Runtime& rt, const regexp::Pattern& pattern, FunctionRef<Value(uint32_t)> value_of) {
  if (pattern.names.empty()) return Value::undefined();
  JSObject* groups = JSObject::make_with_prototype(rt, nullptr);
  for (const auto& [name, group, is_repeated] : pattern.names) {
    const Value value = value_of(group);
    if (!is_repeated || !value.is_undefined()) groups->put(rt, PropertyKey::name(String::intern(rt, name)), value);
  }
  return groups;
}

Value regexp_exec(Runtime& rt, JSObject* object, String* subject) {
  JSRegExp* regexp = as_pristine_regexp(rt, object);
  if (!regexp) {
    const Value exec = JS_TRY(object->get(rt, rt.name<"exec">()));
    if (exec.is_callable()) {
      const Value result = JS_TRY(call(rt, exec, object, {subject}));
      if (result.is_object() || result.is_null()) return result;
      return throw_type_error(rt, "{} is not an object or null", describe(rt, result));
    }
    regexp = Value(object).try_as<JSRegExp>();
    if (!regexp) {
      return throw_type_error(rt, "Method RegExp.prototype.exec called on incompatible receiver {}",
                              describe(rt, object));
    }
  }
  return builtin_exec(rt, regexp, subject);
}

uint64_t advance_index(Runtime& rt, String* subject, uint64_t index, bool unicode) {
  return index + (unicode && index < subject->length() ? utf16_length(code_point_at(subject->flatten(rt), index)) : 1);
}

Maybe<String*> step_past_match(Runtime& rt, JSObject* regexp, Value result, String* subject, bool unicode) {
  String* matched = JS_TRY(as_string(rt, JS_TRY(get_property(rt, result, PropertyKey::index(0)))));
  if (matched->length() == 0) {
    JS_TRY(set_last_index(rt, regexp, advance_index(rt, subject, JS_TRY(get_last_index(rt, regexp)), unicode)));
  }
  return matched;
}

Maybe<ObservedFlags> get_flags(Runtime& rt, JSObject* regexp) {
  ObservedFlags flags{JS_TRY(to_string(rt, JS_TRY(regexp->get(rt, rt.name<"flags">())))), 0};
  for (const char16_t letter : flags.text->to_utf16()) flags.bits |= regexp::parse_flags({&letter, 1}).value_or(0);
  return flags;
}

}  // namespace seafan
