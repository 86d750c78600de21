// Object, array, regular expression and template literals. A site's word is a FixedArray that the first run makes.
#include "frontend/bytecode/bytecode_array.h"
#include "runtime/interpreter/caches/named_access.h"
#include "runtime/interpreter/shape_watcher.h"
#include "runtime/interpreter/sites.h"
#include "runtime/interpreter/upcalls.h"
#include "runtime/objects/fast_elements.h"
#include "runtime/operations/iteration.h"

namespace seafan {
namespace {

// For an object literal: the shape, then a handler for each field, all of them in-object.
// For an array literal: the AllocationSite, then for constant elements an array to copy.
// For a template: its array. For a regular expression: Smi 0, then one to clone.
// Instead of a record, Smi 1 says that the site has run.
FixedArray* record_at(FeedbackSite site) { return site.word()->is_cell() ? site.word()->as<FixedArray>() : nullptr; }

FixedArray* keep(Runtime& rt, FeedbackSite site, Arguments words) {
  FixedArray* record = FixedArray::copy_of(rt, words);
  site.word().set(site.vector, record);
  return record;
}

// Null if the shape no longer fits the values.
JSObject* fill_object(Runtime& rt, const FixedArray* record, Arguments values) {
  const auto* shape = record->get(0).as<Shape>();
  if (shape->is_deprecated()) return nullptr;
  const uint32_t size = shape->instance_size();
  auto* object = static_cast<JSObject*>(rt.heap.allocate_uninitialized(size));
  *static_cast<Cell*>(object) = {shape->id(), CellKind::Object};
  object->properties.init(rt.empty_fixed_array);
  object->elements.init(rt.empty_fixed_array);
  auto* fields = reinterpret_cast<Value*>(object + 1);
  size_t filled = 0;
  for (const Value* value = values.begin(); filled < values.size(); ++filled) {
    if (!encode_field(Handler(record->get(filled + 1)).representation(), value[filled], fields[filled])) break;
  }
  const bool fits = filled == values.size();
#pragma clang loop unroll(disable) vectorize(disable)
  for (; filled < (size - sizeof(JSObject)) / sizeof(Value); ++filled) fields[filled] = Value::smi(0);
  return fits ? object : nullptr;
}

[[gnu::noinline]] JSObject* build_object(Runtime& rt, FunctionInfo* function, uint32_t constant, Arguments values,
                                         FeedbackSite site) {
  const auto& keys = std::get<ObjectLiteralKeys>(function->bytecode->constants[constant]);
  const auto* names = function->constants->get(constant).as<FixedArray>();
  JSObject* object = JSObject::make(rt, Shape::literal_root(rt, keys.property_count));
  for (uint32_t i = 0; i < values.size(); ++i) object->put(rt, PropertyKey::name(names->get(i)), values[i]);

  site.word().init(kMegamorphic);
  Shape* shape = object->shape();
  if (shape->is_dictionary() || shape->overflow_capacity() != 0) return object;
  show_made_shape(rt, shape);
  ValueVector record(rt.heap);
  record.push_back(shape);
  shape->for_each_property(
      [&](PropertyKey, FieldInfo field) { record.push_back(Handler(Action::InObjectField, field).word()); });
  keep(rt, site, record);
  return object;
}

struct ElementValue {
  Value operator()(double number) const { return Value::number(rt, number); }
  Value operator()(const std::u16string& text) const { return String::intern(rt, text); }
  Value operator()(ArrayLiteralValues::Oddball oddball) const {
    constexpr Value kOddballs[] = {Value::hole(), Value::undefined(), Value::null(), Value::boolean(false),
                                   Value::boolean(true)};
    return kOddballs[static_cast<int>(oddball)];
  }

