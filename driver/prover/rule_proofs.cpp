#include "driver/prover/rule_proofs.h"

#include <fmt/core.h>

#include "driver/prover/demonstration.h"
#include "driver/prover/rule_model.h"

namespace seafan::prover {
namespace {

// Those whose failure a program can show come first.
std::vector<Claim> claims_of(const rules::Rule& rule, const RuleModel& model) {
  const Behavior &left = model.left, &right = model.right;
  const Truth are_same = same(left.result, right.result);
  // Where a check fails, the interpreter goes on with a value that the result cannot hold. Only CheckSmi is otherwise:
  // it also fails on an int32 that is held as a double.
  const Truth is_as_interpreted = rule.pattern.op == Op::CheckSmi
                                      ? model.root_input.tagged.is(TypeMask::Number) &&
                                            same(model.root_input.tagged.as_number(), to_float(right.result.integer))
                                      : Truth(false);
  return {{"both sides give the same value", implies(left.passes && right.passes, are_same)},
          {"the right side deoptimizes where the left does", implies(!left.passes && right.passes, is_as_interpreted)},
          {"the right side's ops have what they need and keep their promises", right.is_defined},
          {"the right side gives a value where the left does", implies(left.passes, right.passes)}};
}

}  // namespace

Verdict prove(const Solver& solver, const rules::Rule& rule) {
  for (const Op op : ops_of(rule)) {
    if (!has_model(op)) return {Verdict::Kind::Unknown, fmt::format("{} has no model", info(op).name)};
  }
  const RuleModel model(rule);
  Obligation obligation{model.variables, model.matches, claims_of(rule, model), model.has_usual_parameters};
  for (const auto& [op, is_set] : model.open_parameters) obligation.variables.emplace_back(is_set);
  Verdict verdict = decide(solver, obligation);
  if (verdict.kind != Verdict::Kind::Refuted) return verdict;

  const Assignment& found = verdict.counterexample;
  std::vector<Sample> failing;
  for (size_t i = 0; i < model.variables.size(); ++i) {
    failing.push_back(model.variables[i].sample(found));
    verdict.explanation += fmt::format("  {} = {}\n", rule.variables[i].name, failing[i].source());
  }
  for (const auto& [op, is_set] : model.open_parameters)
    verdict.explanation += fmt::format("  the left side has {}\n", describe(op, found[is_set]));
  const auto outcome = [&](const Behavior& side) -> std::string {
    if (!found[side.is_defined]) return "is undefined";
    if (!found[side.passes]) return "deoptimizes";
    const Sample result = side.result.sample(found);
    const bool is_boxed_double = side.result.rep == Rep::Tagged && overlaps(result.type, TypeMask::Double);
    return "gives " + result.source() + (is_boxed_double ? ", boxed as a double" : "");
  };
  verdict.explanation +=
      fmt::format("  the left side {}\n  the right side {}\n", outcome(model.left), outcome(model.right));
  verdict.explanation += demonstrate(solver, rule, model, failing);
  return verdict;
}

}  // namespace seafan::prover
