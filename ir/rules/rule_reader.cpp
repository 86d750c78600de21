// Turns the lines of a rule file into Rules, and refuses those that could make a broken or unsafe graph.
#include <algorithm>
#include <cerrno>
#include <cmath>
#include <cstring>

#include "ir/rules/expression_reader.h"
#include "ir/rules/proven_types.h"
#include "ir/text/spelling.h"
#include "support/numbers.h"
#include "support/source.h"

namespace seafan::rules {

// Made by cmake/EmbedRules.cmake: each file's path and text.
std::span<const std::pair<std::string_view, std::string_view>> embedded_rule_files();

namespace {

constexpr Rep kValueReps[] = {Rep::Int32, Rep::Float64, Rep::Bool, Rep::Tagged};

bool is_check(Op op) { return info(op).exits == Exits::Eager; }

// Empty if a rule may have this op.
std::string_view why_no_rule_has(Op op) {
  const OpInfo& row = info(op);
  if (row.exits == Exits::Generic)
    return "it is generic, and may run any code; name the typed op that --print-ir shows";
  if (row.reads || row.writes || op == Op::Float64IsHole) return "it depends on memory";
  if ((row.placement != Placement::Pure && !is_check(op)) || op == Op::IsException) return "it depends on control";
  if (is_check(op) && (op == Op::CheckBounds || (row.result != Rep::Int32 && row.result != Rep::Float64)))
    return "what follows it relies on it as a proof";
  if (std::ranges::any_of(row.needs, [](Need need) { return type_needed(need) == TypeMask::None; }))
    return "it depends on memory";
  if (row.inputs.size == 0) return "a rule writes a constant as 1, 0.5, true or #n, and any other value as a variable";
  if (row.is_variadic() || row.result == Rep::Word || row.inputs[0] == Rep::Word)
    return "it is no op on JavaScript's values";
  const auto is_plain = [](ParameterKind kind) {
    return kind == ParameterKind::Int || kind == ParameterKind::Mask || kind == ParameterKind::Rep;
  };
  return row.parameters.size <= 1 && std::ranges::all_of(row.parameters, is_plain)
             ? ""
             : "a rule cannot write its parameter";
}

// Int32Shr is nearer in spelling to Int32Or than to what was meant.
void refuse_abbreviation(const Syntax& name) {
  constexpr std::pair<std::string_view, Op> kAbbreviations[] = {
      {"Int32Shl", Op::Int32ShiftLeft}, {"Int32Shr", Op::Int32ShiftRight}, {"Int32Sar", Op::Int32ShiftRight}};
  for (const auto& [spelling, op] : kAbbreviations) {
    if (name.text != spelling) continue;
    reject(name.word(), "unknown op '{}'; did you mean '{}'?{}", spelling, info(op).name,
           op == Op::Int32ShiftRight ? " That is >>, and Int32ShiftRightLogical is >>>" : "");
  }
}

Op read_op(const Syntax& name) {
  refuse_abbreviation(name);
  const auto op = static_cast<Op>(read_name(name.word(), op_names(), "op"));
  if (const std::string_view why = why_no_rule_has(op); !why.empty())
    reject(name.word(), "a rule cannot have {}: {}", name.text, why);
  return op;
}

// `rep` is that of the op's result.
std::optional<int64_t> read_parameter(const Syntax& call, Op op, Rep rep) {
  const OpInfo& row = info(op);
  if (row.parameters.size == 0) {
    if (!call.parameters.empty()) reject(call.parameters[0].word(), "{} has no parameter", row.name);
    return std::nullopt;
  }
  if (row.parameters[0] == ParameterKind::Mask) {
    if (call.parameters.empty()) reject(call.word(), "{0} needs a type, as in {0}<Smi>", row.name);
    uint32_t bits = 0;
    for (const Syntax& type : call.parameters) bits |= read_bits(type.word(), BitSet::Types);
    return bits;
  }
  if (call.parameters.size() > 1) reject(call.parameters[1].word(), "{} has one parameter", row.name);
  if (row.parameters[0] == ParameterKind::Rep) {
    if (!call.parameters.empty() && call.parameters[0].text != name_of(rep))
      reject(call.parameters[0].word(), "this {} must give {}", row.name, name_of(rep));
    return static_cast<int64_t>(rep);
  }
  return call.parameters.empty() ? std::nullopt : std::optional(read_integer(call.parameters[0].word(), 0, 1));
}

bool is_literal(const Syntax& syntax) {
  return syntax.kind == Syntax::Kind::Number ||
         (syntax.kind == Syntax::Kind::Name && (syntax.text == "true" || syntax.text == "false"));
}

Term read_literal(const Syntax& syntax, Rep rep) {
  const bool is_number = syntax.kind == Syntax::Kind::Number;
  if (is_number && rep == Rep::Tagged)
    reject(syntax.word(), "a Tagged value is needed here, and of those a rule can write only true and false");
  if (is_number != (rep == Rep::Int32 || rep == Rep::Float64))
    reject(syntax.word(), "{} is no {}, which is needed here", syntax.text, name_of(rep));
  double number = is_number ? syntax.number : syntax.text == "true";
  if (rep == Rep::Int32) {
    if (number != std::trunc(number) || number < INT32_MIN || number > UINT32_MAX || is_minus_zero(number))
      reject(syntax.word(), "{} is no Int32, which is needed here", syntax.text);
    number = wrap_to_int32(number);
  }
  return {.kind = Term::Kind::Literal, .rep = rep, .number = number};
}

class RuleReader {
 public:
  Rule read(const RuleSyntax& syntax, Rep rep) && {
    rule_.pattern = read_pattern(syntax.pattern, rep);
    collect_ops(rule_.pattern);
    if (syntax.condition) rule_.condition = read_condition(*syntax.condition, rule_);
    rule_.replacement = read_replacement(syntax.replacement, rep, true);
    if (!keeps_proven_type(rule_))
      reject(syntax.replacement.word(),
             "this may lack a type that the pattern's result has, and that its users rely on");
    return std::move(rule_);
  }

