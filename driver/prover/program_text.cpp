// Each op becomes a small function of its name, so that it has feedback of its own and the pattern reads as in the
// rule. Once these are inlined, their boxes and checks cancel.
#include "driver/prover/program_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace seafan::prover {
namespace {

struct Spelling {
  Op op;
  std::string_view body;
  // Arguments for a first call, whose feedback keeps the op from being guessed a narrower one.
  std::string_view primer;
};

constexpr std::string_view kDoubles = "0.5, 0.25";
constexpr std::string_view kMixed = "\"\", 0";

// clang-format off
constexpr Spelling kSpellings[] = {
    {Op::CheckSmi, "+a"}, {Op::CheckNumber, "+a", kDoubles}, {Op::CheckNumberOrOddball, "+a", "null"},
    {Op::CheckFloat64IsInt32, "+a"}, {Op::CheckUint32IsInt32, "+(a >>> 0)"},
    {Op::CheckedInt32Add, "a + b"}, {Op::CheckedInt32Sub, "a - b"}, {Op::CheckedInt32Mul, "a * b"},
    {Op::CheckedInt32Div, "a / b"}, {Op::CheckedInt32Mod, "a % b"},

    {Op::SameWord, "a === b", kMixed}, {Op::StrictEqual, "a === b", kMixed}, {Op::StringEqual, "a === b"},
    {Op::IsTruthy, "!!a"}, {Op::Not, "!a"}, {Op::StringLength, "a.length"},

    {Op::BoxInt32, "a"}, {Op::BoxFloat64, "a"}, {Op::BoxBool, "a"}, {Op::UnboxInt32, "+a"},
    {Op::UnboxFloat64, "+a", kDoubles}, {Op::Int32ToFloat64, "a"}, {Op::Uint32ToFloat64, "a >>> 0"},
    {Op::TruncateToInt32, "a | 0", kDoubles},

    {Op::Int32Add, "(a + b) | 0", kDoubles}, {Op::Int32Sub, "(a - b) | 0", kDoubles}, {Op::Int32Mul, "Math.imul(a, b)"},
    {Op::Int32Div, "(a / b) | 0", kDoubles}, {Op::Int32Mod, "(a % b) | 0", kDoubles},
    {Op::Uint32Div, "((a >>> 0) / (b >>> 0)) | 0", kDoubles}, {Op::Uint32Mod, "((a >>> 0) % (b >>> 0)) | 0", kDoubles},
    {Op::Int32Or, "a | b"}, {Op::Int32Xor, "a ^ b"}, {Op::Int32And, "a & b"}, {Op::Int32ShiftLeft, "a << b"},
    {Op::Int32ShiftRight, "a >> b"}, {Op::Int32ShiftRightLogical, "(a >>> b) | 0", "-1, 0"},
    {Op::Int32CountLeadingZeros, "Math.clz32(a)"}, {Op::Int32Equal, "a === b"}, {Op::Int32LessThan, "a < b"},
    {Op::Int32LessThanOrEqual, "a <= b"}, {Op::Uint32LessThan, "a >>> 0 < b >>> 0", "-1, -1"},

    {Op::Float64Add, "a + b", kDoubles}, {Op::Float64Sub, "a - b", kDoubles}, {Op::Float64Mul, "a * b", kDoubles},
    {Op::Float64Div, "a / b", kDoubles}, {Op::Float64Mod, "a % b", kDoubles}, {Op::Float64Pow, "a ** b", kDoubles},
    {Op::Float64Min, "Math.min(a, b)"}, {Op::Float64Max, "Math.max(a, b)"}, {Op::Float64Negate, "-a", kDoubles},
    {Op::Float64Abs, "Math.abs(a)"}, {Op::Float64Sqrt, "Math.sqrt(a)"}, {Op::Float64Floor, "Math.floor(a)"},
    {Op::Float64Ceil, "Math.ceil(a)"}, {Op::Float64Trunc, "Math.trunc(a)"}, {Op::Float64Round, "Math.round(a)"},
    {Op::Float64Fround, "Math.fround(a)"}, {Op::Float64Equal, "a === b", kDoubles},
    {Op::Float64LessThan, "a < b", kDoubles}, {Op::Float64LessThanOrEqual, "a <= b", kDoubles},
};
// clang-format on

// The compiler has a thread of its own, so the program waits for it, longer each time. A try that comes too early
// spoils the feedback, so each has a new copy of the function.
constexpr std::string_view kProgram = R"(// {text}
function build() {{
{definitions}  return ({parameters}) => {{
{entry}    return {pattern};
  }};
}}
const copy = (number) => new Function(`return (${{build}})(); // ${{number}}`)();
const show = (value) => (Object.is(value, -0) ? "-0" : String(value));
const warming = [{warming}];
const failing = [{failing}];
const expected = copy(0)(...failing);
(async () => {{
  for (let wait = 20; wait < 2000; wait *= 4) {{
    const f = copy(wait);
    for (let round = 0; round < 3; round++) {{
      for (let i = 0; i < 100000; i++) Reflect.apply(f, undefined, warming);
      if (round < 2) await new Promise((resolve) => setTimeout(resolve, wait / 2));
    }}
    const result = f(...failing);
    if (Object.is(result, expected)) continue;
    console.log(`{wrong} ${{show(result)}} when optimized, but ${{show(expected)}} when interpreted`);
    process.exit(1);
  }}
  console.log(`right: ${{show(expected)}}`);
}})();
)";

