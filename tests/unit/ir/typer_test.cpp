#include "ir/typer.h"

#include "ir/arithmetic.h"
#include "tests/unit/ir/parsed.h"

namespace seafan {
namespace {

TEST(Typer, BoundsCountersByTheirLoopsTests) {
  const Parsed ir(kNestedLoops);
  const ControlFlow flow(ir.graph());
  const Typer typer(ir.graph(), flow);
  EXPECT_EQ(typer.type_in(ir["%j"], *flow.block_of(ir["cell"])).range, (Range{0, 7}));
  EXPECT_EQ(typer.type(ir["%i"]).range.min, 0);
  EXPECT_EQ(typer.type(ir["%square"]).range, Range::int32());
}

bool holds(const Type& type, Rep rep, double value) {
  if (rep == Rep::Bool) return type.constant != (value ? ConstantId::False : ConstantId::True) && !type.is_empty();
  const Type exact = Type::of_number(value);
  return exact.range.is_within(type.range) && (exact.number_flags() & ~type.number_flags()) == 0;
}

// For each arithmetic op, and each pair of types that span two edge values, the result's type holds the results.
TEST(Typer, CoversWhatArithmeticGives) {
  const std::vector<double> integers{INT32_MIN, -33, -1, 0, 1, 31, 65536, INT32_MAX};
  const std::vector<double> doubles{-HUGE_VAL, -0x1p31 - 1, -1,     -0.5,  -0.0,     0,
                                    5e-324,    2.5,         0x1p31, 1e308, HUGE_VAL, NAN};
  const Parsed ir(kNestedLoops);
  size_t case_count = 0;
  for (size_t index = 0; index < kBuiltInOpCount; ++index) {
    const auto op = static_cast<Op>(index);
    const OpInfo& row = info(op);
    if (row.inputs.size == 0 || row.inputs.size > 2 || row.is_variadic() || op == Op::Float64Math) continue;
    if (row.inputs[0] != Rep::Int32 && row.inputs[0] != Rep::Float64) continue;
    const bool takes_int32 = row.inputs[0] == Rep::Int32;
    const std::vector<double>& edges = takes_int32 ? integers : doubles;
    const Node input = takes_int32 ? ir["%n"] : ir.graph().add(Op::Int32ToFloat64, {ir["%n"]});
    const Node node = ir.graph().add(op, std::vector(row.inputs.size, input));
    const auto span = [&](double a, double b) {
      return takes_int32 ? Type::of_int32({std::min(a, b), std::max(a, b)}) : Type::of_number(a) | Type::of_number(b);
    };
    for (const double a : edges) {
      for (const double b : edges) {
        const std::optional<double> result = evaluate_arithmetic(op, 0, a, b);
        for (size_t pair = 0; result && pair < edges.size() * edges.size(); ++pair, ++case_count) {
          const Type inputs[] = {span(a, edges[pair % edges.size()]), span(b, edges[pair / edges.size()])};
          const Type type = type_of_result(node, [&](size_t i) { return inputs[i]; });
          const Facts& facts = ir.graph().facts;
          ASSERT_TRUE(holds(type, row.result, *result))
              << row.name << ' ' << a << ", " << b << " gives " << *result << ", but " << describe(inputs[0], facts)
              << " and " << describe(inputs[1], facts) << " give " << describe(type, facts);
        }
      }
    }
  }
  EXPECT_GT(case_count, 100000u);
}

}  // namespace
}  // namespace seafan
