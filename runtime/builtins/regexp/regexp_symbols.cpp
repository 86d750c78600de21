// RegExp.prototype's Symbol.match, matchAll, search and split. Each has a short way for a pristine RegExp, and the
// specification's steps for any other receiver.
#include "runtime/builtins/regexp/regexp.h"
#include "runtime/builtins/string/text.h"
#include "runtime/operations/iteration.h"

namespace seafan {
namespace {

struct JSRegExpStringIterator : JSObject {
  static constexpr CellKind kKind = CellKind::RegExpStringIterator;

  Ref<JSObject> regexp;  // null once it is done
  Ref<String> subject;
  SmiField<regexp::Flags> regexp_flags;
};

// The next match's text, or null, for `match` under the `g` flag.
Maybe<String*> next_global_match(Runtime& rt, JSObject* regexp, String* subject, bool unicode) {
  if (JSRegExp* pristine = as_pristine_regexp(rt, regexp)) {
    if (!JS_TRY(search_from_last_index(rt, pristine, subject))) return nullptr;
    const LastMatch& last = rt.state<RegExpState>().last_match;
    if (last.begin() == last.end()) JS_TRY(set_last_index(rt, regexp, advance_index(rt, subject, last.end(), unicode)));
    return subject->substring(rt, last.begin(), last.end());
  }
  const Value result = JS_TRY(regexp_exec(rt, regexp, subject));
  if (result.is_null()) return nullptr;
  return step_past_match(rt, regexp, result, subject, unicode);
}

// A list of at most `limit` values.
class Pieces {
 public:
  Pieces(Runtime& rt, uint32_t limit) : rt_(rt), limit_(limit), array_(JSArray::make(rt, ElementsKind::Packed)) {}

  bool is_full() const { return array_->length() == limit_; }
  void add(Value piece) {
    if (!is_full()) array_->push(rt_, piece);
  }
  JSArray* finish(String* subject, uint32_t from) {
    add(subject->substring(rt_, from, subject->length()));
    return array_;
  }
  JSArray* array() const { return array_; }

