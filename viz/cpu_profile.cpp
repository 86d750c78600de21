// A call tree in the format of Chrome's DevTools, which node's --cpu-prof writes too.
#include <fmt/core.h>

#include <cctype>
#include <cmath>
#include <filesystem>

#include "viz/json.h"

namespace seafan {
namespace {

// A name that is no file's, such as "[eval]" or "webpack://app/a.js", stays as it is.
std::string url_of(const std::string& name) {
  std::error_code ignored;
  if (!name.starts_with('/') && !std::filesystem::exists(name, ignored)) return name;
  std::string url = "file://";
  for (const unsigned char byte : std::filesystem::absolute(name, ignored).lexically_normal().string()) {
    const bool is_plain =
        std::isgraph(byte) && std::string_view("\"#%<>?\\`{}").find(static_cast<char>(byte)) == std::string_view::npos;
    url += is_plain ? std::string(1, static_cast<char>(byte)) : fmt::format("%{:02X}", byte);
  }
  return url;
}

int64_t microseconds(double milliseconds) { return std::llround(milliseconds * 1000); }

}  // namespace

Json call_tree_json(const std::vector<CallTreeNode>& nodes) {
  std::map<const Source*, std::pair<std::string, std::string>> scripts;  // their ids and URLs
  Json list = Json::array();
  for (const CallTreeNode& node : nodes) {
    Json frame = {
        {"functionName", node.name}, {"scriptId", "0"}, {"url", ""}, {"lineNumber", -1}, {"columnNumber", -1}};
    if (node.place.source) {
      const auto [source, position] = node.place.written();
      const auto [script, is_new] = scripts.try_emplace(source);
      if (is_new) script->second = {std::to_string(scripts.size()), url_of(source->name())};
      frame.update({{"scriptId", script->second.first},
                    {"url", script->second.second},
                    {"lineNumber", position.line - 1},
                    {"columnNumber", position.column - 1}});
    }
    Json json = {{"id", list.size() + 1}, {"callFrame", std::move(frame)}, {"hitCount", node.hits}};
    for (const uint32_t child : node.children) json["children"].push_back(child + 1);
    for (const auto [line, ticks] : node.hits_by_line)
      json["positionTicks"].push_back({{"line", line}, {"ticks", ticks}});
    list.push_back(std::move(json));
  }
  return list;
}

std::string cpu_profile_json(const TimedProfile& profile) {
  const int64_t start = microseconds(profile.start_milliseconds);
  Json samples = Json::array(), deltas = Json::array();
  int64_t before = 0;
  for (const auto& [node, milliseconds] : profile.samples) {
    samples.push_back(node + 1);
    deltas.push_back(microseconds(milliseconds) - before);
    before = microseconds(milliseconds);
  }
  return json_text({{"nodes", call_tree_json(profile.nodes)},
                    {"startTime", start},
                    {"endTime", start + microseconds(profile.milliseconds)},
                    {"samples", std::move(samples)},
                    {"timeDeltas", std::move(deltas)}});
}

}  // namespace seafan
