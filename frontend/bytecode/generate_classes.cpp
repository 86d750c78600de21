// Bytecode for defining a class and for setting up its instances.
#include "frontend/bytecode/generator.h"
#include "support/intrinsics.h"

namespace seafan {

using Role = ast::Property::Role;

// `name` holds the computed key that names an anonymous class.
void BytecodeGenerator::load_class(ast::Class& type, std::optional<Register> name) {
  const Temporaries temporaries(*this);
  open_scope(type.scope);
  create_private_names(type);
  const RegisterList arguments = allocate_registers(2);
  const Register constructor = arguments[0];
  type.heritage ? load(type.heritage) : code_.emit(LdaTheHole);
  code_.emit(Star, arguments[1]);
  load_closure(*type.constructor);
  if (name) call_runtime_with(Intrinsic::SetFunctionName, {[] {}, [&] { code_.emit(Ldar, *name); }});
  code_.emit(Star, constructor);
  store_variable(type.static_side.home);
  at(type.heritage ? *type.heritage : type);
  call_runtime(Intrinsic::DefineClass, arguments);
  const Register prototype = save_accumulator();
  store_variable(type.instance_side.home);

  for (const ast::Property& element : type.elements)
    define_class_element(element, element.is_static ? constructor : prototype);
  if (type.instance_side.initializer) {
    load_closure(*type.instance_side.initializer);
    store_variable(type.instance_initializer);
  }
  if (type.own_binding) {
    code_.emit(Ldar, constructor);
    store_variable(type.scope->find(type.own_binding));
  }
  add_brand(constructor, type.static_side.brand);
  if (type.static_side.initializer) {
    load_closure(*type.static_side.initializer);
    code_.emit(CallProperty0, save_accumulator(), constructor);
  }
  code_.emit(Ldar, constructor);
  close_scope(type.scope);
}

void BytecodeGenerator::create_private_names(const ast::Class& type) {
  const Name* class_name = type.constructor->name;
  for (const Variable* variable : type.scope->variables) {
    const bool is_brand = variable == type.instance_side.brand || variable == type.static_side.brand;
    if (!is_brand && variable->kind != VariableKind::PrivateField) continue;
    const std::u16string_view description = !is_brand    ? variable->name->text
                                            : class_name ? class_name->text
                                                         : u"anonymous";
    call_runtime_with(Intrinsic::CreatePrivateName, {[&] { load_string(description); }});
    store_variable(variable);
  }
}

void BytecodeGenerator::define_class_element(const ast::Property& element, Register home) {
  const Within within(code_, (element.key ? element.key : element.value)->position);
  if (element.computed_key) {
    load_key(element);
    return store_variable(element.computed_key);
  }
  if (element.role >= Role::Field) return;
  const auto* name = element.key->try_as<ast::PrivateName>();
  if (!name) return define_method(home, element, /*is_enumerable=*/false);
  load(element.value);
  store_variable(element.role == Role::Setter ? name->variable->setter : name->variable);
}

void BytecodeGenerator::add_brand(Register object, const Variable* brand) {
  if (!brand) return;
  const Temporaries temporaries(*this);
  const Register key = variable_operand(brand);
  code_.emit(LdaTrue);
  code_.emit(DefineKeyedOwnProperty, object, key);
}

void BytecodeGenerator::initialize_instance(const ast::Class& type, Register instance) {
  add_brand(instance, type.instance_side.brand);
  if (type.instance_initializer) code_.emit(CallProperty0, variable_operand(type.instance_initializer), instance);
}

void BytecodeGenerator::generate_class_element(const ast::Property& element) {
  if (element.role == Role::Field) return define_value(Register::receiver(), element);
  load(element.value);
  code_.emit(CallProperty0, save_accumulator(), Register::receiver());
}

}  // namespace seafan
