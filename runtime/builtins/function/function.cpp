// Function.prototype and bound functions.
#include <cmath>

#include "frontend/bytecode/compile.h"
#include "frontend/bytecode/function_template.h"
#include "runtime/builtins/function/forwarding.h"
#include "runtime/interpreter/sites.h"
#include "runtime/operations/operators.h"
#include "support/short_copy.h"

namespace seafan {
namespace {

Value function_call(Runtime& rt, const NativeCall& outer) {
  return call(rt, outer.receiver, outer[0], outer.arguments.from(1));
}

Value function_apply(Runtime& rt, const NativeCall& outer) {
  if (!outer.receiver.is_callable()) {
    return throw_type_error(rt, "Function.prototype.apply was called on {}, which is {} and not a function",
                            describe(rt, outer.receiver), kTypeofNames[static_cast<int>(type_of(outer.receiver))]);
  }
  if (outer[1].is_nullish()) return call(rt, outer.receiver, outer[0]);
  return call_with_array_like(rt, outer.receiver, outer[0], outer[1]);
}

Value call_bound(Runtime& rt, const NativeCall& outer) {
  const auto* bound = static_cast<JSBoundFunction*>(outer.callee);
  const Value target = bound->target.get();
  const auto finish = [&](Arguments arguments) __attribute__((always_inline)) {
    if (outer.new_target.is_undefined()) return call(rt, target, bound->bound_receiver, arguments);
    return construct(rt, target, arguments, outer.new_target == Value(bound) ? target : outer.new_target);
  };
  const Arguments leading(bound->bound_arguments->values(), bound->bound_arguments->length());
  if (leading.size() == 0) return finish(outer.arguments);
  const size_t count = leading.size() + outer.arguments.size();
  const auto join_into = [&](Value* all) __attribute__((always_inline)) {
    copy_words(all, leading.begin(), leading.size());
    copy_words(all + leading.size(), outer.arguments.begin(), outer.arguments.size());
    return finish({all, count});
  };
  Value few[8];
  if (count <= std::size(few)) return join_into(few);
  if (count > kMaxArguments) return throw_stack_overflow(rt);
  ValueVector many(rt.heap);
  many.resize(count);
  return join_into(many.data());
}

// Whether its `length` and `name` are still those of its literal.
bool is_untouched(Runtime& rt, JSFunction* function) {
  return function->kind == CellKind::Function &&
         function->shape() == JSFunction::closure_shape(rt, function->info.get());
}

Maybe<double> declared_length(Runtime& rt, JSFunction* function) {
  if (!JS_TRY(function->has_own_property(rt, rt.name<"length">()))) return 0.0;
  const Value length = JS_TRY(function->get(rt, rt.name<"length">()));
  return length.is_number() ? to_integer_or_infinity(rt, length) : 0.0;
}

// Both fields hold anything, so that the shape never changes under the cache below.
Shape* make_bound_shape(Runtime& rt, JSObject* prototype) {
  Shape* shape = Shape::root(rt, prototype, ObjectLayout::of<JSBoundFunction>(CellKind::BoundFunction), 2);
  for (const PropertyKey name : {rt.name<"length">(), rt.name<"name">()})
    shape = shape->add_property(rt, name, Value::undefined(), kConfigurable);
  return shape;
}

struct Binding : RuntimeState, Root {
  explicit Binding(Runtime& rt) : Root(rt.heap) { usual_shape = make_bound_shape(rt, rt.prototype(Builtin::Function)); }
  void trace(Tracer& tracer) override {
    for (const Cell* cell : std::initializer_list<const Cell*>{usual_shape, last_target_name, last_name})
      tracer.visit_cell(cell);
  }

  // A loop that binds one method again and again makes its name once.
  Maybe<String*> name_for(Runtime& rt, Value target_name) {
    if (!target_name.is_string()) return rt.string<"bound ">();
    if (target_name.as<String>() != last_target_name) {
      last_name = JS_TRY(String::concat(rt, rt.string<"bound ">(), target_name.as<String>()));
      last_target_name = target_name.as<String>();
    }
    return last_name;
  }