// Such an op is what is left of a checked one whose inputs have known ranges.
std::optional<Op> checked_origin(const rules::Term& term) {
  if (term.kind != rules::Term::Kind::Op || term.parameter != 1) return std::nullopt;
  if (term.op == Op::Int32Add) return Op::CheckedInt32Add;
  if (term.op == Op::Int32Sub) return Op::CheckedInt32Sub;
  return term.op == Op::Int32Mul ? std::optional(Op::CheckedInt32Mul) : std::nullopt;
}

void confine(const rules::Expression& expression, std::vector<bool>& confined) {
  using enum rules::Expression::Kind;
  if (expression.kind == Variable || expression.kind == Is) confined[expression.variable] = true;
  for (const rules::Expression& operand : expression.operands) confine(operand, confined);
}

void confine(const rules::Term& term, bool is_needed, std::vector<bool>& confined) {
  if (term.kind == rules::Term::Kind::Variable && is_needed) confined[term.variable] = true;
  for (size_t i = 0; i < term.inputs.size(); ++i)
    confine(term.inputs[i], is_needed || checked_origin(term) || info(term.op).needs[i] != Need::Nothing, confined);
}

class ProgramWriter {
 public:
  ProgramWriter(const rules::Rule& rule, std::span<const Sample> warming, std::span<const Sample> failing)
      : rule_(rule), warming_(warming), failing_(failing) {}

  std::optional<std::string> write() {
    const std::vector<bool> confined = confined_variables(rule_);
    std::vector<std::string> parameters, warming, failing;
    std::string entry;
    for (size_t i = 0; i < failing_.size(); ++i) {
      is_complete_ &= is_within(failing_[i].type | warming_[i].type, TypeMask::Value);
      if (rule_.variables[i].is_constant) continue;
      parameters.push_back(name_of(i));
      warming.push_back(warming_[i].source());
      failing.push_back(failing_[i].source());
      const std::string typed = confined[i] ? confined_form(i) : typed_form(rule_.variables[i].rep, name_of(i));
      if (typed != name_of(i)) entry += fmt::format("    {} = {};\n", name_of(i), typed);
    }
    const std::string pattern = spell(rule_.pattern);
    if (!is_complete_) return std::nullopt;
    using fmt::arg, fmt::join;
    return fmt::format(kProgram, arg("text", rule_.text), arg("definitions", definitions_), arg("entry", entry),
                       arg("parameters", join(parameters, ", ")), arg("pattern", pattern), arg("wrong", kWrongResult),
                       arg("warming", join(warming, ", ")), arg("failing", join(failing, ", ")));
  }

