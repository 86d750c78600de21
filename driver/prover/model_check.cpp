#include "driver/prover/model_check.h"

#include <fmt/core.h>

#include "backend/helpers.h"
#include "driver/engine.h"
#include "driver/prover/op_models.h"
#include "ir/arithmetic.h"
#include "ir/compute.h"
#include "runtime/language/scripts.h"
#include "runtime/objects/string.h"
#include "runtime/operations/conversions.h"
#include "support/unicode.h"

namespace seafan::prover {
namespace {

// Gives each op's result as a JavaScript value, by the runtime's own functions and the graph interpreter's.
class RealOps {
 public:
  RealOps() : engine_(std::make_unique<Engine>(Flags())), rt_(engine_->runtime()), tagged_(rt_.heap) {
    for (const Sample& sample : edge_samples(Rep::Tagged))
      tagged_.push_back(run_script(rt_, std::make_shared<Source>("[sample]", to_utf16(sample.source()))));
  }

  Value edge(Rep rep, size_t index) {
    const double number = edge_samples(rep)[index].number;
    return rep == Rep::Tagged ? tagged_[index] : rep == Rep::Bool ? Value::boolean(number) : Value::number(rt_, number);
  }

  // Empty where it deoptimizes, or lacks what it needs.
  std::optional<Value> run(Op op, int64_t parameter, Value a, Value b, Value c) {
    const auto is = [&](TypeMask mask) { return overlaps(seafan::class_of(a), mask); };
    const auto only_if = [](bool holds, Value value) { return holds ? std::optional(value) : std::nullopt; };
    switch (op) {
      case Op::Select: return a.is_true() ? b : c;
      case Op::RefineBounds:
      case Op::CheckBounds: return only_if(a.as_smi() >= 0 && a.as_smi() < b.as_smi(), a);
      case Op::CheckSmi:
      case Op::UnboxInt32: return only_if(a.is_smi(), a);
      case Op::CheckNumber:
      case Op::UnboxFloat64: return only_if(a.is_number(), a);
      case Op::CheckNumberOrOddball:
        if (!is(TypeMask::Number | TypeMask::Oddball)) return std::nullopt;
        return Value::number(rt_, *to_number(rt_, a));
      case Op::CheckType: return only_if(is(static_cast<TypeMask>(parameter)), a);
      case Op::CheckValue: return only_if(a == b, a);
      case Op::IsType: return Value::boolean(is(static_cast<TypeMask>(parameter)));
      case Op::SameWord: return Value::boolean(a == b);
      case Op::StrictEqual: return Value::boolean(strictly_equal(rt_, a, b));
      case Op::StringEqual: return only_if(a.is_string() && b.is_string(), Value::boolean(strictly_equal(rt_, a, b)));
      case Op::StringLength:
        if (!a.is_string()) return std::nullopt;
        return Value::number(rt_, a.as<String>()->length());
      case Op::IsTruthy: return Value::boolean(to_boolean(a));
      case Op::Not: return Value::boolean(!a.is_true());
      case Op::And: return Value::boolean(a.is_true() && b.is_true());
      case Op::Or: return Value::boolean(a.is_true() || b.is_true());
      case Op::BoxInt32:
      case Op::BoxFloat64:
      case Op::BoxBool: return a;
      default: return compute(op, parameter, a.as_number(), b.as_number());
    }
  }

 private:
  // An op keeps its promise where its checked twin passes.
  std::optional<Value> compute(Op op, int64_t parameter, double a, double b) {
    static const std::map<Op, Op> kTwins = {
        {Op::Int32Add, Op::CheckedInt32Add}, {Op::Int32Sub, Op::CheckedInt32Sub}, {Op::Int32Mul, Op::CheckedInt32Mul}};
    if (parameter && kTwins.contains(op) && !evaluate_arithmetic(kTwins.at(op), 0, a, b)) return std::nullopt;
    const std::optional<double> result = evaluate_arithmetic(op, parameter, a, b);
    if (!result) return std::nullopt;
    return info(op).result == Rep::Bool ? Value::boolean(*result != 0) : Value::number(rt_, *result);
  }

