// Bytecode for unary and binary operators.
#include <algorithm>

#include "frontend/bytecode/generator.h"
#include "support/intrinsics.h"
#include "support/numbers.h"
#include "support/object_model.h"

namespace seafan {
namespace {

Bytecode bytecode_for(Token op) {
  switch (op) {
    case Token::Add: return Bytecode::Add;
    case Token::Sub: return Bytecode::Sub;
    case Token::Mul: return Bytecode::Mul;
    case Token::Div: return Bytecode::Div;
    case Token::Mod: return Bytecode::Mod;
    case Token::Exp: return Bytecode::Exp;
    case Token::BitOr: return Bytecode::BitwiseOr;
    case Token::BitXor: return Bytecode::BitwiseXor;
    case Token::BitAnd: return Bytecode::BitwiseAnd;
    case Token::ShiftLeft: return Bytecode::ShiftLeft;
    case Token::ShiftRight: return Bytecode::ShiftRight;
    case Token::ShiftRightLogical: return Bytecode::ShiftRightLogical;
    case Token::Equal:
    case Token::NotEqual: return Bytecode::TestEqual;
    case Token::StrictEqual:
    case Token::StrictNotEqual: return Bytecode::TestEqualStrict;
    case Token::Less: return Bytecode::TestLessThan;
    case Token::Greater: return Bytecode::TestGreaterThan;
    case Token::LessEqual: return Bytecode::TestLessThanOrEqual;
    case Token::GreaterEqual: return Bytecode::TestGreaterThanOrEqual;
    case Token::In: return Bytecode::TestIn;
    default: return Bytecode::TestInstanceOf;
  }
}

Bytecode smi_bytecode_for(Token op) {
  constexpr int kDistance = static_cast<int>(Bytecode::AddSmi) - static_cast<int>(Bytecode::Add);
  return static_cast<Bytecode>(static_cast<int>(bytecode_for(op)) + kDistance);
}

bool is_negated(Token op) { return op == Token::NotEqual || op == Token::StrictNotEqual; }
bool is_strict_equality(Token op) { return bytecode_for(op) == Bytecode::TestEqualStrict; }
bool is_equality(Token op) { return op >= Token::Equal && op <= Token::StrictNotEqual; }
bool commutes(Token op) { return op == Token::Mul || (op >= Token::BitOr && op <= Token::BitAnd); }

bool is_smi(const ast::Node* node) { return node->is<ast::Number>() && is_int32(node->as<ast::Number>().value); }

bool is_undefined(const ast::Node* node) {
  if (const auto* unary = node->try_as<ast::Unary>())
    return unary->op == Token::Void && unary->operand->is<ast::Number>();
  const auto* identifier = node->try_as<ast::Identifier>();
  return identifier && !identifier->binding.variable && !identifier->binding.is_dynamic &&
         identifier->name->text == u"undefined";
}

bool is_null(const ast::Node* node) {
  return node->is<ast::Oddball>() && node->as<ast::Oddball>().value == Token::Null;
}
bool is_nullish(const ast::Node* node) { return is_null(node) || is_undefined(node); }

// `typeof operand == "name"`, where the name is one that typeof can give.
struct TypeTest {
  ast::Node* operand;
  size_t type;
};

std::optional<TypeTest> match_type_test(ast::Node* left, ast::Node* right) {
  if (left->is<ast::String>()) std::swap(left, right);
  const auto* unary = left->try_as<ast::Unary>();
  if (!unary || unary->op != Token::Typeof || !right->is<ast::String>()) return std::nullopt;
  const std::u16string_view text = right->as<ast::String>().value->text;
  for (size_t type = 0; type < std::size(kTypeofNames); ++type) {
    const std::string_view name = kTypeofNames[type];
    if (std::equal(name.begin(), name.end(), text.begin(), text.end())) return TypeTest{unary->operand, type};
  }
  return std::nullopt;
}

}  // namespace

void BytecodeGenerator::load_unary(ast::Unary& unary) {
  switch (unary.op) {
    case Token::Delete: return load_delete(unary.operand);
    case Token::Void: discard(unary.operand); return code_.emit(LdaUndefined);
    case Token::Typeof: load_typeof_operand(unary.operand); return code_.emit(TypeOf);
    case Token::Not:
      if (const auto truth = constant_truth(unary.operand)) return code_.emit(*truth ? LdaFalse : LdaTrue);
      load(unary.operand);
      return code_.emit(ToBooleanLogicalNot);
    default:
      load(unary.operand);
      at(unary).emit(unary.op == Token::Add ? ToNumber : unary.op == Token::Sub ? Negate : BitwiseNot);
  }
}

void BytecodeGenerator::load_typeof_operand(Node* operand) {
  auto* identifier = operand->try_as<ast::Identifier>();
  identifier ? load_identifier(*identifier, /*inside_typeof=*/true) : load(operand);
}

void BytecodeGenerator::load_delete(Node* target) {
  if (auto* identifier = target->try_as<ast::Identifier>()) return delete_identifier(*identifier);
  if (auto* optional = target->try_as<ast::OptionalChain>()) {
    return guard_optional_chain([&] { load_delete(optional->chain); }, [&] { code_.emit(LdaTrue); });
  }
  auto* member = target->try_as<ast::Member>();
  if (!member) {
    discard(target);
    return code_.emit(LdaTrue);
  }
  if (const auto* super = member->object->try_as<ast::Super>()) {
    load_receiver(super->receiver, *super);
    discard(member->key);
    return raise(Intrinsic::RaiseReferenceError, u"Unsupported reference to 'super'");
  }
  const Register object = operand(member->object, member->end);
  if (member->is_optional) skip_if_nullish(object);
  load(member->key);
  at(*member).emit(function_.is_strict ? DeletePropertyStrict : DeletePropertySloppy, object);
}

void BytecodeGenerator::delete_identifier(ast::Identifier& identifier) {
  const auto delete_static = [&] {
    if (identifier.binding.variable) return code_.emit(LdaFalse);
    call_runtime_with(Intrinsic::DeleteGlobal, {[&] { load_string(identifier.name->text); }});
  };
  if (!identifier.binding.is_dynamic) return delete_static();
  const Reference reference = find_dynamic(identifier);
  const auto delete_from_object = [&] {
    code_.emit(Ldar, reference.arguments[1]);
    code_.emit(DeletePropertySloppy, reference.arguments[0]);
  };
  choose_binding(reference, delete_from_object, delete_static);
}

// Without `applies_negation`, != and !== give what == and === would.
void BytecodeGenerator::load_binary(ast::Binary& binary, bool applies_negation) {
  std::vector<ast::Binary*> inner;
  for (Node* left = binary.left; left->is<ast::Binary>(); left = inner.back()->left) {
    inner.push_back(&left->as<ast::Binary>());
  }
  for (auto link = inner.rbegin(); link != inner.rend(); ++link) {
    apply_binary(**link, /*is_left_loaded=*/link != inner.rbegin());
    if (is_negated((*link)->op)) code_.emit(LogicalNot);
  }
  apply_binary(binary, /*is_left_loaded=*/!inner.empty());
  if (applies_negation && is_negated(binary.op)) code_.emit(LogicalNot);
}

void BytecodeGenerator::apply_binary(ast::Binary& binary, bool is_left_loaded) {
  if (is_equality(binary.op) && apply_special_equality(binary, is_left_loaded)) return;
  if (commutes(binary.op) && is_smi(binary.left)) return apply_operator(binary.op, binary, binary.right, binary.left);
  apply_operator(binary.op, binary, is_left_loaded ? nullptr : binary.left, binary.right);
}

bool BytecodeGenerator::apply_special_equality(ast::Binary& binary, bool is_left_loaded) {
  if (const auto test = match_type_test(binary.left, binary.right)) {
    load_typeof_operand(test->operand);
    code_.emit(TestTypeOf, test->type);
    return true;
  }
  const bool is_literal_first = is_nullish(binary.left);
  if (!is_literal_first && !is_nullish(binary.right)) return false;
  if (!is_left_loaded) load(is_literal_first ? binary.right : binary.left);
  const Bytecode strict_test = is_null(is_literal_first ? binary.left : binary.right) ? TestNull : TestUndefined;
  code_.emit(is_strict_equality(binary.op) ? strict_test : TestUndetectable);
  return true;
}

// A null `left` is in the accumulator.
void BytecodeGenerator::apply_operator(Token op, const Node& site, Node* left, Node* right) {
  if (is_smi(right) && !is_comparison(op)) {
    if (left) load(left);
    return at(site).emit(smi_bytecode_for(op), right->as<ast::Number>().value);
  }
  const Temporaries temporaries(*this);
  const Register first = left ? operand(left, site.end) : save_accumulator();
  load(right);
  at(site).emit(bytecode_for(op), first);
}

void BytecodeGenerator::branch_on_comparison(ast::Binary& comparison, bool when, Label target) {
  if (is_negated(comparison.op)) when = !when;
  if (is_equality(comparison.op) && is_nullish(comparison.right) && (when || is_strict_equality(comparison.op))) {
    load(comparison.left);
    if (!is_strict_equality(comparison.op)) return code_.emit(JumpIfUndefinedOrNull, target);
    if (is_null(comparison.right)) return code_.emit(when ? JumpIfNull : JumpIfNotNull, target);
    return code_.emit(when ? JumpIfUndefined : JumpIfNotUndefined, target);
  }
  load_binary(comparison, /*applies_negation=*/false);
  code_.emit(when ? JumpIfTrue : JumpIfFalse, target);
}

}  // namespace seafan
