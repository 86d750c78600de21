// Bytecode for array, object, function and template literals.
#include <algorithm>

#include "frontend/bytecode/generator.h"
#include "frontend/bytecode/intrinsic_arguments.h"
#include "support/intrinsics.h"

namespace seafan {
namespace {

using Role = ast::Property::Role;
using Oddball = ArrayLiteralValues::Oddball;

// A longer literal adds the rest one by one, so that frames stay small.
constexpr size_t kLongestRegisterList = 128;

bool is_constant(const ast::Node* element) { return !element || element->kind <= ast::Kind::String; }

ArrayLiteralValues values_of(ast::Nodes elements) {
  ArrayLiteralValues literal;
  for (const ast::Node* element : elements) {
    if (!element) {
      literal.values.emplace_back(Oddball::Hole);
    } else if (const auto* number = element->try_as<ast::Number>()) {
      literal.values.emplace_back(number->value);
    } else if (const auto* string = element->try_as<ast::String>()) {
      literal.values.emplace_back(std::u16string(string->value->text));
    } else {
      const Token value = element->as<ast::Oddball>().value;
      literal.values.emplace_back(value == Token::Null   ? Oddball::Null
                                  : value == Token::True ? Oddball::True
                                                         : Oddball::False);
    }
  }
  return literal;
}

template <class Predicate>
size_t leading_count(ast::Nodes elements, Predicate fits) {
  return std::find_if_not(elements.begin(), elements.end(), fits) - elements.begin();
}

}  // namespace

void BytecodeGenerator::load_array(ast::Nodes elements) {
  const Temporaries temporaries(*this);
  if (elements.empty()) return code_.emit(CreateEmptyArrayLiteral);
  const size_t constants = leading_count(elements, is_constant);
  const size_t values =
      std::min(kLongestRegisterList,
               leading_count(elements, [](const Node* element) { return element && !element->is<ast::Spread>(); }));
  const size_t made = std::max({constants, values, size_t{1}});
  const bool starts_with_spread = constants == 0 && values == 0;
  if (starts_with_spread) {
    Node* source = elements[0]->as<ast::Spread>().operand;
    load(source);
    code_.quote(nullptr, source);
    at(*source).emit(CreateArrayFromIterable);
  } else if (constants >= values) {
    code_.emit(CreateArrayLiteral, add_constant(values_of(elements.first(made))));
  } else {
    const Temporaries list(*this);
    code_.emit(CreateArrayFromValues, load_arguments(elements.first(made), std::nullopt));
  }
  if (made == elements.size()) return;

  const RegisterList state = allocate_registers(3);  // the third holds what is being spread
  const Register array = state[0];
  const Register index = state[1];
  code_.emit(Star, array);
  starts_with_spread ? get_named(array, u"length") : load_number(static_cast<double>(made));
  code_.emit(Star, index);
  bool may_end_in_hole = false;
  for (Node* element : elements.subspan(made)) {
    const Temporaries iteration(*this);
    if (auto* spread = element ? element->try_as<ast::Spread>() : nullptr) {
      load(spread->operand);
      code_.emit(Star, state[2]);
      at(*spread->operand);
      code_.quote(nullptr, spread->operand);
      call_runtime(Intrinsic::AppendIterable, state);
      code_.emit(Star, index);
      continue;
    }
    may_end_in_hole = !element;
    append_element(element ? std::optional(array) : std::nullopt, index, [&] { load(element); });
  }
  if (may_end_in_hole) {
    code_.emit(Ldar, index);
    code_.emit(SetNamedProperty, array, name_constant(program_->names.intern(u"length")));
  }
  code_.emit(Ldar, array);
}

// Without an array it leaves a hole.
void BytecodeGenerator::append_element(std::optional<Register> array, Register index, Emit load_value) {
  if (array) {
    load_value();
    code_.emit(StaInArrayLiteral, *array, index);
  }
  code_.emit(Ldar, index);
  code_.emit(Inc);
  code_.emit(Star, index);
}

void BytecodeGenerator::append_remaining(Register array, Register index, const Iterator& iterator) {
  const Label exhausted = code_.make_label();
  loop({}, [&] { append_element(array, index, [&] { step_iterator(iterator, exhausted); }); });
  code_.bind(exhausted);
}

void BytecodeGenerator::load_object(ast::Object& object) {
  open_scope(object.scope);
  const size_t made = create_object(object);
  store_variable(object.home);
  if (made < object.properties.size()) {
    const Register literal = save_accumulator();
    for (const ast::Property& property : object.properties.subspan(made)) define_property(literal, property);
    code_.emit(Ldar, literal);
  }
  close_scope(object.scope);
}

// Makes the object with its leading plain properties, and gives their number.
size_t BytecodeGenerator::create_object(ast::Object& object) {
  const Temporaries temporaries(*this);
  if (object.properties.empty()) {
    code_.emit(CreateEmptyObjectLiteral);
    return 0;
  }
  if (object.properties[0].role == Role::Spread) {
    call_runtime_with(Intrinsic::CloneObject, {[&] { load(object.properties[0].value); }});
    return 1;
  }
  ObjectLiteralKeys keys;
  std::vector<Node*> values;
  for (const ast::Property& property : object.properties) {
    const Name* name = property.role <= Role::Method && !property.is_computed ? plain_name(property.key) : nullptr;
    if (!name || values.size() == kLongestRegisterList) break;
    if (std::find(keys.names.begin(), keys.names.end(), name->text) != keys.names.end()) break;
    keys.names.emplace_back(name->text);
    values.push_back(property.value);
  }
  for (const ast::Property& property : object.properties) {
    keys.property_count +=
        property.key && property.role != Role::Prototype && (property.is_computed || plain_name(property.key));
  }
  const RegisterList list = load_arguments(values, std::nullopt);
  code_.emit(CreateObjectLiteral, add_constant(std::move(keys)), list);
  return values.size();
}

void BytecodeGenerator::define_property(Register object, const ast::Property& property) {
  const Within within(code_, (property.key ? property.key : property.value)->position);
  if (property.role <= Role::Method) return define_value(object, property);
  if (property.role <= Role::Setter) return define_method(object, property, /*is_enumerable=*/true);
  call_runtime_with(property.role == Role::Spread ? Intrinsic::CopyDataProperties : Intrinsic::SetLiteralPrototype,
                    {[&] { code_.emit(Ldar, object); }, [&] { load(property.value); }});
}

// Of a literal's property or a class's field.
void BytecodeGenerator::define_value(Register object, const ast::Property& property) {
  const auto load_value = [&] { property.value ? load(property.value) : code_.emit(LdaUndefined); };
  if (const Name* name = property.is_computed ? nullptr : plain_name(property.key)) {
    load_value();
    return at(*property.key).emit(DefineNamedOwnProperty, object, name_constant(name));
  }
  const Temporaries temporaries(*this);
  property.computed_key ? load_variable(property.computed_key) : load_key(property);
  const Register key = save_accumulator();
  if (!property.is_computed || !property.value || !ast::anonymous_function(property.value)) {
    load_value();
  } else if (auto* type = property.value->try_as<ast::Class>()) {
    load_class(*type, key);
  } else {
    call_runtime_with(Intrinsic::SetFunctionName, {load_value, [&] { code_.emit(Ldar, key); }});
  }
  at(*property.key).emit(DefineKeyedOwnProperty, object, key);
}

void BytecodeGenerator::define_method(Register object, const ast::Property& property, bool is_enumerable) {
  using namespace method_flag;
  const int32_t flags = (property.role == Role::Getter ? kGetter : 0) | (property.role == Role::Setter ? kSetter : 0) |
                        (is_enumerable ? kEnumerable : 0) | (property.is_computed ? kNamedByKey : 0);
  call_runtime_with(Intrinsic::DefineMethod, {[&] { code_.emit(Ldar, object); }, [&] { load_key(property); },
                                              [&] { load(property.value); }, [&] { load_number(flags); }});
}

void BytecodeGenerator::load_key(const ast::Property& property) {
  const auto* string = property.key->try_as<ast::String>();
  if (const auto index = string ? string->value->as_array_index() : std::nullopt) return load_number(*index);
  load(property.key);
  if (property.is_computed) at(*property.key).emit(ToName);
}

void BytecodeGenerator::load_closure(ast::Function& function) {
  const Within within(code_, function.position);
  code_.emit(CreateClosure, add_constant(make_function_template(program_, function)));
}

void BytecodeGenerator::load_template_object(const ast::TemplateObject& strings) {
  TemplateStrings constant;
  for (const Name* cooked : strings.cooked) {
    constant.cooked.push_back(cooked ? std::optional(std::u16string(cooked->text)) : std::nullopt);
  }
  for (const Name* raw : strings.raw) constant.raw.emplace_back(raw->text);
  code_.emit(GetTemplateObject, add_constant(std::move(constant)));
}

}  // namespace seafan
