#include "ir/parameters.h"

#include <cmath>

#include "ir/misuse.h"

namespace seafan {
namespace {

using Written = Parameter::Written;

Parameter as_constant_id(Facts& facts, Parameter given) {
  if (given.written == Written::Truth) return given.bits ? ConstantId::True : ConstantId::False;
  return given.is_number() ? facts.number(given.number()) : given;
}

// Unsigned values stand for the int32 with the same bits.
int64_t as_whole_number(Op op, Parameter given) {
  const double number = given.number();
  if (number != std::trunc(number) || number < INT32_MIN || number > UINT32_MAX)
    refuse_misuse(fmt::format("{} takes a whole number of 32 bits, not {}", info(op).name, number));
  return static_cast<int64_t>(number);
}

}  // namespace

Parameter conform(Facts& facts, Op op, size_t index, Parameter given) {
  const ParameterKind kind = info(op).parameters[index];
  if (kind == ParameterKind::Constant) return as_constant_id(facts, given);
  const bool wants_number = kind == ParameterKind::Float || op == Op::Int32Constant || op == Op::BoolConstant;
  if (wants_number && given.written == Written::Name)
    refuse_misuse(fmt::format("{} takes a number, not an id or an enumerator", info(op).name));
  if (kind == ParameterKind::Float) return given.number();
  if (op == Op::BoolConstant) return given.number() != 0;
  if (op == Op::Int32Constant) return static_cast<int32_t>(as_whole_number(op, given));
  return given.written == Written::Float ? as_whole_number(op, given) : given;
}

}  // namespace seafan
