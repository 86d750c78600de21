#include "frontend/lift/lifter.h"

#include <algorithm>

#include "ir/values.h"

namespace seafan {

static_assert(registers::kContext == Register::context().index && registers::kClosure == Register::closure().index &&
              registers::kNewTarget == Register::new_target().index &&
              registers::kReceiver == Register::receiver().index &&
              registers::argument(1) == Register::parameter(1).index);

Lifter::Lifter(Editor& edit, ProfileSource& profile, const BytecodeArray& bytecode, const LiftRequest& request)
    : edit_(edit),
      graph_(edit.graph),
      profile_(profile),
      bytecode_(bytecode),
      request_(request),
      numbering_(bytecode),
      liveness_(bytecode, edit.facts[request.function].constructor != ConstructorFlavor::None),
      build_(edit, edit.graph.start()),
      undefined_(edit.undefined()) {
  first_index_ = liveness_.index_at(request.osr_offset.value_or(0));
  last_index_ = request.osr_offset && !request.is_continuation ? liveness_.loop_end(first_index_)
                                                               : liveness_.instructions().size() - 1;
  // With those that passes and lowering will add.
  constexpr size_t kUsualNodesForEachBytecode = 8, kMostReserved = 8192;
  graph_.reserve(std::min(kUsualNodesForEachBytecode * (last_index_ - first_index_ + 1), kMostReserved));
}

void Lifter::run() {
  for (next_index_ = first_index_; next_index_ <= last_index_;) {
    index_ = next_index_++;
    const uint32_t offset = instruction().offset;
    const bool is_jumped_to = !arrivals_.empty() && arrivals_.begin()->first == offset;
    if (!build_.control() && !is_jumped_to) continue;
    graph_.current_position = {Position::kNotInlined, offset, source_offset_at(offset)};
    if (environment_.empty() && arrivals_.empty()) enter();
    if (is_jumped_to) merge_arrivals();
    if (const Instruction* resumption = resumption_after_switch()) pin_registers(resumption->reg(0));
    if (liveness_.loop_end(index_)) open_loop();
    if (read_feedback()) lift_instruction();
  }
}

// The walk goes forward, but for a continuation.
SourceOffset Lifter::source_offset_at(uint32_t offset) {
  const std::vector<BytecodePosition>& positions = bytecode_.positions;
  if (positions.empty()) return 0;
  if (positions[position_index_].bytecode_offset > offset) position_index_ = 0;
  while (position_index_ + 1 < positions.size() && positions[position_index_ + 1].bytecode_offset <= offset)
    ++position_index_;
  return positions[position_index_].source_offset;
}

void Lifter::enter() {
  environment_.assign(numbering_.count(), undefined_);
  const uint32_t given_count = request_.is_continuation ? numbering_.count()
                               : request_.osr_offset    ? numbering_.accumulator
                                                        : numbering_.first_local;
  for (uint32_t number = 0; number < given_count; ++number) {
    if (!liveness_.live_before(index_).contains(number)) continue;
    environment_[number] = graph_.leaf(Op::Parameter, numbering_.reg(number).index);
  }
  Node& closure = (*this)[Register::closure()];
  if (request_.closure.value != ConstantId::None) {
    edit_.assume(request_.closure.assumptions);
    closure = edit_.constant(request_.closure.value);
  }
  if (request_.osr_offset) return;
  context() = build_.load_immutable(closure, fields::function_context());
  Node& receiver = (*this)[Register::receiver()];
  if (bytecode_.converts_receiver && receiver.is(Op::Parameter)) receiver = add(Op::JSConvertReceiver, {receiver});
}

void Lifter::merge_arrivals() {
  const auto found = arrivals_.begin();
  jump(instruction().offset);
  const RegisterSet live = liveness_.live_before(index_);
  edit_.facts.work.spend(found->second.size() * numbering_.count());
  Join join;
  for (Arrival& arrival : found->second) {
    for (uint32_t number = 0; number < numbering_.count(); ++number)
      arrival.environment[number] = live.contains(number) ? arrival.environment[number] : undefined_;
    build_.set_control(arrival.control);
    build_.jump(join, arrival.environment);
  }
  environment_ = build_.bind(join);
  arrivals_.erase(found);
}

void Lifter::open_loop() {
  add(Op::Checkpoint);
  // Until close_loop; if that never comes, the sweep takes the loop apart.
  const Node no_back_edge = graph_.add(Op::Dead, {});
  OpenLoop& open = loops_[instruction().offset] = {};
  open.loop = graph_.add(Op::Loop, {}, {}, {}, {build_.control(), no_back_edge});
  build_.set_control(open.loop);
  const std::vector<bool> assigned = liveness_.assigned_in_loop(index_);
  for (uint32_t number = 0; number < numbering_.count(); ++number) {
    if (!assigned[number] || !liveness_.live_before(index_).contains(number)) continue;
    Node& value = environment_[number];
    value = graph_.add(Op::Phi, {value, value}, {Rep::Tagged}, {}, {open.loop});
    open.phis.emplace_back(number, value);
  }
  if (request_.counts_loops)
    count_heat(liveness_.instructions()[liveness_.loop_end(index_)].offset - instruction().offset);
}

void Lifter::count_heat(uint32_t bytecode_size) {
  // Most of a long function or loop is not run each time.
  constexpr uint32_t kLeast = 10, kMost = 300;
  add(Op::CheckHeat, {}, {std::clamp(bytecode_size, kLeast, kMost)});
}

void Lifter::close_loop() {
  // A continuation that starts inside a loop has now lifted the rest of that iteration. The whole loop comes next,
  // entered by its header, so that the graph stays reducible.
  if (const uint32_t header = liveness_.index_at(instruction().jump_target()); header < first_index_) {
    first_index_ = next_index_ = header;
    return jump(instruction().jump_target());
  }
  const OpenLoop& open = loops_.at(instruction().jump_target());
  graph_.set_control(open.loop, build_.control(), 1);
  for (const auto& [number, phi] : open.phis) graph_.set_input(phi, 1, environment_[number]);
  build_.set_control({});
}

bool Lifter::is_lifted(uint32_t offset) const { return liveness_.index_at(offset) <= last_index_; }

void Lifter::jump(uint32_t offset) {
  if (!build_.control()) return;
  if (is_lifted(offset)) {
    arrivals_[offset].push_back({build_.control(), environment_});
    build_.set_control({});
    return;
  }
  build_.state_before = frame_state(offset, Resumption::Reexecute, liveness_.live_before(liveness_.index_at(offset)));
  build_.add(Op::ExitLoop);
}

void Lifter::jump_if(Node condition, bool outcome) {
  for (; condition.is(Op::Not); condition = condition.value()) outcome = !outcome;
  Node elsewhere = build_.branch(condition);
  if (!outcome) {
    const Node where_true = build_.control();
    build_.set_control(std::exchange(elsewhere, where_true));
  }
  jump(instruction().jump_target());
  build_.set_control(elsewhere);
}

void Lifter::switch_on_accumulator() {
  const JumpTable& table = bytecode_.jump_tables[operand(0)];
  Join integer;
  const Node not_smi = build_.branch(has_type(TypeMask::Smi), Likelihood::Likely);
  build_.jump(integer, {add(Op::UnboxInt32, {build_.refine(accumulator(), TypeMask::Smi)})});
  build_.set_control(not_smi);
  const Node not_number = build_.branch(has_type(TypeMask::Number));
  const Node number = add(Op::UnboxFloat64, {build_.refine(accumulator(), TypeMask::Number)});
  const Node truncated = add(Op::TruncateToInt32, {number});
  const Node not_integer = build_.branch(add(Op::Float64Equal, {number, add(Op::Int32ToFloat64, {truncated})}));
  build_.jump(integer, {truncated});
  for (Node no_case : {not_number, not_integer}) {
    build_.set_control(no_case);
    jump(instruction().next_offset());
  }
  const std::vector<Node> selector = build_.bind(integer);
  for (size_t i = 0; i < table.targets.size() && build_.control(); ++i) {
    if (table.targets[i] == JumpTable::kNoCase) continue;
    const Node label = edit_.int32(table.first_case + static_cast<int32_t>(i));
    const Node other = build_.branch(add(Op::Int32Equal, {selector[0], label}));
    jump(table.targets[i]);
    build_.set_control(other);
  }
  // The switch at a generator's entry has a case for each state in which it is entered.
  const bool is_on_state = index_ >= 2 && liveness_.instructions()[index_ - 2].bytecode == Bytecode::LdaGeneratorState;
  if (is_on_state && build_.control()) add(Op::Unreachable);
}

// A loop in which a generator resumes starts with a load of the resume state, and a switch on it.
const Instruction* Lifter::resumption_after_switch() const {
  const auto code = liveness_.instructions().begin();
  const bool follows_switch = index_ >= 2 && code[index_ - 1].bytecode == Bytecode::SwitchOnSmiNoFeedback;
  const uint32_t end = follows_switch ? liveness_.loop_end(index_ - 2) : 0;
  if (!end) return nullptr;
  const auto found = std::ranges::find(code + index_, code + end, Bytecode::ResumeGenerator, &Instruction::bytecode);
  return found == code + end ? nullptr : &*found;
}

// A resumption enters the loop with no register but the generator, and with the wrong context, so no load through the
// others may leave the loop.
void Lifter::pin_registers(Register generator) {
  for (uint32_t number = 0; number < numbering_.accumulator; ++number) {
    if (number == numbering_.number(generator) || environment_[number].is(Op::Constant)) continue;
    if (liveness_.live_before(index_).contains(number))
      environment_[number] = build_.refine(environment_[number], TypeMask::Any);
  }
}

Node Lifter::frame_state(uint32_t offset, Resumption resumption, RegisterSet live) {
  state_registers_.clear();
  state_values_.clear();
  live.for_each(numbering_.count(), [&](uint32_t number) {
    const bool is_accumulator = number == numbering_.accumulator;
    if (is_accumulator && resumption == Resumption::TakeResult) return;
    state_registers_.push_back(is_accumulator ? registers::kAccumulator : numbering_.reg(number).index);
    state_values_.push_back(environment_[number]);
  });
  return graph_.add(Op::FrameState, state_values_,
                    {request_.function, offset, resumption, edit_.facts.list(state_registers_)});
}

Node Lifter::add(Op op, Nodes values, const Parameters& parameters) {
  const OpInfo& row = info(op);
  const uint32_t offset = instruction().offset;
  if (row.exits == Exits::State || row.exits == Exits::Eager || row.exits == Exits::Generic) {
    build_.state_before = frame_state(offset, Resumption::Reexecute, liveness_.live_before(index_));
  }
  if (!row.can_throw()) return build_.add(op, values, parameters);

  const bool keeps_accumulator = info(instruction().bytecode).accumulator == AccumulatorUse::Read;
  build_.state_after = frame_state(offset, keeps_accumulator ? Resumption::DropResult : Resumption::TakeResult,
                                   liveness_.live_after(index_));
  const ExceptionHandler* handler = liveness_.handler(index_);
  const bool catches = handler && (request_.is_generic || profile_.has_caught(request_.function, handler->slot));
  build_.on_throw = catches ? OnThrow::Catch : handler ? OnThrow::Deoptimize : OnThrow::Propagate;
  const Node node = build_.add(op, values, parameters);
  if (!catches) return node;

  const Node returned = build_.control();
  const Environment unchanged = environment_;
  build_.bind(build_.thrown);
  context() = (*this)[handler->context];
  accumulator() = build_.add(Op::TakeException);
  jump(handler->target);
  environment_ = unchanged;
  build_.set_control(returned);
  return node;
}

bool Lifter::read_feedback() {
  const FeedbackKind kind = info(instruction().bytecode).feedback;
  if (kind == FeedbackKind::None || kind == FeedbackKind::Loop) return true;
  // A site that throws may stay without feedback however often it runs.
  const auto& failures = edit_.facts[request_.function].failures;
  const auto failed = failures.find(instruction().offset);
  const bool may_exit =
      !request_.is_generic && (failed == failures.end() || !failed->second.has(DeoptReason::NoFeedback));
  bool has_run = true;
  if (kind == FeedbackKind::Operands) {
    hints_ = request_.is_generic ? 0 : profile_.hints(request_.function, instruction().slot());
    has_run = hints_ != 0;
  } else {
    Site site = profile_.site(request_.function, instruction());
    has_run = site.state != Site::State::Unseen;
    if (request_.is_generic || !has_run) site = {site.function, site.slot, site.is_strict};
    site_ = edit_.facts.add(std::move(site));
  }
  if (has_run || !may_exit) return true;
  add(Op::Deoptimize, {}, {DeoptReason::NoFeedback});
  return false;
}

std::unique_ptr<Graph> lift(Facts& facts, ProfileSource& profile, const Flags& flags, const LiftRequest& request,
                            RewriteListener* listener) {
  const BytecodeArray* bytecode = profile.bytecode(request.function);
  if (!bytecode) return nullptr;
  auto graph = std::make_unique<Graph>(facts, request.function);
  graph->osr_offset = request.osr_offset;
  Editor edit(*graph, flags, "lift", listener);
  Lifter(edit, profile, *bytecode, request).run();
  graph->sweep();
  return graph;
}

}  // namespace seafan
