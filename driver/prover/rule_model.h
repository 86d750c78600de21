// What both sides of a rule do, as solver terms over its variables.
#pragma once

#include "driver/prover/op_models.h"
#include "ir/rules/rule.h"

namespace seafan::prover {

// The ops of both sides, each before its inputs.
std::vector<Op> ops_of(const rules::Rule& rule);

// Every op of the rule must have a model.
class RuleModel {
 public:
  explicit RuleModel(const rules::Rule& rule);

  std::vector<Datum> variables;
  // The condition holds, the checks below the root pass, and no op of the pattern is undefined.
  Truth matches = true;
  Datum root_input;  // its first
  Behavior left;
  Behavior right;
  // The ops whose parameter the pattern leaves out, each with whether it is 1.
  std::vector<std::pair<Op, Truth>> open_parameters;
  // Those are as speculation makes them: a check is for -0 too, and nothing is promised.
  Truth has_usual_parameters = true;

 private:
  Datum value_of(const rules::Expression& expression) const;
  Datum value_of_leaf(const rules::Term& term) const;
  Behavior add_pattern(const rules::Term& term);
  Behavior model_replacement(const rules::Term& term) const;

  std::vector<Datum> matched_;  // the results of the pattern's ops, counted as in Term::matched_op
};

}  // namespace seafan::prover
