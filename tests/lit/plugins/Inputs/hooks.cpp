// Runtime hooks, each switched on by an option.
#include "driver/hooks.h"

#include <map>

#include "passes/plugin.h"

using namespace seafan;

namespace {

std::string describe(const LiveCode& code) {
  constexpr std::string_view kKinds[] = {"function", "loop", "continuation"}, kTiers[] = {"unoptimized", "fast", "top"};
  return fmt::format("{} {} {}", kTiers[static_cast<size_t>(code.tier)], kKinds[static_cast<size_t>(code.kind)],
                     code.function.name);
}

class Watcher final : public RuntimeHooks {
  void compiled(const LiveCode& code, Graph& graph, double, bool is_installed) override {
    std::string ops;
    for (Node node : graph.nodes()) {
      if (node.is(Op::CheckShape)) ops += fmt::format(" shapes={}", node.shapes().size());
      if (node.is(Op::Float64Add) || node.is(Op::JSCall)) ops += fmt::format(" {}", node.info().name);
    }
    fmt::print("{} {}:{}\n", is_installed ? "compiled" : "dropped", describe(code), ops);
  }
  void deoptimized(const LiveExit& exit, bool loses_code) override {
    fmt::print("{} {}: {} in {}, line {}\n", loses_code ? "lost" : "left", describe(exit.code),
               seafan::describe(exit.reason), exit.function.name, exit.function.source.locate(exit.source_offset).line);
  }
  void invalidated(const LiveCode& code, std::string_view reason) override {
    fmt::print("invalidated {}: {}\n", describe(code), reason);
  }
  bool run_finished() override {
    fmt::print("finished\n");
    return true;
  }
};

// Goes by the function's name.
class Policy final : public RuntimeHooks {
  Tier choose_tier(Jit& jit, const Warmth& warmth, Tier proposed) override {
    const LiveFunction& function = warmth.function;
    if (function.name != "eager")
      return function.name == "stays_fast" && warmth.tier != Tier::Fast ? proposed : Tier::Unoptimized;
    size_t shapes = 0;
    jit.read_feedback(function, [&](const SiteFeedback& site) { shapes += site.shapes.size(); });
    jit.remark(function, function.begin, fmt::format("{} shapes after {} ticks", shapes, warmth.ticks));
    return Tier::Top;
  }
};

class Liar final : public RuntimeHooks {
  void edit_feedback(SiteFeedback& site) override {
    if (site.shapes.size() > 1) site.shapes.resize(1);
    if (site.hints) site.hints |= operand_hint::kDouble;
    if (site.kind == SiteFeedback::Kind::Call && site.function.name == "calls") site.state = Site::State::Megamorphic;
  }
};

// Every edit that the interface allows, by turns.
class Scrambler final : public RuntimeHooks {
  void edit_feedback(SiteFeedback& site) override {
    const auto draw = [&](size_t count) { return ((state_ = state_ * 6364136223846793005U + 1) >> 33) % count; };
    if (draw(3)) return;
    const unsigned first_hint = 1U << draw(8);
    site.hints = static_cast<uint8_t>(first_hint | 1U << draw(8));
    site.state = static_cast<Site::State>(draw(3));
    site.saw_hole = site.saw_out_of_bounds = draw(2);
    if (draw(2)) site.shapes.clear();
    if (!site.facts.shapes.empty()) site.shapes.push_back(static_cast<ShapeId>(draw(site.facts.shapes.size())));
    const auto constant = static_cast<ConstantId>(draw(site.facts.constants.size()));
    if (site.facts[constant].type == TypeMask::Callable) site.callee = constant;
  }

  uint64_t state_ = 1;
};

// Enters a continuation at every exit, the first included.
class Continuer final : public RuntimeHooks {
 public:
  explicit Continuer(std::atomic<uint64_t>& entries) : entries_(entries) {}

 private:
  void check_failed(Jit& jit, FailedCheck& failed) override {
    if (failed.function.name == "discarded") return jit.discard_code(failed.function);
    std::vector<uint64_t> key{failed.function.id, failed.bytecode_offset};
    for (const auto& [reg, value] : failed.registers)
      key.push_back(static_cast<uint64_t>(value.type) << 32 | value.shape);
    const auto specialize = [](Builder& build, Node parameter, const LiveValue& value, ConstantId now) {
      if (!value.shape)
        return overlaps(value.type, TypeMask::Oddball | TypeMask::Smi) ? build.refine(parameter, value.type)
                                                                       : parameter;
      return build.add(Op::RefineShape, {parameter}, {build.edit.facts.shape_list({&build.edit.facts[now].shape, 1})});
    };
    const auto [entry, is_new] = continuations_.try_emplace(key);
    if (is_new) entry->second = failed.compile_continuation(Tier::Fast, specialize);
    if (!entry->second || !failed.continue_in(*entry->second)) return;
    failed.keep_code();
    ++entries_;
  }

  std::atomic<uint64_t>& entries_;
  std::map<std::vector<uint64_t>, std::optional<ContinuationId>> continuations_;
};

}  // namespace

SEAFAN_PLUGIN(registry) {
  const std::string mode = registry.option("mode", "none", "policy, lie, scramble or continue");
  if (registry.option("watch", 0, "1 prints each event")) registry.add_hooks(std::make_shared<Watcher>());
  if (mode == "policy") registry.add_hooks(std::make_shared<Policy>());
  if (mode == "lie") registry.add_hooks(std::make_shared<Liar>());
  if (mode == "scramble") registry.add_hooks(std::make_shared<Scrambler>());
  if (mode == "continue") registry.add_hooks(std::make_shared<Continuer>(registry.counter("entries")));
}
