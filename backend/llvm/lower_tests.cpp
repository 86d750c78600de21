// Tests of tagged values, and the checks that are such tests. One that must look into a cell branches as it goes.
#include "backend/helpers.h"
#include "backend/llvm/lowering.h"
#include "runtime/operations/conversions.h"

namespace seafan {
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

void Lowering::decide(Node test, Outcomes outcomes) {
  if (Ir computed = value(test)) {
    // Flags do not outlive a block, and comparing again is cheaper than keeping the answer in a register.
    const auto* comparison = llvm::dyn_cast<llvm::CmpInst>(computed);
    if (comparison && comparison->getParent() != b_.GetInsertBlock()) computed = b_.Insert(comparison->clone());
    return branch(computed, outcomes);
  }
  switch (test.op()) {
    case Op::IsType: return decide_type(input(test), known_type(test.value()), test.parameter<TypeMask>(), outcomes);
    case Op::HasShape: return decide_shape(test, outcomes);
    case Op::IsTruthy: return decide_truthy(test.value(), outcomes);
    case Op::StrictEqual: return decide_strictly_equal(test, outcomes);
    case Op::StringEqual: return decide_strings_equal(test, outcomes);
    default: SEAFAN_UNREACHABLE();
  }
}

Ir Lowering::materialize(Node test) {
  return choose_by([&](Outcomes outcomes) { decide(test, outcomes); }, Likelihood::Unknown,
                   [&] { return b_.getTrue(); }, [&] { return b_.getFalse(); });
}

// `classes` has no kind of cell, or else all of them.
Ir Lowering::is_immediate_of(Ir bits, TypeMask classes) {
  Ir holds = nullptr;
  const auto add = [&](TypeMask members, FunctionRef<Ir()> test) {
    if (!is_within(members, classes)) return;
    classes = classes & ~members;
    holds = holds ? b_.CreateOr(holds, test()) : test();
  };
  const auto is = [&](uint64_t oddball) { return b_.CreateICmpEQ(bits, word(oddball)); };
  const auto is_in_pair = [&](uint64_t second) {
    return b_.CreateICmpEQ(b_.CreateOr(bits, tagging::kPairBit), word(second));
  };
  add(TypeMask::Cell, [&] { return is_cell(bits); });
  add(TypeMask::Smi, [&] { return is_smi(bits); });
  add(TypeMask::ImmediateDouble, [&] { return is_immediate_double(bits); });
  add(TypeMask::Nullish, [&] { return is_in_pair(tagging::kNull); });
  add(TypeMask::Boolean, [&] { return is_in_pair(tagging::kTrue); });
  add(TypeMask::Undefined, [&] { return is(tagging::kUndefined); });
  add(TypeMask::Null, [&] { return is(tagging::kNull); });
  add(TypeMask::Hole, [&] { return is(tagging::kHole); });
  return holds ? holds : b_.getFalse();
}

Ir Lowering::is_cell_of(Ir cell, TypeMask known, TypeMask wanted) {
  const Ir kind = load_header(cell, layout::kKind, b_.getInt8Ty());
  const TypeMask strings = known & wanted & TypeMask::String;
  const bool splits_strings =
      is_within(TypeMask::String, known) && strings != TypeMask::None && strings != TypeMask::String;
  const uint64_t yes = kinds_in(known & wanted), no = kinds_in(known & ~wanted) & ~yes;
  const int lowest = std::countr_zero(yes), highest = std::bit_width(yes) - 1;
  const uint64_t below = (uint64_t{1} << lowest) - 1, up_to = (uint64_t{2} << highest) - 1;
  Ir holds = nullptr;
  if (lowest == highest) {
    holds = b_.CreateICmpEQ(kind, b_.getInt8(lowest));
  } else if (!(no & ~below)) {
    holds = b_.CreateICmpUGE(kind, b_.getInt8(lowest));
  } else if (!(no & up_to & ~below)) {
    holds = b_.CreateICmpULE(b_.CreateSub(kind, b_.getInt8(lowest)), b_.getInt8(highest - lowest));
  } else {
    holds = b_.CreateTrunc(b_.CreateLShr(word(yes), b_.CreateZExt(kind, b_.getInt64Ty())), b_.getInt1Ty());
  }
  if (!splits_strings) return holds;
  const Ir flag = b_.CreateAnd(load_header(cell, layout::kFlags, b_.getInt16Ty()), String::kInternedFlag);
  Ir is_right = strings == TypeMask::InternedString ? b_.CreateIsNotNull(flag) : b_.CreateIsNull(flag);
  if (lowest != highest)
    is_right = b_.CreateOr(is_right, b_.CreateICmpNE(kind, b_.getInt8(static_cast<uint8_t>(CellKind::String))));
  return b_.CreateAnd(holds, is_right);
}

void Lowering::decide_type(Ir bits, TypeMask known, TypeMask wanted, Outcomes outcomes) {
  // Tests for whichever side takes fewer comparisons.
  const auto decide_immediates = [&](TypeMask yes, TypeMask no) {
    const auto cost = [](TypeMask classes) {
      return std::popcount(static_cast<uint16_t>(classes & kImmediates)) + overlaps(classes, TypeMask::Cell);
    };
    const auto whole = [](TypeMask classes) {
      return overlaps(classes, TypeMask::Cell) ? classes | TypeMask::Cell : classes;
    };
    if (cost(yes) <= cost(no)) return branch(is_immediate_of(bits, whole(yes)), outcomes);
    branch(is_immediate_of(bits, whole(no)), outcomes.inverted());
  };
  if (!must_load_kind(known, wanted)) return decide_immediates(known & wanted, known & ~wanted);

  const TypeMask yes = known & wanted & kImmediates, no = known & ~wanted & kImmediates;
  if (yes != TypeMask::None && no != TypeMask::None) {
    const Label cell = label();
    continue_if(b_.CreateNot(is_cell(bits)), cell);
    decide_immediates(yes, no);
    place(cell);
  } else if (yes != TypeMask::None) {
    continue_if(is_cell(bits), outcomes.yes);
  } else if (no != TypeMask::None) {
    continue_if(is_cell(bits), outcomes.no,
                outcomes.likelihood == Likelihood::Likely ? Likelihood::Likely : Likelihood::Unknown);
  }
  branch(is_cell_of(bits, known & TypeMask::Cell, wanted), outcomes);
}

void Lowering::decide_shape(Node test, Outcomes outcomes) {
  if (!is_known(test.value(), TypeMask::Cell)) continue_if(is_cell(input(test)), outcomes.no, Likelihood::Likely);
  const Ir id = load(b_.getInt32Ty(), address_in(input(test), layout::kShapeId), alias::Shape);
  const std::span<const ShapeId> shapes = test.shapes();
  if (shapes.empty()) return branch(b_.getFalse(), outcomes);
  const auto id_of = [&](ShapeId shape) { return b_.getInt32(code_.shape(shape)->id()); };
  for (ShapeId shape : shapes.first(shapes.size() - 1)) continue_if(b_.CreateICmpNE(id, id_of(shape)), outcomes.yes);
  branch(b_.CreateICmpEQ(id, id_of(shapes.back())), outcomes);
}

void Lowering::decide_truthy(Node tested, Outcomes outcomes) {
  const Ir bits = value(tested);
  const TypeMask known = known_type(tested);
  if (overlaps(known, TypeMask::Cell & TypeMask::Primitive)) {
    const Label immediate = label();
    continue_if(is_cell(bits), immediate);
    const Ir kind = load_header(bits, layout::kKind, b_.getInt8Ty());
    const Ir string = b_.getInt8(static_cast<uint8_t>(CellKind::String));
    continue_if(b_.CreateICmpULE(kind, string), outcomes.yes);
    branch(choose(
               b_.CreateICmpEQ(kind, string), Likelihood::Likely,
               [&] { return b_.CreateIsNotNull(load_header(bits, layout::kStringLength, b_.getInt32Ty())); },
               [&] { return call_seldom<to_boolean_slowly>({bits}); }),
           outcomes);
    place(immediate);
  }
  if (overlaps(known, TypeMask::ImmediateDouble)) {
    const Label other = label();
    continue_if(is_immediate_double(bits), other, Likelihood::Unlikely);
    branch(b_.CreateFCmpONE(double_of_immediate(bits), llvm::ConstantFP::get(b_.getDoubleTy(), 0)), outcomes);
    place(other);
  }
  // Of what is left, only cells and Smis other than 0 are above the oddballs.
  const Ir is_large = b_.CreateICmpUGT(bits, word(tagging::kHole));
  branch(overlaps(known, TypeMask::Boolean) ? b_.CreateOr(b_.CreateICmpEQ(bits, word(tagging::kTrue)), is_large)
                                            : is_large,
         outcomes);
}

void Lowering::decide_strictly_equal(Node test, Outcomes outcomes) {
  const Ir left = input(test), right = input(test, 1);
  const Label by_value = label(), different = label();
  continue_if(b_.CreateICmpEQ(left, right), different);
  branch(is_immediate_double(left), {by_value, outcomes.yes, Likelihood::Unlikely});

  place(different);
  const Ir tags = b_.CreateOr(left, right);
  continue_if(b_.CreateIsNotNull(b_.CreateAnd(tags, tagging::kTagMask)), outcomes.no);
  continue_if(is_cell(left), by_value);
  branch(is_cell_of(left, TypeMask::Cell & TypeMask::Value, TypeMask::Object), {outcomes.no, by_value});

  place(by_value);
  branch(call_seldom<strictly_equal>({left, right}), outcomes);
}

void Lowering::decide_strings_equal(Node test, Outcomes outcomes) {
  const Ir left = input(test), right = input(test, 1);
  continue_if(b_.CreateICmpNE(left, right), outcomes.yes);
  Ir flags = b_.getInt16(String::kInternedFlag);
  for (Node string : test.values()) {
    if (!is_known(string, TypeMask::InternedString))
      flags = b_.CreateAnd(load_header(value(string), layout::kFlags, b_.getInt16Ty()), flags);
  }
  continue_if(b_.CreateIsNull(flags), outcomes.no);
  const auto length = [&](Ir string) { return load_header(string, layout::kStringLength, b_.getInt32Ty()); };
  continue_if(b_.CreateICmpEQ(length(left), length(right)), outcomes.no);
  branch(call_seldom<strictly_equal>({left, right}), outcomes);
}

LOWER(IsType) {
  const TypeMask known = known_type(node.value()), wanted = node.parameter<TypeMask>();
  return overlaps(known & wanted, TypeMask::Cell) ? materialize(node) : is_immediate_of(input(node), known & wanted);
}

LOWER(HasShape) { return materialize(node); }
LOWER(IsTruthy) { return materialize(node); }
LOWER(StrictEqual) { return materialize(node); }
LOWER(StringEqual) { return materialize(node); }
LOWER(SameWord) { return b_.CreateICmpEQ(input(node), input(node, 1)); }
LOWER(Not) { return b_.CreateNot(input(node)); }
LOWER(And) { return b_.CreateAnd(input(node), input(node, 1)); }
LOWER(Or) { return b_.CreateOr(input(node), input(node, 1)); }
LOWER(TypeOf) { return call(helpers::type_of, {input(node)}); }

LOWER(CheckType) {
  check(node, [&](Outcomes outcomes) {
    decide_type(input(node), known_type(node.value()), node.parameter<TypeMask>(), outcomes);
  });
  return input(node);
}

LOWER(CheckValue) {
  exit_unless(node, b_.CreateICmpEQ(input(node), input(node, 1)));
  return input(node, 1);
}

LOWER(CheckFunction) {
  check(node, [&](Outcomes outcomes) {
    const Label callable = label();
    decide_type(input(node), known_type(node.value()), TypeMask::Callable, {callable, outcomes.no, Likelihood::Likely});
    place(callable);
    const Ir function = load(b_.getInt64Ty(), address_in(input(node), layout::kFunctionInfo));
    branch(b_.CreateICmpEQ(function, word(Value(code_.function_info(node.parameter<FunctionId>())))), outcomes);
  });
  return input(node);
}

LOWER(CheckShape) {
  check(node, [&](Outcomes outcomes) { decide_shape(node, outcomes); });
  return input(node);
}

}  // namespace seafan