 private:
  Runtime& rt_;
  uint32_t limit_;
  JSArray* array_;
};

// One search finds what the specification finds by trying a sticky copy at each position.
Value split_by_search(Runtime& rt, JSRegExp* regexp, String* subject, uint32_t limit) {
  Pieces pieces(rt, limit);
  const LastMatch& last = rt.state<RegExpState>().last_match;
  uint32_t begin = 0;
  for (uint32_t from = 0; !pieces.is_full() && JS_TRY(search_from(rt, regexp->program(), subject, from));) {
    if (subject->length() == 0) return pieces.array();
    if (last.begin() == subject->length()) break;
    if (last.end() == begin) {
      from = advance_index(rt, subject, from, regexp->pattern().has(regexp::kByCodePoint));
      continue;
    }
    pieces.add(subject->substring(rt, begin, last.begin()));
    for (uint32_t group = 1; group < last.group_count; ++group)
      pieces.add(group_text(rt, subject, last.offsets.data(), group));
    from = begin = last.end();
  }
  return pieces.finish(subject, begin);
}

Value split_by_sticky_copy(Runtime& rt, JSObject* splitter, String* subject, uint32_t limit, bool unicode) {
  Pieces pieces(rt, limit);
  if (pieces.is_full() || (subject->length() == 0 && !JS_TRY(regexp_exec(rt, splitter, subject)).is_null())) {
    return pieces.array();
  }
  uint32_t begin = 0;
  for (uint32_t at = 0; at < subject->length() && !pieces.is_full();) {
    JS_TRY(set_last_index(rt, splitter, at));
    auto* match = JS_TRY(regexp_exec(rt, splitter, subject)).try_as<JSObject>();
    const uint32_t end = match ? std::min<uint64_t>(JS_TRY(get_last_index(rt, splitter)), subject->length()) : begin;
    if (end == begin) {
      at = advance_index(rt, subject, at, unicode);
      continue;
    }
    pieces.add(subject->substring(rt, begin, at));
    const uint64_t group_count = pieces.is_full() ? 0 : JS_TRY(length_of_array_like(rt, match));
    for (uint64_t group = 1; group < group_count && !pieces.is_full(); ++group) {
      pieces.add(JS_TRY(match->get(rt, PropertyKey::index(group))));
    }
    at = begin = end;
  }
  return pieces.finish(subject, begin);
}

}  // namespace

Value regexp_match(Runtime& rt, const NativeCall& call) {
  JSObject* regexp = JS_TRY(receiver_as<JSObject>(rt, call));
  String* subject = JS_TRY(as_string(rt, call[0]));
  const JSRegExp* pristine = as_pristine_regexp(rt, regexp);
  const regexp::Flags flags = pristine ? pristine->pattern().flags : JS_TRY(get_flags(rt, regexp)).bits;
  if (!(flags & regexp::kGlobal)) return regexp_exec(rt, regexp, subject);
  JS_TRY(set_last_index(rt, regexp, 0));
  JSArray* matches = nullptr;
  while (String* matched = JS_TRY(next_global_match(rt, regexp, subject, flags & regexp::kByCodePoint))) {
    if (!matches) matches = JSArray::make(rt, ElementsKind::Packed);
    matches->push(rt, matched);
  }
  return matches ? matches : Value::null();
}

Value regexp_match_all(Runtime& rt, const NativeCall& call) {
  JSObject* regexp = JS_TRY(receiver_as<JSObject>(rt, call));
  String* subject = JS_TRY(as_string(rt, call[0]));
  const Value species = JS_TRY(species_constructor(rt, regexp, Builtin::RegExp));
  const JSRegExp* pristine = species == rt.constructor(Builtin::RegExp) ? as_pristine_regexp(rt, regexp) : nullptr;
  const ObservedFlags flags =
      pristine ? ObservedFlags{nullptr, pristine->pattern().flags} : JS_TRY(get_flags(rt, regexp));
  JSObject* copy =
      pristine ? clone_regexp(rt, regexp) : JS_TRY(construct(rt, species, {regexp, flags.text})).as<JSObject>();
  JS_TRY(set_last_index(rt, copy, JS_TRY(get_last_index(rt, regexp))));
  auto* iterator = JSObject::make<JSRegExpStringIterator>(rt, rt.prototype(Builtin::RegExpStringIterator));
  iterator->regexp.init(copy);
  iterator->subject.init(subject);
  iterator->regexp_flags.value = flags.bits;
  return iterator;
}

Value regexp_string_iterator_next(Runtime& rt, const NativeCall& call) {
  auto* iterator = JS_TRY(receiver_as<JSRegExpStringIterator>(rt, call));
  JSObject* regexp = iterator->regexp.get_or_null();
  String* subject = iterator->subject.get();
  const regexp::Flags flags = iterator->regexp_flags.value;
  const Value result = regexp ? JS_TRY(regexp_exec(rt, regexp, subject)) : Value::null();
  if (result.is_null() || !(flags & regexp::kGlobal)) {
    iterator->regexp.init(nullptr);
  } else {
    JS_TRY(step_past_match(rt, regexp, result, subject, flags & regexp::kByCodePoint));
  }
  return make_iterator_result(rt, result.is_null() ? Value::undefined() : result, result.is_null());
}

Value regexp_search(Runtime& rt, const NativeCall& call) {
  JSObject* regexp = JS_TRY(receiver_as<JSObject>(rt, call));
  String* subject = JS_TRY(as_string(rt, call[0]));
  if (JSRegExp* pristine = as_pristine_regexp(rt, regexp)) {
    const bool found = JS_TRY(search_from(rt, pristine->program(), subject, 0));
    return Value::smi(found ? rt.state<RegExpState>().last_match.begin() : -1);
  }
  const PropertyKey last_index = rt.name<"lastIndex">();
  const Value before = JS_TRY(regexp->get(rt, last_index));
  if (!same_value(rt, before, Value::smi(0))) JS_TRY(set_last_index(rt, regexp, 0));
  const Value result = JS_TRY(regexp_exec(rt, regexp, subject));
  if (!same_value(rt, JS_TRY(regexp->get(rt, last_index)), before)) JS_TRY(regexp->set(rt, last_index, before));
  return result.is_null() ? Value::smi(-1) : get_property(rt, result, rt.name<"index">());
}

Maybe<uint32_t> to_split_limit(Runtime& rt, Value limit) {
  return limit.is_undefined() ? UINT32_MAX : to_uint32(rt, limit);
}

Value regexp_split(Runtime& rt, const NativeCall& call) {
  JSObject* regexp = JS_TRY(receiver_as<JSObject>(rt, call));
  String* subject = JS_TRY(as_string(rt, call[0]));
  const Value species = JS_TRY(species_constructor(rt, regexp, Builtin::RegExp));
  JSRegExp* pristine = as_pristine_regexp(rt, regexp);
  if (pristine && !pristine->pattern().has(regexp::kSticky) && species == rt.constructor(Builtin::RegExp) &&
      !call[1].is_object()) {
    return split_by_search(rt, pristine, subject, JS_TRY(to_split_limit(rt, call[1])));
  }
  const ObservedFlags flags = JS_TRY(get_flags(rt, regexp));
  String* sticky = flags.bits & regexp::kSticky ? flags.text : JS_TRY(String::concat(rt, flags.text, rt.string<"y">()));
  auto* splitter = JS_TRY(construct(rt, species, {regexp, sticky})).as<JSObject>();
  return split_by_sticky_copy(rt, splitter, subject, JS_TRY(to_split_limit(rt, call[1])),
                              flags.bits & regexp::kByCodePoint);
}

}  // namespace seafan
