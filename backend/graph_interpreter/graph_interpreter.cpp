// Runs machine ops one by one in the live runtime. A typed op has no meaning here but its lowering.
#include <cstring>

#include "backend/call_stubs.h"
#include "backend/deopt/deoptimizer.h"
#include "backend/graph_interpreter/graph_code.h"
#include "backend/helpers.h"
#include "runtime/operations/errors.h"
#include "support/interrupt.h"

namespace seafan {
namespace {

template <class Visit>
auto with_type_of(Width width, Visit visit) {
  switch (width) {
    case Width::Int8: return visit(int8_t{});
    case Width::Uint8: return visit(uint8_t{});
    case Width::Int16: return visit(int16_t{});
    case Width::Uint16: return visit(uint16_t{});
    case Width::Int32: return visit(int32_t{});
    case Width::Float32: return visit(float{});
    case Width::Word:
    case Width::Tagged:
    case Width::Float64: return visit(uint64_t{});
  }
  SEAFAN_UNREACHABLE();
}

Bits load(const Step& step, Bits base, Bits index) {
  return with_type_of(step.width, [&]<class Item>(Item) -> Bits {
    return reinterpret_cast<const Item*>(base.word + step.number)[index.int32()];
  });
}

void store(const Step& step, Bits base, Bits index, Bits value) {
  with_type_of(step.width, [&]<class Item>(Item) {
    reinterpret_cast<Item*>(base.word + step.number)[index.int32()] =
        std::is_integral_v<Item> ? static_cast<Item>(value.word) : static_cast<Item>(value.float64());
  });
}

class GraphRun {
 public:
  GraphRun(GraphCode& code, const GraphEntry& entry, GraphActivation& activation, Bits* slots)
      : code_(code), rt_(code.environment.rt), entry_(entry), activation_(activation), slots_(slots) {}

  Value run() {
    for (const Step* next = code_.steps.data();;) {
      const Step& step = *next++;
      const Bits a = slots_[step.inputs[0]], b = slots_[step.inputs[1]];
      Bits& result = slots_[step.result];
      const auto jump = [&] { next = &code_.steps[code_.block_starts[step.number]]; };
      switch (step.op) {
        case Op::Loop: Interrupt::poll(); [[fallthrough]];
        case Op::Merge: jump(); break;
        case Op::Branch:
          if (!a.word) jump();
          break;
        case Op::Return: return Value::from_bits(a.word);
        case Op::ExitUnless:
          if (a.word) break;
          [[fallthrough]];
        case Op::Deoptimize:
        case Op::ExitLoop: return leave(step.node);

        case Op::Phi:
        case Op::KeepAlive: result = a; break;
        case Op::Select: result = a.word ? b : slots_[step.inputs[2]]; break;
        case Op::IsException: result = a.word == tagging::kException; break;
        case Op::Parameter: result = parameter(step.node.reg()).bits(); break;
        case Op::OwnEntry: result = reinterpret_cast<uintptr_t>(register_adaptor()); break;

        case Op::Load: result = load(step, a, 0); break;
        case Op::LoadAt: result = load(step, a, b); break;
        case Op::Store: store(step, a, 0, b); break;
        case Op::StoreAt: store(step, a, b, slots_[step.inputs[2]]); break;
        case Op::CallHelper: result = call_helper(step.node); break;
#define GENERIC_OP(name, ...) case Op::name:
#include "ir/ops.def"
        case Op::CallRegisters:
        case Op::CallEntry:
          result = call(step).bits();
          if (must_leave_after(step.node)) return leave(step.node);
          break;

        // The rest only compute. ir/compute.h has a case for every op.
        default:
          if (const std::optional<Bits> computed = compute(step.op, a, b)) {
            result = *computed;
          } else {
            return leave(step.node);
          }
      }
    }
  }

 private:
  uint64_t bits(Node node) const { return slots_[code_.slots[node.id()]].word; }

