// Exits. Each is five bytes, out of line: a call whose return address says which exit it is.
#include "backend/frame_record.h"
#include "backend/x86_64/encoder.h"

namespace seafan::x86_64 {

asmjit::Label Encoder::exit_label() { return exits_.emplace_back(a_.newLabel(), now_).first; }

ENCODE(ExitUnless) {
  const Condition holds = encode_test();
  a_.j(x86::negateCond(holds), exit_label());
}

ENCODE(Deoptimize) { a_.jmp(exit_label()); }
ENCODE(ExitLoop) { a_.jmp(exit_label()); }

// Gives the first of them: the result of the call, if this is one, and then the inputs of the plan.
uint32_t Encoder::locations_of(const Instruction& instruction) {
  using Kind = ValueLocation::Kind;
  auto& [places, first] = latest_locations_[instruction.plan];
  if (places == instruction.exit_places) return first;
  places = instruction.exit_places;
  first = image_.locations.size();
  image_.locations.push_back({Kind::Register, dwarf_number(kRax)});
  for (uint32_t next = places; fast::ValueId id : code_.plans[instruction.plan].values) {
    const auto [kind, number] = code_.location(id, code_.exit_places[next++]);
    if (kind == Location::Kind::Register) {
      image_.locations.push_back({Kind::Register, dwarf_number(number)});
    } else if (kind == Location::Kind::Slot) {
      image_.locations.push_back({Kind::Stack, dwarf_number(kRbp), slot(number).offsetLo32()});
    } else if (number <= INT32_MAX) {
      image_.locations.push_back({Kind::Constant, 0, static_cast<int32_t>(number)});
    } else {
      image_.locations.push_back({Kind::LargeConstant, 0, static_cast<int32_t>(image_.large_constants.size())});
      image_.large_constants.push_back(number);
    }
  }
  return first;
}

void Encoder::encode_exits() {
  const asmjit::Label shared = a_.newLabel();
  image_.exit_records.reserve(exits_.size());
  for (const auto& [label, instruction] : exits_) {
    const fast::ExitInputs& plan = code_.plans[instruction->plan];
    mark_origin(instruction->node);
    a_.bind(label);
    a_.call(shared);
    image_.exit_records.push_back({static_cast<uint32_t>(a_.offset()), locations_of(*instruction),
                                   static_cast<uint32_t>(1 + plan.values.size()),
                                   graph_.add_exit_cause(instruction->node, plan.plan)});
  }
  mark_origin(graph_.graph().start());
  a_.bind(shared);
  if (!exits_.empty()) {
    image_.exit_address_register = dwarf_number(kScratch);
    a_.pop(general(kScratch));
    // Every other register may hold a value, so the address of the trampoline is in the code.
    a_.call(x86::qword_ptr(trampoline_ = a_.newLabel()));
    encode_epilogue();
  }

  const Prologue prologue = graph_.prologue();
  for (const auto& [label, thrower] :
       {std::pair(refusals_[0], prologue.without_new), {refusals_[1], prologue.on_overflow}}) {
    if (!label.isValid()) continue;
    a_.bind(label);
    a_.mov(in_record(offsetof(FrameRecord, call_site), sizeof(uint32_t)),
           static_cast<int32_t>(FrameRecord::kNotEntered));
    move(kRsi, from_callee_on(graph_.convention)[0]);
    a_.mov(x86::rdi, graph_.address_of(Landmark::Runtime));
    call_address(thrower);
    encode_epilogue();
  }
  if (exits_.empty()) return;
  a_.bind(trampoline_);
  a_.comment("the address of the trampoline");
  a_.embedUInt64(exit_trampoline_address());
}

}  // namespace seafan::x86_64
