#include "driver/prover/obligation.h"

#include <fmt/core.h>

#include <random>

namespace seafan::prover {
namespace {

using enum Answer::Kind;

// Gives edge values to the variables until `wanted` holds as well as `given`: in every way, the plainest first, or if
// those are too many, in a fixed sample of them.
std::optional<Assignment> search_edges(const Obligation& obligation, const Truth& wanted, size_t most_tries) {
  std::vector<std::vector<std::vector<Scalar>>> edges;  // by variable, sample and part
  double combinations = 1;
  for (const Datum& variable : obligation.variables) {
    edges.emplace_back();
    for (const Sample& sample : edge_samples(variable.rep)) {
      edges.back().emplace_back();
      for (const Term& part : Datum::literal(variable.rep, sample).parts())
        edges.back().back().push_back(Assignment().evaluate(part));
    }
    combinations *= static_cast<double>(edges.back().size());
  }
  const bool tries_all = combinations <= static_cast<double>(most_tries);
  Computation is_given(obligation.given), is_wanted(wanted);
  std::mt19937 random;  // with its fixed seed, so that the outcome repeats
  Assignment assignment;
  for (size_t number = 0; number < (tries_all ? static_cast<size_t>(combinations) : most_tries); ++number) {
    for (size_t i = 0, rest = number; i < edges.size(); rest /= edges[i++].size()) {
      const std::vector<Scalar>& values = edges[i][(tries_all ? rest : random()) % edges[i].size()];
      const std::vector<Term> unknowns = obligation.variables[i].parts();
      for (size_t part = 0; part < values.size(); ++part) assignment.set(unknowns[part], values[part]);
    }
    if (is_given.run(assignment).integer && is_wanted.run(assignment).integer) return assignment;
  }
  return std::nullopt;
}

Verdict refuted(const Claim& claim, Assignment counterexample) {
  return {Verdict::Kind::Refuted, fmt::format("  it is not so that {}\n", claim.words), std::move(counterexample)};
}

// The solver has not proved the first of these claims. Edge values are easier to read than its own, and can refute what
// is beyond it.
Verdict refute(const Obligation& obligation, std::span<const Claim> claims, const Answer& answer) {
  constexpr size_t kMostTries = 200000;
  const bool is_confirmed = answer.kind == Possible && answer.values[obligation.given && !claims[0].holds];
  if (is_confirmed) claims = claims.first(1);
  Truth all_hold = true;
  for (const Claim& claim : claims) all_hold = all_hold && claim.holds;
  if (const auto found = search_edges(obligation, obligation.is_usual && !all_hold, kMostTries)) {
    for (const Claim& claim : claims) {
      if (!(*found)[claim.holds]) return refuted(claim, *found);
    }
  }
  if (is_confirmed) return refuted(claims[0], answer.values);

  std::string reason = answer.kind == Undecided ? answer.reason : "the solver's counterexample does not compute as one";
  for (const Term& part : parts_of(obligation.given && claims[0].holds)) {
    if (part->is_opaque && answer.kind == Possible)
      reason = fmt::format("it rests on {}, which has no exact model", part->in_bits);
  }
  return {Verdict::Kind::Unknown, fmt::format("whether {}: {}", claims[0].words, reason)};
}

}  // namespace

Verdict decide(const Solver& solver, const Obligation& obligation) {
  // Anything follows from what is false.
  constexpr size_t kMostTries = 5000;
  if (!search_edges(obligation, true, kMostTries) && solver.ask(obligation.given).kind == Impossible)
    return {Verdict::Kind::Unknown, "its condition can never hold"};
  for (std::span<const Claim> claims = obligation.claims; !claims.empty(); claims = claims.subspan(1)) {
    if (claims[0].holds.is_literal(true)) continue;
    const Answer answer = solver.ask(obligation.given && !claims[0].holds);
    if (answer.kind != Impossible) return refute(obligation, claims, answer);
  }
  return {};
}

}  // namespace seafan::prover
