// The viewer as one self-contained HTML file.
#pragma once

#include <map>
#include <string>

#include "viz/trace.h"

namespace seafan {

struct RunReport;

class Page {
 public:
  // Keeps it compressed, in place of any earlier trace with its id. The trace has at least one pass.
  void add(const Trace& trace);
  // Without a report the page has no overview, and opens at its first compilation.
  std::string html(const RunReport* report = nullptr) const;

 private:
  std::map<uint32_t, std::string> elements_;
};

}  // namespace seafan
