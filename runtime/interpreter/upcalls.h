// What the interpreter needs of the builtins, which define it: the object that a regular expression literal gives.
#pragma once

#include "runtime/objects/object.h"

namespace seafan {

// A new RegExp object, or a SyntaxError.
Maybe<JSObject*> make_regexp(Runtime& rt, String* source, String* flags);
// A new RegExp like `boilerplate`, which came from make_regexp and which JavaScript has never seen. Quicker.
JSObject* clone_regexp(Runtime& rt, JSObject* boilerplate);

}  // namespace seafan
