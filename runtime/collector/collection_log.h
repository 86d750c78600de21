// The lines of --trace-gc, in V8's layout and with its names for the two kinds, so that its tools can read them.
#pragma once

#include <chrono>
#include <string>

#include "runtime/heap/heap.h"

namespace seafan {

struct HeapSize {
  size_t used;
  size_t committed;
};

class CollectionLog {
 public:
  void start(Collection kind, const char* reason, HeapSize before);
  void finish(HeapSize after);

  std::string last_line() const { return line(last_); }
  // For the message when memory runs out.
  std::string last_few_lines() const { return (previous_.reason ? line(previous_) : "") + line(last_); }

 private:
  struct Record {
    Collection kind;
    const char* reason;
    HeapSize before;
    HeapSize after;
    double start;  // milliseconds since the heap was made
    double end;
    double previous_end;
    double paused;  // in all collections so far
  };

  double now() const;
  std::string line(const Record& record) const;

  const std::chrono::steady_clock::time_point birth_ = std::chrono::steady_clock::now();
  Record previous_ = {};
  Record last_ = {};
};

}  // namespace seafan
