#include "driver/plugins/counters.h"

#include <fmt/core.h>

#include <map>
#include <mutex>

namespace seafan {
namespace {

struct Counters {
  std::mutex mutex;
  std::map<std::string, std::atomic<uint64_t>> by_name;
};

// Never destroyed, since a compiler thread may still count while the process exits.
Counters& counters() {
  static auto* const all = new Counters;
  return *all;
}

}  // namespace

std::atomic<uint64_t>& plugin_counter(std::string_view name) {
  const std::lock_guard lock(counters().mutex);
  return counters().by_name[std::string(name)];
}

std::string describe_plugin_counters() {
  const std::lock_guard lock(counters().mutex);
  std::string table;
  for (const auto& [name, count] : counters().by_name) table += fmt::format("{:8}  {}\n", count.load(), name);
  return table.empty() ? "" : fmt::format("\n{:>8}  counter\n{}", "count", table);
}

}  // namespace seafan
