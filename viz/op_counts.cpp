#include "viz/op_counts.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "viz/json.h"

namespace seafan {
namespace {

using Category = OpCount::Category;
using Counts = std::vector<OpCount>;

constexpr int kVersion = 1;
constexpr std::array kCategories = {"checks", "allocations", "calls", "generic", "deopts", "other"};
constexpr size_t kCostlyCategoryCount = static_cast<size_t>(Category::Other);
constexpr std::array kTiers = {"interpreter", "baseline", "fast", "full"};
// A large program has a hundred thousand sites, which are for a script to read.
constexpr size_t kMostLines = 20;

struct Total {
  void add(const OpCount& site) {
    count += site.count;
    kinds[site.kind] += site.count;
  }

  uint64_t count = 0;
  std::map<std::string, uint64_t> kinds;
};

struct FunctionTotal {
  const OpCount* any_site;
  uint64_t count = 0;
  std::array<uint64_t, kTiers.size()> tiers{};
};

auto key_of(const Place& place) {
  return std::pair(place.offset, std::string_view(place.source ? place.source->name().c_str() : ""));
}

// Adds up the copies of each site, and puts the busiest first.
Counts merged(Counts counts, bool merges_tiers) {
  const auto key = [&](const OpCount& site) {
    return std::tuple(key_of(site.place), std::string_view(site.function), std::string_view(site.kind),
                      merges_tiers ? OpCount::Tier{} : site.tier);
  };
  std::erase_if(counts, [](const OpCount& site) { return site.count == 0; });
  std::ranges::sort(counts, {}, key);
  Counts sites;
  for (OpCount& site : counts) {
    !sites.empty() && key(sites.back()) == key(site) ? void(sites.back().count += site.count)
                                                     : sites.push_back(std::move(site));
  }
  std::ranges::sort(sites, {}, [&](const OpCount& site) { return std::pair(~site.count, key(site)); });
  return sites;
}

struct Summary {
  explicit Summary(Counts counts) : ops(merged(std::move(counts), false)) {
    std::ranges::copy_if(ops, std::back_inserter(costly),
                         [](const auto& op) { return op.category != Category::Other; });
    costly = merged(std::move(costly), true);
    for (const OpCount& site : costly) categories[static_cast<size_t>(site.category)].add(site);
    std::erase_if(ops, [](const OpCount& op) { return op.category == Category::Deopts; });

    std::map<std::pair<decltype(key_of({})), std::string_view>, FunctionTotal> by_place;
    for (const OpCount& op : ops) {
      FunctionTotal& function = by_place.try_emplace({key_of(op.function_place), op.function}, &op).first->second;
      function.count += op.count;
      function.tiers[static_cast<size_t>(op.tier)] += op.count;
      tiers[static_cast<size_t>(op.tier)].add(op);
      total += op.count;
    }
    for (const auto& [place, function] : by_place) functions.push_back(function);
    std::ranges::sort(functions, {},
                      [](const auto& function) { return std::pair(~function.count, function.any_site); });
  }

  double share_of(const Total& tier) const {
    return static_cast<double>(tier.count) / static_cast<double>(std::max<uint64_t>(total, 1));
  }

  Counts ops;     // of every tier
  Counts costly;  // what has a category of its own, with the two optimized tiers as one
  std::array<Total, kCostlyCategoryCount> categories;
  std::array<Total, kTiers.size()> tiers;
  std::vector<FunctionTotal> functions;  // the busiest first
  uint64_t total = 0;
};

std::string named_place(const std::string& function, const Place& place) {
  return place.source ? fmt::format("{} at {}", function, place.describe()) : function + " (built in)";
}

std::string costly_text(const Summary& summary) {
  std::string text = "Executed by optimized code\n";
  for (size_t index = 0; const Total& total : summary.categories) {
    text += fmt::format("{:>14}  {}\n", total.count, kCategories[index++]);
    for (const auto& [kind, count] : total.kinds) text += fmt::format("{:>14}    {}\n", count, kind);
  }
  if (!summary.costly.empty()) text += "\nBy site\n";
  size_t width = 0;
  for (const OpCount& site : summary.costly) width = std::max(width, site.kind.size());
  for (const OpCount& site : summary.costly) {
    text +=
        fmt::format("{:>14}  {:<{}}  {} at {}\n", site.count, site.kind, width, site.function, site.place.describe());
  }
  return text;
}

std::string tiers_text(const Summary& summary) {
  std::string text = "\nBy tier, every bytecode and op\n";
  for (size_t index = 0; const Total& tier : summary.tiers) {
    text += fmt::format("{:>14}  {} ({:.1f}%)\n", tier.count, kTiers[index++], 100 * summary.share_of(tier));
    for (const auto& [kind, count] : tier.kinds) text += fmt::format("{:>14}    {}\n", count, kind);
  }
  return text;
}

std::string functions_text(const Summary& summary) {
  std::string text = "\nBy function\n";
  for (const char* tier : kTiers) text += fmt::format("{:>14}", tier);
  for (const FunctionTotal& function :
       std::span(summary.functions).first(std::min(summary.functions.size(), kMostLines))) {
    text += '\n';
    for (const uint64_t count : function.tiers) text += fmt::format("{:>14}", count);
    text += "  " + named_place(function.any_site->function, function.any_site->function_place);
  }
  return text + "\n\n--count-ops=FILE.json has every function and every site.\n";
}

Json site_json(const OpCount& site) {
  return {{"category", kCategories[static_cast<size_t>(site.category)]},
          {"kind", site.kind},
          {"count", site.count},
          {"function", site.function},
          {"place", place_json(site.place)}};
}

// One item on each line, and no tree of them all in memory.
template <class Item, class ToJson>
std::string list_member(std::string_view key, const std::vector<Item>& items, ToJson to_json) {
  std::string text;
  for (const Item& item : items) text += (text.empty() ? "\n    " : ",\n    ") + json_text(to_json(item));
  return fmt::format(",\n  \"{}\": [{}\n  ]", key, text);
}

}  // namespace

std::string op_counts_text(std::vector<OpCount> counts) {
  const Summary summary(std::move(counts));
  return costly_text(summary) + tiers_text(summary) + functions_text(summary);
}

std::string op_counts_json(std::vector<OpCount> counts) {
  const Summary summary(std::move(counts));
  std::string text = fmt::format("{{\n  \"version\": {}", kVersion);
  for (size_t index = 0; const Total& total : summary.categories) {
    text += fmt::format(",\n  \"{}\": {}", kCategories[index++],
                        json_text({{"total", total.count}, {"kinds", total.kinds}}));
  }
  text += list_member("sites", summary.costly, site_json);
  Json tiers;
  for (size_t index = 0; const Total& tier : summary.tiers)
    tiers[kTiers[index++]] = {{"total", tier.count}, {"share", summary.share_of(tier)}, {"kinds", tier.kinds}};
  text += ",\n  \"tiers\": " + json_text(tiers);
  text += list_member("functions", summary.functions, [](const FunctionTotal& function) {
    Json json = {{"function", function.any_site->function}, {"place", place_json(function.any_site->function_place)}};
    for (size_t tier = 0; tier < kTiers.size(); ++tier) json["tiers"][kTiers[tier]] = function.tiers[tier];
    return json;
  });
  text += list_member("ops", summary.ops, [](const OpCount& op) {
    Json json = site_json(op);
    json["tier"] = kTiers[static_cast<size_t>(op.tier)];
    if (!op.check.empty()) json["check"] = op.check;
    return json;
  });
  return text + "\n}\n";
}

}  // namespace seafan
