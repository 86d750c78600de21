// Tests of tagged values, and the checks that are such tests. One that must look into a cell branches as it goes.
#include "passes/lower/lowering.h"

namespace seafan::lowering {
namespace {

constexpr TypeMask kImmediates = ~TypeMask::Cell;
constexpr size_t kKindCount = std::size(kCellKindNames);
static_assert(kKindCount <= 64);

// A bit for each kind of cell whose instances may be in the mask.
uint64_t kinds_in(TypeMask mask) {
  uint64_t kinds = 0;
  for (size_t kind = 0; kind < kKindCount; ++kind) {
    kinds |= static_cast<uint64_t>(overlaps(type_of_instances(static_cast<CellKind>(kind)), mask)) << kind;
  }
  return kinds;
}

bool must_load_kind(TypeMask known, TypeMask wanted) {
  return overlaps(known & wanted, TypeMask::Cell) && overlaps(known & ~wanted, TypeMask::Cell);
}

}  // namespace

bool Lowering::needs_branches(Node test) {
  return test.is(Op::IsType) || test.is(Op::HasShape) || test.is(Op::IsTruthy) || test.is(Op::StrictEqual) ||
         test.is(Op::StringEqual);
}

void Lowering::decide(Node condition, Outcomes outcomes) {
  if (!is_fused_[condition]) return branch(condition, outcomes);
  condition.is(Op::Not) ? decide(condition.value(), outcomes.inverted()) : decide_test(condition, outcomes);
}

void Lowering::decide_test(Node test, Outcomes outcomes) {
  switch (test.op()) {
    case Op::IsType: return decide_type(test.value(), known_type(test.value()), test.mask(), outcomes);
    case Op::HasShape: return decide_shape(test, outcomes);
    case Op::IsTruthy: return decide_truthy(test.value(), outcomes);
    case Op::StrictEqual: return decide_strictly_equal(test.left(), test.right(), outcomes);
    case Op::StringEqual: return decide_strings_equal(test.left(), test.right(), outcomes);
    default: SEAFAN_UNREACHABLE();
  }
}

Node Lowering::materialize(Node test) {
  return choose_by([&](Outcomes outcomes) { decide_test(test, outcomes); }, Likelihood::Unknown,
                   [&] { return boolean(true); }, [&] { return boolean(false); });
}

// `classes` has no kind of cell, or else all of them.
Node Lowering::is_immediate_of(Node value, TypeMask classes) {
  Node holds;
  const auto include = [&](TypeMask members, FunctionRef<Node()> test) {
    if (!is_within(members, classes)) return;
    classes = classes & ~members;
    holds = holds ? either(holds, test()) : test();
  };
  const auto is_in_pair = [&](uint64_t second) { return equal(bit_or(value, tagging::kPairBit), second); };
  include(TypeMask::Cell, [&] { return is_cell(value); });
  include(TypeMask::Smi, [&] { return is_smi(value); });
  include(TypeMask::ImmediateDouble, [&] { return is_immediate_double(value); });
  include(TypeMask::Nullish, [&] { return is_in_pair(tagging::kNull); });
  include(TypeMask::Boolean, [&] { return is_in_pair(tagging::kTrue); });
  include(TypeMask::Undefined, [&] { return equal(value, tagging::kUndefined); });
  include(TypeMask::Null, [&] { return equal(value, tagging::kNull); });
  include(TypeMask::Hole, [&] { return equal(value, tagging::kHole); });
  return holds ? holds : boolean(false);
}

Node Lowering::is_cell_of(Node cell, TypeMask known, TypeMask wanted) {
  const Node kind = kind_of(cell);
  const uint64_t yes = kinds_in(known & wanted), no = kinds_in(known & ~wanted) & ~yes;
  const int lowest = std::countr_zero(yes), highest = std::bit_width(yes) - 1;
  const uint64_t lower = (uint64_t{1} << lowest) - 1, up_to = (uint64_t{2} << highest) - 1;
  const Node holds = lowest == highest        ? equal(kind, lowest)
                     : !(no & ~lower)         ? negate(below(kind, lowest))
                     : !(no & up_to & ~lower) ? below(subtract(kind, lowest), highest - lowest + 1)
                                              : has_any_of(shift_right(word(yes), widen(kind)), 1);

  // One kind has both classes of string, which a flag tells apart.
  const TypeMask strings = known & wanted & TypeMask::String;
  if (!is_within(TypeMask::String, known) || strings == TypeMask::None || strings == TypeMask::String) return holds;
  const Node is_interned = has_any_of(flags_of(cell), layout::kInternedFlag);
  const Node is_right = strings == TypeMask::InternedString ? is_interned : negate(is_interned);
  return both(holds, lowest == highest ? is_right : either(is_right, differs(kind, CellKind::String)));
}

void Lowering::decide_type(Node value, TypeMask known, TypeMask wanted, Outcomes outcomes) {
  // Tests for whichever side takes fewer comparisons.
  const auto decide_immediates = [&](TypeMask yes, TypeMask no) {
    const auto cost = [](TypeMask classes) {
      return std::popcount(static_cast<uint16_t>(classes & kImmediates)) + overlaps(classes, TypeMask::Cell);
    };
    const auto whole = [](TypeMask classes) {
      return overlaps(classes, TypeMask::Cell) ? classes | TypeMask::Cell : classes;
    };
    if (cost(yes) <= cost(no)) return branch(is_immediate_of(value, whole(yes)), outcomes);
    branch(is_immediate_of(value, whole(no)), outcomes.inverted());
  };
  if (!must_load_kind(known, wanted)) return decide_immediates(known & wanted, known & ~wanted);

  const TypeMask yes = known & wanted & kImmediates, no = known & ~wanted & kImmediates;
  if (yes != TypeMask::None && no != TypeMask::None) {
    Label cell;
    continue_if(negate(is_cell(value)), cell);
    decide_immediates(yes, no);
    bind(cell);
  } else if (yes != TypeMask::None) {
    continue_if(is_cell(value), outcomes.yes);
  } else if (no != TypeMask::None) {
    continue_if(is_cell(value), outcomes.no,
                outcomes.likelihood == Likelihood::Likely ? Likelihood::Likely : Likelihood::Unknown);
  }
  branch(is_cell_of(value, known & TypeMask::Cell, wanted), outcomes);
}

void Lowering::decide_shape(Node test, Outcomes outcomes) {
  const std::span<const ShapeId> shapes = test.shapes();
  if (shapes.empty()) return branch(boolean(false), outcomes);
  if (!is_known(test.value(), TypeMask::Cell)) continue_if(is_cell(test.value()), outcomes.no, Likelihood::Likely);
  const Node number = load(Width::Int32, within(test.value(), layout::kShapeId, alias::Shape));
  for (ShapeId shape : shapes.first(shapes.size() - 1)) continue_if(differs(number, number_of(shape)), outcomes.yes);
  branch(equal(number, number_of(shapes.back())), outcomes);
}

void Lowering::decide_truthy(Node value, Outcomes outcomes) {
  const TypeMask known = known_type(value);
  if (overlaps(known, TypeMask::Cell & TypeMask::Primitive)) {
    Label immediate, other_primitive;
    continue_if(is_cell(value), immediate);
    const Node kind = kind_of(value);
    continue_if(below(kind, CellKind::Object), outcomes.yes);
    continue_if(equal(kind, CellKind::String), other_primitive, Likelihood::Likely);
    branch(differs(string_length(value), 0), outcomes);
    bind(other_primitive);
    branch(call(Helper::is_truthy, {value}), outcomes);
    bind(immediate);
  }
  if (overlaps(known, TypeMask::ImmediateDouble)) {
    Label other;
    continue_if(is_immediate_double(value), other, Likelihood::Unlikely);
    branch(emit(Op::Float64LessThan, {float64(0), emit(Op::Float64Abs, {double_of_immediate(value)})}), outcomes);
    bind(other);
  }
  // Of what is left, only cells and Smis other than 0 are above the oddballs.
  if (overlaps(known, TypeMask::Boolean)) continue_if(differs(value, tagging::kTrue), outcomes.yes);
  branch(below(word(tagging::kHole), value), outcomes);
}

void Lowering::decide_strictly_equal(Node left, Node right, Outcomes outcomes) {
  Label different, by_value;
  continue_if(equal(left, right), different);
  // A NaN is not itself.
  branch(is_immediate_double(left), {by_value, outcomes.yes, Likelihood::Unlikely});

  bind(different);
  continue_if(has_any_of(bit_or(left, right), tagging::kTagMask), outcomes.no);
  continue_if(is_cell(left), by_value);
  branch(is_cell_of(left, TypeMask::Cell & TypeMask::Value, TypeMask::Object), {outcomes.no, by_value});

  bind(by_value);
  branch(call(Helper::strictly_equal, {left, right}), outcomes);
}

void Lowering::decide_strings_equal(Node left, Node right, Outcomes outcomes) {
  continue_if(differs(left, right), outcomes.yes);
  Node flags = int32(layout::kInternedFlag);
  for (Node string : {left, right}) {
    if (!is_known(string, TypeMask::InternedString)) flags = bit_and(flags_of(string), flags);
  }
  continue_if(equal(flags, 0), outcomes.no);
  const Node length = string_length(left);
  continue_if(equal(length, string_length(right)), outcomes.no);
  branch(call(Helper::strictly_equal, {left, right}), outcomes);
}

LOWER(IsType) {
  const TypeMask possible = known_type(node.value()) & node.mask();
  return overlaps(possible, TypeMask::Cell) ? materialize(node) : is_immediate_of(node.value(), possible);
}

LOWER(HasShape) { return materialize(node); }
LOWER(IsTruthy) { return materialize(node); }
LOWER(StrictEqual) { return materialize(node); }
LOWER(StringEqual) { return materialize(node); }
LOWER(SameWord) { return equal(node.left(), node.right()); }
LOWER(TypeOf) { return call(Helper::type_of, {node.value()}); }

LOWER(CheckTrue) {
  check_by([&](Outcomes outcomes) { decide(node.value(), outcomes); });
  return {};
}

LOWER(CheckType) {
  check_by([&](Outcomes outcomes) { decide_type(node.value(), known_type(node.value()), node.mask(), outcomes); });
  return node.value();
}

LOWER(CheckValue) {
  check(equal(node.left(), node.right()));
  return node.right();
}

LOWER(CheckFunction) {
  const Node closure = node.value();
  check_by([&](Outcomes outcomes) { decide_type(closure, known_type(closure), TypeMask::Callable, outcomes); });
  check(equal(load(Width::Tagged, within(closure, layout::kFunctionInfo)), cell_of(node.function_id())));
  return closure;
}

LOWER(CheckShape) {
  check_by([&](Outcomes outcomes) { decide_shape(node, outcomes); });
  return node.value();
}

}  // namespace seafan::lowering
