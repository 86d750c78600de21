// A first run finds, with probes, the arguments that hardly vary. A second gives each function that has some a copy of
// its body in which they are constants, behind one test.
#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <map>
#include <sstream>
#include <stdexcept>
#include <variant>

#include "driver/hooks.h"
#include "passes/loops/region_copy.h"
#include "passes/plugin.h"

using namespace seafan;

namespace {

constexpr std::string_view kFirstLine = "value-profile 1";

// A function by its file and offset, which another run shares, and the register of one of its arguments.
using Argument = std::pair<std::string, int32_t>;

// The arguments that a whole function's graph uses.
std::vector<std::pair<Argument, Node>> arguments_of(Graph& graph) {
  const FunctionFact& function = graph.facts[graph.function];
  std::vector<std::pair<Argument, Node>> found;
  if (graph.osr_offset || !function.source || !function.builtin.empty()) return found;
  const std::string name = fmt::format("{}:{}", function.source->name(), function.begin);
  for (Node node : graph.nodes()) {
    if (node.is(Op::Parameter) && node.reg() <= registers::argument(0)) found.push_back({{name, node.reg()}, node});
  }
  return found;
}

// As the profile spells it. Empty for an object or a string, which another run could not tell by its word.
std::string spelling_of(const LiveValue& value) {
  if (overlaps(value.type, TypeMask::Oddball)) return value.text();
  return overlaps(value.type, TypeMask::Smi | TypeMask::ImmediateDouble) ? fmt::format("{}", value.number) : "";
}

using Constant = std::variant<ConstantId, double>;

std::optional<Constant> read_constant(const std::string& word) {
  static const std::map<std::string, ConstantId> kNamed{{"undefined", ConstantId::Undefined},
                                                        {"null", ConstantId::Null},
                                                        {"false", ConstantId::False},
                                                        {"true", ConstantId::True}};
  if (kNamed.contains(word)) return kNamed.at(word);
  char* end = nullptr;
  const double number = std::strtod(word.c_str(), &end);
  return *end ? std::nullopt : std::optional<Constant>(number);
}

// The few most frequent values of one argument.
class TopValues {
 public:
  struct Row {
    uint64_t bits = 0;
    std::string spelling;
    uint64_t count = 0;
  };

  void add(const LiveValue& value) {
    // The lower half is emptied now and then, so that a value which comes late can still get in.
    constexpr uint64_t kClearingInterval = 2000;
    if (++total % kClearingInterval == 0) std::fill(rows_.begin() + rows_.size() / 2, rows_.end(), Row());
    auto row = std::ranges::find_if(rows_, [&](const Row& seen) { return !seen.count || seen.bits == value.bits; });
    if (row == rows_.end()) return;
    if (!row->count) *row = {value.bits, spelling_of(value)};
    for (++row->count; row != rows_.begin() && row[-1].count < row->count; --row) std::swap(row[-1], *row);
  }

  const Row& first() const { return rows_[0]; }

  uint64_t total = 0;

 private:
  std::array<Row, 4> rows_;  // the most frequent first
};

class Recorder final : public RuntimeHooks {
 public:
  Recorder(std::string path, std::atomic<uint64_t>& count) : path_(std::move(path)), count_(count) {}

  void insert_probes(Editor& edit) {
    for (const auto& [argument, parameter] : arguments_of(edit.graph)) {
      if (!edit.rewrite(parameter, "probe-argument")) continue;
      const auto [entry, is_new] = indices_.emplace(argument, tables_.size());
      if (is_new) tables_.emplace_back();
      count_ += is_new;
      const Node probe = edit.graph.add(Op::Probe, {parameter}, {edit.facts.text("argument"), entry->second});
      edit.graph.link_after(probe, edit.graph.start());
    }
  }

  void see(int32_t index, const LiveValue& value) { tables_.at(index).add(value); }

  // A line for each argument: its commonest value, how often it had that, its calls, its register and its function.
  bool run_finished() override {
    std::ofstream file(path_);
    file << kFirstLine << '\n';
    for (const auto& [argument, index] : indices_) {
      const TopValues& seen = tables_[index];
      if (seen.first().spelling.empty()) continue;
      file << fmt::format("{} {} {} {} {}\n", seen.first().spelling, seen.first().count, seen.total, argument.second,
                          argument.first);
    }
    if (!file.flush()) fmt::print(stderr, "value-profiling: cannot write {}\n", path_);
    return file.good();
  }

