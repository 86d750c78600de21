#include "driver/prover/demonstration.h"

#include <fmt/core.h>

#include <algorithm>

#include "driver/engine.h"
#include "driver/prover/program_text.h"
#include "driver/workbench/child_process.h"
#include "support/unicode.h"

namespace seafan::prover {
namespace {

// How far the values that warm the function up may stray from the counterexample.
enum class Distance : uint8_t { None, Near, Any };

Truth suits_warming(const Datum& variable, const Sample& failing, bool is_confined, Distance distance) {
  const Datum bad = Datum::literal(variable.rep, failing);
  if (!is_confined) return distance == Distance::None ? same(variable, bad) : variable.is_an_edge_sample();
  if (variable.rep == Rep::Tagged) return variable.tagged.is(failing.type) && variable.is_an_edge_sample();
  if (variable.rep == Rep::Bool) return same(variable, bad);
  // With one value it would be a constant, and the op would be computed before any rule saw it.
  if (variable.rep == Rep::Float64 || distance == Distance::Any)
    return !same(variable, bad) && variable.is_an_edge_sample();
  return variable.integer == bad.integer + 1 || variable.integer == bad.integer - 1;
}

// Values on which the rule matches and nothing deoptimizes.
std::optional<std::vector<Sample>> find_warming(const Solver& solver, const rules::Rule& rule, const RuleModel& model,
                                                std::span<const Sample> failing, Distance distance) {
  const std::vector<bool> confined = confined_variables(rule);
  Truth suits = model.matches && model.has_usual_parameters && model.left.passes && model.right.passes;
  for (size_t i = 0; i < failing.size(); ++i) {
    const bool is_constant = rule.variables[i].is_constant;
    suits = suits && suits_warming(model.variables[i], failing[i], confined[i] && !is_constant,
                                   is_constant ? Distance::None : distance);
  }
  const Answer answer = solver.ask(suits);
  if (answer.kind != Answer::Kind::Possible) return std::nullopt;
  std::vector<Sample> warming;
  warming.reserve(failing.size());
  for (const Datum& variable : model.variables) warming.push_back(variable.sample(answer.values));
  return warming;
}

bool is_built_in(const rules::Rule& rule) {
  return std::ranges::any_of(rules::built_in_rules(), [&](const rules::Rule& other) { return &other == &rule; });
}

bool goes_wrong(const rules::Rule& rule, const std::string& program) {
  constexpr double kMostSeconds = 30;
  Flags flags;
  flags.concurrent_recompilation = false;
  if (!is_built_in(rule)) flags.load_rules = {rule.file};
  // It outlives the child's exit, which spares taking its heap apart.
  std::unique_ptr<Engine> engine;
  const ChildResult child = run_child(
      [&] {
        engine = std::make_unique<Engine>(flags);
        return engine->run({.path = "[counterexample]", .text = to_utf16(program)});
      },
      kMostSeconds);
  return child.output.starts_with(kWrongResult);
}

}  // namespace

std::string demonstrate(const Solver& solver, const rules::Rule& rule, const RuleModel& model,
                        std::span<const Sample> failing) {
  std::string tried;
  for (const Distance distance : {Distance::None, Distance::Near, Distance::Any}) {
    const std::optional<std::vector<Sample>> warming = find_warming(solver, rule, model, failing, distance);
    const std::optional<std::string> program = warming ? write_program(rule, *warming, failing) : std::nullopt;
    if (!program || *program == std::exchange(tried, *program) || !goes_wrong(rule, *program)) continue;
    return fmt::format("  this program goes wrong under `seafan{0}`:\n// begin {1}.js\n{2}// end {1}.js\n",
                       is_built_in(rule) ? "" : " --load-rules=" + shell_quoted(rule.file), rule.name, *program);
  }
  return "  no program was found that shows it\n";
}

}  // namespace seafan::prover
