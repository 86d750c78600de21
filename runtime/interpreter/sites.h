// What the bytecodes with feedback do, in full: try the site's cache, else do the work and update it.
// The interpreter's slow paths and the generic ops of optimized code are calls to these.
#pragma once

#include "runtime/interpreter/feedback.h"

namespace seafan {

// Stores return the value, or the exception sentinel.
Value get_named(Runtime& rt, Value receiver, PropertyKey name, FeedbackSite site);
Value get_keyed(Runtime& rt, Value receiver, Value key, FeedbackSite site);
Value get_named_from_super(Runtime& rt, Value receiver, Value home_object, PropertyKey name, FeedbackSite site);
Value set_named(Runtime& rt, Value receiver, PropertyKey name, Value value, FeedbackSite site, bool is_strict);
Value set_keyed(Runtime& rt, Value receiver, Value key, Value value, FeedbackSite site, bool is_strict);
Value define_named(Runtime& rt, Value receiver, PropertyKey name, Value value, FeedbackSite site);
// Also StaInArrayLiteral.
Value define_keyed(Runtime& rt, Value receiver, Value key, Value value, FeedbackSite site);
Value test_in(Runtime& rt, Value key, Value object, FeedbackSite site);
Value test_fast_iterable(Runtime& rt, Value value, FeedbackSite site);
Value load_global(Runtime& rt, PropertyKey name, FeedbackSite site, bool inside_typeof);
Value store_global(Runtime& rt, PropertyKey name, Value value, FeedbackSite site, bool is_strict);

// `constant` indexes the pool of `function`.
Value create_object_literal(Runtime& rt, FunctionInfo* function, uint32_t constant, Arguments values, uint32_t slot);
Value create_array_literal(Runtime& rt, FunctionInfo* function, uint32_t constant, uint32_t slot);
// Also CreateEmptyArrayLiteral.
Value create_array_from_values(Runtime& rt, Arguments values, FeedbackSite site);
Value create_array_from_iterable(Runtime& rt, Value iterable);
Value create_regexp_literal(Runtime& rt, String* pattern, String* flags, FeedbackSite site);
Value get_template_object(Runtime& rt, FunctionInfo* function, uint32_t constant, uint32_t slot);

// The key list is a FixedArray: the keys, then one more word that for_in_next uses to skip its test.
Value for_in_enumerate(Runtime& rt, Value object, FeedbackSite site);
Value for_in_next(Runtime& rt, Value object, int32_t index, Value keys);

// The last argument is spread.
Value call_with_spread(Runtime& rt, Value callee, Value receiver, Arguments arguments);
Value call_with_array_like(Runtime& rt, Value callee, Value receiver, Value arguments);
Value construct_with_array_like(Runtime& rt, Value constructor, Value arguments, Value new_target);

// The copy of a builtin that this call site uses, so that its feedback is the site's own.
JSFunction* site_copy_of(Runtime& rt, JSFunction* builtin, FeedbackSite site);

}  // namespace seafan
