#include "driver/prover/assignment.h"

#include <unordered_map>
#include <unordered_set>

namespace seafan::prover {
namespace {

void collect_parts(const Term& term, std::unordered_set<const Operation*>& seen, std::vector<Term>& parts) {
  if (!seen.insert(term.identity()).second) return;
  for (const Term& operand : term->operands) collect_parts(operand, seen, parts);
  parts.push_back(term);
}

}  // namespace

std::vector<Term> parts_of(std::span<const Term> terms) {
  std::unordered_set<const Operation*> seen;
  std::vector<Term> parts;
  for (const Term& term : terms) collect_parts(term, seen, parts);
  return parts;
}

Scalar Assignment::of_unknown(const Term& unknown) const {
  const auto found = values_.find(unknown.identity());
  return found == values_.end() ? Scalar() : found->second.second;
}

Scalar Assignment::evaluate(const Term& term) const { return Computation(term).run(*this); }

Computation::Computation(const Term& term) : steps_(parts_of(term)), values_(steps_.size()) {
  std::unordered_map<const Operation*, size_t> indices;
  for (const Term& step : steps_) {
    for (const Term& operand : step->operands) operands_.push_back(indices[operand.identity()]);
    indices.emplace(step.identity(), indices.size());
  }
}

Scalar Computation::run(const Assignment& assignment) {
  auto next = operands_.begin();
  Scalar operands[3];
  for (size_t i = 0; i < steps_.size(); ++i) {
    const Term& step = steps_[i];
    for (size_t k = 0; k < step->operands.size(); ++k) operands[k] = values_[*next++];
    values_[i] = step->is_unknown() ? assignment.of_unknown(step) : step->evaluate(operands);
  }
  return values_.back();
}

}  // namespace seafan::prover
