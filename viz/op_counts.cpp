#include "viz/op_counts.h"

#include <fmt/core.h>

#include <algorithm>

#include "viz/json.h"

namespace seafan {
namespace {

constexpr int kVersion = 1;
constexpr std::array kCategories = {"checks", "allocations", "calls", "generic", "deopts"};

struct Total {
  uint64_t count = 0;
  std::map<std::string, uint64_t> kinds;
};

// Also puts the sites that ran in order, the busiest first.
std::array<Total, kCategories.size()> add_up(std::vector<OpCount>& sites) {
  std::erase_if(sites, [](const OpCount& site) { return site.count == 0; });
  std::ranges::sort(sites, {}, [](const OpCount& site) {
    return std::tuple(~site.count, site.place.offset, std::string_view(site.function), std::string_view(site.kind));
  });
  std::array<Total, kCategories.size()> totals;
  for (const OpCount& site : sites) {
    Total& total = totals[static_cast<size_t>(site.category)];
    total.count += site.count;
    total.kinds[site.kind] += site.count;
  }
  return totals;
}

}  // namespace

std::string op_counts_text(std::vector<OpCount> sites) {
  std::string text = "Executed by optimized code\n";
  for (size_t index = 0; const Total& total : add_up(sites)) {
    text += fmt::format("{:>14}  {}\n", total.count, kCategories[index++]);
    for (const auto& [kind, count] : total.kinds) text += fmt::format("{:>14}    {}\n", count, kind);
  }
  if (!sites.empty()) text += "\nBy site\n";
  size_t width = 0;
  for (const OpCount& site : sites) width = std::max(width, site.kind.size());
  for (const OpCount& site : sites)
    text +=
        fmt::format("{:>14}  {:<{}}  {} at {}\n", site.count, site.kind, width, site.function, site.place.describe());
  return text;
}

std::string op_counts_json(std::vector<OpCount> sites) {
  Json json = {{"version", kVersion}};
  for (size_t index = 0; const Total& total : add_up(sites))
    json[kCategories[index++]] = {{"total", total.count}, {"kinds", total.kinds}};
  json["sites"] = Json::array();
  for (const OpCount& site : sites) {
    json["sites"].push_back({{"category", kCategories[static_cast<size_t>(site.category)]},
                             {"kind", site.kind},
                             {"count", site.count},
                             {"function", site.function},
                             {"place", place_json(site.place)}});
  }
  return json_text(json, 2) + "\n";
}

}  // namespace seafan
