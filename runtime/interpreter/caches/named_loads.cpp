// Loads of named properties, and `in` with a name.
#include <cctype>

#include "runtime/interpreter/caches/load_handlers.h"
#include "runtime/interpreter/sites.h"
#include "runtime/objects/exotic.h"
#include "runtime/operations/calls.h"
#include "runtime/operations/errors.h"

namespace seafan {
namespace {

// A typed array answers for "-0", "1.5", "NaN" and "Infinity" without looking at its prototypes.
bool may_be_numeric(PropertyKey name) {
  if (name.is_symbol()) return false;
  const std::string text = name.describe();
  return text == "NaN" || text == "Infinity" || text[0] == '-' || std::isdigit(static_cast<uint8_t>(text[0]));
}

Handler own_load_handler(Runtime& rt, const Shape* shape, PropertyKey name, FieldInfo field) {
  if (field.kind == PropertyKind::Computed) {
    if (shape->instance_kind() == CellKind::Array) return Action::ArrayLength;
    return name == rt.name<"prototype">() ? Action::FunctionPrototype : Action::Generic;
  }
  if (field.kind == PropertyKind::Accessor) return {Action::OwnAccessor, field};
  if (field.representation == FieldRepresentation::Double) return {Action::DoubleField, field.offset};
  return {field.is_in_object ? Action::InObjectField : Action::OverflowField, field.offset};
}

bool is_typed_array_length(Value getter) {
  const char* name = getter.is_callable() ? getter.as<JSFunction>()->info->builtin_name : nullptr;
  return name && std::string_view(name).ends_with("TypedArray.prototype.length");
}

Handler inherited_load_handler(Runtime& rt, Shape* shape, PropertyKey name) {
  const auto [guard, holder, field] = find_inherited(rt, shape, name);
  if (!guard) return Action::Generic;
  if (!holder) return Guarded::make(rt, guard, Action::Absent);
  if (field.kind == PropertyKind::Computed) return Action::Generic;
  const Value value = holder->read_field(rt, field);
  if (field.kind == PropertyKind::Accessor) {
    const bool is_length =
        shape->instance_kind() == CellKind::TypedArray && is_typed_array_length(value.as<AccessorPair>()->getter);
    return Guarded::make(rt, guard, is_length ? Action::TypedArrayLength : Action::PrototypeAccessor,
                         Value::weak(value.as_cell()));
  }
  if (field.is_constant && value.is_cell() && !value.is_number()) {
    return Guarded::make(rt, guard, Action::Constant, Value::weak(value.as_cell()));
  }
  return Guarded::make(rt, guard, {Action::PrototypeField, field}, Value::weak(holder));
}

Value call_getter(Runtime& rt, const AccessorPair* pair, Value receiver) {
  return pair->getter->is_undefined() ? Value::undefined() : call(rt, pair->getter, receiver);
}

Value read_field(Runtime& rt, Handler handler, JSObject* holder) {
  const Value word = handler.slot_in(handler.host_in(holder));
  const bool is_raw = handler.representation() == FieldRepresentation::Double;
  return is_raw ? Value::from_double(rt, std::bit_cast<double>(word)) : word;
}

[[gnu::noinline]] Handler learn_handler(Runtime& rt, Value start, PropertyKey name, InlineCache cache, SiteKind kind) {
  Shape* shape = migrated_shape_of(rt, start);
  if (const Handler known = cache.find(shape); is_usable(known)) return known;
  const Handler handler = make_load_handler(rt, start, name);
  cache.update(rt, shape, handler, {kind, name.as_name()});
  return handler;
}

[[gnu::always_inline]] inline Handler site_handler(Runtime& rt, Value start, PropertyKey name, InlineCache cache,
                                                   SiteKind kind) {
  if (cache.is_megamorphic()) return shared_handler(rt, start, name);
  const Handler known = cache.find(shape_of(rt, start));
  return is_usable(known) ? known : learn_handler(rt, start, name, cache, kind);
}

Value load_from_dictionary(Runtime& rt, JSObject* object, PropertyKey name, Value receiver) {
  const Dictionary::Entry* entry = named_dictionary(object)->find(name);
  if (entry && entry->kind == PropertyKind::Data) return entry->value;
  if (entry || name.is_private()) return load_generically(rt, object, name, receiver);
  const JSObject* prototype = object->shape()->prototype();
  // A hash table's keys would crowd everything else out of the cache.
  if (is_lacked_by_object_prototype(rt, prototype, name)) return Value::undefined();
  const Handler handler = shared_handler(rt, prototype, name);
  // A chain of dictionaries may be too long to recurse through.
  return run_load(rt, handler.is(Action::Dictionary) ? Action::Generic : handler, prototype, name, receiver);
}

[[gnu::noinline]] Value get_named_slowly(Runtime& rt, Value receiver, PropertyKey name, FeedbackSite site) {
  const InlineCache cache(site);
  if (receiver.is_nullish()) return throw_nullish_receiver(rt, receiver, cache, {SiteKind::Load, name.as_name()});
  return run_load(rt, site_handler(rt, receiver, name, cache, SiteKind::Load), receiver, name, receiver);
}

[[gnu::noinline]] Value get_property_slowly(Runtime& rt, Value base, PropertyKey key) {
  if (base.is_nullish()) {
    return throw_type_error(rt, "Cannot read properties of {} (reading '{}')", describe(rt, base), key.describe());
  }
  if (key.is_index()) return load_generically(rt, base, key, base);
  if (key.is_private()) return base.is_object() ? base.as<JSObject>()->get(rt, key) : Value::undefined();
  return run_load(rt, shared_handler(rt, base, key), base, key, base);
}

}  // namespace

Handler make_load_handler(Runtime& rt, Value start, PropertyKey name) {
  Shape* shape = shape_of(rt, start);
  if (start.is_string() && name == rt.name<"length">()) return Action::StringLength;
  if (start.is_object()) {
    if (!describes_property(shape, name)) return has_plain_dictionary(shape) ? Action::Dictionary : Action::Generic;
    if (const std::optional<FieldInfo> field = shape->find(rt, name)) return own_load_handler(rt, shape, name, *field);
  }
  return name.is_private() ? Action::Generic : inherited_load_handler(rt, shape, name);
}

Value run_load(Runtime& rt, Handler handler, Value start, PropertyKey name, Value receiver) {
  if (handler.is_guarded()) {
    const Guarded& guarded = Guarded::of(handler);
    switch (guarded.inner.action()) {
      case Action::Constant: return guarded.live_target<Cell>();
      case Action::Absent: return Value::undefined();
      case Action::PrototypeField: return read_field(rt, guarded.inner, guarded.live_target<JSObject>());
      case Action::TypedArrayLength:
        if (start == receiver) return Value::smi(static_cast<int32_t>(start.as<JSTypedArray>()->length.value));
        [[fallthrough]];
      default: return call_getter(rt, guarded.live_target<AccessorPair>(), receiver);
    }
  }
  auto* object = start.try_as<JSObject>();
  switch (handler.action()) {
    case Action::InObjectField: return handler.slot_in(object);
    case Action::OverflowField: return handler.slot_in(object->properties.get());
    case Action::DoubleField: return Value::from_double(rt, std::bit_cast<double>(handler.slot_in(object).get()));
    case Action::OwnAccessor: return call_getter(rt, read_field(rt, handler, object).as<AccessorPair>(), receiver);
    case Action::ArrayLength: return Value::number(rt, start.as<JSArray>()->length());
    case Action::StringLength: return Value::smi(static_cast<int32_t>(start.as<String>()->length()));
    case Action::FunctionPrototype: return read_prototype_property(rt, start.as<JSFunction>());
    case Action::Dictionary: return load_from_dictionary(rt, object, name, receiver);
    default:
      if (start.is<JSProxy>() && !name.is_private()) return proxy_behaviour().get(rt, object, name, receiver);
      return load_generically(rt, start, name, receiver);
  }
}

Handler learn_shared_handler(Runtime& rt, Value start, PropertyKey name) {
  Shape* shape = migrated_shape_of(rt, start);
  // A hash table's keys would crowd everything else out of the cache.
  if (has_plain_dictionary(shape)) return Action::Dictionary;
  const Handler handler = make_load_handler(rt, start, name);
  rt.state<MegamorphicCache>().add(rt, SiteKind::Load, shape, name, handler);
  return handler;
}

bool describes_property(const Shape* shape, PropertyKey name) {
  if (shape->is_dictionary()) return false;
  switch (shape->instance_kind()) {
    case CellKind::TypedArray: return !may_be_numeric(name);
    case CellKind::StringWrapper: return name.is_symbol() || name.describe() != "length";
    case CellKind::MappedArguments: return true;
    default: return !is_exotic_kind(shape->instance_kind());
  }
}

Inherited find_inherited(Runtime& rt, Shape* shape, PropertyKey name) {
  Watchpoint* guard = shape->prototype_chain_watchpoint(rt);
  if (!guard) return {};
  for (JSObject* holder = shape->prototype(); holder; holder = holder->shape()->prototype()) {
    if (!describes_property(holder->shape(), name)) return {};
    if (const std::optional<FieldInfo> field = holder->shape()->find(rt, name)) return {guard, holder, *field};
  }
  return {guard};
}

Thrown throw_nullish_receiver(Runtime& rt, Value receiver, InlineCache cache, SiteEvent event) {
  cache.give_up(rt, event);
  const bool is_load = event.kind == SiteKind::Load;
  const bool is_private = event.key.is_symbol() && event.key.as<Symbol>()->is_private();
  const std::string key = is_private ? PropertyKey(event.key.as<Symbol>()).describe() : describe(rt, event.key);
  return throw_type_error(rt, "Cannot {} properties of {} ({} '{}')", is_load ? "read" : "set", describe(rt, receiver),
                          is_load ? "reading" : "setting", key);
}

Value load_generically(Runtime& rt, Value start, PropertyKey key, Value receiver) {
  if (key.is_private() && !(start.is_object() && JS_TRY(start.as<JSObject>()->has_own_property(rt, key)))) {
    const std::string name = key.describe();
    // A class's brand bears the name of the class.
    if (!name.starts_with('#')) return throw_type_error(rt, "Receiver must be an instance of class {}", name);
    return throw_type_error(rt, "Cannot read private member {} from an object whose class did not declare it", name);
  }
  if (start.is_object()) return start.as<JSObject>()->get(rt, key, receiver);
  if (auto* string = start.try_as<String>()) {
    if (key == rt.name<"length">()) return Value::smi(static_cast<int32_t>(string->length()));
    if (key.is_index() && key.as_index() < string->length()) {
      return String::from_code_unit(rt, string->flatten(rt)[key.as_index()]);
    }
  }
  return shape_of(rt, start)->prototype()->get(rt, key, receiver);
}

Value get_named(Runtime& rt, Value receiver, PropertyKey name, FeedbackSite site) {
  watch_access(rt, receiver, site);
  if (receiver.is_cell()) [[likely]] {
    Cell* cell = receiver.as_cell();
    Value result;
    if (InlineCache(site).is_megamorphic()) {
      if (load_shared_quickly(rt, cell, name, result)) return result;
    } else if (const Handler handler = InlineCache(site).find(cell->shape());
               load_quickly(handler, cell, result) || load_own_entry(handler, cell, name, result)) {
      return result;
    }
  }
  return get_named_slowly(rt, receiver, name, site);
}

Value get_named_from_super(Runtime& rt, Value receiver, Value home_object, PropertyKey name, FeedbackSite site) {
  const InlineCache cache(site);
  const JSObject* start = home_object.as_cell()->shape()->prototype();
  if (!start) return throw_nullish_receiver(rt, Value::null(), cache, {SiteKind::Load, name.as_name()});
  return run_load(rt, site_handler(rt, start, name, cache, SiteKind::Load), start, name, receiver);
}

Value has_name(Runtime& rt, JSObject* object, PropertyKey name, InlineCache cache) {
  const Handler handler = site_handler(rt, object, name, cache, SiteKind::Has);
  if (const std::optional<bool> known = presence(handler, LookIn::Chain)) return Value::boolean(*known);
  if (handler.is(Action::Dictionary)) {
    if (named_dictionary(object)->find(name)) return Value::boolean(true);
    if (is_lacked_by_object_prototype(rt, object->shape()->prototype(), name)) return Value::boolean(false);
  }
  return Value::boolean(JS_TRY(object->has_property(rt, name)));
}

Value get_property(Runtime& rt, Value base, PropertyKey key) {
  if (Value result; base.is_cell() && !key.is_index() && load_shared_quickly(rt, base.as_cell(), key, result))
    return result;
  return get_property_slowly(rt, base, key);
}

Value load_without_site(Runtime& rt, JSObject* start, PropertyKey key, Value receiver) {
  if (key.is_index()) return start->get(rt, key, receiver);
  if (Value result; load_shared_quickly(rt, start, key, result)) return result;
  return run_load(rt, shared_handler(rt, start, key), start, key, receiver);
}

Maybe<bool> has_without_site(Runtime& rt, JSObject* object, PropertyKey key, LookIn look_in) {
  if (!key.is_index()) {
    if (const std::optional<bool> known = has_shared_quickly(rt, object, key, look_in)) return *known;
    if (const std::optional<bool> known = presence(shared_handler(rt, object, key), look_in)) return *known;
  }
  return look_in == LookIn::Own ? object->has_own_property(rt, key) : object->has_property(rt, key);
}

}  // namespace seafan