 private:
  // A rule's own names may be reserved words, and every _ is a variable of its own.
  std::string name_of(size_t variable) const {
    const std::string& name = rule_.variables[variable].name;
    return name.size() == 1 && name != "_" ? name : fmt::format("value{}", variable);
  }

  std::string call(std::string_view name, std::string_view function, std::string_view primer,
                   std::string_view arguments) {
    if (defined_.insert(name).second) {
      definitions_ += fmt::format("  const {} = {};\n", name, function);
      if (!primer.empty()) definitions_ += fmt::format("  for (let i = 0; i < 10; i++) {}({});\n", name, primer);
    }
    return fmt::format("{}({})", name, arguments);
  }

  std::string call(Op op, std::string_view arguments) {
    const Spelling* spelling = std::ranges::find(kSpellings, op, &Spelling::op);
    is_complete_ &= spelling != std::end(kSpellings);
    if (!is_complete_) return "";
    const std::string function = fmt::format("({}) => {}", info(op).inputs.size == 1 ? "a" : "a, b", spelling->body);
    return call(info(op).name, function, spelling->primer, arguments);
  }

  std::string typed_form(Rep rep, const std::string& value) {
    if (rep == Rep::Float64) return call(Op::CheckNumber, value);
    return rep == Rep::Int32 ? value + " | 0" : rep == Rep::Bool ? "!!" + value : value;
  }

  // A form of which the compiler knows little more than that it is one of the two values.
  std::string confined_form(size_t variable) {
    const Rep rep = rule_.variables[variable].rep;
    const std::string name = name_of(variable), failing = failing_[variable].source();
    if (rep == Rep::Int32 || rep == Rep::Float64) {
      const std::string warming = warming_[variable].source();
      return typed_form(rep, call("either", "(test, a, b) => (test ? a : b)", "i < 5",
                                  fmt::format("Object.is({0}, {1}), {1}, {2}", name, warming, failing)));
    }
    const TypeMask type = failing_[variable].type;
    if (rep == Rep::Bool || !overlaps(type, TypeMask::Number | TypeMask::String | TypeMask::Boolean)) return failing;
    if (overlaps(type, TypeMask::String)) return "`${" + name + "}`";
    return typed_form(type == TypeMask::Smi ? Rep::Int32 : type == TypeMask::Boolean ? Rep::Bool : Rep::Float64, name);
  }

  std::string spell(const rules::Term& term) {
    if (term.kind == rules::Term::Kind::Variable)
      return rule_.variables[term.variable].is_constant ? failing_[term.variable].source() : name_of(term.variable);
    if (term.kind == rules::Term::Kind::Literal) {
      const bool is_number = term.rep == Rep::Int32 || term.rep == Rep::Float64;
      return Sample{is_number ? TypeMask::Smi : TypeMask::Boolean, term.number}.source();
    }
    std::string arguments;
    for (const rules::Term& input : term.inputs) arguments += (arguments.empty() ? "" : ", ") + spell(input);
    return call(checked_origin(term).value_or(term.op), arguments);
  }

  const rules::Rule& rule_;
  std::span<const Sample> warming_;
  std::span<const Sample> failing_;
  std::set<std::string_view> defined_;
  std::string definitions_;
  bool is_complete_ = true;
};

}  // namespace

std::vector<bool> confined_variables(const rules::Rule& rule) {
  std::vector<bool> confined(rule.variables.size());
  if (rule.condition) confine(*rule.condition, confined);
  confine(rule.pattern, false, confined);
  return confined;
}

std::optional<std::string> write_program(const rules::Rule& rule, std::span<const Sample> warming,
                                         std::span<const Sample> failing) {
  return ProgramWriter(rule, warming, failing).write();
}

}  // namespace seafan::prover
