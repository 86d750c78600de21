#include "driver/plugins/feedback.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "driver/optimizer/live_facts.h"
#include "driver/plugins/plugin_host.h"
#include "driver/recording/format.h"
#include "ir/misuse.h"

namespace seafan {
namespace {

void copy_guesses(const Site& site, SiteFeedback& shown) {
  shown.state = site.state;
  shown.shapes = site.shapes;
  shown.saw_hole = site.saw_hole;
  shown.saw_out_of_bounds = site.saw_out_of_bounds;
  shown.frequency = site.frequency;
  if (shown.kind == SiteFeedback::Kind::Call) shown.callee = site.value;
}

void take_guesses(const SiteFeedback& edited, Site& site) {
  const Facts& facts = edited.facts;
  const auto is_made_up = [](auto id, const auto& table) { return static_cast<size_t>(id) >= table.size(); };
  const bool has_false_callee = edited.callee != ConstantId::None && (is_made_up(edited.callee, facts.constants) ||
                                                                      facts[edited.callee].type != TypeMask::Callable);
  if (has_false_callee || !std::isfinite(edited.frequency) || edited.frequency < 0 ||
      std::ranges::any_of(edited.shapes, [&](ShapeId shape) { return is_made_up(shape, facts.shapes); }))
    refuse_misuse("edited feedback needs shapes and a function of its own facts, and a frequency of 0 or more");

  const bool is_call = edited.kind == SiteFeedback::Kind::Call;
  const bool is_specific = edited.state == Site::State::Specific;
  // The rest of a call's site describes the callee that it really saw.
  if (is_call && (edited.callee != site.value || (edited.state != site.state && !is_specific)))
    site = {.function = site.function,
            .slot = site.slot,
            .is_strict = site.is_strict,
            .value = is_specific ? edited.callee : ConstantId::None};
  site.state = edited.state;
  site.frequency = edited.frequency;
  if (is_call) return;
  site.shapes.clear();
  for (ShapeId shape : edited.shapes) {
    if (!std::ranges::count(site.shapes, shape)) site.shapes.push_back(shape);
  }
  site.saw_hole = edited.saw_hole;
  site.saw_out_of_bounds = edited.saw_out_of_bounds;
}

class ShownFeedback final : public ProfileSource {
 public:
  ShownFeedback(PluginHost& host, LiveFacts& live, const Facts& facts, std::function<void(SiteFeedback&)> show)
      : host_(host), live_(live), facts_(facts), show_(std::move(show)) {}

  const BytecodeArray* bytecode(FunctionId id) override { return live_.bytecode(id); }
  ConstantId constant(FunctionId id, uint32_t index) override { return live_.constant(id, index); }
  bool has_caught(FunctionId id, uint32_t slot) override { return live_.has_caught(id, slot); }

  Site site(FunctionId id, const Instruction& instruction) override {
    Site site = live_.site(id, instruction);
    const FeedbackKind kind = info(instruction.bytecode).feedback;
    if (kind != FeedbackKind::Property && kind != FeedbackKind::Call) return site;
    const LiveFunction function = host_.show(live_.function(id));
    SiteFeedback shown{kind == FeedbackKind::Call ? SiteFeedback::Kind::Call : SiteFeedback::Kind::Property, function,
                       instruction.offset, bytecode(id)->source_offset_at(instruction.offset), facts_};
    copy_guesses(site, shown);
    show_(shown);
    take_guesses(shown, site);
    return site;
  }

  uint8_t hints(FunctionId id, uint32_t slot) override {
    const uint32_t offset = offset_of_operands(id, slot);
    const LiveFunction function = host_.show(live_.function(id));
    SiteFeedback shown{SiteFeedback::Kind::Operands,           function, offset,
                       bytecode(id)->source_offset_at(offset), facts_,   live_.hints(id, slot)};
    show_(shown);
    return shown.hints;
  }

 private:
  uint32_t offset_of_operands(FunctionId id, uint32_t slot) {
    const auto [entry, is_new] = offsets_.try_emplace(id);
    for (const Instruction& instruction : is_new ? instructions_of(*bytecode(id)) : std::vector<Instruction>()) {
      if (info(instruction.bytecode).feedback == FeedbackKind::Operands)
        entry->second.emplace(instruction.slot(), instruction.offset);
    }
    return entry->second.at(slot);
  }

  PluginHost& host_;
  LiveFacts& live_;
  const Facts& facts_;
  const std::function<void(SiteFeedback&)> show_;
  std::map<FunctionId, std::map<uint32_t, uint32_t>> offsets_;  // by slot
};

}  // namespace

std::unique_ptr<ProfileSource> edit_feedback(Runtime& rt, LiveFacts& live, const Facts& facts) {
  auto& host = rt.state<PluginHost>();
  if (host.hooks.empty()) return nullptr;
  return std::make_unique<ShownFeedback>(host, live, facts, [&host](SiteFeedback& shown) {
    for (const auto& hook : host.hooks) hook->edit_feedback(shown);
  });
}

void visit_feedback(Runtime& rt, FunctionInfo* function, FunctionRef<void(const SiteFeedback&)> visit) {
  Facts facts;
  LiveFacts live(rt, facts, false);
  ShownFeedback reader(rt.state<PluginHost>(), live, facts, visit);
  const FunctionId id = live.id_of_function(function);
  for (const Instruction& instruction : instructions_of(*function->bytecode)) {
    const FeedbackKind kind = info(instruction.bytecode).feedback;
    if (kind == FeedbackKind::Operands) reader.hints(id, instruction.slot());
    if (has_site(kind)) reader.site(id, instruction);
  }
}

}  // namespace seafan
