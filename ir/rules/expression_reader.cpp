#include "ir/rules/expression_reader.h"

#include <algorithm>
#include <cmath>

#include "ir/text/spelling.h"

namespace seafan::rules {
namespace {

using enum Expression::Kind;
using Sort = Expression::Sort;

Expression literal(double number, Sort sort) { return {.kind = Literal, .sort = sort, .number = number}; }

template <class... Operands>
Expression make(Expression::Kind kind, Sort sort, Operands... operands) {
  Expression made{.kind = kind, .sort = sort};
  (made.operands.push_back(std::move(operands)), ...);
  return made;
}

Expression as_float(Expression number) {
  if (number.sort == Sort::Float) return number;
  return number.kind == Literal ? literal(number.number, Sort::Float) : make(ToFloat, Sort::Float, std::move(number));
}

Expression as_integer(Expression number) {
  return number.sort == Sort::Integer ? number : make(ToInt32, Sort::Integer, std::move(number));
}

// A bound on the magnitude of an Integer.
double bound_of(const Expression& integer) {
  const auto of = [&](size_t index) { return bound_of(integer.operands[index]); };
  switch (integer.kind) {
    case Literal: return std::fabs(integer.number);
    case Negate:
    case Remainder: return of(0);
    case Add:
    case Subtract: return of(0) + of(1);
    case Multiply: return of(0) * of(1);
    case ShiftRightLogical: return 0x1p32;
    default: return 0x1p31;
  }
}

TypeMask read_mask(const Syntax& mask) {
  if (mask.text == "|") return read_mask(mask.operands[0]) | read_mask(mask.operands[1]);
  return static_cast<TypeMask>(read_bits(mask.word(), BitSet::Types));
}

bool tests_type(const Expression& truth) { return truth.kind == Is || std::ranges::any_of(truth.operands, tests_type); }

class ExpressionReader {
 public:
  explicit ExpressionReader(const Rule& rule) : rule_(rule) {}

  Expression truth(const Syntax& syntax) const {
    Expression read = any(syntax);
    if (read.sort != Sort::Truth) reject(syntax.word(), "this is a number, but a truth is needed: compare it");
    return read;
  }

  Expression number(const Syntax& syntax) const {
    Expression read = any(syntax);
    if (read.sort == Sort::Truth) reject(syntax.word(), "this is true or false, but a number is needed");
    return read;
  }

  Expression constant(Expression read, const Syntax& user) const {
    if (reads_ranges(read, rule_))
      reject(user.word(), "'{}' here needs constants, which a pattern writes as #n", user.text);
    return read;
  }

 private:
  Expression any(const Syntax& syntax) const {
    switch (syntax.kind) {
      case Syntax::Kind::Number: return literal(syntax.number, syntax.is_integer ? Sort::Integer : Sort::Float);
      case Syntax::Kind::Name: return name(syntax);
      case Syntax::Kind::Call: return call(syntax);
      case Syntax::Kind::Constant: return any(syntax.operands[0]);
      case Syntax::Kind::Operator: break;
    }
    return syntax.operands.size() == 1 ? unary(syntax) : binary(syntax);
  }

  Expression name(const Syntax& syntax) const {
    if (syntax.text == "true" || syntax.text == "false") return literal(syntax.text == "true", Sort::Truth);
    const size_t index = read_bound_variable(syntax, rule_);
    const Rep rep = rule_.variables[index].rep;
    if (rep == Rep::Tagged) reject(syntax.word(), "'{0}' is Tagged, so only is({0}, TYPE) can test it", syntax.text);
    const Sort sort = rep == Rep::Int32 ? Sort::Integer : rep == Rep::Float64 ? Sort::Float : Sort::Truth;
    return {.kind = Expression::Kind::Variable, .sort = sort, .variable = index};
  }

  Expression call(const Syntax& syntax) const {
    static constexpr std::string_view kFunctions[] = {"range",           "fits_int32", "fits_uint32",
                                                      "is_power_of_two", "log2",       "is"};
    const std::string_view function = kFunctions[read_name(syntax.word(), kFunctions, "function")];
    if (function == "is") return type_test(syntax);
    if (syntax.operands.size() != 1) reject(syntax.word(), "{} takes one argument", function);
    Expression argument = number(syntax.operands[0]);
    if (function == "range") return argument;
    if (function.starts_with("fits"))
      return make(function == "fits_int32" ? FitsInt32 : FitsUint32, Sort::Truth, std::move(argument));
    argument = constant_integer(std::move(argument), syntax);
    return function == "log2" ? make(Log2, Sort::Integer, argument) : make(IsPowerOfTwo, Sort::Truth, argument);
  }

