// The counters of plugins. Like the plugins themselves, they last as long as the process.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <string_view>

namespace seafan {

std::atomic<uint64_t>& plugin_counter(std::string_view name);
// For --stats. Empty if there are none.
std::string describe_plugin_counters();

}  // namespace seafan
