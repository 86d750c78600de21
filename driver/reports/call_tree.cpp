#include "driver/reports/call_tree.h"

#include "driver/reports/places.h"
#include "frontend/bytecode/function_template.h"

namespace seafan {
namespace {

constexpr uint32_t kRoot = 0;

class TreeBuilder {
 public:
  explicit TreeBuilder(const Profile& profile) : profile_(profile), node_of_call_{kRoot} {
    // A caller comes before its callees.
    for (uint32_t index = 1; index < profile.calls.size(); ++index) {
      const Call& call = profile.calls[index];
      uint32_t node = node_of_call_[call.caller];
      if (is_users(call.function)) {
        const FunctionTemplate& code = *call.function->code;
        node = child(node, code.debug_name.empty() ? "" : name_of(call.function), {code.source, code.parameters_begin});
        nodes[node].function = call.function;
      } else if (const std::string name = Profile::builtin_name(call); !name.empty()) {
        node = child(node, name);
      }
      node_of_call_.push_back(node);
    }
  }

  uint32_t child(uint32_t parent, const std::string& name, const Place& place = {}) {
    const auto [entry, is_new] = children_.try_emplace({parent, name, place.source.get(), place.offset}, nodes.size());
    if (is_new) {
      nodes[parent].children.push_back(entry->second);
      nodes.push_back({name, place});
    }
    return entry->second;
  }

  uint32_t node_of(const Sample& sample) const { return node_of_call_[sample.call]; }

  void count(uint32_t index, const Sample& sample) {
    CallTreeNode& node = nodes[index];
    ++node.hits;
    if (!node.place.source) return;
    node.inlined_hits += sample.is_inlined;
    const Call& call = *profile_.users_call(sample.call);
    ++node.hits_by_line[place_of(call.function, call.bytecode_offset).written().position.line];
  }

  std::vector<CallTreeNode> nodes{{"(root)"}};

 private:
  const Profile& profile_;
  std::vector<uint32_t> node_of_call_;
  std::map<std::tuple<uint32_t, std::string, const Source*, SourceOffset>, uint32_t> children_;
};

}  // namespace

std::vector<CallTreeNode> call_tree(const Profile& profile) {
  TreeBuilder tree(profile);
  for (const Sample& sample : profile.samples) {
    if (sample.activity == Activity::Reports) continue;
    const uint32_t node = tree.node_of(sample);
    const char* work = sample.activity == Activity::Collector ? "(garbage collector)"
                       : sample.activity == Activity::Parser  ? "(parser)"
                       : sample.activity > Activity::Parser   ? "(compiler)"
                       : node == kRoot                        ? "(program)"
                                                              : nullptr;
    tree.count(work ? tree.child(node, work) : node, sample);
  }
  return std::move(tree.nodes);
}

TimedProfile timed_profile(const Profile& profile) {
  constexpr double kShortestWait = 1;
  TreeBuilder tree(profile);
  TimedProfile timed{.start_milliseconds =
                         std::chrono::duration<double, std::milli>(profile.start.time_since_epoch()).count()};
  // A sample stands for the CPU time before it, but in the file it lasts until the next.
  double end = 0;
  const auto wait_until = [&](double milliseconds) {
    if (milliseconds - end < kShortestWait) return;
    timed.samples.push_back({tree.child(kRoot, "(idle)"), std::exchange(end, milliseconds)});
    tree.count(timed.samples.back().node, {});
  };
  for (const Sample& sample : profile.samples) {
    if (sample.activity == Activity::Reports) continue;
    uint32_t node =
        sample.activity == Activity::Collector ? tree.child(kRoot, "(garbage collector)") : tree.node_of(sample);
    if (node == kRoot) node = tree.child(kRoot, "(program)");
    wait_until(sample.milliseconds - sample.cpu_milliseconds);
    timed.samples.push_back({node, std::exchange(end, std::max(end, sample.milliseconds))});
    tree.count(node, sample);
  }
  wait_until(profile.end_milliseconds);
  timed.milliseconds = end;
  timed.nodes = std::move(tree.nodes);
  return timed;
}

}  // namespace seafan
