#include "driver/reports/ranking.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <algorithm>
#include <set>

#include "driver/reports/backtracking.h"
#include "frontend/bytecode/function_template.h"
#include "support/unicode.h"

namespace seafan {
namespace {

using Kind = Finding::Kind;

// The first of the items that share the commonest key.
template <class Item>
const Item& commonest(const std::vector<Item>& items, auto key_of) {
  std::map<decltype(key_of(items[0])), size_t> counts;
  for (const Item& item : items) ++counts[key_of(item)];
  return *std::ranges::max_element(items, {}, [&](const Item& item) { return counts[key_of(item)]; });
}

bool is_in_package(const Call& call) { return is_in_package(*call.function->code->source); }

// Its result cannot be kept for next time, or costs no more than looking that up would.
bool works_in_place(const std::string& builtin) {
  return fnmatch("@(?(Weak)@(Map|Set).*|*.@(push|pop|shift|next)|console.*|Math.random)", builtin.c_str(),
                 FNM_EXTMATCH) == 0;
}

std::string pattern_text(std::u16string_view source) {
  constexpr size_t kLongest = 70;
  return fmt::format("/{}{}/", to_utf8(source.substr(0, kLongest)), source.size() > kLongest ? "..." : "");
}

}  // namespace

void Ranking::add_known(Finding finding) {
  lines_[line_of(finding.place)][finding.kind].known.push_back(std::move(finding));
}

bool Ranking::knows(const Place& place, Kind kind) const {
  const auto line = lines_.find(line_of(place));
  return line != lines_.end() && line->second.contains(kind);
}

void Ranking::charge(const Sample& sample, Cause cause) {
  lines_[line_of(place_of(cause.call->function, cause.bytecode_offset))][cause.kind].charges.push_back(
      {&sample, std::move(cause)});
}

// A line with one plain cause is one finding: the processor reports an instruction a little late, and a slow operation
// brings work with it, such as the message of an exception or the garbage of a copy.
void Ranking::absorb(Line& line) {
  const auto size_of = [](const auto& entry) { return entry.second.charges.size(); };
  size_t total = 0;
  for (const auto& entry : line) total += size_of(entry);
  auto main = std::ranges::find_if(
      line, [&](const auto& entry) { return is_specific(entry.first) && size_of(entry) * 4 > total; });
  if (main == line.end()) main = std::ranges::max_element(line, {}, size_of);
  if (main->first >= Kind::Polymorphic) return;
  for (auto& [kind, entry] : line) {
    if (kind != main->first && (!is_specific(kind) || main->first == Kind::Exception))
      main->second.absorbed += std::exchange(entry.charges, {}).size();
  }
}

std::vector<Finding> Ranking::ranked(std::vector<Finding> findings) {
  for (auto& [key, line] : lines_) {
    absorb(line);
    for (auto& [kind, entry] : line) {
      // Tables and proxies have their uses, so they are only worth a word where they take time.
      const bool is_news = kind >= Kind::Megamorphic && !entry.known.empty();
      if (is_news || !entry.charges.empty()) findings.push_back(finding_for(kind, entry));
    }
  }
  const auto rank = [](const Finding& finding) {
    const std::string_view file = finding.place.source ? std::string_view(finding.place.source->name()) : "";
    return std::tuple(-int64_t{finding.samples}, finding.kind, -int64_t{finding.count}, file, finding.place.offset,
                      std::string_view(finding.title));
  };
  std::ranges::sort(findings, {}, rank);
  return findings;
}

Finding Ranking::finding_for(Kind kind, Entry& entry) {
  const std::vector<Charge>& charges = entry.charges;
  const Charge* hottest = charges.empty() ? nullptr : &commonest(charges, [](const Charge& charge) {
    return std::pair(charge.cause.call->function, charge.cause.bytecode_offset);
  });
  const Place place = hottest ? place_of(hottest->cause.call->function, hottest->cause.bytecode_offset) : Place{};
  const auto at_place = std::ranges::find(entry.known, place, &Finding::place);
  Finding finding = at_place != entry.known.end() ? *at_place
                    : entry.known.empty()         ? plain_finding(kind)
                                                  : entry.known[0];
  std::set<uint32_t> shapes;
  for (const Finding& known : entry.known) shapes.insert(known.shapes.begin(), known.shapes.end());
  finding.shapes.assign(shapes.begin(), shapes.end());
  if (!hottest) return finding;

  if (entry.known.empty()) locate(finding, hottest->cause.call->function, place);
  finding.samples = charges.size() + entry.absorbed;
  describe_work(finding, charges);
  const Cause& usual = commonest(charges, [](const Charge& charge) { return charge.cause.call; }).cause;
  describe_callers(finding, usual);
  const bool is_avoidable =
      causes_.is_repeated(*usual.call) && (kind != Kind::Builtin || !works_in_place(hottest->cause.builtin));
  if (!is_avoidable && (kind == Kind::Builtin || kind == Kind::Exception)) finding.advice.clear();

  std::vector<const Sample*> optimized;
  for (const Charge& charge : charges) {
    if (charge.sample->node) optimized.push_back(charge.sample);
  }
  if (!finding.compilation && !optimized.empty()) {
    const Sample* sample =
        commonest(optimized, [](const Sample* one) { return std::pair(one->compilation, one->node); });
    finding.compilation = sample->compilation;
    finding.node = sample->node;
  }
  return finding;
}

// Which builtins, on how much, and with which pattern.
void Ranking::describe_work(Finding& finding, const std::vector<Charge>& charges) const {
  std::map<std::string, std::vector<uint32_t>> lengths;
  std::vector<uint32_t> patterns;
  for (const auto& [sample, cause] : charges) {
    if (!cause.builtin.empty()) lengths[cause.builtin].push_back(sample->length);
    if (sample->pattern) patterns.push_back(sample->pattern);
  }
  if (finding.kind == Kind::Json && lengths.size() > 1) {
    const Finding deep_copy = plain_finding(Kind::DeepCopy);
    std::tie(finding.kind, finding.title, finding.advice) = std::tie(deep_copy.kind, deep_copy.title, deep_copy.advice);
  }

  constexpr size_t kMostBuiltins = 2;
  std::vector<std::pair<std::string, std::vector<uint32_t>>> builtins(lengths.begin(), lengths.end());
  std::ranges::sort(builtins, std::greater(), [](const auto& builtin) { return builtin.second.size(); });
  builtins.resize(std::min(builtins.size(), kMostBuiltins));
  if (finding.kind == Kind::Builtin) finding.title = fmt::format("The time goes to the builtin {}.", builtins[0].first);
  for (auto& [name, seen] : builtins) {
    std::ranges::sort(seen);
    constexpr uint32_t kLongEnough = 16;
    const uint32_t median =
        seen[seen.size() / 2] >= kLongEnough && finding.kind != Kind::Exception ? seen[seen.size() / 2] : 0;
    if (median || finding.kind != Kind::Builtin || builtins.size() > 1)
      finding.details.push_back({"builtin", median ? fmt::format("{}, on a length of about {}", name, median) : name});
  }

  if (patterns.empty() || (finding.kind != Kind::Backtracking && finding.kind != Kind::RegExp)) return;
  const auto [source, flags] = profile_.pattern_at(commonest(patterns, [](uint32_t pattern) { return pattern; }));
  finding.details.push_back({"pattern", pattern_text(source)});
  if (const char* why = why_backtracks(source, flags)) finding.details.push_back({"why", why});
}

void Ranking::describe_callers(Finding& finding, const Cause& cause) {
  const Call& call = *cause.call;
  const std::vector<Repetition>& around = causes_.repetitions_around(call);
  // Without a builtin to go round, these two lie in a loop of their own.
  const size_t next = (finding.kind == Kind::NestedLoop || finding.kind == Kind::LinearSearch) && cause.builtin.empty();
  Place repeater;
  if (next < around.size() && causes_.is_repeated(call)) {
    const auto& [place, builtin] = around[next];
    finding.details.push_back({"repeated by", (builtin.empty() ? "the loop" : builtin) + " at", repeater = place});
  }
  // Nobody can change a package, so its caller is the one outside all packages, if there is any.
  const Call* caller = profile_.users_call(call.caller);
  for (const Call* outer = caller; outer && is_in_package(call); outer = profile_.users_call(outer->caller)) {
    if (is_in_package(*outer)) continue;
    caller = outer;
    break;
  }
  if (!caller || caller->function == call.function) return;
  const Place place = place_of(caller->function, caller->bytecode_offset);
  if (!repeater.source || line_of(place) != line_of(repeater))
    finding.details.push_back({"called from", name_of(caller->function) + " at", place});
}

}  // namespace seafan
