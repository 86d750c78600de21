// Gives a frame that a failed check has left to other optimized code, in place of the interpreter.
//
// A continuation is entered as a compiled loop is, and leaves as one does: it hands its frame back. So one continuation
// can follow another without the stack growing.
#pragma once

#include "runtime/interpreter/interpreter.h"

namespace seafan {

// Call it just before the frame is resumed. `follows_another` if that frame is being left by a continuation.
void continue_in(Runtime& rt, Foreign* continuation, FrameImage& frame, bool follows_another);

}  // namespace seafan