  Runtime& rt;
};

JSArray* make_boilerplate(Runtime& rt, const ArrayLiteralValues& literal) {
  ValueVector values(rt.heap);
  for (const auto& element : literal.values) values.push_back(std::visit(ElementValue{rt}, element));
  return JSArray::from_values(rt, values);
}

// Widened to the kind that the site's arrays have come to.
JSArray* current_boilerplate(Runtime& rt, const FixedArray* record) {
  auto* boilerplate = record->get(1).as<JSArray>();
  const ElementsKind kind =
      generalize(record->get(0).as<AllocationSite>()->elements_kind(), boilerplate->elements_kind());
  if (kind != boilerplate->elements_kind()) boilerplate->transition_elements(rt, kind);
  return boilerplate;
}

JSArray* copy_array(Runtime& rt, JSArray* original) { return slice_elements(rt, original, 0, original->length()); }

template <class Texts>
JSArray* make_strings(Runtime& rt, const Texts& texts) {
  ValueVector values(rt.heap);
  for (const auto& item : texts) {
    const std::optional<std::u16string_view> text(item);
    values.push_back(text ? String::intern(rt, *text) : Value::undefined());
  }
  return JSArray::from_values(rt, values, ElementsKind::Packed);
}

}  // namespace

Value create_object_literal(Runtime& rt, FunctionInfo* function, uint32_t constant, Arguments values, uint32_t slot) {
  const FeedbackSite site{function->feedback.get(), slot};
  const FixedArray* record = record_at(site);
  JSObject* object = record ? fill_object(rt, record, values) : nullptr;
  return object ? object : build_object(rt, function, constant, values, site);
}

Value create_array_literal(Runtime& rt, FunctionInfo* function, uint32_t constant, uint32_t slot) {
  const FeedbackSite site{function->feedback.get(), slot};
  const FixedArray* record = record_at(site);
  if (!record) {
    const JSArray* first = make_boilerplate(rt, std::get<ArrayLiteralValues>(function->bytecode->constants[constant]));
    record = keep(rt, site, {AllocationSite::make(rt, first->elements_kind()), first});
  }
  JSArray* array = copy_array(rt, current_boilerplate(rt, record));
  record->get(0).as<AllocationSite>()->track(rt, array);
  return array;
}

Value create_array_from_values(Runtime& rt, Arguments values, FeedbackSite site) {
  const FixedArray* record = record_at(site);
  if (!record) record = keep(rt, site, {AllocationSite::make(rt, ElementsKind::PackedSmi)});
  auto* origin = record->get(0).as<AllocationSite>();
  JSArray* array = JSArray::from_values(rt, values, origin->elements_kind());
  origin->track(rt, array);
  AllocationSite::report(rt, array, array->elements_kind());
  return array;
}

Value create_array_from_iterable(Runtime& rt, Value iterable) {
  if (is_fast_iterable(rt, iterable) && !is_holey(iterable.as<JSArray>()->elements_kind())) {
    return copy_array(rt, iterable.as<JSArray>());
  }
  JSArray* array = JSArray::make(rt);
  JS_TRY(append_iterable(rt, array, iterable));
  return array;
}

Value create_regexp_literal(Runtime& rt, String* pattern, String* flags, FeedbackSite site) {
  const FixedArray* record = record_at(site);
  if (!record) {
    site.word().init(kMegamorphic);
    record = keep(rt, site, {Value::smi(0), JS_TRY(make_regexp(rt, pattern, flags))});
  }
  return clone_regexp(rt, record->get(1).as<JSObject>());
}

Value get_template_object(Runtime& rt, FunctionInfo* function, uint32_t constant, uint32_t slot) {
  const FeedbackSite site{function->feedback.get(), slot};
  if (const FixedArray* record = record_at(site)) return record->get(0);
  const auto& strings = std::get<TemplateStrings>(function->bytecode->constants[constant]);
  JSArray* cooked = make_strings(rt, strings.cooked);
  JSArray* raw = make_strings(rt, strings.raw);
  cooked->put(rt, rt.name<"raw">(), raw, kReadOnly);
  for (JSArray* array : {raw, cooked}) JS_TRY(array->set_integrity_level(rt, IntegrityLevel::Frozen));
  return keep(rt, site, {cooked})->get(0);
}

LiteralFeedback read_literal_feedback(Runtime& rt, FeedbackSite site) {
  LiteralFeedback feedback{.has_run = has_run(site)};
  const FixedArray* record = record_at(site);
  if (!record || !record->get(0).is_cell()) return feedback;
  const Value first = record->get(0);
  if (first.is<Shape>()) {
    feedback.shape = first.as<Shape>()->updated(rt);
  } else if (first.is<JSArray>()) {
    feedback.constant = first.as_cell();
  } else if (record->length() == 1) {
    feedback.elements_kind = first.as<AllocationSite>()->elements_kind();
    feedback.array_flags = first.as<AllocationSite>()->shape_id;
  } else {
    const JSArray* boilerplate = current_boilerplate(rt, record);
    feedback.elements_kind = boilerplate->elements_kind();
    feedback.array_flags = first.as<AllocationSite>()->shape_id;
    feedback.constant = boilerplate->elements.get();
  }
  return feedback;
}

}  // namespace seafan
