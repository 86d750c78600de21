// Bytecode for an expression, by where its value is wanted: the accumulator, a register, a branch or nowhere.
#include <utility>

#include "frontend/bytecode/generator.h"
#include "support/intrinsics.h"

namespace seafan {
namespace {

using ast::Kind;

bool gives_boolean(const ast::Node* node) {
  if (const auto* binary = node->try_as<ast::Binary>()) return is_comparison(binary->op);
  if (const auto* unary = node->try_as<ast::Unary>()) return unary->op == Token::Not || unary->op == Token::Delete;
  return false;
}

}  // namespace

void BytecodeGenerator::load(Node* node) {
  check_stack(stack_limit_, node->begin);
  const Temporaries temporaries(*this);
  const Within within(code_, node->position);
  switch (node->kind) {
    case Kind::Oddball: {
      const Token value = node->as<ast::Oddball>().value;
      return code_.emit(value == Token::Null ? LdaNull : value == Token::True ? LdaTrue : LdaFalse);
    }
    case Kind::Number: return load_number(node->as<ast::Number>().value);
    case Kind::String: return code_.emit(LdaConstant, name_constant(node->as<ast::String>().value));
    case Kind::BigInt: {
      const std::u16string_view digits = node->as<ast::BigInt>().digits->text;
      return code_.emit(LdaConstant, add_constant(BigIntLiteral{{digits.begin(), digits.end()}}));
    }
    case Kind::RegExp: {
      const uint32_t pattern = name_constant(node->as<ast::RegExp>().pattern);
      return code_.emit(CreateRegExpLiteral, pattern, name_constant(node->as<ast::RegExp>().flags));
    }
    case Kind::Template: return load_template(node->as<ast::Template>());
    case Kind::TemplateObject: return load_template_object(node->as<ast::TemplateObject>());
    case Kind::Identifier: return load_identifier(node->as<ast::Identifier>());
    case Kind::PrivateName: {
      const Variable* name = node->as<ast::PrivateName>().variable;
      return load_variable(name->brand ? name->brand : name);
    }
    case Kind::This: return load_receiver(node->as<ast::This>().binding, *node);
    case Kind::NewTarget: return load_variable(scope_->receiver_function()->new_target);
    case Kind::ImportMeta: return call_runtime(Intrinsic::GetImportMeta, Register::closure());
    case Kind::ImportCall: return load_import_call(node->as<ast::ImportCall>());
    case Kind::Array: return load_array(node->as<ast::Array>().elements);
    case Kind::Object: return load_object(node->as<ast::Object>());
    case Kind::Function: return load_closure(node->as<ast::Function>());
    case Kind::Class: return load_class(node->as<ast::Class>());
    case Kind::Member: {
      auto& member = node->as<ast::Member>();
      if (member.object->is<ast::Super>()) return load_super_member(member);
      return load_member(member, operand(member.object, member.end));
    }
    case Kind::Call: return load_call(node->as<ast::Call>());
    case Kind::New: {
      const auto& expression = node->as<ast::New>();
      const Register callee = operand(expression.callee, node->end);
      return construct(callee, expression.arguments, *node, expression.callee, [&] { code_.emit(Ldar, callee); });
    }
    case Kind::NativeCall: return load_native_call(node->as<ast::NativeCall>());
    case Kind::OptionalChain:
      return guard_optional_chain([&] { load(node->as<ast::OptionalChain>().chain); },
                                  [&] { code_.emit(LdaUndefined); });
    case Kind::Unary: return load_unary(node->as<ast::Unary>());
    case Kind::Update: return load_update(node->as<ast::Update>(), /*needs_value=*/true);
    case Kind::Binary: return load_binary(node->as<ast::Binary>());
    case Kind::Logical: return load_logical(node->as<ast::Logical>());
    case Kind::Conditional: return generate_choice(node, [this](Node* arm) { load(arm); });
    case Kind::Assignment: return load_assignment(node->as<ast::Assignment>());
    case Kind::Sequence: {
      const ast::Nodes expressions = node->as<ast::Sequence>().expressions;
      for (Node* expression : expressions.first(expressions.size() - 1)) discard(expression);
      return load(expressions.back());
    }
    case Kind::Yield: return load_yield(node->as<ast::Yield>());
    default:
      load(node->as<ast::Await>().operand);
      at(*node);
      return await();
  }
}

void BytecodeGenerator::discard(Node* node) {
  check_stack(stack_limit_, node->begin);
  if (node->kind <= Kind::BigInt) return;
  if (auto* update = node->try_as<ast::Update>()) return load_update(*update, /*needs_value=*/false);
  if (node->is<ast::Conditional>()) return generate_choice(node, [this](Node* arm) { discard(arm); });
  if (auto* sequence = node->try_as<ast::Sequence>()) {
    for (Node* expression : sequence->expressions) discard(expression);
  } else if (auto* logical = node->try_as<ast::Logical>(); logical && logical->op != Token::Nullish) {
    const Label done = code_.make_label();
    const ast::Nodes operands = logical->operands;
    for (Node* condition : operands.first(operands.size() - 1)) branch(condition, logical->op == Token::Or, done);
    discard(operands.back());
    code_.bind(done);
  } else {
    load(node);
  }
}

// The register of a local variable or `this`, after any check for the hole.
std::optional<Register> BytecodeGenerator::local_register(Node* node) {
  const ast::Binding* binding = node->is<ast::Identifier>() ? &node->as<ast::Identifier>().binding
                                : node->is<ast::This>()     ? &node->as<ast::This>().binding
                                                            : nullptr;
  if (!binding || !binding->variable || binding->is_dynamic || binding->variable->location != Location::Register) {
    return std::nullopt;
  }
  if (binding->needs_hole_check) load(node);
  return Register{binding->variable->index};
}

void BytecodeGenerator::load_into(Node* node, Register destination) {
  if (const auto local = local_register(node)) return code_.emit(Mov, *local, destination);
  load(node);
  code_.emit(Star, destination);
}

Register BytecodeGenerator::operand(Node* node, SourceOffset until) {
  const auto* identifier = node->try_as<ast::Identifier>();
  const Variable* variable = identifier ? identifier->binding.variable : nullptr;
  if (variable && variable->is_written_within({node->end, until})) {
    const Register copy = allocate_register();
    load_into(node, copy);
    return copy;
  }
  if (const auto local = local_register(node)) return *local;
  load(node);
  return save_accumulator();
}

void BytecodeGenerator::branch(Node* node, bool when, Label target) {
  check_stack(stack_limit_, node->begin);
  if (const auto truth = constant_truth(node)) {
    if (*truth == when) code_.jump(target);
  } else if (auto* unary = node->try_as<ast::Unary>(); unary && unary->op == Token::Not) {
    branch(unary->operand, !when, target);
  } else if (auto* logical = node->try_as<ast::Logical>(); logical && logical->op != Token::Nullish) {
    branch_on_logical(*logical, when, target);
  } else if (auto* binary = node->try_as<ast::Binary>(); binary && is_comparison(binary->op)) {
    branch_on_comparison(*binary, when, target);
  } else if (auto* sequence = node->try_as<ast::Sequence>()) {
    for (Node* expression : sequence->expressions.first(sequence->expressions.size() - 1)) discard(expression);
    branch(sequence->expressions.back(), when, target);
  } else {
    load(node);
    jump_on_accumulator(node, when, target);
  }
}

void BytecodeGenerator::branch_on_logical(ast::Logical& logical, bool when, Label target) {
  const bool deciding_truth = logical.op == Token::Or;
  const Label past = code_.make_label();
  for (Node* condition : logical.operands.first(logical.operands.size() - 1)) {
    branch(condition, deciding_truth, deciding_truth == when ? target : past);
  }
  branch(logical.operands.back(), when, target);
  code_.bind(past);
}

void BytecodeGenerator::jump_on_accumulator(const Node* source, bool when, Label target) {
  if (gives_boolean(source)) return code_.emit(when ? JumpIfTrue : JumpIfFalse, target);
  code_.emit(when ? JumpIfToBooleanTrue : JumpIfToBooleanFalse, target);
}

void BytecodeGenerator::jump_if_short_circuit(Token op, const Node* source, Label target) {
  if (op != Token::Nullish) return jump_on_accumulator(source, op == Token::Or, target);
  const Label is_nullish = code_.make_label();
  code_.emit(JumpIfUndefinedOrNull, is_nullish);
  code_.jump(target);
  code_.bind(is_nullish);
}

void BytecodeGenerator::load_logical(ast::Logical& logical) {
  const Label done = code_.make_label();
  for (Node* operand : logical.operands) {
    load(operand);
    if (operand != logical.operands.back()) jump_if_short_circuit(logical.op, operand, done);
  }
  code_.bind(done);
}

// A chain of If statements or of Conditional expressions.
void BytecodeGenerator::generate_choice(Node* node, FunctionRef<void(Node*)> generate_arm) {
  const Label done = code_.make_label();
  const auto generate_link = [&](const auto& link) {
    const Label otherwise = code_.make_label();
    if (link.kind == Kind::If) code_.set_statement_position(link.begin);
    branch(link.condition, false, otherwise);
    generate_arm(link.then);
    if (link.otherwise) code_.jump(done);
    code_.bind(otherwise);
    return link.otherwise;
  };
  for (const Kind kind = node->kind; node && node->kind == kind;) {
    node = kind == Kind::If ? generate_link(node->as<ast::If>()) : generate_link(node->as<ast::Conditional>());
  }
  if (node) generate_arm(node);
  code_.bind(done);
}

void BytecodeGenerator::load_template(ast::Template& literal) {
  const Register text = allocate_register();
  bool has_text = false;
  const auto append = [&](Emit load_part) {
    if (has_text) code_.emit(Star, text);
    load_part();
    if (std::exchange(has_text, true)) code_.emit(Add, text);
  };
  for (size_t i = 0; i < literal.strings.size(); ++i) {
    if (!literal.strings[i]->text.empty() || literal.substitutions.empty()) {
      append([&] { code_.emit(LdaConstant, name_constant(literal.strings[i])); });
    }
    if (i == literal.substitutions.size()) break;
    append([&] {
      load(literal.substitutions[i]);
      at(*literal.substitutions[i]).emit(ToString);
    });
  }
}

void BytecodeGenerator::guard_optional_chain(Emit chain, Emit if_skipped) {
  const Label outer_exit = std::exchange(optional_chain_exit_, code_.make_label());
  const Label done = code_.make_label();
  chain();
  code_.jump(done);
  code_.bind(std::exchange(optional_chain_exit_, outer_exit));
  if_skipped();
  code_.bind(done);
}

void BytecodeGenerator::skip_if_nullish(Register value) {
  code_.emit(Ldar, value);
  code_.emit(JumpIfUndefinedOrNull, optional_chain_exit_);
}

}  // namespace seafan
