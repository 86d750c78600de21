#include "ir/values.h"

#include <algorithm>

#include "ir/op_groups.h"
#include "support/numbers.h"

namespace seafan {
namespace {

// Passes read the contents of these at compile time.
bool is_open_cell(Node node) { return node.is(Op::Constant) || node.is(Op::Allocate) || node.is(Op::JSCreateClosure); }

// A cell's shape may change, but never its kind.
std::optional<CellKind> kind_of(Node origin) {
  if (origin.is(Op::Allocate)) return origin.cell_kind();
  if (origin.is(Op::JSCreateClosure)) return CellKind::Function;
  const ShapeId shape = origin.is(Op::Constant) ? origin.facts()[origin.constant()].shape : ShapeId::None;
  return shape == ShapeId::None ? std::nullopt : std::optional(origin.facts()[shape].kind);
}

FunctionId function_of(Node origin) {
  if (origin.is(Op::JSCreateClosure)) return origin.function_id();
  const size_t info = word_index(layout::kFunctionInfo);
  if (origin.is(Op::Allocate) && origin.cell_kind() == CellKind::Function && info < origin.value_count())
    origin = origin.value(info);
  return origin.is(Op::Constant) ? origin.facts()[origin.constant()].function : FunctionId::None;
}

TypeMask type_of_shapes(Node test) {
  TypeMask mask = TypeMask::None;
  for (ShapeId shape : test.shapes()) mask = mask | type_of_instances(test.facts()[shape].kind);
  return mask;
}

// A string may be interned later.
bool may_ever_be(TypeMask type, TypeMask wanted) {
  return overlaps(overlaps(type, TypeMask::String) ? type | TypeMask::String : type, wanted);
}

// Whether the test fails on any value of that type which is `origin`.
bool rejects(Node test, TypeMask type, Node origin) {
  switch (test.op()) {
    case Op::Refine:
    case Op::CheckType: return !may_ever_be(type, test.mask());
    case Op::CheckSmi: return !overlaps(type, TypeMask::Smi);
    case Op::CheckNumber: return !overlaps(type, TypeMask::Number);
    case Op::CheckNumberOrOddball: return !overlaps(type, TypeMask::Number | TypeMask::Oddball);
    case Op::CheckFunction: {
      const FunctionId function = function_of(origin);
      return !overlaps(type, TypeMask::Callable) || (function != FunctionId::None && function != test.function_id());
    }
    case Op::CheckKind:
      return !overlaps(type, type_of_instances(test.cell_kind())) ||
             kind_of(origin).value_or(test.cell_kind()) != test.cell_kind();
    case Op::RefineShape:
    case Op::CheckShape:
    case Op::HasShape: {
      const std::optional<CellKind> kind = kind_of(origin);
      const auto is_of_kind = [&](ShapeId shape) { return test.facts()[shape].kind == kind; };
      return !overlaps(type, type_of_shapes(test)) || (kind && std::ranges::none_of(test.shapes(), is_of_kind));
    }
    default: return false;
  }
}

// A closure's context is that of whichever function it turns out to be, so there a doubt is enough.
bool hides(Node check, Node cell) {
  if (check.is(Op::CheckFunction) && function_of(cell) == FunctionId::None) return true;
  // A generator's register, which is that cell only if the generator was suspended at the right place.
  if (check.is(Op::Refine) && check.mask() == TypeMask::Any)
    return !is_known(cell, TypeMask::Number | TypeMask::Oddball);
  return rejects(check, known_type(cell), cell);
}

// A long chain of Selects shares its links, and would take exponential time to follow.
constexpr int kMaxSelectDepth = 6;
TypeMask known_type(Node value, int select_depth);

TypeMask type_of_parameter(Node parameter) {
  const auto reg = parameter.reg();
  if (reg == registers::kClosure) return TypeMask::Callable;
  if (reg == registers::kContext) return TypeMask::Internal;
  if (parameter.graph().osr_offset) return TypeMask::Any;
  if (reg == registers::kNewTarget) return TypeMask::Object | TypeMask::Undefined;
  return reg == registers::kReceiver ? TypeMask::Value | TypeMask::Hole : TypeMask::Value;
}

TypeMask type_of_tagged(Node node, int select_depth) {
  using enum TypeMask;
  const Op op = node.op();
  if (op == Op::JSAdd) return Number | BigInt | String;
  if (ops::kBinaryOperators.has(op) || ops::kUnaryOperators.has(op)) return Number | BigInt;
  if (ops::kComparisons.has(op)) return Boolean;
  if (ops::kLiterals.has(op) || ops::kArgumentLists.has(op)) return OtherObject;
  if (ops::kBigIntBoxes.has(op) || ops::kBigIntArithmetic.has(op)) return BigInt;
  switch (op) {
    case Op::Constant: return node.facts()[node.constant()].type;
    case Op::Parameter: return type_of_parameter(node);
    case Op::BoxInt32: return Smi;
    case Op::BoxFloat64:
    case Op::JSToNumber: return Number;
    case Op::JSToNumeric: return Number | BigInt;
    case Op::BoxBool:
    case Op::JSDelete:
    case Op::JSIn:
    case Op::JSInstanceOf:
    case Op::JSIsFastIterable: return Boolean;
    case Op::TypeOf: return InternedString;
    case Op::JSToString:
    case Op::StringFromCode:
    case Op::StringSlice:
    case Op::StringConcat:
    case Op::StringJoin:
    case Op::NumberToString: return String;
    case Op::JSForInNext: return String | Undefined;
    case Op::JSToObject:
    case Op::JSConvertReceiver:
    case Op::JSConstruct:
    case Op::JSConstructWithArrayLike: return Object;
    case Op::JSCreateClosure:
    case Op::CheckFunction: return Callable;
    case Op::JSForInEnumerate:
    case Op::EnsureCapacity: return Internal;
    case Op::Refine:
    case Op::CheckType: return node.mask() & known_type(node.value(), select_depth);
    case Op::CheckValue: return known_type(node.right(), select_depth);
    case Op::RefineShape:
    case Op::CheckShape: return type_of_shapes(node);
    case Op::CheckKind:
    case Op::Allocate:
    case Op::VirtualObject: return type_of_instances(node.cell_kind());
    case Op::LoadField:
    case Op::LoadImmutable: return node.field().type;
    case Op::LoadElement: return type_of_elements(node.elements_kind());
    case Op::Select:
      if (select_depth == kMaxSelectDepth) return Any;
      return known_type(node.value(1), select_depth + 1) | known_type(node.value(2), select_depth + 1);
    case Op::NewArray: return OtherObject;
    case Op::TakeException:
    case Op::LoadProperty:
    case Op::LoadKeyedProperty:
    case Op::CurrentEntry:
    case Op::CollectionGet:
    case Op::CallRegisters:
    case Op::CallEntry: return Value;
    case Op::WeakCollectionGet:
    case Op::StepIterator: return Value | Hole;
    case Op::JSCallRuntime: return Any;
    // Any is true of whatever an op that is not named here gives.
    default: return node.info().level == Level::Generic ? Value : Any;
  }
}

TypeMask known_type(Node value, int select_depth) {
  switch (value.rep()) {
    case Rep::Int32: return TypeMask::Smi;
    case Rep::Float64: return TypeMask::Number;
    case Rep::Bool: return TypeMask::Boolean;
    case Rep::Tagged: return type_of_tagged(value, select_depth);
    default: return TypeMask::None;
  }
}

}  // namespace

Node refined_input(Node node) {
  switch (node.op()) {
    case Op::Refine:
    case Op::RefineShape:
    case Op::RefineBounds:
    case Op::CheckType:
    case Op::CheckFunction:
    case Op::CheckKind:
    case Op::CheckShape:
    case Op::CheckBounds: return node.value();
    case Op::CheckValue: return node.right();
    default: return {};
  }
}

Node origin_of(Node value) {
  while (const Node input = refined_input(value)) value = input;
  return value;
}

Node unrefined(Node value) {
  const Node origin = origin_of(value);
  for (; value != origin && is_open_cell(origin); value = refined_input(value)) {
    if (hides(value, origin)) return value;
  }
  return origin;
}

bool rejects_input(Node test) {
  return test.value_count() == 1 && test.value().rep() == Rep::Tagged &&
         rejects(test, known_type(test.value()), origin_of(test.value()));
}

std::vector<ShapeId> stated_shapes(Node node) {
  ShapeId shape = ShapeId::None;
  if (node.is(Op::CheckShape) || node.is(Op::RefineShape)) return {node.shapes().begin(), node.shapes().end()};
  if (node.is(Op::Allocate)) shape = node.shape();
  if (node.is(Op::Constant)) shape = node.facts()[node.constant()].shape;
  if (node.is(Op::NewArray)) {
    const auto& roots = node.facts().root_shapes;
    const auto found = roots.find(std::string(kElementsKindNames[static_cast<size_t>(node.elements_kind())]));
    if (found != roots.end()) shape = found->second;
  }
  return shape == ShapeId::None ? std::vector<ShapeId>() : std::vector{shape};
}

TypeMask known_type(Node value) { return known_type(value, 0); }

TypeMask type_of_instances(CellKind kind) {
  if (is_object_kind(kind)) return is_callable_kind(kind) ? TypeMask::Callable : TypeMask::OtherObject;
  switch (kind) {
    case CellKind::String: return TypeMask::String;
    case CellKind::Symbol: return TypeMask::Symbol;
    case CellKind::BigInt: return TypeMask::BigInt;
    case CellKind::HeapNumber: return TypeMask::HeapNumber;
    default: return TypeMask::Internal;
  }
}

TypeMask type_of_elements(ElementsKind kind) {
  return (holds_smis(kind) ? TypeMask::Smi : TypeMask::Value) | (is_holey(kind) ? TypeMask::Hole : TypeMask::None);
}

TypeMask type_with_typeof(TypeofResult result) {
  using enum TypeMask;
  constexpr TypeMask kMasks[] = {Undefined, Boolean, Number, String, Symbol, BigInt, Callable, OtherObject | Null};
  return kMasks[static_cast<size_t>(result)];
}

FunctionId known_function(Node value) {
  for (Node node = value; node; node = refined_input(node)) {
    if (node.is(Op::CheckFunction)) return node.function_id();
  }
  return function_of(unrefined(value));
}

bool is_constant(Node node) { return ops::kConstants.has(node.op()); }

std::optional<ConstantId> as_constant(Node value) {
  value = unrefined(value);
  return value.is(Op::Constant) ? std::optional(value.constant()) : std::nullopt;
}

std::optional<int32_t> as_int32(Node value) {
  value = unrefined(value);
  return value.is(Op::Int32Constant) ? std::optional(value.integer()) : std::nullopt;
}

std::optional<double> as_number(Node value) {
  value = unrefined(value);
  if (value.is(Op::Int32Constant)) return value.integer();
  if (value.is(Op::Float64Constant)) return value.number();
  if (!value.is(Op::Constant) || !is_known(value, TypeMask::Number)) return std::nullopt;
  return value.facts()[value.constant()].number;
}

std::optional<bool> as_bool(Node value) {
  return value.is(Op::BoolConstant) ? std::optional(value.truth()) : std::nullopt;
}

DeoptReason deopt_reason(Node check) {
  using enum DeoptReason;
  if (check.info().has(ParameterName::reason)) return check.reason();
  switch (check.op()) {
    case Op::CheckSmi: return NotASmi;
    case Op::CheckNumber: return NotANumber;
    case Op::CheckNumberOrOddball: return NotANumberOrOddball;
    case Op::CheckFunction: return WrongCallTarget;
    case Op::CheckShape: return WrongShape;
    case Op::ViewLength:
    case Op::LoadView:
    case Op::StoreView:
    case Op::CheckBounds: return OutOfBounds;
    case Op::CheckFloat64IsInt32:
    case Op::CheckUint32IsInt32:
    case Op::CheckedInt32Div: return LostPrecision;
    case Op::CheckedInt32Mod: return MinusZero;
    case Op::CheckedInt32Add:
    case Op::CheckedInt32Sub:
    case Op::CheckedInt32Mul:
    case Op::CheckedInt32Product:
    case Op::StringConcat: return Overflow;
    case Op::CheckHeat: return Hot;
    case Op::CheckKind: return WrongType;
    case Op::IsArray:
    case Op::HasPrototype: return Proxy;
    case Op::HasProperty:
    case Op::HasOwnProperty:
    case Op::StepIterator:
    case Op::LoadKeyedProperty:
    case Op::LoadProperty: return NotData;
    case Op::EnsureCapacity:
    case Op::CollectionSet: return CouldNotGrow;
    case Op::ExitLoop:
    case Op::TransitionElements: return Invalidated;
    default:
      if (!is_built_in(check.op())) return WrongValue;
      SEAFAN_CHECK(check.info().can_throw());
      return Invalidated;
  }
}

std::vector<Node> reported_operands(Node node) {
  if (node.info().exits != Exits::Eager) return {};
  std::vector<Node> operands = node.values(node.is(Op::ExitUnless));
  operands.resize(std::min<size_t>(operands.size(), 2));
  return operands;
}

}  // namespace seafan
