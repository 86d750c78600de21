// Runs a scheduled graph, node by node, in the live runtime. It is the plainest statement of what each op does.
#include <algorithm>

#include "backend/deopt/deoptimizer.h"
#include "backend/graph_interpreter/graph_code.h"
#include "backend/helpers.h"
#include "ir/arithmetic.h"
#include "ir/values.h"
#include "runtime/objects/array_buffer.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "support/flags.h"
#include "support/interrupt.h"

namespace seafan {
namespace {

// A node's value in any representation. An Int32 is sign-extended.
struct Bits {
  Bits(Value value) : word(value.bits()) {}
  Bits(double number) : word(std::bit_cast<uint64_t>(number)) {}
  Bits(std::integral auto integer) : word(static_cast<uint64_t>(integer)) {}

  uint64_t word;
};

// Empty where the node deoptimizes.
using Result = std::optional<Bits>;
constexpr int kNothing = 0;

template <class Visit>
auto with_element_type(ElementsKind kind, Visit visit) {
  switch (kind) {
    case ElementsKind::Int8: return visit(int8_t{});
    case ElementsKind::Int16: return visit(int16_t{});
    case ElementsKind::Uint16: return visit(uint16_t{});
    case ElementsKind::Int32:
    case ElementsKind::Uint32: return visit(int32_t{});
    case ElementsKind::Float32: return visit(float{});
    case ElementsKind::Float64: return visit(double{});
    default: return visit(uint8_t{});
  }
}

class GraphRun {
 public:
  GraphRun(GraphCode& code, const GraphEntry& entry, GraphActivation& activation, uint64_t* slots)
      : code_(code),
        environment_(static_cast<GraphEnvironment&>(code.environment)),
        rt_(environment_.rt),
        entry_(entry),
        activation_(activation),
        slots_(slots) {}

  Value run() {
    for (const Block* block = code_.schedule.flow().blocks()[0];;) {
      const Block* next = block->successors.empty() ? nullptr : block->successors[0];
      for (Node node : code_.schedule.nodes_of(*block)) {
        if (uint64_t* counter = code_.steps[node].counter) ++*counter;
        if (node.is(Op::Return)) return tagged(node.value());
        if (node.is(Op::Branch)) next = block->successors[!bits(node.value())];
        if (node.is(Op::Phi)) continue;
        const bool is_check = node.info().exits == Exits::Eager && node.info().placement != Placement::Tail;
        if (is_check && rt_.flags.stress_deopt && --environment_.checks_until_forced_exit <= 0)
          return leave(node, true);
        const Result result = execute(node);
        if (!result) return leave(node, false);
        slots_[code_.steps[node].slot] = result->word;
        const bool has_thrown = tagged(node).is_exception() && node.on_throw() != OnThrow::Catch;
        if (node.info().can_throw() && (has_thrown || !code_.is_valid())) return leave(node, false);
      }
      Interrupt::poll();
      move_phis(*block, *next);
      block = next;
    }
  }

 private:
  uint64_t bits(Node node) const { return slots_[code_.steps[node].slot]; }
  Value tagged(Node node) const { return Value::from_bits(bits(node)); }
  int32_t int32(Node node) const { return static_cast<int32_t>(bits(node)); }
  double number(Node node) const {
    return node.rep() == Rep::Float64 ? std::bit_cast<double>(bits(node)) : int32(node);
  }
  Value boxed(Node node) const {
    if (node.rep() == Rep::Tagged) return tagged(node);
    return node.rep() == Rep::Bool ? Value::boolean(bits(node)) : Value::number(rt_, number(node));
  }
  uint64_t in_memory(Node node) const {
    return node.rep() == Rep::Float64 ? canonical_bits(bits(node)) : boxed(node).bits();
  }

  void move_phis(const Block& from, const Block& to) {
    const size_t edge = to.index_of(from);
    const std::vector<Node>& nodes = code_.schedule.nodes_of(to);
    scratch_.clear();
    for (size_t i = 1; i < nodes.size() && nodes[i].is(Op::Phi); ++i) scratch_.push_back(bits(nodes[i].value(edge)));
    for (size_t i = 0; i < scratch_.size(); ++i) slots_[code_.steps[nodes[i + 1]].slot] = scratch_[i];
  }

