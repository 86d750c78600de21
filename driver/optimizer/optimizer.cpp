#include "driver/optimizer/optimizer.h"

#include "driver/optimizer/function_state.h"
#include "driver/plugins/plugin_host.h"
#include "driver/saved_profile/guide.h"
#include "frontend/bytecode/bytecode_array.h"
#include "runtime/interpreter/feedback.h"
#include "runtime/interpreter/interpreter.h"
#include "support/flags.h"
#include "support/interrupt.h"

namespace seafan {
namespace {

// Under --always-opt every call and every turn of a loop is a tick.
constexpr uint32_t kEagerCalls = 2;
constexpr uint32_t kEagerTurns = 20;

// Code that had never run may well not run again, and an exit costs far less than a compilation.
uint32_t tolerated_exits(const FunctionInfo* function) {
  constexpr uint32_t kLeast = 10, kBytesForEach = 16;
  return std::max<uint32_t>(kLeast, function->bytecode->code.size() / kBytesForEach);
}

// A loop's feedback word is one of these, or its code.
constexpr Value kPlainLoop = Value::smi(0);
constexpr Value kWatchedLoop = Value::smi(1);

Slot& loop_word(const FunctionInfo* function, uint32_t slot) { return function->feedback->words()[slot]; }

LoopPlace place_of(const Instruction& back_edge) { return {back_edge.jump_target(), back_edge.slot()}; }

// From the innermost out.
std::vector<LoopPlace> loops_around(const BytecodeArray& bytecode, const Instruction& back_edge) {
  std::vector<LoopPlace> loops;
  for (uint32_t offset = back_edge.next_offset(); offset < bytecode.code.size();) {
    const Instruction next = bytecode.at(offset);
    if (next.bytecode == Bytecode::JumpLoop && next.jump_target() <= back_edge.offset) loops.push_back(place_of(next));
    offset = next.next_offset();
  }
  return loops;
}

bool is_installed(const Code& code) {
  const FunctionState& state = *FunctionState::find(code.function);
  return state.code == code.cell || std::ranges::any_of(state.compiled_loops, [&](LoopPlace loop) {
           return loop_word(code.function, loop.slot).get() == code.cell;
         });
}

void stop_watching(const FunctionInfo* function, FunctionState& state) {
  for (uint32_t slot : std::exchange(state.watched_loops, {})) {
    if (loop_word(function, slot).get() == kWatchedLoop) loop_word(function, slot).init(kPlainLoop);
  }
}

// A guess may be inlined into many functions. Code that was compiled before its last failure only repeats that one.
void record(FunctionState& state, const Deoptimization& exit, uint32_t code_id, uint32_t next_code_id) {
  Failures& failures = state.failures[exit.bytecode_offset];
  uint32_t& first_informed = state.first_informed_code[{exit.bytecode_offset, exit.is_hoisted}];
  const bool is_news = code_id >= first_informed;
  if (is_news) first_informed = next_code_id;
  if (exit.is_hoisted) {
    failures.hoisted_count += is_news;
    return;
  }
  failures.reasons |= 1U << static_cast<int>(exit.reason);
  failures.count += exit.reason != DeoptReason::NoFeedback && exit.reason != DeoptReason::UnseenException &&
                    (is_news || failures.count == 0);
}

}  // namespace

Optimizer::Optimizer(Runtime& rt, const Observers& observers)
    : rt_(rt),
      flags_(rt.flags),
      observers_(observers),
      plugins_(rt.state<PluginHost>()),
      guide_(ProfileGuide::of(rt)),
      top_backend_(top_backend(flags_)),
      first_backend_(flags_.backend == "tiered" && !flags_.always_opt ? BackendKind::Fast : top_backend_),
      compiler_(rt, observers, *this) {}

void Optimizer::refill_budget(FunctionInfo* function) const {
  const int64_t bytes = first_backend_ == BackendKind::Fast
                            ? std::min(flags_.interrupt_budget, flags_.interrupt_budget_for_maglev)
                            : flags_.interrupt_budget;
  const int32_t left = function->budget;
  function->budget = flags_.always_opt ? 0 : static_cast<int32_t>(std::clamp<int64_t>(bytes, 0, INT32_MAX));
  if (FunctionState* state = FunctionState::find(function)) state->work_granted += int64_t{function->budget} - left;
}

// LLVM's time grows with the function, and so must what it is to gain on. The more functions have come to it before,
// the smaller the share of the run that the next one can be.
int32_t Optimizer::heat_budget(const FunctionInfo* function) const {
  constexpr double kSizeThatDoublesIt = 500;
  constexpr double kCountThatDoublesIt = 8;
  double factor = (1 + static_cast<double>(function->bytecode->code.size()) / kSizeThatDoublesIt) *
                  (1 + promoted_count_ / kCountThatDoublesIt);
  if (guide_ && guide_->expects_llvm(function)) factor *= ProfileGuide::kShareOfHeat;
  return static_cast<int32_t>(std::clamp<double>(static_cast<double>(flags_.llvm_budget) * factor, 0, INT32_MAX));
}

void Optimizer::function_prepared(JSFunction* function) {
  FunctionInfo* info = function->info.get();
  for (const auto& observer : observers_) observer->function_prepared(function);
  if (flags_.opt) refill_budget(info);
  if (guide_) guide_->start(function);
  if (!flags_.opt) return;
  if (flags_.always_opt == "generic") compile(function, std::nullopt, Cause::AlwaysOpt);
}

FunctionState& Optimizer::tick(FunctionInfo* function) {
  compiler_.deliver_finished();
  Interrupt::poll();
  refill_budget(function);
  FunctionState& state = FunctionState::of(rt_, function);
  state.stays_interpreted |= !flags_.opt;
  ++state.ticks;
  const bool is_same_call =
      std::exchange(state.calls_at_last_tick, function->invocation_count) == function->invocation_count;
  state.ticks_in_one_call = is_same_call ? state.ticks_in_one_call + 1 : 0;
  return state;
}

// What a compilation costs grows with the function; and one that has failed before waits for fuller feedback.
uint32_t Optimizer::ticks_needed(const FunctionInfo* function, const FunctionState& state) const {
  if (flags_.always_opt) return kEagerCalls;
  const auto size = static_cast<int64_t>(function->bytecode->code.size());
  const int64_t least = first_backend_ == BackendKind::Fast ? (flags_.ticks_before_optimization + 3) / 4
                                                            : flags_.ticks_before_optimization;
  const int64_t ticks = least + size / std::max<int64_t>(flags_.bytecode_size_allowance_per_tick, 1);
  return ticks + ticks * state.deopt_count / 2;
}

bool Optimizer::has_room(BackendKind backend) {
  constexpr size_t kFastForEachPlace = 8;
  return std::cmp_less(compiler_.pending_count(backend) / (backend == BackendKind::Fast ? kFastForEachPlace : 1),
                       std::max<int64_t>(flags_.concurrent_recompilation_queue_length, 1));
}

// A large program has thousands of warm functions, and would spend longer on their passes than they gain. One that
// has already run for longer than its passes will take is worth it even so.
bool Optimizer::has_time(const FunctionInfo* function, const FunctionState& state) const {
  constexpr uint32_t kTimesDueThatRepayIt = 6;
  if (state.ticks >= kTimesDueThatRepayIt * ticks_needed(function, state)) return true;
  constexpr std::chrono::milliseconds kHeadStart(20);
  if (flags_.predictable || flags_.always_opt || first_backend_ != BackendKind::Fast) return true;
  return (time_compiling_ - kHeadStart) * 100 <=
         (std::chrono::steady_clock::now() - started_) * std::min<int64_t>(flags_.max_compile_share, 100);
}

void Optimizer::function_is_hot(JSFunction* function) {
  FunctionState& state = tick(function->info.get());
  if (!std::exchange(state.is_marked, false)) return consider_function(function, state);
  compiler_.finish_all();
  const bool wants_fast = std::exchange(state.is_marked_for_fast, false);
  if (!state.code) compile(function, std::nullopt, wants_fast ? Cause::MarkedForFast : Cause::Marked);
}

void Optimizer::consider_function(JSFunction* closure, FunctionState& state) {
  if (state.code || state.is_compiling || !has_room(first_backend_)) return;
  const std::optional<bool> advice = guide_ ? guide_->advice(closure->info.get(), false) : std::nullopt;
  const bool is_due =
      advice.value_or(state.ticks >= ticks_needed(closure->info.get(), state) && has_time(closure->info.get(), state));
  compile_first(closure, std::nullopt, choose_first_tier(closure->info.get(), false, is_due));
}

// A plugin's policy has the last word.
Tier Optimizer::choose_first_tier(FunctionInfo* function, bool is_loop, bool is_due) {
  return plugins_.choose_tier(function, is_loop, Tier::Unoptimized,
                              is_due ? plugins_.tier_of(first_backend_) : Tier::Unoptimized);
}

void Optimizer::compile_first(JSFunction* closure, std::optional<LoopPlace> loop, Tier tier) {
  if (tier == Tier::Top && first_backend_ != top_backend_) {
    if (has_room(top_backend_)) compile(closure, loop, Cause::HotInFastCode);
  } else if (tier != Tier::Unoptimized) {
    compile(closure, loop, flags_.always_opt ? Cause::AlwaysOpt : Cause::Warm);
  }
}

Value Optimizer::loop_is_hot(Frame& frame) {
  FunctionInfo* function = frame.function->info.get();
  const uint8_t* start = function->bytecode->code.data();
  const Instruction back_edge = function->bytecode->at(frame.pc - start);
  Slot& word = loop_word(function, back_edge.slot());
  if (word.get() == kWatchedLoop) word.init(kPlainLoop);
  if (!word->is_cell() && function->budget < 0) consider_loop(frame, tick(function), back_edge);

  frame.pc = start + back_edge.jump_target();
  if (!word->is_cell()) return Value::from_bits(tagging::kLoopExit);
  // The compiled loop spends no budget, so each entry counts as a tick for what lies around it.
  function->budget = -1;
  const Foreign* code = word->as<Foreign>();
  frame.runs_optimized_loop = true;
  const Value result = code->as<Code>().enter_loop(rt_, frame);
  frame.runs_optimized_loop = false;
  code->keep_alive();
  return result;
}

// One tick watches the enclosing loops. The next compiles the outermost that came round meanwhile, so that a nest of
// short loops takes one compilation.
void Optimizer::consider_loop(const Frame& frame, FunctionState& state, const Instruction& back_edge) {
  FunctionInfo* function = frame.function->info.get();
  if (loop_word(function, back_edge.slot())->is_cell()) return;
  if (state.is_marked) function->budget = -1;
  if (std::exchange(state.is_loop_marked, false)) return compile(frame.function, place_of(back_edge), Cause::Marked);
  if (state.is_marked) return;
  if (state.ticks_in_one_call == 0) {
    stop_watching(function, state);
    if (function->invocation_count > 1 && !flags_.always_opt) consider_function(frame.function, state);
    return;
  }
  const uint32_t needed = flags_.always_opt ? kEagerTurns : ticks_needed(function, state);
  if (!flags_.use_osr || state.is_compiling_loop || !has_room(first_backend_)) return;
  const std::optional<bool> advice = guide_ ? guide_->advice(function, true) : std::nullopt;
  const Tier tier = choose_first_tier(function, true, advice.value_or(state.ticks_in_one_call >= needed));
  if (tier == Tier::Unoptimized) return;

  LoopPlace chosen = place_of(back_edge);
  const std::vector<LoopPlace> outer = loops_around(*function->bytecode, back_edge);
  const bool was_watching = !state.watched_loops.empty();
  for (const LoopPlace& loop : outer) {
    Slot& word = loop_word(function, loop.slot);
    if (word.get() != kPlainLoop) continue;
    if (!was_watching) {
      word.init(kWatchedLoop);
      state.watched_loops.push_back(loop.slot);
    } else if (std::ranges::count(state.watched_loops, loop.slot)) {
      chosen = loop;
    }
  }
  if (!was_watching && !state.watched_loops.empty()) return;
  stop_watching(function, state);
  compile_first(frame.function, chosen, tier);
}

void Optimizer::code_is_hot(Code& code, JSFunction* closure) {
  compiler_.deliver_finished();
  Interrupt::poll();
  FunctionState& state = *FunctionState::find(code.function);
  // It looks in again sooner, since a program that runs only optimized code has no other time to take LLVM's.
  constexpr int32_t kLooksForEachBudget = 4;
  code.heat_budget = state.stays_interpreted ? INT32_MAX : heat_budget(code.function) / kLooksForEachBudget;
  if (code.is_valid() && has_room(top_backend_)) promote(code, closure, state);
  // Its compilation needs this thread now and then.
  constexpr int32_t kBudgetWhileWaiting = 2'000'000;
  if (state.is_compiling || state.is_compiling_loop) code.heat_budget = std::min(code.heat_budget, kBudgetWhileWaiting);
}

void Optimizer::promote(Code& code, JSFunction* closure, FunctionState& state) {
  if (plugins_.choose_tier(code.function, code.is_loop, Tier::Fast, Tier::Top) != Tier::Top) return;
  const auto is_its_place = [&](LoopPlace loop) { return loop_word(code.function, loop.slot).get() == code.cell; };
  const auto loop = std::ranges::find_if(state.compiled_loops, is_its_place);
  if (loop != state.compiled_loops.end()) {
    if (!state.is_compiling_loop) compile(closure, *loop, Cause::HotInFastCode);
  } else if (!state.is_compiling) {
    compile(closure, std::nullopt, Cause::HotInFastCode);
  }
}

void Optimizer::compile(JSFunction* closure, std::optional<LoopPlace> loop, Cause cause) {
  FunctionInfo* function = closure->info.get();
  FunctionState& state = FunctionState::of(rt_, function);
  if (!state.stays_interpreted && std::cmp_greater(function->bytecode->code.size(), flags_.max_optimized_bytecode_size))
    refuse(function, "its bytecode is larger than --max-optimized-bytecode-size");
  if (state.stays_interpreted) {
    function->budget = INT32_MAX;
    return;
  }
  if (state.keeps_frames && !loop) return;
  (loop ? state.is_compiling_loop : state.is_compiling) = true;
  promoted_count_ += cause == Cause::HotInFastCode;
  state.was_forced = cause != Cause::Warm && cause != Cause::HotInFastCode;
  const BackendKind backend = cause == Cause::Warm                                          ? first_backend_
                              : cause == Cause::MarkedForFast && flags_.backend == "tiered" ? BackendKind::Fast
                                                                                            : top_backend_;
  const CompileOrder order{
      .closure = closure,
      .loop = loop,
      .reason = cause == Cause::AlwaysOpt ? "--always-opt"
                : state.was_forced        ? "manually marked"
                : loop                    ? "hot loop"
                                          : "hot and stable",
      .backend = backend,
      .counts_heat = backend != top_backend_,
      .is_generic = flags_.always_opt == "generic" || state.deopt_count - state.growth_count >= flags_.max_deopt_count,
      .is_concurrent = flags_.concurrent_recompilation && !flags_.predictable && !state.was_forced};
  const auto start = std::chrono::steady_clock::now();
  compiler_.compile(order);
  time_compiling_ += std::chrono::steady_clock::now() - start;
}

void Optimizer::refuse(FunctionInfo* function, std::string_view why) {
  FunctionState::find(function)->stays_interpreted = true;
  for (const auto& observer : observers_) observer->optimization_refused(function, why);
}

void Optimizer::work_budget_ran_out(FunctionInfo* function, bool is_loop) {
  FunctionState& state = *FunctionState::find(function);
  (is_loop ? state.is_compiling_loop : state.is_compiling) = false;
  refuse(function, "its compilation exceeded its work budget, --max-compile-work");
}

void Optimizer::code_is_ready(Code& code, std::optional<LoopPlace> loop) {
  FunctionInfo* function = code.function;
  FunctionState& state = *FunctionState::find(function);
  (loop ? state.is_compiling_loop : state.is_compiling) = false;
  if (state.stays_interpreted || (state.keeps_frames && !loop)) code.invalidate();
  if (!code.is_valid()) {
    state.ticks = state.ticks_in_one_call = 0;
    return;
  }
  install(code, loop, state);
}

void Optimizer::install(Code& code, std::optional<LoopPlace> loop, FunctionState& state) {
  FunctionInfo* function = code.function;
  // Frames of the fast code that this replaces leave it, or a recursion would never get here.
  const Value old = loop ? loop_word(function, loop->slot).get() : state.code ? Value(state.code) : kPlainLoop;
  if (old.is_cell()) old.as<Foreign>()->as<Code>().invalidate();
  code.heat_budget = heat_budget(function);
  code.publish();
  if (loop) {
    loop_word(function, loop->slot).set(function->feedback.get(), code.cell);
    if (!old.is_cell()) state.compiled_loops.push_back(*loop);
  } else {
    state.code = code.cell;
    function->tiering->as_cell()->write_barrier_for_all();
    function->entry = code.entry();
  }
}

void Optimizer::retire(Code& code) {
  code.invalidate();
  FunctionInfo* function = code.function;
  FunctionState& state = *FunctionState::find(function);
  if (state.code == code.cell) {
    state.code = nullptr;
    function->entry = enter_interpreter;
  }
  std::erase_if(state.compiled_loops, [&](LoopPlace loop) {
    Slot& word = loop_word(function, loop.slot);
    if (word.get() == code.cell) word.init(kPlainLoop);
    return !word->is_cell();
  });
  ++state.deopt_count;
  state.ticks = state.ticks_in_one_call = state.tolerated_exits = 0;
  if (!state.is_marked && !state.is_loop_marked) refill_budget(function);
}

void Optimizer::invalidate(Cell* cell, const char* reason) {
  Code& code = static_cast<Foreign*>(cell)->as<Code>();
  if (!code.is_valid()) return;
  // Observers hear of code that is still being compiled when it is dropped.
  if (is_installed(code) || code.is_continuation) {
    for (const auto& observer : observers_) observer->invalidated(code, reason);
  }
  retire(code);
}

bool Optimizer::answers_failed_checks() const { return !plugins_.hooks.empty(); }

FailureResponse Optimizer::check_failed(Code& code, const Deoptimization& exit, const ExitState& state) {
  return plugins_.check_failed(code, exit, state);
}

void Optimizer::deoptimized(Code& code, const Deoptimization& exit) {
  // Otherwise no guess was wrong, so new code would be the same.
  const bool was_wrong =
      code.is_valid() && !exit.is_forced && (exit.reason != DeoptReason::Uninitialized || exit.is_hoisted);
  if (was_wrong && exit.function) record(FunctionState::of(rt_, exit.function), exit, code.id, compiler_.next_id());
  FunctionState& state = *FunctionState::find(code.function);
  const bool loses_code = was_wrong && !exit.keeps_code &&
                          (exit.reason != DeoptReason::NoFeedback || state.was_forced ||
                           ++state.tolerated_exits >= tolerated_exits(code.function));
  for (const auto& observer : observers_) loses_code ? observer->deoptimized(code, exit) : observer->exited(code, exit);
  state.growth_count += loses_code && exit.reason == DeoptReason::NoFeedback && code.backend == BackendKind::Fast;
  if (loses_code) retire(code);
}

void Optimizer::request(TieringRequest request, FunctionInfo* function) {
  FunctionState& state = FunctionState::of(rt_, function);
  if (request == TieringRequest::KeepFrames) {
    state.keeps_frames = true;
    if (state.code) invalidate(state.code, "Error.prepareStackTrace has looked at its frame");
    return;
  }
  if (request == TieringRequest::NeverOptimize) state.stays_interpreted = state.is_never_inlined = true;
  if (request == TieringRequest::NeverOptimize || request == TieringRequest::Deoptimize) {
    constexpr const char* kReason = "the program asked for it";
    if (state.code) invalidate(state.code, kReason);
    for (LoopPlace loop : std::vector(state.compiled_loops))
      invalidate(loop_word(function, loop.slot)->as_cell(), kReason);
    return;
  }
  const bool is_for_loop = request == TieringRequest::OptimizeLoop;
  if (!flags_.opt || (is_for_loop ? !flags_.use_osr : state.code != nullptr)) return;
  compiler_.finish_all();
  (is_for_loop ? state.is_loop_marked : state.is_marked) = is_for_loop || !state.code;
  state.is_marked_for_fast = request == TieringRequest::OptimizeQuicklyOnNextCall;
  function->budget = -1;
}

TieringStatus Optimizer::status(const FunctionInfo* function) {
  const FunctionState* state = FunctionState::find(function);
  if (!state) return {};
  const bool is_fast =
      state->code && state->code->as<Code>().backend == BackendKind::Fast && top_backend_ != BackendKind::Fast;
  return {state->code != nullptr, state->is_marked, state->is_compiling, is_fast};
}

std::string Optimizer::disassembly(const FunctionInfo* function) {
  const FunctionState* state = FunctionState::find(function);
  return state && state->code ? state->code->as<Code>().disassembly() : "";
}

void Optimizer::visit_activations(const void* return_address, const void* frame_pointer,
                                  FunctionRef<void(const OptimizedActivation&)> visit) {
  compiler_.visit_activations(return_address, frame_pointer, visit);
}

}  // namespace seafan
