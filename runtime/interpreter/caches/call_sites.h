// The feedback of calls. The first word is the target, and only ever widens:
//
//   Smi 0                 nothing yet, or what was there has died
//   a weak JSFunction     one closure
//   a FixedArray          one builtin, and what the site keeps for it: its copy, its allocation site or what it applied
//   a weak FunctionInfo   closures of one literal
//   Smi 1                 megamorphic
//
// The second word counts the calls.
#pragma once

#include "runtime/interpreter/caches/inline_cache.h"

namespace seafan {

// Counts the call, unless the site must hear of it through one of the functions below.
[[gnu::always_inline]] inline bool count_expected_call(FeedbackSite site, Value callee) {
  if (!callee.is_cell()) return false;
  const Value target = site.word(0);
  if (target != Value::weak(callee.as_cell())) [[unlikely]] {
    if (!callee.is_callable()) return false;
    if (target != Value::weak(callee.as<JSFunction>()->info.get()) && target != kMegamorphic) return false;
  }
  site.word(1).init(Value::from_bits(site.word(1)->bits() + Value::smi(1).bits()));
  return true;
}

// Updates the feedback and nothing else.
void record_call(Runtime& rt, Value callee, FeedbackSite site);

Value call_at_site(Runtime& rt, Value callee, Value receiver, Arguments arguments, FeedbackSite site);
Value construct_at_site(Runtime& rt, Value constructor, Arguments arguments, Value new_target, FeedbackSite site);

}  // namespace seafan
