// RegExp objects, and what their builtins share with each other and with String's.
#pragma once

#include <unordered_map>

#include "runtime/builtins/builtin.h"
#include "runtime/interpreter/upcalls.h"
#include "runtime/regexp/program.h"
#include "support/interrupt.h"

namespace seafan {

struct CompiledPattern : Payload, regexp::Program {
  using Program::Program;
};

struct JSRegExp : JSObject {
  static constexpr CellKind kKind = CellKind::RegExp;

  Ref<String> source;
  Ref<Foreign> compiled;

  regexp::Program& program() const { return compiled->as<CompiledPattern>(); }
  const regexp::Pattern& pattern() const { return program().pattern(); }
  // `lastIndex` is the first in-object field. Only for an object that still has RegExpState::initial_shape.
  Slot& last_index() { return *reinterpret_cast<Slot*>(this + 1); }
};

// The latest successful match, which is also what RegExp.$1 and its kin show.
struct LastMatch {
  String* subject;
  // RegExp.input, which a program may set.
  String* input;
  uint32_t group_count = 1;
  // Two for each group of the largest pattern so far.
  std::vector<int32_t> offsets = {0, 0};

  uint32_t begin() const { return offsets[0]; }
  uint32_t end() const { return offsets[1]; }
};

class RegExpState : public RuntimeState, Root {
 public:
  explicit RegExpState(Runtime& rt);

  // A CompiledPattern, shared by every RegExp of this source and flags; or a SyntaxError.
  Maybe<Foreign*> compile(String* source, regexp::Flags flags);
  // Whether RegExp.prototype's own properties are still the built-in ones.
  bool prototype_is_untouched() {
    return prototype_watch_ && prototype_watch_->holds() ? untouched_ : check_prototype();
  }
  // Of exec's result, whose overflow properties are `index`, `input` and `groups`.
  Shape* result_shape() { return result_shape_ ? result_shape_ : make_result_shape(); }

  Shape* initial_shape = nullptr;
  LastMatch last_match;

 private:
  void trace(Tracer& tracer) override;
  bool check_prototype();
  Shape* make_result_shape();

  Runtime& rt_;
  // By the interned source's address, with the flags in its top byte.
  std::unordered_map<uintptr_t, std::pair<String*, Foreign*>> cache_;
  // Pairs of a key and its built-in value or getter.
  ValueVector built_in_properties_;
  Watchpoint* prototype_watch_ = nullptr;
  bool untouched_ = false;
  Shape* result_shape_ = nullptr;
};

// A RegExp whose methods may skip every look-up and conversion that the specification prescribes, since none of them
// can run JavaScript: it has only its `lastIndex`, which is a Smi, and inherits the built-in methods. Else null.
inline JSRegExp* as_pristine_regexp(Runtime& rt, Value value) {
  auto* regexp = value.try_as<JSRegExp>();
  if (!regexp) return nullptr;
  RegExpState& state = rt.state<RegExpState>();
  const bool pristine =
      regexp->shape() == state.initial_shape && regexp->last_index()->is_smi() && state.prototype_is_untouched();
  return pristine ? regexp : nullptr;
}

// IsRegExp.
Maybe<bool> is_regexp(Runtime& rt, Value value);

// Searches from `start`, which is within the subject, and leaves a match in LastMatch.
[[gnu::always_inline]] inline Maybe<bool> search_from(Runtime& rt, regexp::Program& program, String* subject,
                                                      uint32_t start) {
  Interrupt::poll();
  LastMatch& last = rt.state<RegExpState>().last_match;
  int32_t* const offsets = last.offsets.data();
  const FlatView text = subject->flatten(rt);
  const regexp::Outcome outcome =
      text.is_two_byte ? program.match(text.utf16(), start, offsets) : program.match(text.latin1(), start, offsets);
  if (outcome == regexp::Outcome::kNoMatch) return false;
  if (outcome == regexp::Outcome::kOutOfStack) return throw_stack_overflow(rt);
  last.subject = last.input = subject;
  last.group_count = program.pattern().group_count;
  return true;
}

// The same from `lastIndex`, which it updates: RegExpBuiltinExec without the result.
Maybe<bool> search_from_last_index(Runtime& rt, JSRegExp* regexp, String* subject);
// RegExpBuiltinExec.
Value builtin_exec(Runtime& rt, JSRegExp* regexp, String* subject);
// RegExpExec: the result object, or null.
Value regexp_exec(Runtime& rt, JSObject* regexp, String* subject);
// Undefined if the group took no part.
inline Value group_text(Runtime& rt, String* subject, const int32_t* offsets, uint32_t group) {
  if (offsets[2 * group] == regexp::kUnmatched) return Value::undefined();
  return subject->substring(rt, offsets[2 * group], offsets[2 * group + 1]);
}
// The `groups` object, given each group's value; undefined if none has a name.
Value make_named_groups(Runtime& rt, const regexp::Pattern& pattern, FunctionRef<Value(uint32_t group)> value_of);

Maybe<uint64_t> get_last_index(Runtime& rt, JSObject* regexp);
Status set_last_index(Runtime& rt, JSObject* regexp, uint64_t index);
// AdvanceStringIndex.
uint64_t advance_index(Runtime& rt, String* subject, uint64_t index, bool unicode);
// After a global match: moves `lastIndex` on if the match was empty. Returns the matched text.
Maybe<String*> step_past_match(Runtime& rt, JSObject* regexp, Value result, String* subject, bool unicode);
// The `flags` property as text, and the flags that occur in it.
struct ObservedFlags {
  String* text;
  regexp::Flags bits;
};
Maybe<ObservedFlags> get_flags(Runtime& rt, JSObject* regexp);
Maybe<uint32_t> to_split_limit(Runtime& rt, Value limit);

// The methods behind Symbol.match and its kin.
Value regexp_match(Runtime& rt, const NativeCall& call);
Value regexp_match_all(Runtime& rt, const NativeCall& call);
Value regexp_replace(Runtime& rt, const NativeCall& call);
Value regexp_search(Runtime& rt, const NativeCall& call);
Value regexp_split(Runtime& rt, const NativeCall& call);
Value regexp_string_iterator_next(Runtime& rt, const NativeCall& call);

}  // namespace seafan
