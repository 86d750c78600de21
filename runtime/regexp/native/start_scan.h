// Chooses how a search passes over the places where no match can begin.
#pragma once

#include "runtime/regexp/native/outlook.h"

namespace seafan::regexp {

// A match has one of `units` at each of `stride` offsets from its start, of which `offset` is the last. So where the
// unit at `offset` is another, the next `stride` places are hopeless.
struct StartScan {
  Units units = kAnyUnit;
  int32_t offset = 0;
  int32_t stride = 1;
};

// Of all the units if nothing would be gained.
StartScan choose_start_scan(const Pattern& pattern, const Outlook& outlook);

}  // namespace seafan::regexp