  std::unique_ptr<Engine> engine_;
  Runtime& rt_;
  ValueVector tagged_;
};

Truth agrees(const Datum& datum, Value real) {
  if (datum.rep == Rep::Bool) return datum.truth == real.is_true();
  if (datum.rep == Rep::Int32) return real.is_smi() && datum.integer == real.as_smi();
  if (datum.rep == Rep::Float64) return same(datum.number, real.as_number());
  // Nothing fixes the address of a heap number, or the bits of a NaN.
  if (real.is_cell() && !real.is_number()) return datum.tagged.is(class_of(real));
  if (real.is_cell() || (real.is_number() && std::isnan(real.as_number())))
    return datum.tagged.is(seafan::class_of(real)) && same(datum.tagged.as_number(), real.as_number());
  return datum.tagged.word == real.bits();
}

// For an op that takes or gives a Word, which no JavaScript value stands for.
Truth agrees_on_bits(Op op, std::span<const Datum> inputs, const Behavior& model) {
  const auto bits_of = [](const Datum& datum) {
    return datum.rep == Rep::Float64 ? Bits(Assignment()[datum.number]) : Bits(Assignment()[datum.integer]);
  };
  const Bits real = *compute(op, bits_of(inputs.front()), bits_of(inputs.back()));
  const Rep rep = info(op).result;
  return !model.is_exact || (rep == Rep::Bool      ? model.result.truth == (real.word != 0)
                             : rep == Rep::Float64 ? same(model.result.number, real.float64())
                                                   : model.result.integer == real.word);
}

std::vector<int64_t> parameters_to_try(Op op) {
  if (info(op).parameters.size == 0 || op == Op::Select) return {0};
  if (!info(op).has(ParameterName::mask)) return {0, 1};
  std::vector<int64_t> classes;
  for (int64_t bit = 1; bit <= static_cast<int64_t>(TypeMask::Any); bit *= 2) classes.push_back(bit);
  return classes;
}

struct Cases {
  std::vector<Truth> disagreements;
  std::vector<std::string> descriptions;
};

// One for each way to give edge values to the inputs.
void add_cases(RealOps& real, Op op, int64_t parameter, Cases& cases) {
  std::vector<Rep> reps(info(op).inputs.begin(), info(op).inputs.end());
  std::ranges::replace(reps, Rep::Any, Rep::Int32);
  size_t count = 1;
  for (const Rep rep : reps) count *= edge_samples(rep).size();
  for (size_t number = 0; number < count; ++number) {
    std::vector<Datum> inputs;
    Value values[3] = {};
    std::string text = describe(op, parameter);
    for (size_t rest = number; const Rep rep : reps) {
      const size_t index = rest % edge_samples(rep).size();
      rest /= edge_samples(rep).size();
      values[inputs.size()] = real.edge(rep, index);
      text += (inputs.empty() ? " " : ", ") + edge_samples(rep)[index].source();
      inputs.push_back(Datum::literal(rep, edge_samples(rep)[index]));
    }
    const Behavior model = *model_of(op, parameter, inputs);
    cases.descriptions.push_back(std::move(text));
    if (reps[0] == Rep::Word || info(op).result == Rep::Word) {
      cases.disagreements.push_back(!agrees_on_bits(op, inputs, model));
      continue;
    }
    const std::optional<Value> result = real.run(op, parameter, values[0], values[1], values[2]);
    const Truth gives_value = model.passes && model.is_defined;
    cases.disagreements.push_back(result ? !gives_value || (model.is_exact && !agrees(model.result, *result))
                                         : gives_value);
  }
}

std::string find_fault(const Solver& solver, Op op, const Cases& cases) {
  for (size_t i = 0; i < cases.disagreements.size(); ++i) {
    if (Assignment()[cases.disagreements[i]]) return "the model differs from the engine on " + cases.descriptions[i];
  }
  const Truth any = any_of(cases.disagreements);
  for (const Encoding encoding : {Encoding::Bits, Encoding::Integers}) {
    if (encoding == Encoding::Integers && !fits_integers(any)) continue;
    const Answer answer = solver.compute(any, encoding);
    if (answer.kind == Answer::Kind::Possible)
      return fmt::format("the solver differs from the engine on {}", info(op).name);
    if (answer.kind == Answer::Kind::Undecided)
      return fmt::format("{} cannot be checked: {}", info(op).name, answer.reason);
  }
  return "";
}

}  // namespace

ModelCheck check_models(const Solver& solver, std::span<const Op> ops) {
  RealOps real;
  ModelCheck check;
  for (const Op op : ops) {
    Cases cases;
    for (const int64_t parameter : parameters_to_try(op)) add_cases(real, op, parameter, cases);
    check.fault = find_fault(solver, op, cases);
    if (!check.fault.empty()) break;
    ++check.op_count;
    check.case_count += cases.descriptions.size();
  }
  return check;
}

}  // namespace seafan::prover
