// What the typed ops leave to the runtime. Both back ends call these; none throws or runs JavaScript.
// One that can fail gives the exception sentinel, having changed nothing, and its op deoptimizes.
#pragma once

#include "ir/type_mask.h"
#include "runtime/objects/object.h"

namespace seafan::helpers {

Value new_array(Runtime& rt, int32_t length, int32_t kind, int32_t flags);
Value grow_elements(Runtime& rt, Value object, int32_t index);
void grow_properties(Runtime& rt, Value object, Shape* next);
void transition_elements(Runtime& rt, Value object, Shape* target);
Value has_prototype(Runtime& rt, Value value, Value prototype);
Value load_property(Runtime& rt, Value receiver, Value name);
Value type_of(Runtime& rt, Value value);

int32_t string_code_at(Runtime& rt, Value string, int32_t index);
Value string_from_code(Runtime& rt, int32_t code);
Value string_slice(Runtime& rt, Value string, int32_t begin, int32_t end);
Value string_concat(Runtime& rt, Value left, Value right);
int32_t string_compare(Runtime& rt, Value left, Value right);
Value number_to_string(Runtime& rt, double number);

Value collection_get(Runtime& rt, Value collection, Value key);
bool collection_has(Runtime& rt, Value collection, Value key);
bool collection_set(Runtime& rt, Value collection, Value key, Value value);

// The one class that the word falls into.
TypeMask class_of(Value value);
// Ends the process unless the value is as an AssertType with these parameters expects.
void assert_type(Runtime& rt, Value value, int32_t mask, double min, double max, int32_t number_flags, int32_t node);

}  // namespace seafan::helpers
