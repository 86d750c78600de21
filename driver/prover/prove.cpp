#include "driver/prover/prove.h"

#include <fmt/core.h>

#include <set>

#include "driver/command_line.h"
#include "driver/prover/lowering_proofs.h"
#include "driver/prover/model_check.h"
#include "driver/prover/rule_model.h"
#include "driver/prover/rule_proofs.h"
#include "driver/prover/typer_proofs.h"
#include "driver/workbench/pipeline_setup.h"
#include "passes/pipeline.h"

namespace seafan {
namespace {

using namespace prover;

constexpr int kExitRefuted = 1;

class Report {
 public:
  // `details` are the lines that say more of the subject.
  void add(const std::string& subject, const std::string& details, const Verdict& verdict) {
    switch (verdict.kind) {
      case Verdict::Kind::Proved:
        fmt::print("proved   {}\n", subject);
        ++proved_count_;
        break;
      case Verdict::Kind::Refuted:
        fmt::print("refuted  {}\n{}{}", subject, details, verdict.explanation);
        refuted_.push_back(subject);
        break;
      case Verdict::Kind::Unknown:
        fmt::print("unknown  {}\n{}  {}\n", subject, details, verdict.explanation);
        unknown_.push_back(subject);
        break;
    }
    std::fflush(stdout);
  }

  int finish() const {
    fmt::print("\n{} proved, {} refuted, {} unknown\n", proved_count_, refuted_.size(), unknown_.size());
    for (const std::string& subject : refuted_) fmt::print("  refuted: {}\n", subject);
    for (const std::string& subject : unknown_) fmt::print("  unknown: {}\n", subject);
    return refuted_.empty() ? 0 : kExitRefuted;
  }

 private:
  size_t proved_count_ = 0;
  std::vector<std::string> refuted_;
  std::vector<std::string> unknown_;
};

std::vector<Op> modeled_ops(std::span<const rules::Rule> rules, std::span<const TransferFunction> functions,
                            bool has_lowerings) {
  std::set<Op> ops;
  for (size_t op = 0; has_lowerings && op < kBuiltInOpCount; ++op) ops.insert(static_cast<Op>(op));
  // It is checked only by the proof of its lowering, having no other meaning in the engine.
  ops.erase(Op::WordIsInt32);
  for (const rules::Rule& rule : rules) {
    for (const Op op : ops_of(rule)) ops.insert(op);
  }
  for (const TransferFunction function : functions) ops.insert(function.op);
  std::erase_if(ops, [](Op op) { return !has_model(op); });
  return {ops.begin(), ops.end()};
}

}  // namespace

int prove(const Flags& flags, const std::optional<std::string>& path) {
  if (!flags.load_rules.empty()) throw UsageError{"--prove takes its file as an operand, not from --load-rules"};
  if (flags.prove_seconds < 1) throw UsageError{"--prove-seconds must be at least 1"};
  std::vector<rules::Rule> loaded;
  try {
    if (path) loaded = rules::read_rules(*path);
  } catch (const rules::RuleError& error) {
    fmt::print(stderr, "{}\n", error.what());
    return kExitBadUsage;
  }
  const std::span<const rules::Rule> rules = path ? loaded : rules::built_in_rules();
  const std::vector<TransferFunction> functions = path ? std::vector<TransferFunction>() : transfer_functions();
  const Solver solver(flags.solver, flags.prove_seconds);

  const ModelCheck check = check_models(solver, modeled_ops(rules, functions, !path));
  if (!check.fault.empty()) throw UsageError{"nothing can be proved, since " + check.fault};
  fmt::print("{} agrees with the engine on {} edge cases of {} ops\n", solver.name(), check.case_count, check.op_count);

  Report report;
  for (const rules::Rule& rule : rules) {
    report.add(fmt::format("rule {} ({}:{})", rule.name, rule.file, rule.line), fmt::format("  {}\n", rule.text),
               prover::prove(solver, rule));
  }
  for (const TransferFunction function : functions)
    report.add("type of " + describe(function.op, function.parameter), "", prover::prove(solver, function));
  for (const Op op : path ? std::vector<Op>() : lowered_ops())
    report.add(fmt::format("lowering of {}", info(op).name), "", prove_lowering(solver, op, lower));
  return report.finish();
}

}  // namespace seafan