 private:
  Term read_call(const Syntax& call, Rep rep, auto read_input) {
    Term term{.kind = Term::Kind::Op, .rep = rep, .op = read_op(call)};
    const OpInfo& row = info(term.op);
    if (row.result != Rep::OfParameter && row.result != rep)
      reject(call.word(), "{} gives {}, but {} is needed here", row.name, name_of(row.result), name_of(rep));
    term.parameter = read_parameter(call, term.op, rep);
    if (call.operands.size() != row.inputs.size) {
      reject(call.word(), "{} takes {} input{}, not {}", row.name, row.inputs.size, row.inputs.size == 1 ? "" : "s",
             call.operands.size());
    }
    term.inputs.reserve(call.operands.size());
    for (size_t i = 0; i < call.operands.size(); ++i)
      term.inputs.push_back(read_input(call.operands[i], row.inputs[i] == Rep::Any ? rep : row.inputs[i]));
    return term;
  }

  Term read_pattern(const Syntax& syntax, Rep rep) {
    if (syntax.kind == Syntax::Kind::Call) {
      if (++op_count_ > kMaxOps) reject(syntax.word(), "a pattern may have at most {} ops", kMaxOps);
      return read_call(syntax, rep, [this](const Syntax& input, Rep wanted) { return read_pattern(input, wanted); });
    }
    const bool is_constant = syntax.kind == Syntax::Kind::Constant;
    const Syntax& leaf = is_constant ? syntax.operands[0] : syntax;
    if (is_literal(leaf)) return read_literal(leaf, rep);
    if (leaf.kind != Syntax::Kind::Name)
      reject(leaf.word(), "a pattern computes nothing: write a number, or #n and test n in the condition");
    if (is_constant && rep == Rep::Tagged) reject(syntax.word(), "a Tagged value is needed here, and #n matches none");
    if (leaf.text == "_" || !std::ranges::count(rule_.variables, leaf.text, &Variable::name)) {
      rule_.variables.push_back({std::string(leaf.text), rep, is_constant});
      return {.kind = Term::Kind::Variable, .rep = rep, .variable = rule_.variables.size() - 1};
    }
    Term again = read_variable(leaf, rep);
    rule_.variables[again.variable].is_constant |= is_constant;
    return again;
  }

  Term read_variable(const Syntax& name, Rep rep) const {
    const size_t index = read_bound_variable(name, rule_);
    if (const Rep bound = rule_.variables[index].rep; bound != rep)
      reject(name.word(), "'{}' is {}, but {} is needed here", name.text, name_of(bound), name_of(rep));
    return {.kind = Term::Kind::Variable, .rep = rep, .variable = index};
  }

  Term read_replacement(const Syntax& syntax, Rep rep, bool is_root = false) {
    if (is_literal(syntax)) return read_literal(syntax, rep);
    if (syntax.kind == Syntax::Kind::Name) return read_variable(syntax, rep);
    if (syntax.kind == Syntax::Kind::Constant) return read_constant(syntax, rep);
    Term term =
        read_call(syntax, rep, [this](const Syntax& input, Rep wanted) { return read_replacement(input, wanted); });
    for (size_t i = 1; i < pattern_ops_.size() && !term.matched_op; ++i) {
      if (is_same(*pattern_ops_[i], term)) term.matched_op = i;
    }
    if (term.matched_op) return term;
    if (info(term.op).parameters.size && !term.parameter) term.parameter = 0;
    check_new_op(syntax, term, is_root);
    return term;
  }