 private:
  const std::string path_;
  std::atomic<uint64_t>& count_;
  std::map<Argument, size_t> indices_;
  std::vector<TopValues> tables_;
};

using Profile = std::map<Argument, Constant>;

Profile read_profile(const std::string& path, int64_t least_percent) {
  constexpr int64_t kLeastCalls = 100;
  std::ifstream file(path);
  if (!file) throw std::invalid_argument("cannot read " + path);
  std::string line;
  if (!std::getline(file, line) || !(line.ends_with(kFirstLine) || line.ends_with(fmt::format("{}\r", kFirstLine))))
    throw std::invalid_argument(fmt::format("{}:1: expected '{}'", path, kFirstLine));
  Profile profile;
  for (int line_number = 2; std::getline(file, line); ++line_number) {
    std::istringstream words(line);
    std::string value;
    double count = 0, total = 0;
    Argument argument;
    if (!(words >> value)) continue;
    const std::optional<Constant> constant = read_constant(value);
    if (!constant || !std::getline(words >> count >> total >> argument.second >> std::ws, argument.first, '\r'))
      throw std::invalid_argument(
          fmt::format("{}:{}: expected VALUE COUNT CALLS REGISTER FUNCTION", path, line_number));
    if (total >= kLeastCalls && 100 * count >= static_cast<double>(least_percent) * total)
      profile[argument] = *constant;
  }
  return profile;
}

// The arguments become Phis of the constants and themselves. Copying all that follows for one way in resolves them.
bool specialize(Editor& edit, const Profile& profile, int64_t max_size) {
  Graph& graph = edit.graph;
  std::vector<Node> parameters, constants;
  std::vector<std::vector<Use>> uses;
  for (const auto& [argument, parameter] : arguments_of(graph)) {
    const auto usual = profile.find(argument);
    if (usual == profile.end()) continue;
    const double* number = std::get_if<double>(&usual->second);
    parameters.push_back(parameter);
    constants.push_back(number ? edit.number(*number) : edit.constant(std::get<ConstantId>(usual->second)));
    uses.push_back(parameter.uses());
  }
  if (parameters.empty()) return false;
  if (edit.facts[graph.function].bytecode_size > max_size)
    return edit.missed(parameters[0], "the function is too large to copy");
  if (!edit.rewrite(parameters[0], "specialize-arguments")) return false;

  const Node body = graph.add(Op::Dead, {});
  graph.move_successor(graph.start(), body);
  Builder build(edit, graph.start());
  Node is_usual = edit.boolean(true);
  for (size_t i = 0; i < parameters.size(); ++i)
    is_usual = edit.make(Op::And, {is_usual, edit.make(Op::SameWord, {parameters[i], constants[i]})});
  Join join;
  const Node unusual = build.branch(is_usual, Likelihood::Likely);
  build.jump(join, constants);
  build.set_control(unusual);
  build.jump(join, parameters);
  const std::vector<Node> phis = build.bind(join);
  graph.move_successor(body, build.control());
  for (size_t i = 0; i < phis.size(); ++i) {
    for (const Use& use : uses[i]) graph.set_input(use.user, use.index, phis[i]);
  }
  graph.sweep();

  const ControlFlow& flow = edit.control_flow();
  copy_region(edit, flow, Region(flow.blocks()).subspan(flow.block_of(build.control())->index), 0);
  return true;
}

}  // namespace

SEAFAN_PLUGIN(registry) {
  const std::string to_write = registry.option("record", "", "the file to which this run writes its profile");
  const std::string to_read = registry.option("use", "", "the profile on which this run specializes");
  const int64_t percent = registry.option("invariance", 95, "the share of calls, in percent, that must have one value");
  const int64_t max_size =
      registry.option("max-size", 600, "the largest function that is copied, in bytes of bytecode");
  if (!to_read.empty()) {
    std::atomic<uint64_t>& count = registry.counter("specialized-graphs");
    const Profile profile = read_profile(to_read, percent);
    registry.counter("invariant-arguments") = profile.size();
    registry.add_first({"specialize-arguments", "copies a function's body for the usual values of its arguments",
                        [=, &count](Editor& edit) { count += specialize(edit, profile, max_size); }});
  }
  if (!to_write.empty()) {
    const auto recorder = std::make_shared<Recorder>(to_write, registry.counter("probed-arguments"));
    registry.add_hooks(recorder);
    registry.add_probe("argument",
                       [=](int32_t index, std::span<const LiveValue> values) { recorder->see(index, values[0]); });
    registry.add_first({"probe-arguments", "shows each argument to the profiler",
                        [=](Editor& edit) { recorder->insert_probes(edit); }});
  }
}
