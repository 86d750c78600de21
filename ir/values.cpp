#include "ir/values.h"

#include "support/numbers.h"

namespace seafan {
namespace {

bool gives_input_back(Node node) {
  switch (node.op()) {
    case Op::Refine:
    case Op::RefineShape:
    case Op::CheckType:
    case Op::CheckValue:
    case Op::CheckFunction:
    case Op::CheckShape:
    case Op::CheckBounds: return true;
    default: return false;
  }
}

TypeMask type_of_parameter(Node parameter) {
  const auto reg = parameter.parameter<int32_t>();
  if (reg == registers::kClosure) return TypeMask::Callable;
  if (reg == registers::kContext) return TypeMask::Internal;
  if (parameter.graph().osr_offset) return TypeMask::Any;
  if (reg == registers::kNewTarget) return TypeMask::Object | TypeMask::Undefined;
  return reg == registers::kReceiver ? TypeMask::Value | TypeMask::Hole : TypeMask::Value;
}

TypeMask type_of_tagged(Node node) {
  using enum TypeMask;
  const Op op = node.op();
  if (op >= Op::JSSub && op <= Op::JSBitwiseNot) return Number | BigInt;
  if (op >= Op::JSEqual && op <= Op::JSGreaterThanOrEqual) return Boolean;
  switch (op) {
    case Op::Constant: return node.facts()[node.parameter<ConstantId>()].type;
    case Op::Parameter: return type_of_parameter(node);
    case Op::BoxInt32: return Smi;
    case Op::BoxFloat64:
    case Op::JSToNumber: return Number;
    case Op::JSToNumeric: return Number | BigInt;
    case Op::JSAdd: return Number | BigInt | String;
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
    case Op::CheckType: return node.parameter<TypeMask>() & known_type(node.value());
    case Op::CheckValue: return known_type(node.right());
    case Op::RefineShape:
    case Op::CheckShape: {
      TypeMask mask = None;
      for (ShapeId shape : node.shapes()) mask = mask | type_of_instances(node.facts()[shape].kind);
      return mask;
    }
    case Op::Allocate:
    case Op::VirtualObject: return type_of_instances(node.parameter<CellKind>());
    case Op::LoadField:
    case Op::LoadImmutable: return node.field().type;
    case Op::LoadElement: return type_of_elements(node.parameter<ElementsKind>());
    case Op::Select: return known_type(node.value(1)) | known_type(node.value(2));
    case Op::Phi:
    case Op::JSCallRuntime: return Any;
    case Op::NewArray: return OtherObject;
    default: return op >= Op::JSCreateObject && op <= Op::JSCreateRestParameter ? OtherObject : Value;
  }
}

}  // namespace

Node unrefined(Node value) {
  while (gives_input_back(value)) value = value.is(Op::CheckValue) ? value.right() : value.value();
  return value;
}

TypeMask known_type(Node value) {
  switch (value.rep()) {
    case Rep::Int32: return TypeMask::Smi;
    case Rep::Float64: return TypeMask::Number;
    case Rep::Bool: return TypeMask::Boolean;
    case Rep::Tagged: return type_of_tagged(value);
    default: return TypeMask::None;
  }
}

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
  const Facts& facts = value.facts();
  for (Node node = value; gives_input_back(node); node = node.value()) {
    if (node.is(Op::CheckFunction)) return node.parameter<FunctionId>();
  }
  value = unrefined(value);
  if (value.is(Op::JSCreateClosure)) return value.parameter<FunctionId>();
  if (value.is(Op::Allocate) && value.parameter<CellKind>() == CellKind::Function) {
    value = value.value(word_index(layout::kFunctionInfo));
  }
  return value.is(Op::Constant) ? facts[value.parameter<ConstantId>()].function : FunctionId::None;
}

std::optional<ConstantId> as_constant(Node value) {
  value = unrefined(value);
  return value.is(Op::Constant) ? std::optional(value.parameter<ConstantId>()) : std::nullopt;
}

std::optional<int32_t> as_int32(Node value) {
  value = unrefined(value);
  return value.is(Op::Int32Constant) ? std::optional(value.parameter<int32_t>()) : std::nullopt;
}

std::optional<double> as_number(Node value) {
  value = unrefined(value);
  if (value.is(Op::Int32Constant)) return value.parameter<int32_t>();
  if (value.is(Op::Float64Constant)) return value.parameter<double>();
  if (!value.is(Op::Constant) || !is_known(value, TypeMask::Number)) return std::nullopt;
  return value.facts()[value.parameter<ConstantId>()].number;
}

std::optional<bool> as_bool(Node value) {
  return value.is(Op::BoolConstant) ? std::optional(value.parameter<bool>()) : std::nullopt;
}

DeoptReason deopt_reason(Node check) {
  using enum DeoptReason;
  switch (check.op()) {
    case Op::Deoptimize:
    case Op::CheckTrue:
    case Op::CheckValue: return check.parameter<DeoptReason>();
    case Op::CheckType: return check.parameter<DeoptReason>(1);
    case Op::CheckSmi: return NotASmi;
    case Op::CheckNumber: return NotANumber;
    case Op::CheckNumberOrOddball: return NotANumberOrOddball;
    case Op::CheckFunction: return WrongCallTarget;
    case Op::CheckShape: return WrongShape;
    case Op::CheckBounds: return OutOfBounds;
    case Op::CheckFloat64IsInt32:
    case Op::CheckUint32IsInt32:
    case Op::CheckedInt32Div: return LostPrecision;
    case Op::CheckedInt32Mod: return MinusZero;
    case Op::CheckedInt32Add:
    case Op::CheckedInt32Sub:
    case Op::CheckedInt32Mul:
    case Op::StringConcat: return Overflow;
    case Op::HasPrototype: return Proxy;
    case Op::LoadProperty: return NotData;
    case Op::EnsureCapacity:
    case Op::CollectionSet: return CouldNotGrow;
    default: return Invalidated;
  }
}

}  // namespace seafan
