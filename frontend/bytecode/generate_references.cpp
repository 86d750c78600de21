// Bytecode for reading and assigning what the specification calls references: variables and properties of all sorts.
#include "frontend/bytecode/generator.h"
#include "support/intrinsics.h"

namespace seafan {
namespace {

bool may_give_object(const ast::Node* node) {
  const auto* identifier = node->try_as<ast::Identifier>();
  if (!identifier) return !ast::gives_primitive(node);
  const ast::Binding& binding = identifier->binding;
  return !binding.variable || binding.is_dynamic || binding.variable->may_hold_object;
}

std::u16string quoted(const Name* name, std::u16string_view before, std::u16string_view after) {
  return std::u16string(before).append(u"'").append(name->text).append(u"'").append(after);
}

}  // namespace

// Its registers stay valid while the source up to `until` is evaluated.
BytecodeGenerator::Reference BytecodeGenerator::prepare_reference(Node* target, SourceOffset until, bool is_read_too) {
  if (auto* identifier = target->try_as<ast::Identifier>()) {
    return identifier->binding.is_dynamic ? find_dynamic(*identifier) : Reference{Reference::Kind::Variable, target};
  }
  if (auto* member = target->try_as<ast::Member>()) {
    return member->object->is<ast::Super>() ? prepare_super(*member, is_read_too)
                                            : prepare_member(*member, until, is_read_too);
  }
  // A call, which only sloppy code may assign to. What follows the error is never run.
  const Register result = operand(target, until);
  raise(Intrinsic::RaiseReferenceError, u"Invalid left-hand side in assignment");
  return {Reference::Kind::Keyed, target, result, result};
}

BytecodeGenerator::Reference BytecodeGenerator::prepare_member(ast::Member& member, SourceOffset until,
                                                               bool is_read_too) {
  const Register object = operand(member.object, until);
  if (member.key->is<ast::PrivateName>()) return {Reference::Kind::Private, &member, object};
  if (plain_name(member.key)) return {Reference::Kind::Named, &member, object};
  if (!is_read_too || !may_give_object(member.key)) {
    return {Reference::Kind::Keyed, &member, object, operand(member.key, until)};
  }
  // An object is converted to a key only once, and not if the base is nullish. That test is one with feedback, which
  // shows the optimizer that this path never runs.
  const Label is_object = code_.make_label();
  const Label done = code_.make_label();
  load(member.key);
  const Register key = save_accumulator();
  code_.emit(JumpIfJSReceiver, is_object);
  code_.jump(done);
  code_.bind(is_object);
  code_.emit(LdaNull);
  code_.emit(TestEqual, object);
  code_.emit(JumpIfTrue, done);
  code_.emit(Ldar, key);
  at(member).emit(ToName);
  code_.emit(Star, key);
  code_.bind(done);
  return {Reference::Kind::Keyed, &member, object, key};
}

// The arguments are the receiver, the object where the lookup starts, the key, the strictness, and room for a value.
BytecodeGenerator::Reference BytecodeGenerator::prepare_super(ast::Member& member, bool is_read_too) {
  const RegisterList arguments = allocate_registers(5);
  load_receiver(member.object->as<ast::Super>().receiver, member);
  code_.emit(Star, arguments[0]);
  load_into(member.key, arguments[2]);
  call_runtime_with(Intrinsic::GetSuperBase, {[&] { load_variable(scope_->receiver_function()->home); }});
  code_.emit(Star, arguments[1]);
  if (is_read_too) {
    code_.emit(Ldar, arguments[2]);
    code_.emit(ToName);
    code_.emit(Star, arguments[2]);
  }
  return {.kind = Reference::Kind::Super, .node = &member, .arguments = arguments};
}

void BytecodeGenerator::load_reference(const Reference& reference) {
  Node& node = *reference.node;
  switch (reference.kind) {
    case Reference::Kind::Variable: return load(&node);
    case Reference::Kind::Dynamic:
      return choose_binding(
          reference, [&] { call_runtime(Intrinsic::LoadBinding, reference.arguments.prefix(3)); },
          [&] { load_static(node.as<ast::Identifier>(), /*inside_typeof=*/false); });
    case Reference::Kind::Keyed:
      code_.emit(Ldar, reference.key);
      return at(node).emit(GetKeyedProperty, reference.object);
    case Reference::Kind::Super: at(node); return call_runtime(Intrinsic::LoadFromSuper, reference.arguments.prefix(3));
    default: return load_member(node.as<ast::Member>(), reference.object);
  }
}

// Leaves the accumulator as it was. The caller sets the position.
void BytecodeGenerator::store_reference(const Reference& reference, Store store) {
  Node& node = *reference.node;
  const RegisterList arguments = reference.arguments;
  switch (reference.kind) {
    case Reference::Kind::Variable: return store_static(node.as<ast::Identifier>(), store);
    case Reference::Kind::Dynamic:
      code_.emit(Star, arguments[3]);
      return choose_binding(
          reference, [&] { call_runtime(Intrinsic::StoreBinding, arguments); },
          [&] {
            code_.emit(Ldar, arguments[3]);
            store_static(node.as<ast::Identifier>(), store);
          });
    case Reference::Kind::Named:
      return code_.emit(SetNamedProperty, reference.object, name_constant(plain_name(node.as<ast::Member>().key)));
    case Reference::Kind::Keyed: return code_.emit(SetKeyedProperty, reference.object, reference.key);
    case Reference::Kind::Private: return store_private(node.as<ast::Member>(), reference.object);
    case Reference::Kind::Super:
      code_.emit(Star, arguments[4]);
      code_.emit(function_.is_strict ? LdaTrue : LdaFalse);
      code_.emit(Star, arguments[3]);
      return call_runtime(Intrinsic::StoreToSuper, arguments);
  }
}

void BytecodeGenerator::load_member(ast::Member& member, Register object) {
  if (member.is_optional) skip_if_nullish(object);
  if (member.key->is<ast::PrivateName>()) return load_private(member, object);
  if (const Name* name = plain_name(member.key)) return at(member).emit(GetNamedProperty, object, name_constant(name));
  load(member.key);
  at(member).emit(GetKeyedProperty, object);
}

void BytecodeGenerator::load_super_member(ast::Member& member) {
  const Temporaries temporaries(*this);
  const Name* name = plain_name(member.key);
  if (!name) return load_reference(prepare_super(member, /*is_read_too=*/false));
  load_receiver(member.object->as<ast::Super>().receiver, member);
  const Register receiver = save_accumulator();
  load_variable(scope_->receiver_function()->home);
  at(member).emit(GetNamedPropertyFromSuper, receiver, name_constant(name));
}

// A field is a property with a private symbol as key. Methods and accessors are variables, and reading the class's
// brand checks that the object may use them.
void BytecodeGenerator::load_private(const ast::Member& member, Register object) {
  const Variable* variable = member.key->as<ast::PrivateName>().variable;
  load(member.key);
  at(member).emit(GetKeyedProperty, object);
  if (variable->kind == VariableKind::PrivateMethod) return load_variable(variable);
  if (variable->kind == VariableKind::PrivateField) return;
  if (!variable->has_getter) {
    return raise(Intrinsic::RaiseTypeError, quoted(variable->name, u"", u" was defined without a getter"));
  }
  const Temporaries temporaries(*this);
  code_.emit(CallProperty0, variable_operand(variable), object);
}

void BytecodeGenerator::store_private(const ast::Member& member, Register object) {
  const Variable* variable = member.key->as<ast::PrivateName>().variable;
  const Temporaries temporaries(*this);
  const Register value = save_accumulator();
  load(member.key);
  if (variable->kind == VariableKind::PrivateField) {
    const Register key = save_accumulator();
    code_.emit(Ldar, value);
    return code_.emit(SetKeyedProperty, object, key);
  }
  code_.emit(GetKeyedProperty, object);
  if (variable->kind == VariableKind::PrivateMethod) {
    raise(Intrinsic::RaiseTypeError, quoted(variable->name, u"Private method ", u" is not writable"));
  } else if (!variable->setter) {
    raise(Intrinsic::RaiseTypeError, quoted(variable->name, u"", u" was defined without a setter"));
  } else {
    code_.emit(CallProperty1, variable_operand(variable->setter), object, value);
  }
  code_.emit(Ldar, value);
}

void BytecodeGenerator::load_assignment(ast::Assignment& assignment) {
  if (ast::is_pattern(assignment.target)) {
    load(assignment.value);
    const Register value = save_accumulator();
    assign_accumulator(assignment.target, Store::Assign, assignment.value);
    return code_.emit(Ldar, value);
  }
  const Token op = assignment.op;
  const Reference reference = prepare_reference(assignment.target, assignment.end, op != Token::Assign);
  const Label done = code_.make_label();
  if (op == Token::Assign) {
    load(assignment.value);
  } else if (is_logical(op)) {
    load_reference(reference);
    jump_if_short_circuit(op, assignment.target, done);
    load(assignment.value);
  } else if (reference.kind == Reference::Kind::Variable) {
    apply_operator(op, assignment, assignment.target, assignment.value);
  } else {
    load_reference(reference);
    apply_operator(op, assignment, nullptr, assignment.value);
  }
  at(assignment);
  store_reference(reference, Store::Assign);
  code_.bind(done);
}

void BytecodeGenerator::load_update(ast::Update& update, bool needs_value) {
  const Temporaries temporaries(*this);
  const Reference reference = prepare_reference(update.target, update.end, /*is_read_too=*/true);
  load_reference(reference);
  std::optional<Register> old_value;
  if (needs_value && !update.is_prefix) {
    at(update).emit(ToNumeric);
    old_value = save_accumulator();
  }
  at(update).emit(update.op == Token::Increment ? Inc : Dec);
  store_reference(reference, Store::Assign);
  if (old_value) code_.emit(Ldar, *old_value);
}

}  // namespace seafan
