#include "driver/prover/typer_proofs.h"

#include <fmt/core.h>

#include <functional>

#include "driver/prover/op_models.h"
#include "ir/transfer.h"

namespace seafan::prover {
namespace {

using Numbers = transfer::Numbers<Float>;

bool is_int32_op(Op op) { return transfer::of_int32_op<int64_t>(op, false, {0, 0}, {0, 0}).has_value(); }
bool is_conversion(Op op) { return transfer::of_conversion<double>(op, {}).has_value(); }
bool is_float64_op(Op op) { return transfer::of_float64_op<double>(op, {}, {}).has_value(); }
bool is_comparison(Op op) { return transfer::of_comparison<double>(op, {}, {}, false).has_value(); }

Truth has_fraction(const Float& number) { return !is_nan(number) && trunc(number) != number; }

// What it takes for a number to be of a type. `is_monotonic` and `is_whole` may be taken for granted.
std::vector<Claim> memberships(const Float& number, const Numbers& type, const Truth& is_monotonic = true,
                               const Truth& is_whole = true) {
  const Truth is_in_range = is_nan(number) || type.range.contains(number);
  return {
      {"the type has NaN if the result is", implies(is_nan(number), type.may_be_nan)},
      {"the type has -0 if the result is", implies(same(number, -0.0), type.may_be_minus_zero)},
      {"the type has fractions if the result is one", implies(is_whole && has_fraction(number), type.may_be_fraction)},
      {"the range holds the result",
       implies(is_monotonic, !is_nan(type.range.min) && !is_nan(type.range.max) && is_in_range)}};
}

// The next two follow from IEEE 754's definition of a sum or product as the exact one, rounded. No solver finds them in
// the circuit of an adder.
bool is_sum(const Term& term) { return term->in_bits.starts_with("(fp.add"); }
bool is_product(const Term& term) { return term->in_bits.starts_with("(fp.mul"); }
Float operand(const Term& term, size_t index) { return Float(term->operands[index]); }

// Integers give no fraction.
Truth keeps_integers(const Float& result) {
  if (!is_sum(result) && !is_product(result)) return true;
  return implies(has_fraction(result), has_fraction(operand(result, 0)) || has_fraction(operand(result, 1)));
}

// Greater operands give no lesser sum, and no product of lesser magnitude.
Truth rounds_monotonically(const Float& result, const Interval<Float>& range) {
  if (!is_sum(result) && !is_product(result)) return true;
  const auto size = [&](const Float& number) { return is_sum(result) ? number : abs(number); };
  const auto keeps_order = [&](const Float& low, const Float& high) {
    return implies(size(operand(low, 0)) <= size(operand(high, 0)) && size(operand(low, 1)) <= size(operand(high, 1)),
                   !(size(high) < size(low)));
  };
  Truth all = true;
  for (const Term& part : parts_of(range.is_empty())) {
    if (part->in_bits == result->in_bits)
      all = all && keeps_order(Float(part), result) && keeps_order(result, Float(part));
  }
  return all;
}

std::string text_of(const Datum& datum, const Assignment& values) { return datum.sample(values).source(); }

template <class Number>
std::string text_of(const Interval<Number>& range, const Assignment& values) {
  return fmt::format("[{}, {}]", text_of(range.min, values), text_of(range.max, values));
}

std::string text_of(const Numbers& type, const Assignment& values) {
  return text_of(type.range, values) + (values[type.may_be_fraction] ? "" : ", integers only") +
         (values[type.may_be_minus_zero] ? ", or -0" : "") + (values[type.may_be_nan] ? ", or NaN" : "");
}

// Builds the obligation for one op: its inputs are any values, each with any type that holds it.
class TransferProof {
 public:
  explicit TransferProof(TransferFunction function) : op_(function.op), parameter_(function.parameter) {
    if (is_int32_op(op_)) {
      const Interval<Integer> a = add_int32_input(), b = add_int32_input();
      claim_within(*transfer::of_int32_op(op_, parameter_ != 0, a, b), run().integer);
    } else if (is_conversion(op_)) {
      const Interval<Float> range = *transfer::of_conversion(op_, add_input());
      claim_within(range, to_float(run().integer));
    } else if (is_float64_op(op_)) {
      const Numbers a = add_input(), b = add_input();
      const Numbers type = *transfer::of_float64_op(op_, a, b);
      claim_within(type, run().number);
    } else if (info(op_).inputs[0] == Rep::Int32) {
      const Interval<Integer> a = add_int32_input(), b = add_int32_input();
      claim_within(*transfer::of_comparison(op_, a, b, false), run().truth);
    } else {
      const Numbers a = add_input(), b = add_input();
      claim_within(*transfer::of_comparison(op_, a.range, b.range, a.may_be_nan || b.may_be_nan), run().truth);
    }
  }