  [[gnu::noinline]] Value leave(Node node, bool is_forced) {
    GraphCode::Step& step = code_.steps[node];
    if (!step.plan) step.plan = code_.exits.add_plan(code_, exit_state(node), step.exit_inputs);
    std::optional<uint32_t>& cause = step.causes[is_forced];
    if (!cause) cause = code_.exits.add_cause(code_, node, *step.plan, deopt_reason(node), is_forced);
    scratch_.clear();
    // The slots go on keeping these alive.
    for (Node input : step.exit_inputs) scratch_.push_back(bits(input));
    environment_.innermost = activation_.caller;
    const std::vector<Node> checked = reported_operands(node);
    Value operands[2] = {};
    for (size_t i = 0; i < checked.size(); ++i) operands[i] = boxed(checked[i]);
    return deoptimize(code_, *cause, scratch_.data(), tagged(node), {operands, checked.size()});
  }

  Value parameter(int32_t reg) const {
    if (entry_.frame) return (*entry_.frame)[{reg}];
    if (reg == registers::kClosure) return entry_.callee;
    if (reg == registers::kContext) return entry_.callee.as<JSFunction>()->context.get();
    if (reg == registers::kReceiver) return entry_.receiver;
    return reg == registers::kNewTarget ? entry_.new_target : entry_.arguments[registers::argument(0) - reg];
  }

  [[gnu::noinline]] Value operate(Node node) {
    const Operation& operation = *code_.steps[node].operation;
    std::vector<Value> inputs;
    for (size_t i = 0; i < node.value_count(); ++i) inputs.push_back(tagged(node.value(i)));
    const Arguments all(inputs.data(), inputs.size());
    activation_.call_site = code_.steps[node].call_site;
    return operation.run(operation, all[0], all[1], all[2],
                         operation.takes_own_arguments ? entry_.arguments : all.from(operation.single_inputs));
  }

  [[gnu::noinline]] Result compute(Node node) const {
    const double left = number(node.value()), right = node.value_count() > 1 ? number(node.right()) : 0;
    const std::optional<double> result = evaluate_arithmetic(node.op(), node.parameter<int64_t>(), left, right);
    if (!result) return std::nullopt;
    return node.rep() == Rep::Float64 ? Bits(*result) : Bits(static_cast<int32_t>(*result));
  }

  bool has_shape(Node node) const {
    const Value value = tagged(node.value());
    return value.is_cell() &&
           std::ranges::any_of(node.shapes(), [&](ShapeId id) { return value.as_cell()->shape() == code_.shape(id); });
  }

  Value allocate(Node node) const {
    auto* words = static_cast<uint64_t*>(rt_.heap.allocate_uninitialized((1 + node.value_count()) * layout::kWord));
    words[0] = code_.header_of(node);
    for (size_t i = 0; i < node.value_count(); ++i) words[i + 1] = in_memory(node.value(i));
    return reinterpret_cast<Cell*>(words);
  }

  uint64_t& word_of(Node access) const {
    const bool is_field = access.info().parameters[0] == ParameterKind::Field;
    const size_t index = is_field ? access.field().offset / layout::kWord : 1 + int32(access.right());
    return tagged(access.value()).as<uint64_t>()[index];
  }

  Result store(Node node) const {
    const Node value = node.value(node.value_count() - 1);
    word_of(node) = in_memory(value);
    if (value.rep() == Rep::Tagged && !node.parameter<bool>(1))
      tagged(node.value()).as_cell()->write_barrier(&word_of(node));
    return kNothing;
  }

  Result access_typed(Node node) const {
    return with_element_type(node.parameter<ElementsKind>(), [&]<class Element>(Element) -> Bits {
      Element& element = reinterpret_cast<Element*>(bits(node.value(1)))[int32(node.value(2))];
      using Held = std::conditional_t<std::is_integral_v<Element>, int32_t, double>;
      if (node.is(Op::StoreTyped)) element = static_cast<Element>(static_cast<Held>(number(node.value(3))));
      return static_cast<Held>(element);
    });
  }

  static Result only_if(bool holds, Bits result) { return holds ? Result(result) : std::nullopt; }
  static Result unless_failed(Value result) { return only_if(!result.is_exception(), result); }

  [[gnu::always_inline]] Result execute(Node node) {
    return code_.steps[node].operation ? operate(node) : execute_typed(node);
  }

