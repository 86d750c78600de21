#include "backend/fast/parallel_moves.h"

#include <algorithm>
#include <utility>

namespace seafan::fast {

void sequence_moves(std::vector<Move>& parallel, Register spare, std::vector<Move>& sequence) {
  std::erase_if(parallel, [](const Move& move) { return move.to == move.from; });
  while (!parallel.empty()) {
    const size_t count = parallel.size();
    for (size_t i = count; i-- > 0;) {
      if (std::ranges::find(parallel, parallel[i].to, &Move::from) != parallel.end()) continue;
      sequence.push_back(parallel[i]);
      parallel[i] = parallel.back();
      parallel.pop_back();
    }
    if (parallel.size() < count) continue;
    // Only cycles are left. Setting one value aside opens its cycle, which is finished before the next is opened.
    const Location aside = Location::of(spare);
    sequence.push_back({aside, std::exchange(parallel.back().from, aside)});
  }
}

}  // namespace seafan::fast