  Term read_constant(const Syntax& syntax, Rep rep) const {
    const Syntax& value = syntax.operands[0];
    if (is_literal(value)) return read_literal(value, rep);
    if (value.kind == Syntax::Kind::Name) {
      const Variable& variable = rule_.variables[read_bound_variable(value, rule_)];
      if (variable.is_constant && variable.rep == rep) return read_variable(value, rep);
    }
    return {.kind = Term::Kind::Computed, .rep = rep, .expression = read_computed_constant(syntax, rep, rule_)};
  }

  void check_new_op(const Syntax& call, const Term& term, bool is_root) const {
    const OpInfo& row = info(term.op);
    if (is_check(term.op) && !is_check(rule_.pattern.op)) {
      reject(call.word(), "{} may deoptimize, so it needs a frame state, and the pattern's {} has none", row.name,
             info(rule_.pattern.op).name);
    }
    for (size_t i = 0; i < term.inputs.size(); ++i) {
      if (row.needs[i] == Need::Nothing || is_within(proven_type(term.inputs[i], rule_), type_needed(row.needs[i])))
        continue;
      reject(call.operands[i].word(),
             "{} needs {}, and nothing proves that of this; a condition such as is(x, {}) would", row.name,
             describe(row.needs[i]), name_of(row.needs[i]));
    }
    // Only the result can be held below whatever makes the promise true.
    const bool promises = !is_check(term.op) && term.parameter == 1 && row.parameters[0] == ParameterKind::Int;
    const auto is_inner_check = [&](const Term* part) { return part != &rule_.pattern && is_check(part->op); };
    if (promises && (!is_root || std::ranges::any_of(pattern_ops_, is_inner_check)))
      reject(call.parameters[0].word(), "this op could float to where it does overflow: leave out the <1>");
  }

  void collect_ops(const Term& term) {
    if (term.kind != Term::Kind::Op) return;
    pattern_ops_.push_back(&term);
    for (const Term& input : term.inputs) collect_ops(input);
  }

  Rule rule_;
  size_t op_count_ = 0;
  std::vector<const Term*> pattern_ops_;
};

// A Select at the root stands for one of each representation for which the rule makes sense.
std::vector<Rule> read_line(const RuleSyntax& syntax) {
  if (syntax.pattern.kind != Syntax::Kind::Call)
    reject(syntax.pattern.word(), "a pattern begins with an op and its inputs, as in Int32Add(x, 0)");
  std::vector<Rule> rules;
  if (const Rep rep = info(read_op(syntax.pattern)).result; rep != Rep::OfParameter) {
    rules.push_back(RuleReader().read(syntax, rep));
    return rules;
  }
  InputError furthest{};
  for (const Rep rep : kValueReps) {
    try {
      rules.push_back(RuleReader().read(syntax, rep));
    } catch (const InputError& error) {
      if (error.offset > furthest.offset) furthest = error;
    }
  }
  if (rules.empty()) throw InputError(furthest);
  return rules;
}

}  // namespace

std::vector<Rule> parse_rules(std::string_view text, std::string_view file) {
  std::vector<Rule> rules;
  try {
    for (size_t begin = 0, end = 0, line = 1; begin < text.size(); begin = end + 1, ++line) {
      end = std::ranges::find_if(text.substr(begin), [](char letter) { return letter == '\n' || letter == '\r'; }) -
            text.begin();
      const std::optional<RuleSyntax> syntax = parse_line(text.substr(begin, end - begin), begin);
      end += text.substr(end).starts_with("\r\n");
      if (!syntax) continue;
      for (Rule& rule : read_line(*syntax)) {
        rule.name = syntax->name;
        rule.file = file;
        rule.line = line;
        rule.text = syntax->text;
        rules.push_back(std::move(rule));
      }
    }
  } catch (const InputError& error) {
    std::string description = error.describe(file, text);
    description.pop_back();
    throw RuleError(description);
  }
  return rules;
}

std::vector<Rule> read_rules(const std::string& path) {
  const std::optional<std::string> text = read_text_file(path);
  if (!text) throw RuleError(fmt::format("cannot read {}: {}", path, std::strerror(errno)));
  return parse_rules(*text, path);
}

std::span<const Rule> built_in_rules() {
  static const std::vector<Rule> kRules = [] {
    std::vector<Rule> all;
    for (const auto& [file, text] : embedded_rule_files())
      std::ranges::move(parse_rules(text, file), std::back_inserter(all));
    return all;
  }();
  return kRules;
}

}  // namespace seafan::rules