  Verdict decide(const Solver& solver) const {
    Verdict verdict = prover::decide(solver, obligation_);
    if (verdict.kind != Verdict::Kind::Refuted) return verdict;
    for (const auto& line : lines_) verdict.explanation += fmt::format("  {}\n", line(verdict.counterexample));
    return verdict;
  }

 private:
  void assume(const Truth& truth) { obligation_.given = obligation_.given && truth; }
  bool has_all_inputs() const { return inputs_.size() == info(op_).inputs.size; }
  std::string input_name() const { return inputs_.size() == 1 ? "a" : "b"; }

  Datum unknown(Rep rep) {
    Datum datum = obligation_.variables.emplace_back(Datum::unknown(rep));
    assume(datum.is_valid());
    return datum;
  }

  const Datum& next_input() {
    const Datum& input = inputs_.emplace_back(unknown(info(op_).inputs[inputs_.size()]));
    show(input_name() + " is", input);
    return input;
  }

  Interval<Integer> add_int32_input() {
    if (has_all_inputs()) return Interval<Integer>::int32();
    const Interval<Integer> range{unknown(Rep::Int32).integer, unknown(Rep::Int32).integer};
    assume(range.contains(next_input().integer));
    show("  in the range", range);
    return range;
  }

  Numbers add_input() {
    if (has_all_inputs()) return {};
    const Datum input = next_input();
    const Numbers type{{unknown(Rep::Float64).number, unknown(Rep::Float64).number},
                       unknown(Rep::Bool).truth,
                       unknown(Rep::Bool).truth,
                       unknown(Rep::Bool).truth};
    const Float number = input.rep == Rep::Int32     ? to_float(input.integer)
                         : input.rep == Rep::Float64 ? input.number
                                                     : input.tagged.as_number();
    for (const Claim& membership : memberships(number, type)) assume(membership.holds);
    show("  of the type", type);
    return type;
  }

  Datum run() {
    const Behavior behavior = *model_of(op_, parameter_, inputs_);
    assume(behavior.passes && behavior.is_defined);
    show("the result is", behavior.result);
    return behavior.result;
  }

  template <class Number>
  void claim_within(const Interval<Number>& range, const Number& result) {
    obligation_.claims = {{"the range holds the result", range.contains(result)}};
    show("the typer says", range);
  }

  void claim_within(const Numbers& type, const Float& result) {
    obligation_.claims = memberships(result, type, rounds_monotonically(result, type.range), keeps_integers(result));
    show("the typer says", type);
  }

  template <class Number>
  void claim_within(const transfer::Outcomes<Number>& type, const Truth& result) {
    obligation_.claims = {{"the type has the result", choose(result, type.may_be_true, type.may_be_false)}};
  }

  template <class Subject>
  void show(const std::string& label, const Subject& subject) {
    lines_.emplace_back([=](const Assignment& values) { return label + ' ' + text_of(subject, values); });
  }

  Op op_;
  int64_t parameter_;
  std::vector<Datum> inputs_;
  Obligation obligation_;
  std::vector<std::function<std::string(const Assignment&)>> lines_;  // of a counterexample
};

}  // namespace

std::vector<TransferFunction> transfer_functions() {
  std::vector<TransferFunction> functions;
  for (size_t index = 0; index < kBuiltInOpCount; ++index) {
    const auto op = static_cast<Op>(index);
    if (!is_int32_op(op) && !is_conversion(op) && !is_float64_op(op) && !is_comparison(op)) continue;
    functions.push_back({op, 0});
    if (info(op).parameters.size) functions.push_back({op, 1});
  }
  return functions;
}

Verdict prove(const Solver& solver, TransferFunction function) {
  if (!has_model(function.op)) return {Verdict::Kind::Unknown, fmt::format("{} has no model", info(function.op).name)};
  return TransferProof(function).decide(solver);
}

}  // namespace seafan::prover
