#include "driver/prover/solver.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "driver/workbench/child_process.h"
#include "driver/workbench/pipeline_setup.h"

namespace seafan::prover {
namespace {

constexpr int kShellFoundNoCommand = 127;

// Solvers differ in how they are told to read a pipe, but all know a file by its suffix.
ChildResult run_script(const std::string& command, std::string_view script, double seconds) {
  constexpr std::string_view kSuffix = ".smt2";
  const char* folder = std::getenv("TMPDIR");
  std::string path = fmt::format("{}/seafan-XXXXXX{}", folder ? folder : "/tmp", kSuffix);
  const int file = mkstemps(path.data(), kSuffix.size());
  if (file < 0) throw UsageError{fmt::format("cannot write {}: {}", path, std::strerror(errno))};
  const bool is_written = write(file, script.data(), script.size()) == std::ssize(script);
  close(file);
  const std::string line = fmt::format("exec {} {}", command, shell_quoted(path));
  const ChildResult child =
      is_written ? run_child([&] { return execl("/bin/sh", "sh", "-c", line.c_str(), nullptr); }, seconds)
                 : ChildResult();
  unlink(path.c_str());
  if (!is_written) throw UsageError{fmt::format("cannot write all of {}", path)};
  return child;
}

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

std::string complaint(const ChildResult& child) {
  const std::string said = first_line(child.output.empty() ? child.errors : child.output);
  return said.empty() ? child.ending() + " and prints nothing" : "says: " + said;
}

// The texts in quotes, with spaces between.
std::string quoted_words(const std::string& text) {
  std::string words;
  bool is_quoted = false;
  for (const char letter : text) {
    if (letter == '"' && !is_quoted && !words.empty()) words += ' ';
    if (letter != '"' && is_quoted) words += letter;
    is_quoted ^= letter == '"';
  }
  return words;
}

// Always true: equal operands give equal quotients and remainders. A solver is slow to see that of two circuits.
Truth divides_alike(const Truth& truth) {
  std::vector<Term> divisions = parts_of(truth);
  std::erase_if(divisions, [](const Term& term) { return !term->is_division; });
  const auto are_equal = [](const Term& a, const Term& b) { return Integer(a) == Integer(b); };
  Truth all = true;
  for (auto a = divisions.begin(); a != divisions.end(); ++a) {
    for (auto b = divisions.begin(); b != a; ++b) {
      if ((*a)->in_integers != (*b)->in_integers) continue;
      const std::span<const Term> left = (*a)->operands, right = (*b)->operands;
      const Truth are_alike = are_equal(left[0], right[0]) && are_equal(left[1], right[1]) && Integer(left[1]) != 0;
      all = all && implies(are_alike, are_equal(*a, *b));
    }
  }
  return all;
}

}  // namespace

Solver::Solver(std::string command, int seconds) : seconds_(seconds) {
  for (const std::string& candidate : command.empty() ? std::vector<std::string>{"cvc5", "z3"} : std::vector{command}) {
    const ChildResult child = run_script(candidate, "(get-info :name)\n(get-info :version)\n", seconds);
    if (command.empty() && child.exit_code == kShellFoundNoCommand) continue;
    if (!child.output.starts_with("(:name"))
      throw UsageError{fmt::format("`{} FILE` does not run as an SMT-LIB solver: it {}", candidate, complaint(child))};
    command_ = candidate;
    name_ = quoted_words(child.output);
    return;
  }
  throw UsageError{"--prove needs an SMT solver: install cvc5 (apt install cvc5) or z3, or name one with --solver"};
}

Answer Solver::ask(const Truth& truth) const {
  const Truth helped = truth && divides_alike(truth);
  if (fits_integers(helped)) {
    Answer answer = run(helped, Encoding::Integers, seconds_);
    if (answer.kind != Answer::Kind::Undecided) return answer;
  }
  return run(helped, Encoding::Bits, seconds_);
}

Answer Solver::run(const Truth& truth, Encoding encoding, double seconds) const {
  // cvc5 counts the work of building a circuit, and so gives up on one that is hopelessly large at a point that
  // repeats. It does not count its search, which only the processor time bounds.
  constexpr double kCvc5UnitsPerSecond = 60000;
  std::string script = write_script(truth, encoding);
  if (name_.starts_with("cvc5") && encoding == Encoding::Bits && std::isfinite(seconds))
    script.insert(0, fmt::format("(set-option :reproducible-resource-limit {:.0f})\n", seconds * kCvc5UnitsPerSecond));
  const ChildResult child = run_script(command_, script, seconds);
  // An error in the script comes before the verdict, and so is never taken for one.
  const std::string verdict = first_line(child.output);
  if (verdict == "unsat") return {Answer::Kind::Impossible};
  // cvc5 turns the signal for its time into another, and the kernel's count of that time is coarse.
  const bool is_out_of_time = child.is_cut_off() || child.seconds > 0.9 * seconds;
  if (verdict == "unknown" || (verdict != "sat" && is_out_of_time)) return {.reason = "the solver reached its limit"};
  if (verdict != "sat") return {.reason = "the solver " + complaint(child)};
  std::optional<Assignment> values = read_assignment(child.output, truth);
  if (!values) return {.reason = "the solver's values cannot be read"};
  return {Answer::Kind::Possible, std::move(*values)};
}

}  // namespace seafan::prover
