// The iterator protocol.
#include "runtime/operations/iteration.h"

#include "frontend/bytecode/call_site_text.h"
#include "runtime/objects/array.h"
#include "runtime/objects/fast_elements.h"
#include "runtime/operations/calls.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/stack_trace.h"

namespace seafan {
namespace {

struct IteratorResults : RuntimeState, Root {
  explicit IteratorResults(Runtime& rt) : Root(rt.heap) {}
  void trace(Tracer& tracer) override { tracer.visit_cell(shape); }

  Shape* shape = nullptr;
};

struct IteratorSteps : RuntimeState {
  struct Row {
    CellKind kind;
    NativeFunction next;
    IteratorStep step;
    IteratorDrain drain;  // may be null
  };

  explicit IteratorSteps(Runtime&) {}

  IteratorStep find(const JSObject* iterator, Value next) const {
    if (!next.is_callable()) return nullptr;
    for (const Row& row : rows) {
      if (row.kind == iterator->kind && row.next == next.as<JSFunction>()->info->native) return row.step;
    }
    return nullptr;
  }

  JSArray* drain(Runtime& rt, const IteratorRecord& record) const {
    for (const Row& row : rows) {
      if (row.kind == record.iterator->kind && row.step == record.step && row.drain)
        return row.drain(rt, record.iterator);
    }
    return nullptr;
  }

  std::vector<Row> rows;
};

Thrown throw_not_iterable(Runtime& rt, Value value) {
  const Activation caller = calling_bytecode(rt);
  const std::string text = caller.function ? iterable_text(*caller.function->bytecode, caller.bytecode_offset) : "";
  if (!text.empty()) return throw_type_error(rt, "{} is not iterable", text);
  std::string subject(kTypeofNames[static_cast<int>(type_of(value))]);
  if (!value.is_object() && !value.is_undefined() && !value.is_symbol()) subject += " " + describe(rt, value);
  return throw_type_error(rt, "{} is not iterable (cannot read property Symbol(Symbol.iterator))", subject);
}

Thrown throw_bad_result(Runtime& rt, Value result) {
  return throw_type_error(rt, "Iterator result {} is not an object", describe(rt, result));
}

Status append_array(Runtime& rt, JSArray* array, JSArray* source) {
  if (uint64_t{array->length()} + source->length() > FixedArray::kMaxLength) return throw_invalid_array_length(rt);
  append_elements(rt, array, source);
  return Done{};
}

}  // namespace

bool inherits_array_iterator(Runtime& rt, const Shape* shape) {
  return shape->prototype() == rt.prototype(Builtin::Array) && !shape->is_dictionary() &&
         !shape->has(rt.symbol(WellKnown::iterator));
}

Maybe<IteratorRecord> get_iterator(Runtime& rt, Value iterable) {
  if (iterable.is_nullish()) return throw_not_iterable(rt, iterable);
  return get_iterator_from_method(rt, iterable, JS_TRY(get_property(rt, iterable, rt.symbol(WellKnown::iterator))));
}

Maybe<IteratorRecord> get_iterator_from_method(Runtime& rt, Value iterable, Value method) {
  if (!method.is_callable()) return throw_not_iterable(rt, iterable);
  const Value iterator = JS_TRY(call(rt, method, iterable));
  if (!iterator.is_object()) return throw_type_error(rt, "Result of the Symbol.iterator method is not an object");
  const Value next = JS_TRY(get_property(rt, iterator, rt.name<"next">()));
  return IteratorRecord{iterator.as<JSObject>(), next, find_iterator_step(rt, iterator.as<JSObject>(), next)};
}

Value iterator_step(Runtime& rt, const IteratorRecord& record) {
  if (record.step) return record.step(rt, record.iterator);
  const Value result = JS_TRY(call(rt, record.next, record.iterator));
  if (!result.is_object()) return throw_bad_result(rt, result);
  if (to_boolean(JS_TRY(get_property(rt, result, rt.name<"done">())))) return Value::hole();
  return get_property(rt, result, rt.name<"value">());
}

Status close_iterator(Runtime& rt, JSObject* iterator) {
  const Value method = JS_TRY(get_method(rt, iterator, rt.name<"return">()));
  if (method.is_undefined()) return Done{};
  const Value result = JS_TRY(call(rt, method, iterator));
  if (!result.is_object()) return throw_bad_result(rt, result);
  return Done{};
}

Thrown close_iterator_and_rethrow(Runtime& rt, JSObject* iterator) {
  const Value exception = rt.take_exception();
  static_cast<void>(close_iterator(rt, iterator));
  rt.pending_exception = exception;
  return {};
}

Status iterate(Runtime& rt, Value iterable, FunctionRef<Status(Value)> visit) {
  const IteratorRecord record = JS_TRY(get_iterator(rt, iterable));
  while (true) {
    const Value value = JS_TRY(iterator_step(rt, record));
    if (value.is_hole()) return Done{};
    if (visit(value).is_exception()) return close_iterator_and_rethrow(rt, record.iterator);
  }
}

Shape* iterator_result_shape(Runtime& rt) {
  Shape*& shape = rt.state<IteratorResults>().shape;
  if (!shape || shape->is_deprecated()) {
    // Adding `value` twice, as a Smi and as a string, leaves a field that holds anything.
    Shape* root = Shape::literal_root(rt, 2);
    root->add_property(rt, rt.name<"value">(), Value::smi(0));
    shape = root->add_property(rt, rt.name<"value">(), rt.empty_string)
                ->add_property(rt, rt.name<"done">(), Value::boolean(false));
    SEAFAN_CHECK(shape->instance_size() == sizeof(JSObject) + 2 * sizeof(Slot));
  }
  return shape;
}

JSObject* make_iterator_result(Runtime& rt, Value value, bool done) {
  const Shape* shape = iterator_result_shape(rt);
  auto* result = static_cast<JSObject*>(rt.heap.allocate_uninitialized(sizeof(JSObject) + 2 * sizeof(Slot)));
  *static_cast<Cell*>(result) = {shape->id(), CellKind::Object};
  result->properties.init(rt.empty_fixed_array);
  result->elements.init(rt.empty_fixed_array);
  auto* fields = reinterpret_cast<Slot*>(result + 1);
  fields[0].init(value);
  fields[1].init(Value::boolean(done));
  return result;
}

void declare_iterator_step(Runtime& rt, CellKind kind, NativeFunction next, IteratorStep step, IteratorDrain drain) {
  rt.state<IteratorSteps>().rows.push_back({kind, next, step, drain});
}

IteratorStep find_iterator_step(Runtime& rt, const JSObject* iterator, Value next) {
  return rt.state<IteratorSteps>().find(iterator, next);
}

Status append_iterable(Runtime& rt, JSArray* array, Value iterable) {
  if (is_fast_iterable(rt, iterable)) return append_array(rt, array, iterable.as<JSArray>());
  const IteratorRecord record = JS_TRY(get_iterator(rt, iterable));
  if (JSArray* all = rt.state<IteratorSteps>().drain(rt, record)) return append_array(rt, array, all);
  while (true) {
    const Value value = JS_TRY(iterator_step(rt, record));
    if (value.is_hole()) return Done{};
    if (array->length() >= FixedArray::kMaxLength) {
      static_cast<void>(throw_invalid_array_length(rt));
      return close_iterator_and_rethrow(rt, record.iterator);
    }
    array->push(rt, value);
  }
}

}  // namespace seafan
