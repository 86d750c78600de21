// Times collections and describes them.
#include "runtime/collector/collection_log.h"

#include <fmt/core.h>
#include <unistd.h>

#include "runtime/heap/region.h"

namespace seafan {

double CollectionLog::now() const {
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - birth_).count();
}

void CollectionLog::start(Collection kind, const char* reason, HeapSize before) {
  previous_ = last_;
  last_ = {.kind = kind, .reason = reason, .before = before, .start = now(), .previous_end = previous_.end};
}

void CollectionLog::finish(HeapSize after) {
  last_.after = after;
  last_.end = now();
  last_.paused = previous_.paused + (last_.end - last_.start);
}

// "mu" is the share of the time that the program, not the collector, had: since the start, and since the collection
// before. The second time is V8's for embedders' callbacks, of which there are none.
std::string CollectionLog::line(const Record& record) const {
  const double pause = record.end - record.start;
  return fmt::format(
      "[{}:{:#x}] {:8.0f} ms: {} {:.1f} ({:.1f}) -> {:.1f} ({:.1f}) MB, {:.2f} / 0.00 ms  "
      "(average mu = {:.3f}, current mu = {:.3f}) {};\n",
      getpid(), address_of(this), record.end, record.kind == Collection::Full ? "Mark-Compact" : "Scavenge",
      megabytes(record.before.used), megabytes(record.before.committed), megabytes(record.after.used),
      megabytes(record.after.committed), pause, 1 - record.paused / record.end,
      1 - pause / (record.end - record.previous_end), record.reason);
}

}  // namespace seafan
