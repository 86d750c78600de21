#include "driver/prover/lowering_proofs.h"

#include <algorithm>

#include "driver/prover/machine_run.h"
#include "ir/machine.h"
#include "ir/type.h"
#include "support/flags.h"

namespace seafan::prover {
namespace {

using enum TypeMask;

// One way in which a graph may have the op.
struct Variant {
  Op op;
  int64_t parameter;
  TypeMask known;  // of its tagged inputs
};

std::vector<Variant> variants_of(Op op) {
  const OpInfo& row = info(op);
  std::vector<int64_t> parameters{0};
  if (row.has(ParameterName::refuses_minus_zero)) parameters.push_back(1);
  if (row.has(ParameterName::mask)) {
    parameters.clear();
    for (TypeMask mask :
         {Smi, Number, HeapNumber, Nullish, Undefined | Hole, Boolean, InternedString, OtherString, String,
          Symbol | Object, BigInt, Callable, Object, OtherObject | Null, Identity, Internal, Value & Cell})
      parameters.push_back(static_cast<int64_t>(mask));
  }
  std::vector<TypeMask> knowns{Any};
  if (std::ranges::count(row.inputs, Rep::Tagged)) knowns = {Any, Value & Cell, Object | Nullish, Number | Boolean};
  // IsType is lowered by the same code.
  if (op == Op::CheckType) knowns = {Any};
  // Neither meets the hole or an internal cell.
  if (op == Op::IsTruthy || op == Op::StrictEqual) knowns[0] = Value;
  if (row.needs[0] == Need::String) knowns = {String, InternedString};
  if (row.needs[0] == Need::Smi || row.needs[0] == Need::Number) knowns = {Any};
  std::vector<Variant> variants;
  for (int64_t parameter : parameters) {
    for (TypeMask known : knowns) variants.push_back({op, parameter, known});
  }
  return variants;
}

// A graph that is the one op, on inputs of which nothing is known but their types.
class Specimen {
 public:
  explicit Specimen(const Variant& variant) : graph_(facts_, facts_.add(FunctionFact())), control_(graph_.start()) {
    // In a loop's frame a register may hold anything.
    graph_.osr_offset = 0;
    state_ = graph_.add(Op::FrameState, {}, {graph_.function, 0, Resumption::Reexecute, facts_.list({})});
    std::vector<Node> operands;
    for (Rep rep : info(variant.op).inputs) operands.push_back(add_input(rep, variant.known));
    const Node result = add(variant.op, operands, {variant.parameter});
    last_ = add(Op::ExitUnless, {graph_.leaf(Op::BoolConstant, true), result});
    add(Op::Unreachable, {});
  }

  std::optional<Behavior> run_after(const std::function<void(Editor&)>& lower) {
    const Flags flags;
    Editor edit(graph_, flags, "lower");
    lower(edit);
    graph_.sweep();
    return run_machine_graph(graph_, inputs_, last_);
  }

  Obligation obligation;
  std::vector<Datum> values;

 private:
  Node add(Op op, Nodes inputs, const Parameters& parameters = {}) {
    if (info(op).placement == Placement::Pure) return graph_.add(op, inputs, parameters);
    return control_ =
               graph_.add(op, inputs, parameters, std::span<const Node>(&state_, info(op).state_count()), {control_});
  }

  Node add_input(Rep rep, TypeMask known) {
    Node node = graph_.leaf(Op::Parameter, values.size());
    const MachineInput input{Datum::unknown(rep), Integer::unknown(32)};
    values.push_back(input.value);
    obligation.variables.push_back(input.value);
    inputs_.emplace(node, input);
    // The run never looks inside this, since it is told its value.
    if (rep != Rep::Tagged)
      return inputs_.emplace(add(Op::Select, {graph_.leaf(Op::BoolConstant, true), node, node}, {rep}), input)
          .first->first;

    obligation.variables.emplace_back(input.header);
    const Tagged& value = input.value.tagged;
    // Every NaN fits in an immediate.
    obligation.given = obligation.given && input.value.is_valid() && value.is(known) &&
                       implies(value.is(HeapNumber), !is_nan(value.cell_number));
    return add(Op::Refine, {node}, {known, -HUGE_VAL, HUGE_VAL});
  }

  Facts facts_;
  Graph graph_;
  Node control_;
  Node state_;
  Node last_;
  std::map<Node, MachineInput> inputs_;
};

std::string outcome(const Behavior& side, const Assignment& found) {
  if (!found[side.is_defined]) return "loads what is not there";
  return found[side.passes] ? "gives " + side.result.sample(found).source() : "deoptimizes";
}

Verdict prove(const Solver& solver, const Variant& variant, const std::function<void(Editor&)>& lower) {
  Specimen specimen(variant);
  const Behavior meant = *model_of(variant.op, variant.parameter, specimen.values);
  const std::optional<Behavior> lowered = specimen.run_after(lower);
  if (!lowered)
    return {Verdict::Kind::Unknown, "it loops, or uses memory or a helper that the prover knows nothing of"};

  Obligation& obligation = specimen.obligation;
  obligation.given = obligation.given && meant.is_defined;
  // A length is never negative.
  if (variant.op == Op::CheckBounds) obligation.given = obligation.given && specimen.values[1].integer >= 0;
  obligation.claims = {{"it loads only what is there", lowered->is_defined},
                       {"it deoptimizes just where the op does", lowered->passes == meant.passes},
                       {"it gives the op's value", implies(meant.passes, same(lowered->result, meant.result))}};
  Verdict verdict = decide(solver, obligation);
  if (verdict.kind != Verdict::Kind::Refuted) return verdict;
  const Assignment& found = verdict.counterexample;
  std::string operands;
  for (const Datum& value : specimen.values) operands += (operands.empty() ? " " : ", ") + value.sample(found).source();
  verdict.explanation += fmt::format("  {}{} {}\n  its lowering {}\n", describe(variant.op, variant.parameter),
                                     operands, outcome(meant, found), outcome(*lowered, found));
  return verdict;
}

}  // namespace

std::vector<Op> lowered_ops() {
  std::vector<Op> ops;
  for (size_t index = 0; index < kBuiltInOpCount; ++index) {
    const auto op = static_cast<Op>(index);
    const OpInfo& row = info(op);
    if (row.level == Level::Typed && row.inputs.size > 0 && (row.placement == Placement::Pure || has_model(op)))
      ops.push_back(op);
  }
  return ops;
}

Verdict prove_lowering(const Solver& solver, Op op, const std::function<void(Editor&)>& lower) {
  if (!has_model(op)) return {Verdict::Kind::Unknown, "nothing but its lowering says what it means"};
  Verdict worst;
  for (const Variant& variant : variants_of(op)) {
    Verdict verdict = prove(solver, variant, lower);
    if (verdict.kind == Verdict::Kind::Refuted) return verdict;
    if (verdict.kind == Verdict::Kind::Unknown) worst = std::move(verdict);
  }
  return worst;
}

}  // namespace seafan::prover
