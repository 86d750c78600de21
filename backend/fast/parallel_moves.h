// Orders moves that must seem to happen all at once.
#pragma once

#include "backend/fast/low_code.h"

namespace seafan::fast {

// Empties `parallel`, whose targets all differ, and appends moves that have the same effect one after another.
void sequence_moves(std::vector<Move>& parallel, Register spare, std::vector<Move>& sequence);

}  // namespace seafan::fast
