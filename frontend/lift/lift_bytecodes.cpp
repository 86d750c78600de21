// The graph that each bytecode stands for.
#include "frontend/lift/lifter.h"
#include "ir/generator_fields.h"
#include "ir/values.h"
#include "support/intrinsics.h"

namespace seafan {
namespace {

// The register holds a generator only on some paths. Without the Refine, equal loads in two copies of the code would
// become one, above the test that guards each.
Node generator_here(Builder& build, Node reg) { return build.refine(reg, TypeMask::Object); }

}  // namespace

std::vector<Node> Lifter::list(size_t operand_index, Nodes first) {
  std::vector<Node> nodes(first.begin(), first.end());
  for (uint32_t i = 0; i < operand(operand_index + 1); ++i) {
    nodes.push_back((*this)[{instruction().reg(operand_index).index + static_cast<int32_t>(i)}]);
  }
  return nodes;
}

Node Lifter::context_above(Node context, uint32_t depth) {
  for (; depth > 0; --depth) context = build_.load_immutable(context, fields::context_previous());
  return context;
}

void Lifter::load_context_slot(Node context, uint32_t slot, uint32_t depth, bool is_immutable) {
  accumulator() = build_.load(context_above(context, depth), fields::context_slot(slot, is_immutable));
}

void Lifter::store_context_slot(Node context, uint32_t slot, uint32_t depth) {
  build_.store(context_above(context, depth), fields::context_slot(slot, false), accumulator());
}

void Lifter::create_context() {
  std::vector<Node> words(1 + operand(0), edit_.constant(ConstantId::Hole));
  words[0] = context();
  std::fill_n(words.begin() + 1, operand(1), edit_.undefined());
  accumulator() = add(Op::Allocate, words, {CellKind::Context, ShapeId::None, 0});
}

void Lifter::suspend() {
  const Node generator = generator_here(build_, reg(0)), saved = build_.load(generator, fields::generator_registers());
  const std::vector<Node> values = list(1);
  for (size_t i = 0; i < values.size(); ++i) build_.store(saved, fields::saved_register(i), values[i]);
  build_.store(generator, fields::generator_context(), context());
  build_.store(generator, fields::generator_state(), edit_.number(operand(3)));
  add(Op::Return, {accumulator()});
}

// What the generator holds is valid only at the place where it was suspended. So each value is pinned here, where it
// stays even if its load is forwarded from another suspension.
void Lifter::resume() {
  const auto pinned = [&](Node cell, const Field& field) {
    return build_.refine(build_.load(cell, field), TypeMask::Any);
  };
  const Node generator = generator_here(build_, reg(0)), saved = build_.load(generator, fields::generator_registers());
  for (int32_t i = 0; i < static_cast<int32_t>(operand(2)); ++i) {
    (*this)[{instruction().reg(1).index + i}] = pinned(saved, fields::saved_register(i));
  }
  context() = pinned(generator, fields::generator_context());
  accumulator() = build_.load(generator, fields::generator_input());
}

void Lifter::lift_call_runtime() {
  const IntrinsicInfo& intrinsic = info(static_cast<Intrinsic>(operand(0)));
  const Node result = add(Op::JSCallRuntime, list(1), {edit_.facts.text(intrinsic.name)});
  accumulator() = result;
  if (intrinsic.effects == IntrinsicEffects::AlwaysThrows) add(Op::Unreachable);
}

void Lifter::lift_instruction() {
  using enum Bytecode;
  const Bytecode bytecode = instruction().bytecode;
  const Node acc = accumulator(), undefined = undefined_;
  const auto give = [&](Node value) { accumulator() = edit_.box(value); };
  const auto call = [&](Op op, Nodes values) { give(add(op, values, {site_})); };
  const auto is = [&](ConstantId oddball) { return add(Op::SameWord, {acc, edit_.constant(oddball)}); };
  const auto throw_unless = [&](TypeMask mask) { give(add(Op::CheckType, {acc}, {mask, DeoptReason::Uninitialized})); };
  const auto unary = [&](Op op) { give(add(op, {acc}, {hints_})); };
  const auto binary = [&](Op op) { give(add(op, {reg(0), acc}, {hints_})); };
  const auto with_smi = [&](Op op) { give(add(op, {acc, edit_.number(instruction().operands[0])}, {hints_})); };
  switch (bytecode) {
    case LdaZero: return give(edit_.number(0));
    case LdaSmi: return give(edit_.number(instruction().operands[0]));
    case LdaUndefined: return give(undefined);
    case LdaNull: return give(edit_.constant(ConstantId::Null));
    case LdaTheHole: return give(edit_.constant(ConstantId::Hole));
    case LdaTrue: return give(edit_.constant(ConstantId::True));
    case LdaFalse: return give(edit_.constant(ConstantId::False));
    case LdaConstant: return give(edit_.constant(pool(0)));
    case Ldar: return give(reg(0));
    case Star: reg(0) = acc; return;
    case Mov: reg(1) = reg(0); return;

    case LdaGlobal:
    case LdaGlobalInsideTypeof: return give(add(Op::JSLoadGlobal, {}, {pool(0), site_, bytecode != LdaGlobal}));
    case StaGlobal: add(Op::JSStoreGlobal, {acc}, {pool(0), site_}); return;
    case LdaContextSlot:
    case LdaImmutableContextSlot: return load_context_slot(reg(0), operand(1), operand(2), bytecode != LdaContextSlot);
    case LdaCurrentContextSlot:
    case LdaImmutableCurrentContextSlot:
      return load_context_slot(context(), operand(0), 0, bytecode != LdaCurrentContextSlot);
    case StaContextSlot: return store_context_slot(reg(0), operand(1), operand(2));
    case StaCurrentContextSlot: return store_context_slot(context(), operand(0), 0);
    case CreateFunctionContext:
    case CreateBlockContext: return create_context();
    case PushContext: reg(0) = std::exchange(context(), acc); return;
    case PopContext: context() = reg(0); return;
    case ThrowReferenceErrorIfHole:
    case ThrowSuperNotCalledIfHole: return throw_unless(~TypeMask::Hole);
    case ThrowSuperAlreadyCalledIfNotHole: return throw_unless(TypeMask::Hole);

    case GetNamedProperty: return give(add(Op::JSGetNamed, {reg(0)}, {pool(1), site_}));
    case GetKeyedProperty: return call(Op::JSGetKeyed, {reg(0), acc});
    case GetNamedPropertyFromSuper: return give(add(Op::JSGetNamedFromSuper, {reg(0), acc}, {pool(1), site_}));
    case SetNamedProperty: add(Op::JSSetNamed, {reg(0), acc}, {pool(1), site_}); return;
    case SetKeyedProperty: add(Op::JSSetKeyed, {reg(0), reg(1), acc}, {site_}); return;
    case DefineNamedOwnProperty: add(Op::JSDefineNamed, {reg(0), acc}, {pool(1), site_}); return;
    case DefineKeyedOwnProperty:
    case StaInArrayLiteral: add(Op::JSDefineKeyed, {reg(0), reg(1), acc}, {site_}); return;
    case DeletePropertyStrict:
    case DeletePropertySloppy: return give(add(Op::JSDelete, {reg(0), acc}, {bytecode == DeletePropertyStrict}));

    case Add: return binary(Op::JSAdd);
    case Sub: return binary(Op::JSSub);
    case Mul: return binary(Op::JSMul);
    case Div: return binary(Op::JSDiv);
    case Mod: return binary(Op::JSMod);
    case Exp: return binary(Op::JSExp);
    case BitwiseOr: return binary(Op::JSBitwiseOr);
    case BitwiseXor: return binary(Op::JSBitwiseXor);
    case BitwiseAnd: return binary(Op::JSBitwiseAnd);
    case ShiftLeft: return binary(Op::JSShiftLeft);
    case ShiftRight: return binary(Op::JSShiftRight);
    case ShiftRightLogical: return binary(Op::JSShiftRightLogical);
    case AddSmi: return with_smi(Op::JSAdd);
    case SubSmi: return with_smi(Op::JSSub);
    case MulSmi: return with_smi(Op::JSMul);
    case DivSmi: return with_smi(Op::JSDiv);
    case ModSmi: return with_smi(Op::JSMod);
    case ExpSmi: return with_smi(Op::JSExp);
    case BitwiseOrSmi: return with_smi(Op::JSBitwiseOr);
    case BitwiseXorSmi: return with_smi(Op::JSBitwiseXor);
    case BitwiseAndSmi: return with_smi(Op::JSBitwiseAnd);
    case ShiftLeftSmi: return with_smi(Op::JSShiftLeft);
    case ShiftRightSmi: return with_smi(Op::JSShiftRight);
    case ShiftRightLogicalSmi: return with_smi(Op::JSShiftRightLogical);
    case Inc: return unary(Op::JSInc);
    case Dec: return unary(Op::JSDec);
    case Negate: return unary(Op::JSNegate);
    case BitwiseNot: return unary(Op::JSBitwiseNot);
    case TestEqual: return binary(Op::JSEqual);
    case TestEqualStrict: return binary(Op::JSEqualStrict);
    case TestLessThan: return binary(Op::JSLessThan);
    case TestGreaterThan: return binary(Op::JSGreaterThan);
    case TestLessThanOrEqual: return binary(Op::JSLessThanOrEqual);
    case TestGreaterThanOrEqual: return binary(Op::JSGreaterThanOrEqual);

    case TestReferenceEqual: return give(add(Op::SameWord, {reg(0), acc}));
    case TestInstanceOf: return call(Op::JSInstanceOf, {reg(0), acc});
    case TestIn: return call(Op::JSIn, {reg(0), acc});
    case TestUndetectable: return give(has_type(TypeMask::Nullish));
    case TestNull: return give(is(ConstantId::Null));
    case TestUndefined: return give(is(ConstantId::Undefined));
    case TestTypeOf: return give(has_type(type_with_typeof(static_cast<TypeofResult>(operand(0)))));
    case TestFastIterable: return call(Op::JSIsFastIterable, {acc});
    case LogicalNot: return give(add(Op::Not, {is_true()}));
    case ToBooleanLogicalNot: return give(add(Op::Not, {add(Op::IsTruthy, {acc})}));
    case TypeOf: return give(add(Op::TypeOf, {acc}));
    case ToNumber: return give(add(Op::JSToNumber, {acc}, {hints_}));
    case ToNumeric: return give(add(Op::JSToNumeric, {acc}, {hints_}));
    case ToString: return give(add(Op::JSToString, {acc}));
    case ToName: return give(add(Op::JSToName, {acc}));
    case ToObject: return give(add(Op::JSToObject, {acc}));

    case CallProperty: return call(Op::JSCall, list(1, {reg(0)}));
    case CallProperty0: return call(Op::JSCall, {reg(0), reg(1)});
    case CallProperty1: return call(Op::JSCall, {reg(0), reg(1), reg(2)});
    case CallProperty2: return call(Op::JSCall, {reg(0), reg(1), reg(2), reg(3)});
    case CallUndefinedReceiver: return call(Op::JSCall, list(1, {reg(0), undefined}));
    case CallUndefinedReceiver0: return call(Op::JSCall, {reg(0), undefined});
    case CallUndefinedReceiver1: return call(Op::JSCall, {reg(0), undefined, reg(1)});
    case CallUndefinedReceiver2: return call(Op::JSCall, {reg(0), undefined, reg(1), reg(2)});
    case CallWithSpread: return call(Op::JSCallWithSpread, list(1, {reg(0)}));
    case CallWithArrayLike: return call(Op::JSCallWithArrayLike, {reg(0), reg(1), reg(2)});
    case Construct: return call(Op::JSConstruct, list(1, {reg(0), acc}));
    case ConstructWithArrayLike: return call(Op::JSConstructWithArrayLike, {reg(0), acc, reg(1)});
    case CallRuntime: return lift_call_runtime();
    case GetSuperConstructor: return give(add(Op::JSGetSuperConstructor, {acc}));

    case CreateClosure: return give(add(Op::JSCreateClosure, {context()}, {edit_.facts[pool(0)].function}));
    case CreateEmptyObjectLiteral: return give(add(Op::JSCreateEmptyObject));
    case CreateObjectLiteral: return give(add(Op::JSCreateObject, list(1), {site_, operand(0)}));
    case CreateEmptyArrayLiteral: return call(Op::JSCreateArray, {});
    case CreateArrayLiteral: return give(add(Op::JSCreateConstantArray, {}, {site_, operand(0)}));
    case CreateArrayFromValues: return call(Op::JSCreateArray, list(0));
    case CreateArrayFromIterable: return give(add(Op::JSCreateArrayFromIterable, {acc}));
    case CreateRegExpLiteral: return call(Op::JSCreateRegExp, {edit_.constant(pool(0)), edit_.constant(pool(1))});
    case GetTemplateObject: return give(add(Op::JSGetTemplateObject, {}, {site_, operand(0)}));
    case CreateMappedArguments: {
      const ListId slots = edit_.facts.list(std::get<ParameterSlots>(bytecode_.constants[operand(0)]).slots);
      return give(add(Op::JSCreateSloppyArguments, {(*this)[Register::closure()], context()}, {slots}));
    }
    case CreateUnmappedArguments: return give(add(Op::JSCreateStrictArguments));
    case CreateRestParameter: return give(add(Op::JSCreateRestParameter, {}, {bytecode_.parameter_count}));

    case ForInEnumerate: return call(Op::JSForInEnumerate, {reg(0)});
    case ForInContinue: {
      const Node key_count =
          add(Op::Int32Sub, {add(Op::Capacity, {build_.refine(reg(1), TypeMask::Internal)}), edit_.int32(1)});
      return give(add(Op::Int32LessThan, {smi(0), key_count}));
    }
    case ForInNext: return give(add(Op::JSForInNext, {reg(0), reg(1), reg(2)}));
    case ForInStep: return give(add(Op::Int32Add, {smi(0), edit_.int32(1)}));

    case Jump: return jump(instruction().jump_target());
    case JumpLoop: return close_loop();
    case JumpIfTrue:
    case JumpIfFalse: return jump_if(is_true(), bytecode == JumpIfTrue);
    case JumpIfToBooleanTrue:
    case JumpIfToBooleanFalse: return jump_if(add(Op::IsTruthy, {acc}), bytecode == JumpIfToBooleanTrue);
    case JumpIfNull:
    case JumpIfNotNull: return jump_if(is(ConstantId::Null), bytecode == JumpIfNull);
    case JumpIfUndefined:
    case JumpIfNotUndefined: return jump_if(is(ConstantId::Undefined), bytecode == JumpIfUndefined);
    case JumpIfUndefinedOrNull: return jump_if(has_type(TypeMask::Nullish), true);
    case JumpIfJSReceiver: return jump_if(has_type(TypeMask::Object), true);
    case SwitchOnSmiNoFeedback: return switch_on_accumulator();
    case Throw:
    case ReThrow:
      add(Op::JSThrow, {acc}, {bytecode == ReThrow});
      add(Op::Unreachable);
      return;
    case Return:
      // Not at the entry: an exit there could not make the `arguments` object again.
      if (request_.counts_calls) count_heat(instruction().offset);
      add(Op::Return, {acc});
      return;

    case LdaGeneratorState:
      give(build_.load(generator_here(build_, reg(0)), fields::generator_state()));
      return build_.store(reg(0), fields::generator_state(), edit_.number(layout::kGeneratorRunning));
    case SuspendGenerator: return suspend();
    case ResumeGenerator: return resume();
    case LdaResumeMode: return give(build_.load(generator_here(build_, reg(0)), fields::resume_mode()));
    case EnterGenerator: return call(Op::JSEnterGenerator, {reg(0)});
    default: SEAFAN_UNREACHABLE();  // the decoder folds prefixes and short Stars away
  }
}

}  // namespace seafan