  Expression type_test(const Syntax& syntax) const {
    if (syntax.operands.size() != 2 || syntax.operands[0].kind != Syntax::Kind::Name)
      reject(syntax.word(), "is takes a variable and a type, as in is(x, Smi)");
    const Syntax& tested = syntax.operands[0];
    const size_t index = read_bound_variable(tested, rule_);
    if (const Rep rep = rule_.variables[index].rep; rep != Rep::Tagged)
      reject(tested.word(), "'{}' is {}, but is() tests a Tagged value", tested.text, name_of(rep));
    return {.kind = Is, .sort = Sort::Truth, .variable = index, .mask = read_mask(syntax.operands[1])};
  }

  Expression unary(const Syntax& syntax) const {
    if (syntax.text == "!") return make(Not, Sort::Truth, truth(syntax.operands[0]));
    Expression operand = number(syntax.operands[0]);
    if (syntax.text == "~")
      return make(BitXor, Sort::Integer, as_integer(constant(operand, syntax)), literal(-1, Sort::Integer));
    if (operand.kind == Literal) return literal(-operand.number, operand.number == 0 ? Sort::Float : operand.sort);
    return make(Negate, operand.sort, operand.sort == Sort::Float ? constant(operand, syntax) : operand);
  }

  Expression binary(const Syntax& syntax) const {
    static constexpr std::pair<std::string_view, Expression::Kind> kBitwise[] = {
        {"&", BitAnd}, {"|", BitOr}, {"^", BitXor}, {"<<", ShiftLeft}, {">>", ShiftRight}, {">>>", ShiftRightLogical}};
    const std::string_view sign = syntax.text;
    if (sign == "&&" || sign == "||") {
      Expression first = truth(syntax.operands[0]);
      return make(sign == "&&" ? And : Or, Sort::Truth, std::move(first), truth(syntax.operands[1]));
    }
    Expression a = number(syntax.operands[0]), b = number(syntax.operands[1]);
    for (const auto& [text, kind] : kBitwise) {
      if (sign == text)
        return make(kind, Sort::Integer, as_integer(constant(a, syntax)), as_integer(constant(b, syntax)));
    }
    if (sign == "%") return make(Remainder, Sort::Integer, constant_integer(a, syntax), constant_integer(b, syntax));
    if (a.sort != b.sort || sign == "/") {
      a = as_float(std::move(a));
      b = as_float(std::move(b));
    }
    if (sign.find_first_of("+-*/") == 0) return arithmetic(syntax, std::move(a), std::move(b));
    if (sign[0] == '>') std::swap(a, b);
    const Expression::Kind kind = sign[0] == '=' || sign[0] == '!' ? Equal : sign.size() == 1 ? Less : LessOrEqual;
    Expression comparison = make(kind, Sort::Truth, std::move(a), std::move(b));
    return sign[0] == '!' ? make(Not, Sort::Truth, std::move(comparison)) : comparison;
  }

  Expression arithmetic(const Syntax& syntax, Expression a, Expression b) const {
    const char sign = syntax.text[0];
    const Sort sort = a.sort;
    Expression result = make(sign == '+'   ? Add
                             : sign == '-' ? Subtract
                             : sign == '*' ? Multiply
                                           : Divide,
                             sort, std::move(a), std::move(b));
    if (sort == Sort::Float) return constant(std::move(result), syntax);
    if (bound_of(result) > 0x1p62)
      reject(syntax.word(), "this integer may pass 2^62; '| 0' cuts a part of it to 32 bits");
    return result;
  }

  Expression constant_integer(Expression read, const Syntax& user) const {
    if (read.sort != Sort::Integer)
      reject(user.word(), "'{}' needs an integer; '| 0' makes one of a double", user.text);
    return constant(std::move(read), user);
  }

  const Rule& rule_;
};

}  // namespace

Expression read_condition(const Syntax& syntax, const Rule& rule) { return ExpressionReader(rule).truth(syntax); }

Expression read_computed_constant(const Syntax& syntax, Rep rep, const Rule& rule) {
  const ExpressionReader reader(rule);
  if (rep == Rep::Tagged) reject(syntax.word(), "a Tagged value is needed here: box the constant, as in BoxInt32(#n)");
  if (rep == Rep::Bool) {
    Expression truth = reader.constant(reader.truth(syntax), syntax);
    if (tests_type(truth)) reject(syntax.word(), "is() can stand only in the condition");
    return truth;
  }
  Expression number = reader.constant(reader.number(syntax), syntax);
  return rep == Rep::Int32 ? make(ToInt32, Sort::Integer, std::move(number)) : as_float(std::move(number));
}

size_t read_bound_variable(const Syntax& name, const Rule& rule) {
  const auto found = std::ranges::find(rule.variables, name.text, &rules::Variable::name);
  if (name.text == "_") reject(name.word(), "'_' names no value, so it can stand only in a pattern");
  if (found == rule.variables.end()) reject(name.word(), "the pattern has no variable '{}'", name.text);
  return found - rule.variables.begin();
}

}  // namespace seafan::rules
