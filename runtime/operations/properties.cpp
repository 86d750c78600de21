// Walks, copies and makes plain objects.
#include "runtime/operations/properties.h"

#include "runtime/objects/field.h"
#include "runtime/objects/upcalls.h"
#include "support/short_copy.h"

namespace seafan {
namespace {

using PropertyVisitor = FunctionRef<Status(PropertyKey, Value)>;

Status visit_if_enumerable(Runtime& rt, JSObject* object, PropertyKey key, PropertyVisitor visit) {
  const auto property = JS_TRY(object->get_own_property(rt, key));
  if (!property || !*property->enumerable) return Done{};
  const bool is_known = property->is_data() && !object->is<JSProxy>();
  return visit(key, is_known ? property->value : JS_TRY(object->get(rt, key)));
}

// The shapes of recent records, by a hash of their names.
struct RecordShapes : RuntimeState, Root {
  explicit RecordShapes(Runtime& rt) : Root(rt.heap) {}
  void trace(Tracer& tracer) override {
    for (Value& shape : weak_shapes) tracer.visit(shape);
  }

  Value& entry_for(Arguments names_and_values) {
    uint64_t hash = 0;
    for (size_t i = 0; i < names_and_values.size(); i += 2) hash = std::rotl(hash, 7) + names_and_values[i].bits();
    return weak_shapes[hash_word(hash) % weak_shapes.size()];
  }

  std::array<Value, 256> weak_shapes = {};
};

// Null unless the shape has just these names, all within the object, in fields that admit the values.
JSObject* fill_record(Runtime& rt, Shape* shape, Arguments names_and_values) {
  if (shape->is_deprecated() || 2 * shape->property_count() != names_and_values.size()) return nullptr;
  JSObject* record = JSObject::make(rt, shape);
  const Value* next = names_and_values.begin();
  bool fits = true;
  shape->for_each_property([&](PropertyKey name, FieldInfo field) {
    Value word;
    fits = fits && name.as_name() == next[0] && field.is_in_object && encode_field(field.representation, next[1], word);
    if (fits) reinterpret_cast<Slot*>(record)[field.offset / layout::kWord].init(word);
    next += 2;
  });
  return fits ? record : nullptr;
}

}  // namespace

Status collect_keys(Runtime& rt, JSObject* object, KeyKinds wanted, KeyVector& keys) {
  keys.reserve(object->shape()->property_count());
  JS_TRY(object->own_keys(rt, keys));
  if (wanted != KeyKinds::All) {
    std::erase_if(keys, [wanted](PropertyKey key) { return key.is_symbol() != (wanted == KeyKinds::Symbols); });
  }
  return Done{};
}

Status for_each_enumerable(Runtime& rt, JSObject* object, KeyKinds wanted, PropertyVisitor visit,
                           std::span<const PropertyKey> excluded) {
  const auto is_excluded = [&](PropertyKey key) {
    return std::find(excluded.begin(), excluded.end(), key) != excluded.end();
  };
  if (!is_described_by_shape(object)) {
    KeyVector keys(rt.heap);
    JS_TRY(collect_keys(rt, object, wanted, keys));
    for (const PropertyKey key : keys) {
      if (!is_excluded(key)) JS_TRY(visit_if_enumerable(rt, object, key, visit));
    }
    return Done{};
  }
  // The first shape stands for the list of keys, and also says where the values are while the object keeps it.
  const Shape* shape = object->shape();
  bool has_thrown = false;
  bool has_symbols = false;
  const auto walk = [&](bool takes_symbols) {
    shape->for_each_property([&](PropertyKey key, FieldInfo field) {
      has_symbols |= key.is_symbol();
      if (has_thrown || key.is_symbol() != takes_symbols || key.is_private() || is_excluded(key)) return;
      if (object->shape() != shape || field.kind != PropertyKind::Data) {
        has_thrown = visit_if_enumerable(rt, object, key, visit).is_exception();
      } else if (field.attributes & kEnumerable) {
        has_thrown = visit(key, object->read_field(rt, field)).is_exception();
      }
    });
  };
  if (wanted != KeyKinds::Symbols) walk(/*takes_symbols=*/false);
  if (wanted == KeyKinds::Symbols || (wanted == KeyKinds::All && has_symbols)) walk(/*takes_symbols=*/true);
  shape->keep_alive();
  return has_thrown ? Status(Thrown{}) : Done{};
}

JSObject* clone_record(Runtime& rt, JSObject* object) {
  Shape* shape = object->shape();
  if (!is_described_by_shape(object) || shape->prototype() != rt.prototype(Builtin::Object) || shape->is_prototype() ||
      shape->is_deprecated() || shape->restrictions() || shape->detour_count() > 0 ||
      shape->layout().size != sizeof(JSObject) || !shape->has_only_plain_properties()) {
    return nullptr;
  }
  JSObject* copy = JSObject::make(rt, shape);
  copy_words(reinterpret_cast<Value*>(copy + 1), reinterpret_cast<Value*>(object + 1), shape->in_object_slots());
  if (const uint32_t overflow = shape->overflow_capacity()) {
    std::memcpy(copy->properties.get() + 1, object->properties.get() + 1, overflow * sizeof(Value));
    copy->properties->write_barrier_for_all();
  }
  return copy;
}

JSObject* make_record(Runtime& rt, Arguments names_and_values) {
  Value& known = rt.state<RecordShapes>().entry_for(names_and_values);
  if (auto* shape = known.as_weak<Shape>()) {
    if (JSObject* record = fill_record(rt, shape, names_and_values)) return record;
  }
  JSObject* record = JSObject::make(rt, Shape::literal_root(rt, names_and_values.size() / 2));
  for (size_t i = 0; i < names_and_values.size(); i += 2) {
    record->put(rt, PropertyKey::from_string(rt, names_and_values[i].as<String>()), names_and_values[i + 1]);
  }
  if (is_described_by_shape(record)) known = Value::weak(record->shape());
  return record;
}

}  // namespace seafan
