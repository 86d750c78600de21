// A Trace as JSON, in the format of docs/trace-format.md.
#pragma once

#include <string>

#include "viz/trace.h"

namespace seafan {

// The whole file, as Turbolizer and the viewer load it. The trace has at least one pass.
std::string turbo_json(const Trace& trace);
// Without the snapshots that only Turbolizer reads, and so a fraction of the size.
std::string compact_json(const Trace& trace);

// The parts of turbo_json, for a file that grows pass by pass: the opening, each pass in turn, then the closing.
std::string turbo_opening(const Trace& trace);
std::string turbo_pass(const Trace& trace, size_t index);
std::string turbo_closing(const Trace& trace);

}  // namespace seafan
