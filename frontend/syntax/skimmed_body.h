// What is kept of a function's body until its first call.
//
// The parser reads a body in full and has its scopes checked, so every early error is found. Then it frees the tree and
// keeps this. The first call parses the body again, and steps over the functions in it, which have their own.
#pragma once

#include <span>

#include "frontend/syntax/errors.h"

namespace seafan::inline syntax {

// How code uses a name. Each of the first three asks more of the variable than the one before.
enum class Access : uint8_t {
  Inspect,  // reads an element or the length, so the object does not escape
  Read,
  Write,
  WriteOnce,  // the initializer of a var, outside any loop
};

// Stands for all of a function's uses of one thing that lies outside it.
struct OuterUse {
  enum class Kind : uint8_t { Name, PrivateName, This, NewTarget, SuperProperty, SuperCall };

  const Name* name;   // null unless it is one of the first two
  SourceRange range;  // of one of them, for an error
  Kind kind;
  Access access = Access::Read;
  bool stores_object = false;
};

// The range is from brace to brace.
struct SkimmedBody : SourceRange {
  std::span<OuterUse> outer_uses;       // with those of the parameters
  std::span<const SkimmedBody*> inner;  // the outermost within it, in order
  uint32_t expected_property_count = 0;
  bool is_strict = false;
};

}  // namespace seafan::inline syntax
