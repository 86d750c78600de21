// Reads the interpreter's bytecode and feedback for the lifter.
#include "driver/optimizer/live_facts.h"
#include "driver/saved_profile/guide.h"
#include "frontend/bytecode/bytecode_array.h"

namespace seafan {

const BytecodeArray* LiveFacts::bytecode(FunctionId id) { return function(id)->bytecode; }

ConstantId LiveFacts::constant(FunctionId id, uint32_t index) { return id_of(function(id)->constants->get(index)); }

uint8_t LiveFacts::hints(FunctionId id, uint32_t slot) {
  const uint8_t seen = read_operand_feedback({function(id)->feedback.get(), slot});
  ProfileGuide* guide = ProfileGuide::of(rt_);
  return guide ? guide->amended_hints(function(id), slot, seen) : seen;
}

bool LiveFacts::has_caught(FunctionId id, uint32_t handler_slot) {
  return has_run({function(id)->feedback.get(), handler_slot});
}

Site LiveFacts::site(FunctionId id, const Instruction& instruction) {
  FunctionInfo* owner = function(id);
  const FeedbackSite feedback{owner->feedback.get(), instruction.slot()};
  Site site{.function = id,
            .slot = instruction.slot(),
            .is_strict = owner->bytecode->is_strict,
            .state = Site::State::Unseen};
  switch (info(instruction.bytecode).feedback) {
    case FeedbackKind::Property:
      read_property_site(feedback, site);
      // The cache flags only keyed sites. This tells a named load that has run from one without feedback.
      site.saw_names |= instruction.bytecode == Bytecode::GetNamedProperty && site.state != Site::State::Unseen;
      break;
    case FeedbackKind::Call: read_call_site(feedback, owner, site); break;
    case FeedbackKind::Literal: read_literal_site(feedback, owner, instruction, site); break;
    default:
      if (has_run(feedback)) site.state = Site::State::Specific;
  }
  if (ProfileGuide* guide = ProfileGuide::of(rt_)) guide->amend(owner, instruction, site);
  return site;
}

void LiveFacts::read_property_site(FeedbackSite feedback, Site& site) {
  PropertyFeedback seen(rt_.heap);
  read_property_feedback(rt_, feedback, seen);
  if (ProfileGuide* guide = ProfileGuide::of(rt_)) guide->amend(function(site.function), site.slot, seen);
  if (seen.state == CacheState::Uninitialized) return;
  site.state = seen.state == CacheState::Megamorphic ? Site::State::Megamorphic : Site::State::Specific;
  for (Shape* shape : seen.shapes) {
    const ShapeId id = id_of_shape(shape->updated(rt_));
    if (std::ranges::find(site.shapes, id) == site.shapes.end()) site.shapes.push_back(id);
  }
  if (!seen.only_name.is_hole()) site.value = id_of(seen.only_name);
  site.saw_names = seen.saw_names;
  site.saw_double_index = seen.saw_double_index;
  site.saw_out_of_bounds = seen.saw_out_of_bounds;
  site.saw_hole = seen.saw_hole;
}

void LiveFacts::read_call_site(FeedbackSite feedback, const FunctionInfo* caller, Site& site) {
  CallFeedback seen = read_call_feedback(rt_, feedback);
  if (ProfileGuide* guide = ProfileGuide::of(rt_)) guide->amend(function(site.function), site.slot, seen);
  if (seen.state == CallFeedback::State::Uninitialized) return;
  site.state = seen.closure || seen.literal ? Site::State::Specific : Site::State::Megamorphic;
  if (seen.closure) site.value = id_of(seen.closure);
  if (seen.literal) site.callee = id_of_function(seen.literal);
  if (seen.site_copy) site.site_copy = id_of(seen.site_copy);
  if (seen.applied) site.applied = id_of(seen.applied);
  site.elements = seen.elements_kind;
  site.array_flags = seen.array_flags;
  site.frequency = static_cast<double>(seen.count) / std::max(caller->invocation_count, 1U);
}

void LiveFacts::read_literal_site(FeedbackSite feedback, FunctionInfo* owner, const Instruction& instruction,
                                  Site& site) {
  const LiteralFeedback seen = read_literal_feedback(rt_, feedback);
  if (!seen.has_run) return;
  site.state = Site::State::Specific;
  site.elements = seen.elements_kind;
  site.array_flags = seen.array_flags;
  if (seen.constant) site.value = id_of(seen.constant);
  if (!seen.shape || instruction.bytecode != Bytecode::CreateObjectLiteral) return;
  site.shapes = {id_of_shape(seen.shape)};
  const auto* keys = owner->constants->get(instruction.operands[0]).as<FixedArray>();
  for (uint32_t i = 0; i < keys->length(); ++i) site.keys.push_back(id_of(keys->get(i)));
}

}  // namespace seafan
