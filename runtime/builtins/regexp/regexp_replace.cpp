// RegExp.prototype[Symbol.replace]: from raw offsets for a pristine RegExp, else from what its `exec` returns.
#include "runtime/builtins/regexp/regexp.h"
#include "runtime/builtins/string/text.h"
#include "runtime/objects/string_builder.h"

namespace seafan {
namespace {

// The first match that a replacement takes, which it leaves in LastMatch.
Maybe<bool> find_first_match(Runtime& rt, JSRegExp* regexp, String* subject) {
  if (!regexp->pattern().has(regexp::kGlobal)) return search_from_last_index(rt, regexp, subject);
  regexp->last_index().init(Value::smi(0));
  return search_from(rt, regexp->program(), subject, 0);
}

// Visits that match and each later one in turn. `visit` must not run JavaScript.
template <class Visit>
Status for_each_match(Runtime& rt, JSRegExp* regexp, String* subject, Visit visit) {
  const LastMatch& last = rt.state<RegExpState>().last_match;
  regexp::Program& program = regexp->program();
  for (;;) {
    JS_TRY(visit(last.offsets.data()));
    if (!program.pattern().has(regexp::kGlobal)) return Done{};
    uint32_t from = last.end();
    if (last.begin() == from) from = advance_index(rt, subject, from, program.pattern().has(regexp::kByCodePoint));
    if (from > subject->length() || !JS_TRY(search_from(rt, program, subject, from))) return Done{};
  }
}

Value named_groups_at(Runtime& rt, const regexp::Pattern& pattern, String* subject, const int32_t* offsets) {
  if (pattern.names.empty()) return Value::undefined();
  return make_named_groups(rt, pattern, [&](uint32_t group) { return group_text(rt, subject, offsets, group); });
}

[[gnu::noinline]] Value replace_with_text(Runtime& rt, JSRegExp* regexp, String* subject, FlatView replacement) {
  const regexp::Pattern& pattern = regexp->pattern();
  const FlatView text = subject->flatten(rt);
  const bool is_literal = !has_dollar(replacement);
  StringBuilder result(rt);
  uint32_t copied = 0;
  const auto replace_one = [&](const int32_t* offsets) -> Status {
    const uint32_t begin = offsets[0];
    if (copied < begin) result.append(text, copied, begin);
    copied = offsets[1];
    if (is_literal) {
      if (replacement.length > 0) result.append(replacement, 0, replacement.length);
      return Done{};
    }
    const auto append_group = [&](uint32_t group) {
      if (offsets[2 * group] != regexp::kUnmatched) result.append(text, offsets[2 * group], offsets[2 * group + 1]);
    };
    return append_substitution(rt, result, replacement,
                               {text, begin, copied, static_cast<uint32_t>(pattern.group_count), append_group,
                                named_groups_at(rt, pattern, subject, offsets)});
  };
  JS_TRY(for_each_match(rt, regexp, subject, replace_one));
  regexp->keep_alive();
  // Dropping a prefix, as tokenizers do, copies nothing.
  if (result.length() == 0 && !result.has_overflowed()) return subject->substring(rt, copied, text.length);
  result.append(text, copied, text.length);
  return JS_TRY(result.finish());
}

// `arguments` holds the match and its groups so far.
Status append_replacer_result(Runtime& rt, StringBuilder& result, Value replacer, ValueVector& arguments,
                              uint32_t position, String* subject, Value named_groups) {
  arguments.push_back(Value::smi(position));
  arguments.push_back(subject);
  if (!named_groups.is_undefined()) arguments.push_back(named_groups);
  result.append(JS_TRY(as_string(rt, JS_TRY(call(rt, replacer, Value::undefined(), arguments)))));
  return Done{};
}

// All matches are found before the first call, which may do anything to the RegExp.
[[gnu::noinline]] Value replace_with_function(Runtime& rt, JSRegExp* regexp, String* subject, Value replacer) {
  const Foreign* compiled = regexp->compiled.get();
  const regexp::Pattern& pattern = regexp->pattern();
  const size_t stride = 2 * pattern.group_count;
  std::vector<int32_t> matches;
  matches.reserve(8 * stride);
  const auto collect = [&](const int32_t* offsets) -> Status {
    matches.insert(matches.end(), offsets, offsets + stride);
    return Done{};
  };
  JS_TRY(for_each_match(rt, regexp, subject, collect));

  const FlatView text = subject->flatten(rt);
  StringBuilder result(rt);
  ValueVector arguments(rt.heap);
  arguments.reserve(pattern.group_count + 3);
  uint32_t copied = 0;
  for (const int32_t* offsets = matches.data(); offsets != matches.data() + matches.size(); offsets += stride) {
    result.append(text, std::min<uint32_t>(copied, offsets[0]), offsets[0]);
    copied = offsets[1];
    arguments.clear();
    for (int32_t group = 0; group < pattern.group_count; ++group)
      arguments.push_back(group_text(rt, subject, offsets, group));
    JS_TRY(append_replacer_result(rt, result, replacer, arguments, offsets[0], subject,
                                  named_groups_at(rt, pattern, subject, offsets)));
  }
  compiled->keep_alive();
  result.append(text, copied, text.length);
  return JS_TRY(result.finish());
}

Status collect_results(Runtime& rt, JSObject* regexp, String* subject, ValueVector& results) {
  const regexp::Flags flags = JS_TRY(get_flags(rt, regexp)).bits;
  if (flags & regexp::kGlobal) JS_TRY(set_last_index(rt, regexp, 0));
  for (;;) {
    const Value result = JS_TRY(regexp_exec(rt, regexp, subject));
    if (result.is_null()) return Done{};
    results.push_back(result);
    if (!(flags & regexp::kGlobal)) return Done{};
    JS_TRY(step_past_match(rt, regexp, result, subject, flags & regexp::kByCodePoint));
  }
}

// Puts the match and its groups into `groups`, and returns its position.
Maybe<uint32_t> read_result(Runtime& rt, JSObject* match, String* subject, ValueVector& groups) {
  const uint64_t group_count = JS_TRY(length_of_array_like(rt, match));
  if (group_count > kMaxArguments) return throw_range_error(rt, "Too many captures");
  groups.push_back(JS_TRY(to_string(rt, JS_TRY(match->get(rt, PropertyKey::index(0))))));
  const double position = JS_TRY(to_integer_or_infinity(rt, JS_TRY(match->get(rt, rt.name<"index">()))));
  for (uint32_t group = 1; group < group_count; ++group) {
    const Value text = JS_TRY(match->get(rt, PropertyKey::index(group)));
    groups.push_back(text.is_undefined() ? text : JS_TRY(to_string(rt, text)));
  }
  return static_cast<uint32_t>(std::clamp<double>(position, 0, subject->length()));
}

[[gnu::noinline]] Value replace_through_exec(Runtime& rt, JSObject* regexp, String* subject, Value replacement) {
  ValueVector results(rt.heap), groups(rt.heap);
  JS_TRY(collect_results(rt, regexp, subject, results));
  const FlatView text = subject->flatten(rt);
  StringBuilder result(rt), discarded(rt);
  uint32_t copied = 0;
  for (const Value match : results) {
    groups.clear();
    const uint32_t begin = JS_TRY(read_result(rt, match.as<JSObject>(), subject, groups));
    const uint32_t end = begin + groups[0].as<String>()->length();
    Value named_groups = JS_TRY(get_property(rt, match, rt.name<"groups">()));
    // A match that goes back before an earlier one has its effects, but its text is dropped.
    StringBuilder& target = begin >= copied ? result : discarded;
    if (begin >= copied) result.append(text, std::exchange(copied, end), begin);
    if (replacement.is_callable()) {
      JS_TRY(append_replacer_result(rt, target, replacement, groups, begin, subject, named_groups));
      continue;
    }
    if (!named_groups.is_undefined()) named_groups = JS_TRY(to_object(rt, named_groups));
    const auto append_group = [&](uint32_t group) {
      if (groups[group].is_string()) target.append(groups[group].as<String>());
    };
    JS_TRY(append_substitution(
        rt, target, replacement.as<String>()->flatten(rt),
        {text, begin, std::min(end, text.length), static_cast<uint32_t>(groups.size()), append_group, named_groups}));
  }
  result.append(text, std::min(copied, text.length), text.length);
  return JS_TRY(result.finish());
}

}  // namespace

Value regexp_replace(Runtime& rt, const NativeCall& call) {
  JSObject* regexp = JS_TRY(receiver_as<JSObject>(rt, call));
  String* subject = JS_TRY(as_string(rt, call[0]));
  const Value replacement = call[1].is_callable() ? call[1] : JS_TRY(as_string(rt, call[1]));
  JSRegExp* pristine = as_pristine_regexp(rt, regexp);
  if (!pristine) return replace_through_exec(rt, regexp, subject, replacement);
  if (!JS_TRY(find_first_match(rt, pristine, subject))) return subject;
  if (replacement.is_callable()) return replace_with_function(rt, pristine, subject, replacement);
  return replace_with_text(rt, pristine, subject, replacement.as<String>()->flatten(rt));
}

}  // namespace seafan
