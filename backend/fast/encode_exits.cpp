// Exits. Each is one instruction, out of line: a call whose return address says which exit it is.
#include "backend/fast/encoder.h"
#include "backend/frame_record.h"

namespace seafan::fast {

asmjit::Label Encoder::exit_label() { return exits_.emplace_back(assembler_.newLabel(), now_).first; }

// Gives the first of them: the result of the call, if this is one, and then the inputs of the plan.
uint32_t Encoder::locations_of(const Instruction& instruction) {
  using Kind = ValueLocation::Kind;
  const auto dwarf_number = registers_.dwarf_number;
  auto& [places, first] = latest_locations_[instruction.plan];
  if (places == instruction.exit_places) return first;
  places = instruction.exit_places;
  first = image_.locations.size();
  image_.locations.push_back({Kind::Register, dwarf_number(registers_.result)});
  for (uint32_t next = places; ValueId id : code_.plans[instruction.plan].values) {
    const auto [kind, number] = code_.location(id, code_.exit_places[next++]);
    if (kind == Location::Kind::Register) {
      image_.locations.push_back({Kind::Register, dwarf_number(number)});
    } else if (kind == Location::Kind::Slot) {
      image_.locations.push_back({Kind::Stack, dwarf_number(registers_.frame_pointer), offset_of_slot(number)});
    } else if (number <= INT32_MAX) {
      image_.locations.push_back({Kind::Constant, 0, static_cast<int32_t>(number)});
    } else {
      image_.locations.push_back({Kind::LargeConstant, 0, static_cast<int32_t>(image_.large_constants.size())});
      image_.large_constants.push_back(number);
    }
  }
  return first;
}

void Encoder::encode_refusals() {
  const Prologue prologue = graph_.prologue();
  for (const auto& [label, thrower] :
       {std::pair(refusals_[0], prologue.without_new), {refusals_[1], prologue.on_overflow}}) {
    if (!label.isValid()) continue;
    mark_origin(graph_.graph().start());
    assembler_.bind(label);
    store_call_site(FrameRecord::kNotEntered);
    copy(registers_.arguments_of_c[1], registers_.from_callee_on(graph_.convention)[0]);
    move(Location::of(registers_.arguments_of_c[0]), constant(graph_.address_of(Landmark::Runtime)));
    call_address(thrower);
    encode_epilogue();
  }
}

void Encoder::encode_exits() {
  if (exits_.empty()) return;
  const asmjit::Label shared = assembler_.newLabel();
  image_.exit_records.reserve(exits_.size());
  for (const auto& [label, instruction] : exits_) {
    const ExitInputs& plan = code_.plans[instruction->plan];
    mark_origin(instruction->node);
    assembler_.bind(label);
    call_label(shared);
    image_.exit_records.push_back({static_cast<uint32_t>(assembler_.offset()), locations_of(*instruction),
                                   static_cast<uint32_t>(1 + plan.values.size()),
                                   graph_.add_exit_cause(instruction->node, plan.plan)});
  }
  mark_origin(graph_.graph().start());
  assembler_.bind(shared);
  image_.exit_address_register = registers_.dwarf_number(encode_shared_exit());
}

}  // namespace seafan::fast