  Value parameter(int32_t reg) const {
    if (entry_.frame) return (*entry_.frame)[{reg}];
    if (reg == registers::kClosure) return entry_.callee;
    if (reg == registers::kReceiver) return entry_.receiver;
    return reg == registers::kNewTarget ? entry_.new_target : entry_.arguments[registers::argument(0) - reg];
  }

  [[gnu::noinline]] uint64_t call_helper(Node node) const {
    uint64_t arguments[kMaxInputs];
    for (size_t i = 0; i < node.value_count(); ++i) arguments[i] = bits(node.value(i));
    return function_of(node.helper()).call_on_words(arguments);
  }

  [[gnu::noinline]] Value call(const Step& step) {
    const Node node = step.node;
    // The slots go on keeping these alive.
    std::vector<Value> inputs;
    inputs.reserve(node.value_count());
    for (size_t i = 0; i < node.value_count(); ++i) inputs.push_back(Value::from_bits(bits(node.value(i))));
    const Arguments all(inputs.data(), inputs.size());
    if (node.info().can_throw()) activation_.call_site = step.number;
    if (node.info().level == Level::Generic) {
      const Operation& operation = code_.operation(code_.lowered->origin(node));
      return operation.run(operation, all[0], all[1], all[2],
                           operation.takes_own_arguments ? entry_.arguments : all.from(operation.single_inputs));
    }
    auto* callee = std::bit_cast<JSFunction*>(all[1]);
    const Arguments rest = all.from(node.info().min_value_count());
    if (node.is(Op::CallEntry))
      return std::bit_cast<Entry>(all[0])(rt_, callee, all[2], all[3], rest.size(), rest.begin());
    return std::bit_cast<RegisterEntry>(all[0])(rt_, node.argument_count(), callee, all[2], all[3], rest[0], rest[1],
                                                rest[2], rest[3], rest[4], rest[5]);
  }

  bool must_leave_after(Node call) const {
    const bool has_thrown = bits(call) == tagging::kException && call.on_throw() != OnThrow::Catch;
    return call.info().can_throw() && (has_thrown || !code_.is_valid());
  }

  [[gnu::noinline]] Value leave(Node node) {
    SEAFAN_CHECK(node.info().can_exit());
    const auto [taken, is_new] = code_.taken_exits.try_emplace(node);
    GraphCode::Exit& exit = taken->second;
    if (is_new) exit.cause = code_.lowered->add_exit_cause(node, code_.lowered->add_exit_plan(node, exit.inputs));
    // The slots go on keeping these alive.
    std::vector<uint64_t> inputs;
    inputs.reserve(exit.inputs.size());
    for (Node input : exit.inputs) inputs.push_back(bits(input));
    static_cast<GraphEnvironment&>(code_.environment).innermost = activation_.caller;
    return deoptimize(code_, exit.cause, inputs.data(), Value::from_bits(bits(node)));
  }

  GraphCode& code_;
  Runtime& rt_;
  const GraphEntry& entry_;
  GraphActivation& activation_;
  Bits* slots_;
};

}  // namespace

[[gnu::noinline]] Value GraphCode::run(const GraphEntry& entry) {
  auto& shared = static_cast<GraphEnvironment&>(environment);
  const Foreign* own_cell = cell;
  GraphActivation activation{shared.innermost, this, __builtin_frame_address(0), 0, entry.new_target.is_callable()};
  const size_t size = initial_slots.size() * sizeof(Bits);
  if (reinterpret_cast<uintptr_t>(&activation) - size < shared.rt.stack_limit) return throw_stack_overflow(shared.rt);
  // On the native stack, where the collector finds them.
  auto* values = static_cast<Bits*>(std::memcpy(__builtin_alloca(size), initial_slots.data(), size));
  shared.innermost = &activation;
  const Value result = GraphRun(*this, entry, activation, values).run();
  shared.innermost = activation.caller;
  own_cell->keep_alive();
  return result;
}

}  // namespace seafan
