// Decides when a function gets baseline code, and when that is made anew or dropped.
#include "runtime/baseline/baseline.h"

#include <unordered_set>

#include "runtime/baseline/compiler.h"
#include "runtime/interpreter/interpreter.h"
#include "runtime/interpreter/middle_tier.h"
#include "support/activity.h"
#include "support/code_space.h"
#include "support/flags.h"

namespace seafan {
namespace baseline {
namespace {

// A function is compiled once interpreting it has taken about as long as compiling it will. Both are in bytes of
// bytecode run: what the calls to the system cost, and what each byte does.
constexpr int64_t kFixedCost = 6000;
constexpr int64_t kCostPerByte = 12;
// In the same unit, what it costs to leave for the interpreter.
constexpr int64_t kExitCost = 200;
// Keeps every distance in the code and in its frame within 32 bits.
constexpr size_t kLargestBytecode = 1 << 22;

class Tier final : public MiddleTier, Root {
 public:
  Tier(Runtime& rt, std::unique_ptr<Assembler> assembler, BaselineListener listener)
      : Root(rt.heap), rt_(rt), listener_(std::move(listener)), assembler_(std::move(assembler)) {}

  int32_t warmup_for(const BytecodeArray& bytecode) const override {
    if (bytecode.code.size() > kLargestBytecode) return INT32_MAX;
    return rt_.flags.always_sparkplug ? 0 : kFixedCost + kCostPerByte * std::ssize(bytecode.code);
  }

  Entry entry_for(FunctionInfo* function) override {
    const Foreign* owner = code_for(function);
    return owner ? owner->as<Code>().entry() : nullptr;
  }

  Value run_loop(RunningFrame& frame) override {
    frame.baseline_code = code_for(frame.info);
    if (!frame.baseline_code) return Value::from_bits(tagging::kLoopExit);
    const Code& code = frame.baseline_code->as<Code>();
    const uint32_t offset = frame.pc - frame.info->bytecode->code.data();
    const auto header = std::ranges::lower_bound(code.loop_headers, std::pair(offset, 0U));
    auto* start = const_cast<uint8_t*>(code.memory.get());
    return reinterpret_cast<Value (*)(RunningFrame&, const void*)>(start + code.loop_entry)(frame,
                                                                                            start + header->second);
  }

  // The old code stays with the feedback until there is new, which reads its history.
  void retire(FeedbackVector* feedback) override {
    if (!feedback->baseline_code) return;
    Code& code = feedback->baseline_code->as<Code>();
    code.exits_left = -1;
    if (code.function->entry == code.entry()) code.function->entry = enter_interpreter;
  }

 private:
  Foreign* code_for(FunctionInfo* function) {
    FeedbackVector* feedback = function->feedback.get();
    Foreign* owner = feedback->baseline_code.get_or_null();
    if (owner && owner->as<Code>().exits_left >= 0) return owner;
    owner = function->bytecode->code.size() > kLargestBytecode ? nullptr : compile(function, owner);
    if (!owner) feedback->warmup.value = INT32_MAX;
    feedback->baseline_code.set(feedback, owner);
    return owner;
  }

  Foreign* compile(FunctionInfo* function, const Foreign* previous) {
    const ActivityScope scope(Activity::BaselineCompiler);
    const size_t size = function->bytecode->code.size();
    auto payload = std::make_unique<Code>();
    Code& code = *payload;
    code.function = function;
    code.has_exited.resize(size);
    if (previous) inherit_history(code, previous->as<Code>());
    code.exits_left = int64_t{warmup_for(*function->bytecode) / kExitCost + 1} * (code.generation + 1) - 1;

    constexpr size_t kUsualGrowth = 12;
    Foreign* owner = rt_.heap.allocate_foreign(std::move(payload), size * kUsualGrowth);
    if (!assemble(owner, Reach::Near) && !assemble(owner, Reach::Far)) return nullptr;
    code.memory = space_.install(assembler_->size(), [&](uint8_t* memory) { assembler_->copy_to(memory); });
    if (!code.memory) return nullptr;
    owner->write_barrier_for_all();
    owners_.push_back(owner);
    if (listener_) listener_({function, reinterpret_cast<uintptr_t>(code.memory.get()), assembler_->size(), origins_});
    return owner;
  }

  bool assemble(const Foreign* owner, Reach reach) {
    assembler_->clear(reach);
    Compiler(rt_, *assembler_, owner).compile(origins_);
    return assembler_->is_within_reach();
  }

  static void inherit_history(Code& code, const Code& previous) {
    code.generation = previous.generation + 1;
    code.earlier_exits = previous.earlier_exits;
    for (uint32_t offset = 0; offset < previous.has_exited.size(); ++offset) {
      if (previous.has_exited[offset]) ++code.earlier_exits[offset];
    }
  }

  // Code that is running cannot be dropped, so it holds its cells strongly. A minor collection clears nothing weak.
  void trace(Tracer& tracer) override {
    if (!rt_.heap.is_in_full_collection()) return;
    std::unordered_set<const Foreign*> seen{nullptr};
    for (const Frame* frame = rt_.top_frame; frame; frame = frame->caller) {
      const Foreign* owner = frame->registers ? static_cast<const RunningFrame*>(frame)->baseline_code : nullptr;
      if (!seen.insert(owner).second) continue;
      for (const Value cell : owner->as<Code>().embedded) tracer.visit_cell(cell.as_weak<Cell>());
    }
  }

  void drop_dead(Heap& heap) override {
    std::erase_if(owners_, [&](const Foreign* owner) { return !heap.survives(owner); });
    if (!heap.is_in_full_collection()) return;
    for (const Foreign* owner : owners_) {
      const Code& code = owner->as<Code>();
      FeedbackVector* feedback = code.function->feedback.get();
      if (feedback->baseline_code.get_or_null() == owner && !std::ranges::all_of(code.embedded, &Value::is_weak)) {
        retire(feedback);
      }
    }
  }

  Runtime& rt_;
  const BaselineListener listener_;
  const std::unique_ptr<Assembler> assembler_;
  std::vector<BaselineListing::Origin> origins_;  // of the latest code
  CodeSpace space_;
  std::vector<Foreign*> owners_;  // weakly
};

}  // namespace

Value leave_code(RunningFrame& frame, Value accumulator, const void* native_frame) {
  const Foreign* owner = std::exchange(frame.baseline_code, nullptr);
  Code& code = owner->as<Code>();
  const BytecodeArray& bytecode = *frame.info->bytecode;
  const uint32_t offset = frame.pc - bytecode.code.data();
  if (!accumulator.is_exception() && bytecode.at(offset).bytecode != Bytecode::JumpLoop) {
    code.has_exited[offset] = true;
    if (code.exits_left-- == 0) middle_tier(*frame.rt)->retire(frame.info->feedback.get());
  }
  frame.accumulator = accumulator;
  if (&frame > native_frame) return Value::from_bits(tagging::kLoopExit);
  const Value result = interpreter::finish_call(frame);
  // It is returned to.
  owner->keep_alive();
  return result;
}

}  // namespace baseline

void install_baseline_tier(Runtime& rt, std::unique_ptr<portable::Assembler> assembler, BaselineListener listener) {
  middle_tier(rt) = std::make_unique<baseline::Tier>(rt, std::move(assembler), std::move(listener));
}

}  // namespace seafan
