// The Iterator class, the objects that its methods return, and the intrinsics of iterator.js and stages.js.
#include <cmath>

#include "runtime/builtins/builtin.h"
#include "runtime/interpreter/intrinsic_table.h"
#include "runtime/operations/iteration.h"

namespace seafan {
namespace {

struct JSIteratorHelper : JSObject {
  static constexpr CellKind kKind = CellKind::IteratorHelper;

  Slot stage;  // see stages.js
};

// What Iterator.from puts round an iterator that does not inherit the helpers.
struct JSIteratorWrapper : JSObject {
  static constexpr CellKind kKind = CellKind::IteratorWrapper;

  Slot iterator;
  Slot next;
};

struct HelperNext : RuntimeState, Root {
  explicit HelperNext(Runtime& rt) : Root(rt.heap) {}
  void trace(Tracer& tracer) override { tracer.visit(function); }

  Value function = Value::undefined();
};

Value iterator_constructor(Runtime& rt, const NativeCall& call) {
  if (call.new_target == Value(call.callee))
    return throw_type_error(rt, "Abstract class Iterator not directly constructable");
  JS_TRY(require_new(rt, call));
  return JSObject::make_with_prototype(rt, JS_TRY(prototype_from_constructor(rt, call.new_target, Builtin::Iterator)));
}

Value iterator_from(Runtime& rt, const NativeCall& outer) {
  Value iterator = outer[0];
  if (!iterator.is_object() && !iterator.is_string()) return throw_type_error(rt, "Iterator.from called on non-object");
  const Value method = JS_TRY(intrinsic_IteratorMethodOf(rt, {iterator}));
  if (!method.is_undefined()) iterator = JS_TRY(call(rt, method, iterator));
  if (!iterator.is_object()) return throw_type_error(rt, "Result of the Symbol.iterator method is not an object");
  const Value next = JS_TRY(get_property(rt, iterator, rt.name<"next">()));
  for (auto* link = iterator.as<JSObject>(); (link = JS_TRY(link->get_prototype_of(rt)));) {
    if (link == rt.prototype(Builtin::Iterator)) return iterator;
  }
  auto* wrapper = JSObject::make<JSIteratorWrapper>(rt, rt.prototype(Builtin::IteratorWrapper));
  wrapper->iterator.init(iterator);
  wrapper->next.init(next);
  return wrapper;
}

Value wrapper_next(Runtime& rt, const NativeCall& outer) {
  const auto* wrapper = JS_TRY(receiver_as<JSIteratorWrapper>(rt, outer));
  return call(rt, wrapper->next, wrapper->iterator);
}

Value wrapper_return(Runtime& rt, const NativeCall& outer) {
  const Value iterator = JS_TRY(receiver_as<JSIteratorWrapper>(rt, outer))->iterator;
  const Value method = JS_TRY(get_method(rt, iterator, rt.name<"return">()));
  return method.is_undefined() ? make_iterator_result(rt, Value::undefined(), true) : call(rt, method, iterator);
}

Value helper_return(Runtime& rt, const NativeCall& outer) {
  const Value stage = JS_TRY(receiver_as<JSIteratorHelper>(rt, outer))->stage;
  JS_TRY(call(rt, intrinsic_Helper(rt, {rt.string<"closeStage">()}), Value::undefined(), {stage}));
  return make_iterator_result(rt, Value::undefined(), true);
}

// `constructor` and the tag are accessors that act as data properties, except on Iterator.prototype itself.
Value set_on_heir(Runtime& rt, const NativeCall& call, PropertyKey key) {
  JSObject* object = JS_TRY(receiver_as<JSObject>(rt, call));
  if (object == rt.prototype(Builtin::Iterator))
    return throw_type_error(rt, "Cannot assign to read only property '{}' of Iterator.prototype", key.describe());
  JS_TRY(JS_TRY(object->has_own_property(rt, key)) ? object->set(rt, key, call[0])
                                                   : object->create_data_property(rt, key, call[0]));
  return Value::undefined();
}

Value get_constructor(Runtime& rt, const NativeCall&) { return rt.constructor(Builtin::Iterator); }
Value set_constructor(Runtime& rt, const NativeCall& call) { return set_on_heir(rt, call, rt.name<"constructor">()); }
Value get_tag(Runtime& rt, const NativeCall&) { return rt.string<"Iterator">(); }
Value set_tag(Runtime& rt, const NativeCall& call) { return set_on_heir(rt, call, rt.symbol(WellKnown::toStringTag)); }

Value to_limit(Runtime& rt, Value limit) {
  const double number = std::trunc(JS_TRY(to_number(rt, limit)));
  if (!(number >= 0)) return throw_range_error(rt, "{} must be positive", describe(rt, limit));
  if (number > kMaxSafeInteger && std::isfinite(number))
    return throw_range_error(rt, "{} is too large for a limit", describe(rt, limit));
  return Value::number(rt, number + 0.0);
}

}  // namespace

Value intrinsic_IteratorMethodOf(Runtime& rt, Arguments arguments) {
  return get_method(rt, arguments[0], rt.symbol(WellKnown::iterator));
}

// (iterator, limit): closes the iterator if the limit is none.
Value intrinsic_ToIteratorLimit(Runtime& rt, Arguments arguments) {
  const Value limit = to_limit(rt, arguments[1]);
  return limit.is_exception() ? close_iterator_and_rethrow(rt, arguments[0].as<JSObject>()) : limit;
}

Value intrinsic_CreateIteratorHelper(Runtime& rt, Arguments arguments) {
  auto* helper = JSObject::make<JSIteratorHelper>(rt, rt.prototype(Builtin::IteratorHelper));
  helper->stage.init(arguments[0]);
  return helper;
}

// Undefined for what is no helper.
Value intrinsic_StageOf(Runtime&, Arguments arguments) {
  const auto* helper = arguments[0].try_as<JSIteratorHelper>();
  return helper ? helper->stage.get() : Value::undefined();
}

Value intrinsic_IsHelperNext(Runtime& rt, Arguments arguments) {
  return Value::boolean(arguments[0] == rt.state<HelperNext>().function);
}

// (iterator, next)
Value intrinsic_HasNativeStep(Runtime& rt, Arguments arguments) {
  return Value::boolean(find_iterator_step(rt, arguments[0].as<JSObject>(), arguments[1]) != nullptr);
}

// (iterator, next, what to give when it is done)
Value intrinsic_StepNatively(Runtime& rt, Arguments arguments) {
  auto* iterator = arguments[0].as<JSObject>();
  const Value value = find_iterator_step(rt, iterator, arguments[1])(rt, iterator);
  return value.is_hole() ? arguments[2] : value;
}

void install_iterator_class(Runtime& rt) {
  constexpr const char* kScript = "builtins/iterator/iterator.js";
  Installer::for_constructor(rt, Builtin::Iterator, 0, iterator_constructor)
      .methods({{"from", 1, iterator_from}})
      .self_hosted(kScript, {{"concat", 0}});
  Installer::for_prototype(rt, Builtin::Iterator)
      .accessors({{"constructor", get_constructor, set_constructor}, {"@@toStringTag", get_tag, set_tag}})
      .self_hosted(kScript, {{"map", 1}, {"filter", 1}, {"take", 1}, {"drop", 1}, {"flatMap", 1}})
      .self_hosted(kScript, {{"reduce", 1}, {"toArray", 0}, {"forEach", 1}, {"some", 1}, {"every", 1}, {"find", 1}});
  Installer::for_prototype(rt, Builtin::IteratorHelper)
      .self_hosted(kScript, {{"next", 0}})
      .methods({{"return", 0, helper_return}})
      .to_string_tag("Iterator Helper");
  rt.state<HelperNext>().function = rt.prototype(Builtin::IteratorHelper)->get(rt, rt.name<"next">());
  Installer::for_prototype(rt, Builtin::IteratorWrapper)
      .methods({{"next", 0, wrapper_next}, {"return", 0, wrapper_return}});
}

}  // namespace seafan
