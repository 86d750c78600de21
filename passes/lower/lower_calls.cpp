// Calls of JavaScript functions, and the usual cases of a few generic ops. The other generic ops stay: to a back end
// each is a call of the runtime.
#include "passes/lower/lowering.h"

namespace seafan::lowering {

Node Lowering::lower_generic(Node node) {
  if (node.is(Op::JSCall) || node.is(Op::CallFunction)) return lower_call(node);
  // The test for an exception must follow the node that throws.
  if (!node.info().has(ParameterName::is_slow_path) || node.is_slow_path() || node.on_throw() == OnThrow::Catch)
    return keep(node);

  const Node object = node.value();
  if (node.is(Op::JSConvertReceiver)) {
    return choose_by([&](Outcomes outcomes) { decide_type(object, known_type(object), TypeMask::Object, outcomes); },
                     Likelihood::Likely, [&] { return object; }, [&] { return slow_path(node); });
  }
  const Node list = node.value(2);
  return choose(
      is_list_for_shape_of(list, object), Likelihood::Likely,
      [&] { return load(Width::Tagged, within(list, layout::kFixedArrayItems), int32_of(node.value(1))); },
      [&] { return slow_path(node); });
}

Node Lowering::slow_path(Node node) { return emit(node.op(), node.values(), {true}); }

Node Lowering::lower_call(Node node) {
  const bool is_direct = node.is(Op::CallFunction);
  const Node closure = node.value(0), undefined = constant(ConstantId::Undefined);
  std::vector<Node> arguments = node.values(is_direct ? 3 : 2);
  const size_t count = arguments.size();
  const auto enter = [&](Op op, Node code, Node callee) {
    arguments.insert(arguments.begin(), {code, callee, node.value(1), is_direct ? node.value(2) : undefined});
    return op == Op::CallEntry ? emit(op, arguments) : emit(op, arguments, {count});
  };

  const FunctionId id = is_direct ? node.function_id() : known_function(closure);
  const bool is_native = id != FunctionId::None && !graph_.facts[id].source;
  if (!is_direct && !is_native) {
    if (count > kRegisterArguments) return keep(node);
    return enter(Op::CallRegisters, address(Landmark::CallAny, static_cast<int32_t>(count)), closure);
  }

  const Node callee = subtract(closure, tagging::kStrongTag);
  if (is_direct && count <= kRegisterArguments && takes_registers(graph_.facts[id])) {
    arguments.resize(std::max<size_t>(count, graph_.facts[id].parameter_count), undefined);
    // Code that has been invalidated makes no more calls, so it may call itself without asking.
    const bool is_self = id == graph_.function && convention_of(graph_) == Convention::Registers;
    const Node code = is_self ? emit(Op::OwnEntry) : load(Width::Word, within(cell_of(id), layout::kInfoRegisterEntry));
    return enter(Op::CallRegisters, code, callee);
  }
  const Node function = is_direct ? cell_of(id) : load(Width::Tagged, within(closure, layout::kFunctionInfo));
  return enter(Op::CallEntry, load(Width::Word, within(function, layout::kInfoEntry)), callee);
}

LOWER(CheckHeat) {
  const Place budget{address(Landmark::HeatBudget)};
  const Node left = subtract(load(Width::Int32, budget), node.cost());
  store(Width::Int32, budget, left);
  check(negate(is_negative(left)));
  return {};
}

LOWER(TakeException) {
  const Place pending{address(Landmark::PendingException)};
  const Node exception = load(Width::Tagged, pending);
  store(Width::Tagged, pending, constant(ConstantId::Hole));
  return exception;
}

}  // namespace seafan::lowering
