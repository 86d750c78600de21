// Feedback as hooks read and edit it. They get only the parts that are guesses.
#pragma once

#include <memory>

#include "support/function_ref.h"

namespace seafan {

class Facts;
class LiveFacts;
class ProfileSource;
class Runtime;
struct FunctionInfo;
struct SiteFeedback;

// `live` with the hooks' edits. Null if there are no hooks.
std::unique_ptr<ProfileSource> edit_feedback(Runtime& rt, LiveFacts& live, const Facts& facts);
void visit_feedback(Runtime& rt, FunctionInfo* function, FunctionRef<void(const SiteFeedback&)> visit);

}  // namespace seafan
