#include "driver/prover/op_models.h"

#include <fmt/core.h>

#include "driver/prover/machine_models.h"
#include "ir/type.h"
#include "support/numbers.h"

namespace seafan::prover {
namespace {

using enum TypeMask;

Truth fits_int32(const Integer& exact) { return Interval<Integer>::int32().contains(exact); }
Truth equals_int32(const Float& x) { return Interval<Float>::int32().contains(x) && trunc(x) == x; }

Behavior checked(const Integer& exact, const Truth& also = true) { return {wrap(exact), fits_int32(exact) && also}; }
Behavior needing(const Truth& need, const Datum& result) { return {.result = result, .is_defined = need}; }

Float minimum(const Float& x, const Float& y) { return choose(is_nan(x) || x < y || (x == y && has_sign(x)), x, y); }

// Math.round, whose ties go up.
Float rounded(const Float& x) { return choose(x < 0 && trunc(x + x) == x + x, ceil(x), round_ties_away(x)); }

// The remainder of two doubles is beyond a solver, but for that of two integers of 32 bits, signed or not.
Behavior modulo(const Float& x, const Float& y) {
  const auto is_small = [](const Float& number) { return abs(number) < 0x1p32 && trunc(number) == number; };
  const Truth is_exact = is_small(x) && is_small(y);
  const Integer remainder = to_integer(x, 33) % to_integer(y, 33);
  const Float exact =
      choose(y == 0, Float(NAN), choose(remainder == 0 && has_sign(x), Float(-0.0), to_float(remainder)));
  return {.result = choose(is_exact, exact, opaque("fmod", number_modulo, x, y)), .is_exact = is_exact};
}

Behavior power(const Float& x, const Float& y) {
  return {.result = choose(y == 2, x * x, opaque("power", number_power, x, y)), .is_exact = y == 2};
}

}  // namespace

Truth is_int32(const Float& number) { return equals_int32(number) && !same(number, -0.0); }

// From 2^84 on, every double is a multiple of 2^32.
Integer wrap(const Float& number) { return choose(abs(number) < 0x1p84, wrap(to_integer(number, 85)), 0); }

std::optional<Behavior> model_of(Op op, int64_t parameter, std::span<const Datum> inputs) {
  const Datum first = inputs.empty() ? Datum() : inputs[0], second = inputs.size() < 2 ? Datum() : inputs[1];
  const Integer &i = first.integer, &j = second.integer, u = low_bits(i), v = low_bits(j);
  const Float &x = first.number, &y = second.number;
  const Truth &p = first.truth, &q = second.truth, is_set = parameter != 0;
  const Tagged &a = first.tagged, &b = second.tagged;
  const auto gives = [](const auto& result) { return Behavior{result}; };
  const auto promised = [&](const Integer& exact) { return needing(implies(is_set, fits_int32(exact)), wrap(exact)); };
  switch (op) {
    case Op::Select: return gives(choose(p, second, inputs[2]));
    case Op::RefineBounds: return needing(0 <= i && i < j, i);

    case Op::CheckSmi: return Behavior{a.as_smi(), a.is(Smi)};
    case Op::CheckNumber: return Behavior{a.as_number(), a.is(Number)};
    case Op::CheckNumberOrOddball: return Behavior{a.to_number(), a.is(Number | Oddball)};
    case Op::CheckType: return Behavior{a, a.is(static_cast<TypeMask>(parameter))};
    case Op::CheckValue: return Behavior{a, same_word(a, b)};
    case Op::CheckBounds: return Behavior{i, 0 <= i && i < j};
    case Op::CheckFloat64IsInt32: return Behavior{to_integer(x, 32), parameter ? is_int32(x) : equals_int32(x)};
    case Op::CheckUint32IsInt32: return checked(u);
    case Op::CheckedInt32Add: return checked(i + j);
    case Op::CheckedInt32Sub: return checked(i - j);
    case Op::CheckedInt32Product: return checked(i * j);
    case Op::CheckedInt32Mul: return checked(i * j, !(is_set && ((i == 0 && j < 0) || (j == 0 && i < 0))));
    case Op::CheckedInt32Div: return checked(i / j, j != 0 && i % j == 0 && !(i == 0 && j < 0));
    case Op::CheckedInt32Mod: return checked(i % j, j != 0 && !(i < 0 && i % j == 0));

    case Op::IsType: return gives(a.is(static_cast<TypeMask>(parameter)));
    case Op::SameWord: return gives(same_word(a, b));
    case Op::StrictEqual: return gives(strictly_equal(a, b));
    case Op::IsTruthy: return gives(a.is_truthy());
    case Op::Not: return gives(!p);
    case Op::And: return gives(p && q);
    case Op::Or: return gives(p || q);
    case Op::StringLength: return needing(a.is(String), a.string_length());
    case Op::StringEqual: return needing(a.is(String) && b.is(String), a.content == b.content);

    case Op::BoxInt32: return gives(Tagged::smi(i));
    case Op::BoxFloat64: return gives(choose(is_int32(x), Tagged::smi(to_integer(x, 32)), Tagged::from_double(x)));
    case Op::BoxBool: return gives(Tagged::boolean(p));
    case Op::UnboxInt32: return needing(a.is(Smi), a.as_smi());
    case Op::UnboxFloat64: return needing(a.is(Number), a.as_number());
    case Op::Int32ToFloat64: return gives(to_float(i));
    case Op::Uint32ToFloat64: return gives(to_float(u));
    case Op::TruncateToInt32: return gives(wrap(x));
    case Op::ClampToUint8: return gives(choose(x > 0, choose(x < 255, to_integer(round_ties_even(x), 9), 255), 0));

    case Op::Int32Add: return promised(i + j);
    case Op::Int32Sub: return promised(i - j);
    case Op::Int32Mul: return promised(i * j);
    case Op::Int32Div: return gives(wrap(i / j));
    case Op::Int32Mod: return gives(i % j);
    case Op::Uint32Div: return gives(wrap(u / v));
    case Op::Uint32Mod: return gives(wrap(u % v));
    case Op::Int32Or: return gives(i | j);
    case Op::Int32Xor: return gives(i ^ j);
    case Op::Int32And: return gives(i & j);
    case Op::Int32ShiftLeft: return gives(wrap(i << j));
    case Op::Int32ShiftRight: return gives(i >> j);
    case Op::Int32ShiftRightLogical: return gives(wrap(u >> j));
    case Op::Int32CountLeadingZeros: return gives(choose(i == 0, 32, 31 - log2(u)));
    case Op::Int32Equal: return gives(i == j);
    case Op::Int32LessThan: return gives(i < j);
    case Op::Int32LessThanOrEqual: return gives(i <= j);
    case Op::Uint32LessThan: return gives(u < v);
    case Op::WordIsInt32: return gives(fits_int32(i));

    case Op::Float64Add: return gives(x + y);
    case Op::Float64Sub: return gives(x - y);
    case Op::Float64Mul: return gives(x * y);
    case Op::Float64Div: return gives(x / y);
    case Op::Float64Mod: return modulo(x, y);
    case Op::Float64Pow: return power(x, y);
    case Op::Float64Min: return gives(minimum(x, y));
    case Op::Float64Max: return gives(-minimum(-x, -y));
    case Op::Float64Negate: return gives(-x);
    case Op::Float64Abs: return gives(abs(x));
    case Op::Float64Sqrt: return gives(sqrt(x));
    case Op::Float64Floor: return gives(floor(x));
    case Op::Float64Ceil: return gives(ceil(x));
    case Op::Float64Trunc: return gives(trunc(x));
    case Op::Float64Round: return gives(rounded(x));
    case Op::Float64RoundEven: return gives(round_ties_even(x));
    case Op::Float64Fround: return gives(round_to_single(x));
    case Op::Float64Equal: return gives(x == y);
    case Op::Float64LessThan: return gives(x < y);
    case Op::Float64LessThanOrEqual: return gives(x <= y);
    default: return model_of_word_op(op, first, second);
  }
}

bool has_model(Op op) { return model_of(op, 0, std::vector<Datum>(3, Integer())).has_value(); }

std::string describe(Op op, int64_t parameter) {
  const OpInfo& row = info(op);
  if (row.parameters.size == 0 || row.has(ParameterName::held_as) || op == Op::CheckValue) return std::string(row.name);
  const bool is_mask = row.has(ParameterName::mask);
  return fmt::format("{}<{}>", row.name,
                     is_mask ? seafan::describe(static_cast<TypeMask>(parameter)) : std::to_string(parameter));
}

}  // namespace seafan::prover
