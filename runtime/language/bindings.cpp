// Intrinsics for names that no register or context slot holds: globals, `with` objects and the vars of an eval.
#include "frontend/bytecode/intrinsic_arguments.h"
#include "runtime/builtins/builtin.h"
#include "runtime/interpreter/intrinsic_table.h"
#include "runtime/objects/global.h"

namespace seafan {
namespace {

PropertyKey key_of(Runtime& rt, Value name) { return PropertyKey::from_string(rt, name.as<String>()); }

OnRefusal refusal_for(Value is_strict) { return is_strict.is_true() ? OnRefusal::Throw : OnRefusal::ReturnFalse; }

Thrown throw_redeclared(Runtime& rt, PropertyKey name) {
  return throw_error(rt, Builtin::SyntaxError, "Identifier '{}' has already been declared", name.describe());
}

Thrown throw_not_defined(Runtime& rt, PropertyKey name) {
  return throw_error(rt, Builtin::ReferenceError, "{} is not defined", name.describe());
}

bool is_lexical(GlobalDeclaration kind) { return kind == GlobalDeclaration::Let || kind == GlobalDeclaration::Const; }

Status check_for_clash(Runtime& rt, PropertyKey name, GlobalDeclaration kind) {
  if (kind == GlobalDeclaration::LegacyVar) return Done{};
  if (find_global_lexical(rt, name)) return throw_redeclared(rt, name);
  const PropertyCell* property = is_lexical(kind) ? find_global_property(rt, name) : nullptr;
  if (property && !(property->attributes() & kConfigurable)) return throw_redeclared(rt, name);
  return Done{};
}

// CanDeclareGlobalVar and CanDeclareGlobalFunction.
Status check_declarable(Runtime& rt, PropertyKey name, GlobalDeclaration kind) {
  if (is_lexical(kind) || kind == GlobalDeclaration::LegacyVar) return Done{};
  const PropertyCell* property = find_global_property(rt, name);
  if (!property) {
    if (JS_TRY(rt.global_object->is_extensible(rt))) return Done{};
    return throw_type_error(rt, "Cannot add property {}, object is not extensible", name.describe());
  }
  if (kind == GlobalDeclaration::Var || (property->attributes() & kConfigurable)) return Done{};
  if (!property->is_accessor() && property->attributes() == (kWritable | kEnumerable)) return Done{};
  return throw_type_error(rt, "Cannot redefine property: {}", name.describe());
}

Status declare(Runtime& rt, PropertyKey name, GlobalDeclaration kind, bool is_deletable) {
  if (is_lexical(kind)) {
    declare_global_lexical(rt, name, kind == GlobalDeclaration::Let ? kWritable : kReadOnly);
    return Done{};
  }
  if (kind == GlobalDeclaration::LegacyVar && find_global_lexical(rt, name)) return Done{};
  const PropertyCell* property = find_global_property(rt, name);
  if (property && !(kind == GlobalDeclaration::Function && (property->attributes() & kConfigurable))) return Done{};
  const Attributes attributes = kWritable | kEnumerable | (is_deletable ? kConfigurable : 0);
  JS_TRY(rt.global_object->define_own_property(rt, name, PropertyDescriptor::data(Value::undefined(), attributes),
                                               OnRefusal::ReturnFalse));
  return Done{};
}

}  // namespace

// (array of names, each followed by its GlobalDeclaration; whether an eval declares them). All or none are made.
Value intrinsic_DeclareGlobals(Runtime& rt, Arguments arguments) {
  auto* list = arguments[0].as<JSArray>();
  const auto for_each = [&](FunctionRef<Status(PropertyKey, GlobalDeclaration)> step) -> Status {
    for (uint32_t i = 0; i < list->length(); i += 2) {
      const auto kind = static_cast<GlobalDeclaration>(list->element(rt, i + 1).as_number());
      JS_TRY(step(key_of(rt, list->element(rt, i)), kind));
    }
    return Done{};
  };
  JS_TRY(for_each([&](PropertyKey name, GlobalDeclaration kind) { return check_for_clash(rt, name, kind); }));
  JS_TRY(for_each([&](PropertyKey name, GlobalDeclaration kind) { return check_declarable(rt, name, kind); }));
  JS_TRY(for_each(
      [&](PropertyKey name, GlobalDeclaration kind) { return declare(rt, name, kind, arguments[1].is_true()); }));
  return Value::undefined();
}

// (value, name) of a declared function, `let`, `const` or class.
Value intrinsic_InitializeGlobal(Runtime& rt, Arguments arguments) {
  const PropertyKey name = key_of(rt, arguments[1]);
  if (PropertyCell* lexical = find_global_lexical(rt, name)) {
    lexical->store(rt, arguments[0]);
  } else {
    JS_TRY(rt.global_object->set(rt, name, arguments[0], OnRefusal::ReturnFalse));
  }
  return arguments[0];
}

// (value, name) of a function in a block, which a lexical declaration of another script keeps from being hoisted.
Value intrinsic_AssignLegacyGlobal(Runtime& rt, Arguments arguments) {
  return find_global_lexical(rt, key_of(rt, arguments[1])) ? arguments[0] : intrinsic_InitializeGlobal(rt, arguments);
}

Value intrinsic_DeleteGlobal(Runtime& rt, Arguments arguments) {
  const PropertyKey name = key_of(rt, arguments[0]);
  if (find_global_lexical(rt, name)) return Value::boolean(false);
  return Value::boolean(JS_TRY(rt.global_object->delete_property(rt, name, OnRefusal::ReturnFalse)));
}

Value intrinsic_CreateEvalVariables(Runtime& rt, Arguments) { return JSObject::make_with_prototype(rt, nullptr); }

// (the object from CreateEvalVariables, name)
Value intrinsic_DeclareEvalVariable(Runtime& rt, Arguments arguments) {
  auto* variables = arguments[0].as<JSObject>();
  const PropertyKey name = key_of(rt, arguments[1]);
  if (!JS_TRY(variables->has_own_property(rt, name)))
    JS_TRY(variables->create_data_property(rt, name, Value::undefined()));
  return Value::undefined();
}

// (object, name)
Value intrinsic_HasBinding(Runtime& rt, Arguments arguments) {
  auto* object = arguments[0].as<JSObject>();
  const PropertyKey name = key_of(rt, arguments[1]);
  if (!JS_TRY(object->has_property(rt, name))) return Value::boolean(false);
  const Value unscopables = JS_TRY(object->get(rt, rt.symbol(WellKnown::unscopables)));
  return Value::boolean(!unscopables.is_object() || !to_boolean(JS_TRY(unscopables.as<JSObject>()->get(rt, name))));
}

// (object, name, is strict). The binding may have gone since HasBinding.
Value intrinsic_LoadBinding(Runtime& rt, Arguments arguments) {
  auto* object = arguments[0].as<JSObject>();
  const PropertyKey name = key_of(rt, arguments[1]);
  if (JS_TRY(object->has_property(rt, name))) return object->get(rt, name);
  if (arguments[2].is_true()) return throw_not_defined(rt, name);
  return Value::undefined();
}

// (object, name, is strict, value)
Value intrinsic_StoreBinding(Runtime& rt, Arguments arguments) {
  auto* object = arguments[0].as<JSObject>();
  const PropertyKey name = key_of(rt, arguments[1]);
  if (!JS_TRY(object->has_property(rt, name)) && arguments[2].is_true()) return throw_not_defined(rt, name);
  JS_TRY(object->set(rt, name, arguments[3], refusal_for(arguments[2])));
  return arguments[3];
}

}  // namespace seafan
