// Bytecode for destructuring.
#include <algorithm>

#include "frontend/bytecode/generator.h"
#include "support/intrinsics.h"

namespace seafan {

// `source` is the expression that gave the value, for messages.
void BytecodeGenerator::assign_accumulator(Node* target, Store store, const Node* source) {
  check_stack(stack_limit_, target->begin);
  const Temporaries temporaries(*this);
  if (auto* object = target->try_as<ast::Object>()) return destructure_object(*object, store, source);
  if (auto* array = target->try_as<ast::Array>()) {
    return is_order_unobservable(*array, store) ? destructure_simple_array(*array, store, source)
                                                : destructure_array(*array, store, source);
  }
  if (auto* identifier = target->try_as<ast::Identifier>(); identifier && !identifier->binding.is_dynamic) {
    return store_static(*identifier, store);
  }
  const Register value = save_accumulator();
  assign_element(target, store, [&] { code_.emit(Ldar, value); });
}

// A target, perhaps with a default value. Its own parts are evaluated before `load_value`.
void BytecodeGenerator::assign_element(Node* element, Store store, Emit load_value) {
  const Temporaries temporaries(*this);
  const auto* defaulted = element->try_as<ast::Assignment>();
  Node* target = defaulted ? defaulted->target : element;
  const Within within(code_, target->position);
  std::optional<Reference> reference;
  if (!ast::is_pattern(target)) reference = prepare_reference(target, element->end);
  load_value();
  if (defaulted) {
    const Label has_value = code_.make_label();
    code_.emit(JumpIfNotUndefined, has_value);
    load(defaulted->value);
    code_.bind(has_value);
  }
  at(*target);
  reference ? store_reference(*reference, store) : assign_accumulator(target, store);
}

void BytecodeGenerator::destructure_object(ast::Object& pattern, Store store, const Node* source) {
  const std::span<ast::Property> properties = pattern.properties;
  const bool has_rest = !properties.empty() && properties.back().role == ast::Property::Role::Spread;
  // For a rest element, the object is followed by the keys to leave out.
  const RegisterList arguments = allocate_registers(has_rest ? properties.size() : 1);
  const Register object = arguments[0];
  code_.emit(Star, object);
  const Node* first_key = properties.empty() || properties[0].is_computed ? nullptr : properties[0].key;
  at(first_key ? *first_key : pattern);
  const Label is_coercible = code_.make_label();
  code_.emit(TestUndetectable);
  code_.emit(JumpIfFalse, is_coercible);
  code_.quote(first_key, source);
  call_runtime(Intrinsic::ThrowCannotDestructure, object);
  code_.bind(is_coercible);

  for (size_t i = 0; i < properties.size() - has_rest; ++i) {
    const Temporaries temporaries(*this);
    const ast::Property& property = properties[i];
    const Name* name = plain_name(property.key);
    Register key;
    if (has_rest || !name) {
      key = has_rest ? arguments[i + 1] : allocate_register();
      load_key(property);
      code_.emit(Star, key);
    }
    assign_element(property.value, store, [&] {
      if (name) return at(*property.key).emit(GetNamedProperty, object, name_constant(name));
      code_.emit(Ldar, key);
      at(*property.key).emit(GetKeyedProperty, object);
    });
  }
  if (has_rest)
    assign_element(properties.back().value, store, [&] { call_runtime(Intrinsic::CreateRestObject, arguments); });
}

// Whether no code could tell if all the values were taken, and the iterator closed, before the first is stored.
bool BytecodeGenerator::is_order_unobservable(const ast::Array& pattern, Store store) const {
  return std::all_of(pattern.elements.begin(), pattern.elements.end(), [&](const Node* element) {
    if (!element || !element->is<ast::Identifier>()) return false;
    const ast::Binding& binding = element->as<ast::Identifier>().binding;
    const Variable* variable = binding.variable;
    if (!variable || binding.is_dynamic || variable->location == Location::Global) return false;
    if (store == Store::Initialize) return !variable->is_hole_checked;
    const bool can_fail =
        binding.needs_hole_check || variable->kind == VariableKind::Const || variable->kind == VariableKind::OwnName;
    return variable->location == Location::Register && !can_fail && try_depth_ == 0;
  });
}

void BytecodeGenerator::destructure_simple_array(ast::Array& pattern, Store store, const Node* source) {
  const RegisterList arguments = allocate_registers(2);
  const Register array = arguments[0];
  const Label has_array = code_.make_label();
  code_.emit(Star, array);
  at(pattern).emit(TestFastIterable);
  code_.emit(JumpIfTrue, has_array);
  load_number(static_cast<double>(pattern.elements.size()));
  code_.emit(Star, arguments[1]);
  code_.quote(nullptr, source);
  call_runtime(Intrinsic::TakeFromIterable, arguments);
  code_.emit(Star, array);
  code_.bind(has_array);
  for (size_t i = 0; i < pattern.elements.size(); ++i) {
    load_number(static_cast<double>(i));
    at(*pattern.elements[i]).emit(GetKeyedProperty, array);
    store_static(pattern.elements[i]->as<ast::Identifier>(), store);
  }
}

void BytecodeGenerator::destructure_array(ast::Array& pattern, Store store, const Node* source) {
  at(pattern);
  const Iterator iterator = open_iterator(source, /*is_async=*/false);
  code_.emit(LdaFalse);
  const Register done = save_accumulator();
  const auto unless_done = [&](Emit action) {
    const Label skip = code_.make_label();
    code_.emit(Ldar, done);
    code_.emit(JumpIfTrue, skip);
    action();
    code_.bind(skip);
  };
  const auto load_rest = [&] {
    code_.emit(CreateEmptyArrayLiteral);
    const Register array = save_accumulator();
    unless_done([&] {
      code_.emit(LdaTrue);
      code_.emit(Star, done);
      code_.emit(LdaZero);
      append_remaining(array, save_accumulator(), iterator);
    });
    code_.emit(Ldar, array);
  };
  const auto assign_elements = [&] {
    for (Node* element : pattern.elements) {
      const auto load_next = [&] { load_next_or_undefined(iterator, done, /*reads_value=*/element); };
      if (!element) {
        load_next();
      } else if (auto* rest = element->try_as<ast::Spread>()) {
        assign_element(rest->operand, store, load_rest);
      } else {
        assign_element(element, store, load_next);
      }
    }
  };
  const auto close_and_rethrow = [&] {
    const Register exception = save_accumulator();
    unless_done([&] { close_iterator_quietly(iterator); });
    code_.emit(Ldar, exception);
    code_.emit(ReThrow);
  };

  // A yield in a default value may return.
  const Control cleanup = with_cleanup([&] { try_catch(assign_elements, close_and_rethrow); });
  const Label end = code_.make_label();
  unless_done([&] { close_iterator(iterator); });
  for (const DeferredExit& deferred : cleanup.deferred) {
    code_.jump(end);
    code_.bind(deferred.label);
    unless_done([&] { close_iterator(iterator); });
    resume_exit(cleanup, deferred);
  }
  code_.bind(end);
}

// `done` is true during the step, since an iterator that throws is not closed.
void BytecodeGenerator::load_next_or_undefined(const Iterator& iterator, Register done, bool reads_value) {
  const Temporaries temporaries(*this);
  const Label exhausted = code_.make_label();
  const Label end = code_.make_label();
  code_.emit(Ldar, done);
  code_.emit(JumpIfTrue, exhausted);
  code_.emit(LdaTrue);
  code_.emit(Star, done);
  step_iterator(iterator, exhausted, reads_value);
  const Register value = save_accumulator();
  code_.emit(LdaFalse);
  code_.emit(Star, done);
  code_.emit(Ldar, value);
  code_.jump(end);
  code_.bind(exhausted);
  code_.emit(LdaUndefined);
  code_.bind(end);
}

}  // namespace seafan