  Shape* usual_shape = nullptr;
  String* last_target_name = nullptr;
  String* last_name = nullptr;
};

Value function_bind(Runtime& rt, const NativeCall& call) {
  auto* target = call.receiver.try_as<JSFunction>();
  if (!target) return throw_type_error(rt, "Bind must be called on a function");
  const bool is_plain = is_untouched(rt, target);
  JSObject* prototype = is_plain ? target->shape()->prototype() : JS_TRY(target->get_prototype_of(rt));
  const Arguments leading = call.arguments.from(1);
  const Value length =
      is_plain
          ? Value::smi(static_cast<int32_t>(std::max<size_t>(target->info->length, leading.size()) - leading.size()))
          : Value::number(rt, std::max(0.0, JS_TRY(declared_length(rt, target)) - leading.size()));
  Binding& binding = rt.state<Binding>();
  String* name =
      JS_TRY(binding.name_for(rt, is_plain ? target->info->name.get() : JS_TRY(target->get(rt, rt.name<"name">()))));

  FunctionInfo* info = forwarding_info<call_bound>(rt, target->is_constructor());
  FixedArray* arguments = leading.size() == 0 ? rt.empty_fixed_array : FixedArray::copy_of(rt, leading);
  const bool is_usual = prototype == rt.prototype(Builtin::Function);
  const Shape* shape = is_usual ? binding.usual_shape : make_bound_shape(rt, prototype);
  SEAFAN_ASSERT(shape->instance_size() == sizeof(JSBoundFunction) + 2 * sizeof(Slot));
  auto* bound = rt.heap.allocate<JSBoundFunction>(CellKind::BoundFunction, shape->id(),
                                                  sizeof(JSBoundFunction) + 2 * sizeof(Slot));
  shape->keep_alive();
  bound->properties.init(rt.empty_fixed_array);
  bound->elements.init(rt.empty_fixed_array);
  bound->info.init(info);
  bound->context.init(rt.global_context);
  bound->target.init(target);
  bound->bound_receiver.init(call[0]);
  bound->bound_arguments.init(arguments);
  auto* fields = reinterpret_cast<Slot*>(bound + 1);
  fields[0].init(length);
  fields[1].init(name);
  return bound;
}

Value function_to_string(Runtime& rt, const NativeCall& call) {
  if (!call.receiver.is_callable()) {
    return throw_type_error(rt, "Function.prototype.toString requires that 'this' be a Function");
  }
  const FunctionInfo* info = call.receiver.as<JSFunction>()->info.get();
  if (const FunctionTemplate* code = info->code; code && !code->is_builtin) {
    return String::from_utf16(rt, source_text_of(*code));
  }
  // The text must parse, which the names of RegExp's `$&` and its kin would not.
  std::string name = info->name->to_utf8();
  if (name.find_first_of("&+`'") != std::string::npos) name.clear();
  return String::from_utf8(rt, "function " + name + "() { [native code] }");
}

Value function_has_instance(Runtime& rt, const NativeCall& call) {
  return ordinary_has_instance(rt, call.receiver, call[0]);
}

}  // namespace

void install_function_prototype(Runtime& rt) {
  Installer::for_prototype(rt, Builtin::Function)
      .methods({
          {"apply", 2, function_apply},
          {"bind", 1, function_bind},
          {"call", 1, function_call},
          {"toString", 0, function_to_string},
          {"@@hasInstance", 1, function_has_instance},
      });
  JSFunction* thrower = rt.type_error_thrower();
  for (const PropertyKey name : {rt.name<"arguments">(), rt.name<"caller">()}) {
    rt.prototype(Builtin::Function)->put_accessor(rt, name, thrower, thrower);
  }
}

}  // namespace seafan
