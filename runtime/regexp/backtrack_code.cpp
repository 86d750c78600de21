// Turns a pattern's tree into the backtracker's instructions.
#include "runtime/regexp/backtrack_code.h"

#include <utility>

#include "runtime/regexp/lengths.h"

namespace seafan::regexp {
namespace {

using Kind = Term::Kind;
using Op = Instruction::Op;

class Compiler {
 public:
  explicit Compiler(const Pattern& pattern) : pattern_(pattern) { code_.register_count = 2 * pattern.group_count; }

  BacktrackCode run() {
    add_guard(pattern_.root);
    compile(pattern_.root);
    emit({.op = Op::kSucceed});
    return std::move(code_);
  }

 private:
  int32_t emit(Instruction instruction) {
    instruction.backward = backward_;
    code_.instructions.push_back(instruction);
    return code_.instructions.size() - 1;
  }

  void aim_here(int32_t instruction) { code_.instructions[instruction].target = code_.instructions.size(); }

  int32_t add_set(CharSet set) {
    code_.sets.emplace_back(std::move(set));
    return code_.sets.size() - 1;
  }

  int32_t add_guard(const Term& term) {
    if (!backward_) code_.guards.emplace_back(pattern_, term);
    return code_.guards.size() - 1;
  }

  int32_t add_registers(int32_t count) { return std::exchange(code_.register_count, code_.register_count + count); }

  void compile(const Term& term) {
    switch (term.kind) {
      case Kind::kCharacter: emit({.op = Op::kCharacter, .operand = add_set(pattern_.accepted_by(term))}); break;
      case Kind::kSequence: compile_sequence(term.children); break;
      case Kind::kAlternation: compile_alternation(term.children); break;
      case Kind::kCapture: compile_capture(term); break;
      case Kind::kRepeat: compile_repeat(term); break;
      case Kind::kBackreference:
        emit({.op = Op::kBackreference, .flag = term.ignore_case, .operand = term.group});
        break;
      case Kind::kStart: emit({.op = Op::kStart, .flag = term.multiline}); break;
      case Kind::kEnd: emit({.op = Op::kEnd, .flag = term.multiline}); break;
      case Kind::kWordBoundary:
        emit({.op = Op::kWordBoundary,
              .flag = term.negated,
              .operand = add_set(pattern_.word_characters(term.ignore_case))});
        break;
      case Kind::kLookahead:
      case Kind::kLookbehind: compile_lookaround(term); break;
    }
  }

  void compile_sequence(const std::vector<Term>& terms) {
    for (size_t index = 0; index < terms.size(); ++index) compile(terms[backward_ ? terms.size() - 1 - index : index]);
  }

  void compile_alternation(const std::vector<Term>& alternatives) {
    std::vector<int32_t> exits;
    for (size_t index = 0; index + 1 < alternatives.size(); ++index) {
      const int32_t fork = emit({.op = Op::kFork, .operand = add_guard(alternatives[index])});
      compile(alternatives[index]);
      exits.push_back(emit({.op = Op::kJump}));
      aim_here(fork);
    }
    compile(alternatives.back());
    for (const int32_t exit : exits) aim_here(exit);
  }

  void compile_capture(const Term& term) {
    const int32_t opened_at = add_registers(1);
    emit({.op = Op::kMark, .scratch = opened_at});
    compile(term.body());
    emit({.op = Op::kCloseGroup, .operand = term.group, .scratch = opened_at});
  }

  void compile_repeat(const Term& term) {
    if (term.body().kind == Kind::kCharacter && term.greedy && !backward_) {
      const int32_t set = add_set(pattern_.accepted_by(term.body()));
      emit({.op = Op::kGreedyRun, .operand = set, .min = term.min, .max = term.max});
      return;
    }
    const int32_t count = add_registers(2);
    emit({.op = Op::kEnterLoop, .scratch = count});
    const int32_t loop = emit({.op = Op::kLoop,
                               .flag = term.greedy,
                               .operand = add_guard(term.body()),
                               .scratch = count,
                               .min = term.min,
                               .max = term.max});
    // Each register that an iteration writes costs stack, so it writes only those that will be read.
    const bool may_be_empty = can_be_empty(term.body());
    const int32_t highest_count = term.max == kUnbounded ? term.min : term.max;
    if (may_be_empty) emit({.op = Op::kMark, .scratch = count + 1});
    if (term.first_inner_group != term.end_inner_group) {
      emit({.op = Op::kClearGroups, .min = term.first_inner_group, .max = term.end_inner_group});
    }
    compile(term.body());
    emit({.op = Op::kEndIteration,
          .flag = may_be_empty,
          .scratch = count,
          .target = loop,
          .min = term.min,
          .max = highest_count});
    aim_here(loop);
  }

  void compile_lookaround(const Term& term) {
    const int32_t lookaround = emit({.op = Op::kLookaround, .flag = term.negated});
    const bool was_backward = std::exchange(backward_, term.kind == Kind::kLookbehind);
    compile(term.body());
    backward_ = was_backward;
    emit({.op = Op::kSucceed});
    aim_here(lookaround);
  }

  const Pattern& pattern_;
  BacktrackCode code_;
  bool backward_ = false;
};

}  // namespace

IndexedCharSet::IndexedCharSet(CharSet set) : all_(std::move(set)) {
  for (const CharRange range : all_.ranges()) {
    for (char32_t c = range.first; c <= range.last && c < latin1_.size(); ++c) latin1_.set(c);
  }
}

BacktrackCode compile_for_backtracker(const Pattern& pattern) { return Compiler(pattern).run(); }

}  // namespace seafan::regexp
