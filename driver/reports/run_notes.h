// What a reader of a report should know before trusting it, or in place of findings.
#pragma once

#include "viz/report.h"

namespace seafan {

struct Flags;

// For a report that has everything else.
std::vector<std::string> notes_on(const RunReport& report, const Flags& flags);

}  // namespace seafan