  // Without a default, so that the compiler names an op that has no case.
  [[gnu::noinline]] Result execute_typed(Node node) {
    const uint64_t first = node.value_count() > 0 ? bits(node.value(0)) : 0;
    const uint64_t second = node.value_count() > 1 ? bits(node.value(1)) : 0;
    const Value a = Value::from_bits(first), b = Value::from_bits(second);
    const auto i = static_cast<int32_t>(first), j = static_cast<int32_t>(second);
    switch (node.op()) {
      case Op::Start... Op::Return:
      case Op::Phi:
      case Op::Checkpoint:
      case Op::FrameState:
      case Op::VirtualObject: return kNothing;
      case Op::Deoptimize:
      case Op::ExitLoop: return std::nullopt;
      case Op::Unreachable:
      case Op::JSAdd... Op::CallFunction: SEAFAN_UNREACHABLE();
      case Op::Refine:
      case Op::RefineBounds:
      case Op::RefineShape: return first;
      case Op::IsException: return a.is_exception();
      case Op::TakeException: return rt_.take_exception();
      case Op::Parameter: return parameter(node.parameter<int32_t>());
      case Op::Constant: return code_.value(node.parameter<ConstantId>());
      case Op::Int32Constant:
      case Op::Float64Constant:
      case Op::BoolConstant: return node.parameter<int64_t>();
      case Op::Select: return first ? second : bits(node.value(2));

      case Op::CheckTrue: return only_if(first, kNothing);
      case Op::CheckSmi: return only_if(a.is_smi(), a.as_smi());
      case Op::CheckNumber: return a.is_number() ? Result(a.as_number()) : std::nullopt;
      case Op::CheckNumberOrOddball:
        return a.is_number() || a.is_nullish() || a.is_boolean() ? Result(*to_number(rt_, a)) : std::nullopt;
      case Op::CheckType: return only_if(overlaps(helpers::class_of(a), node.parameter<TypeMask>()), a);
      case Op::CheckValue: return only_if(a == b, a);
      case Op::CheckFunction:
        return only_if(
            a.is_callable() && a.as<JSFunction>()->info.get() == code_.function_info(node.parameter<FunctionId>()), a);
      case Op::CheckShape: return only_if(has_shape(node), a);
      case Op::CheckBounds: return only_if(i >= 0 && i < j, i);
      case Op::CheckFloat64IsInt32:  // clang-format off
      case Op::CheckUint32IsInt32: case Op::CheckedInt32Add: case Op::CheckedInt32Sub:
      case Op::CheckedInt32Mul: case Op::CheckedInt32Div: case Op::CheckedInt32Mod: case Op::Int32ToFloat64:
      case Op::Uint32ToFloat64: case Op::TruncateToInt32: case Op::ClampToUint8: case Op::Int32Add: case Op::Int32Sub:
      case Op::Int32Mul: case Op::Int32Div: case Op::Int32Mod: case Op::Uint32Div: case Op::Uint32Mod: case Op::Int32Or:
      case Op::Int32Xor: case Op::Int32And: case Op::Int32ShiftLeft: case Op::Int32ShiftRight:
      case Op::Int32ShiftRightLogical: case Op::Int32CountLeadingZeros: case Op::Int32Equal: case Op::Int32LessThan:
      case Op::Int32LessThanOrEqual: case Op::Uint32LessThan: case Op::Float64Add: case Op::Float64Sub:
      case Op::Float64Mul: case Op::Float64Div: case Op::Float64Mod: case Op::Float64Pow: case Op::Float64Min:
      case Op::Float64Max: case Op::Float64Negate: case Op::Float64Abs: case Op::Float64Sqrt: case Op::Float64Floor:
      case Op::Float64Ceil: case Op::Float64Trunc: case Op::Float64Round: case Op::Float64Fround: case Op::Float64Equal:
      case Op::Float64LessThan: case Op::Float64LessThanOrEqual:
        return compute(node);
      // clang-format on
      case Op::AssertType:
        helpers::assert_type(rt_, boxed(node.value()), node.parameter<int32_t>(), node.parameter<double>(1),
                             node.parameter<double>(2), node.parameter<int32_t>(3), static_cast<int32_t>(node.id()));
        return kNothing;

      case Op::IsType: return overlaps(helpers::class_of(a), node.parameter<TypeMask>());
      case Op::SameWord: return a == b;
      case Op::StrictEqual:
      case Op::StringEqual: return strictly_equal(rt_, a, b);
      case Op::IsTruthy: return to_boolean(a);
      case Op::Not: return !first;
      case Op::And: return first && second;
      case Op::Or: return first || second;
      case Op::TypeOf: return helpers::type_of(rt_, a);
      case Op::HasShape: return has_shape(node);
      case Op::HasPrototype: {
        const Value answer = helpers::has_prototype(rt_, a, b);
        return only_if(!answer.is_exception(), answer.is_true());
      }
      case Op::BoxInt32... Op::BoxBool: return boxed(node.value());
      case Op::UnboxInt32: return a.as_smi();
      case Op::UnboxFloat64: return a.as_number();

      case Op::SignExtend: return i;
      case Op::WordAdd: return first + second;
      case Op::WordSub: return first - second;
      case Op::WordMul: return first * second;
      case Op::WordBelow: return first < second;
      case Op::WordIsInt32: return static_cast<int64_t>(first) == i;
      case Op::Float64Math: return find_math_function(node.facts()[node.parameter<TextId>()])(number(node.value()));
      case Op::Float64IsHole: return first == tagging::kHoleNaN;

      case Op::Allocate: return allocate(node);
      case Op::NewArray: return helpers::new_array(rt_, i, node.parameter<int32_t>(), node.parameter<int32_t>(1));
      case Op::LoadField:
      case Op::LoadImmutable:
      case Op::LoadElement: return word_of(node);
      case Op::LoadProperty: {
        const Value found = helpers::load_property(rt_, a, code_.value(node.parameter<ConstantId>()));
        return only_if(!found.is_exception() && code_.is_valid(), found);
      }
      case Op::StoreField:
      case Op::StoreElement: return store(node);
      case Op::StoreShape: a.as<JSObject>()->set_shape(code_.shape(node.parameter<ShapeId>())); return kNothing;
      case Op::Capacity: return a.as_cell()->shape_id;
      case Op::ClearElement:
        return word_of(node) = holds_doubles(node.parameter<ElementsKind>()) ? tagging::kHoleNaN : tagging::kHole;
      case Op::EnsureCapacity: return unless_failed(helpers::grow_elements(rt_, a, int32(node.value(2))));
      case Op::GrowProperties:
        helpers::grow_properties(rt_, a, code_.shape(node.parameter<ShapeId>()));
        return kNothing;
      case Op::TransitionElements:
        if (!has_shape(node)) return kNothing;
        helpers::transition_elements(rt_, a, code_.shape(node.parameter<ShapeId>(1)));
        return only_if(code_.is_valid(), kNothing);
      case Op::LoadTyped:
      case Op::StoreTyped: return access_typed(node);

      case Op::StringLength: return a.as<String>()->length();
      case Op::StringCodeAt: return helpers::string_code_at(rt_, a, j);
      case Op::StringFromCode: return helpers::string_from_code(rt_, i);
      case Op::StringSlice: return helpers::string_slice(rt_, a, j, int32(node.value(2)));
      case Op::StringConcat: return unless_failed(helpers::string_concat(rt_, a, b));
      case Op::StringCompare: return helpers::string_compare(rt_, a, b);
      case Op::NumberToString: return helpers::number_to_string(rt_, number(node.value()));
      case Op::CollectionGet: return helpers::collection_get(rt_, a, b);
      case Op::CollectionHas: return helpers::collection_has(rt_, a, b);
      case Op::CollectionSet: return only_if(helpers::collection_set(rt_, a, b, tagged(node.value(2))), kNothing);
    }
    SEAFAN_UNREACHABLE();
  }

  GraphCode& code_;
  GraphEnvironment& environment_;
  Runtime& rt_;
  const GraphEntry& entry_;
  GraphActivation& activation_;
  uint64_t* slots_;
  std::vector<uint64_t> scratch_;
};

}  // namespace

[[gnu::noinline]] Value GraphCode::run(const GraphEntry& entry) {
  auto& shared = static_cast<GraphEnvironment&>(environment);
  const Foreign* own_cell = cell;
  GraphActivation activation{shared.innermost, this, __builtin_frame_address(0), 0, entry.new_target.is_callable()};
  const size_t size = slot_count * sizeof(uint64_t);
  if (reinterpret_cast<uintptr_t>(&activation) - size < shared.rt.stack_limit) return throw_stack_overflow(shared.rt);
  // On the native stack, where the collector finds them.
  auto* slots = static_cast<uint64_t*>(std::memset(__builtin_alloca(size), 0, size));
  shared.innermost = &activation;
  const Value result = GraphRun(*this, entry, activation, slots).run();
  shared.innermost = activation.caller;
  own_cell->keep_alive();
  return result;
}

}  // namespace seafan
