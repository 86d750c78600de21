// A rewrite rule as data. docs/rules.md has the notation:
//
//   rule shift-out-and-back: Int32ShiftRightLogical(Int32ShiftLeft(x, #n), #n) if 0 < n < 32 => Int32And(x, #(-1 >>>
//   n))
//
// A rule is sound if this holds for all values of its variables, and of the parameters that its pattern leaves out.
// Suppose that the condition is true, that every check below the pattern's root passes (those stay in the graph), and
// that every op of the pattern has what it needs (needs.def) and keeps its promise not to overflow. Then the
// replacement deoptimizes exactly when the root does. Otherwise it gives the same bits (any NaN for a NaN), and its
// own ops have what they need and keep their promises.
#pragma once

#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "ir/ops.h"
#include "ir/type_mask.h"

namespace seafan::rules {

// A condition, or the value of a constant in a replacement.
struct Expression {
  // Integer is exact: a rule in which one could pass 2^62 in magnitude is refused. Float is an IEEE double.
  enum class Sort : uint8_t { Integer, Float, Truth };

  // The parser has made the sorts fit, so only ToFloat and ToInt32 convert.
  enum class Kind : uint8_t {
    Literal,   // `number`; 0 or 1 for a Truth
    Variable,  // its value: Integer (signed) for an Int32, Float for a Float64, Truth for a Bool. Also written range(x)
    Is,        // whether the Tagged `variable` is within `mask`; it has no operands
    ToFloat,   // of an Integer, the nearest double
    ToInt32,   // of an Integer, its low 32 bits, signed; of a Float, JavaScript's ToInt32. An Integer
    // All Integer or all Float, as is the result.
    Negate,
    Add,
    Subtract,
    Multiply,
    Divide,     // of Floats
    Remainder,  // of Integers, with the sign of the first; 0 if the second is 0
    // Of Integers, as in JavaScript: they take the low 32 bits of each, and the low 5 of a count. The result is signed,
    // but for ShiftRightLogical. ~a is read as a ^ -1.
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    ShiftRightLogical,
    Log2,  // of an Integer, rounded down; 0 if it is not positive
    // Of two Integers or two Floats, as in JavaScript. a > b is read as b < a, a != b as !(a == b), and a < b < c as
    // a < b && b < c.
    Equal,
    Less,
    LessOrEqual,
    // Whether an Integer or Float is a whole number of that range, and not -0.
    FitsInt32,
    FitsUint32,
    IsPowerOfTwo,  // whether an Integer is 1, 2, 4, ...
    // Of Truths.
    Not,
    And,
    Or,
  };

  Kind kind = Kind::Literal;
  Sort sort = Sort::Truth;
  double number = 0;
  size_t variable = 0;  // an index into Rule::variables
  TypeMask mask = TypeMask::None;
  std::vector<Expression> operands;
};

// A pattern or a replacement, or a part of one.
struct Term {
  enum class Kind : uint8_t {
    Op,        // `op` of `inputs`. A pattern also matches a commutative op's inputs the other way round
    Variable,  // the value of `variable`, the same wherever it stands. Each _ is a variable of its own
    Literal,   // `number`: an int32, a double (-0 is not 0), or 0 or 1 for a Bool and for a Tagged false or true
    Computed,  // only in a replacement: `expression`, which reads only constant variables. It is an Integer within
               // int32 for an Int32, a Float for a Float64, and a Truth for a Bool
  };

  Kind kind = Kind::Literal;
  Rep rep = Rep::None;  // Int32, Float64, Bool or Tagged
  Op op = Op::Dead;
  // An op of a rule has at most one: 0 or 1 for an Int, else a TypeMask or a Rep. Where a pattern leaves out an Int, it
  // matches both 0 and 1. Every other op that has a parameter has it here.
  std::optional<int64_t> parameter;
  std::vector<Term> inputs;
  size_t variable = 0;
  double number = 0;
  Expression expression;
  // In a replacement: the pattern has this very op below its root, and the matched node is used again. So it has that
  // node's parameter, and if it is a check, it has passed. This is the index of that op among the pattern's, counting
  // each before its inputs, from 0 for the root.
  std::optional<size_t> matched_op;
};

// Of one pattern.
inline constexpr size_t kMaxOps = 8;
inline constexpr size_t kMaxVariables = 2 * kMaxOps + 1;

struct Variable {
  std::string name;
  Rep rep = Rep::None;
  bool is_constant = false;  // written #n: it matches only a constant, and is never Tagged
};

struct Rule {
  std::string name;  // several rules may share one
  std::string file;
  size_t line = 0;
  std::string text;  // the line, without its comment

  std::vector<Variable> variables;
  // Its root is an Op. Every op is Pure, or a check that reads no memory and gives an Int32 or a Float64.
  Term pattern;
  // The rule fires only where the compiler is certain that it is true.
  std::optional<Expression> condition;
  // Of the pattern's representation. It makes a check only if the pattern's root is one.
  Term replacement;
};

// With `is_swapped`, `a` is an op of two inputs, and `b` must have them the other way round, with any parameter.
bool is_same(const Term& a, const Term& b, bool is_swapped = false);
// Whether it depends on the value of a number or Bool that is no constant.
bool reads_ranges(const Expression& expression, const Rule& rule);
// Whether it holds a check that is not the pattern's.
bool makes_check(const Term& replacement);

// Its text is ready to print, but for a last line end: file, line, column and cause, then the line with a caret.
struct RuleError : std::runtime_error {
  using runtime_error::runtime_error;
};

// These throw RuleError.
std::vector<Rule> parse_rules(std::string_view text, std::string_view file);
std::vector<Rule> read_rules(const std::string& path);

// Those of ir/rules/*.rules, parsed on the first call.
std::span<const Rule> built_in_rules();

}  // namespace seafan::rules
