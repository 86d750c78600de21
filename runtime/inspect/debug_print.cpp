// %DebugPrint. It keeps V8's line starts, such as " - map:", and names shapes by number instead of by address.
#include <fmt/core.h>

#include "runtime/inspect/inspect.h"
#include "runtime/inspect/shape_tree.h"
#include "runtime/objects/array.h"
#include "runtime/objects/array_buffer.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/named_properties.h"
#include "runtime/operations/errors.h"
#include "support/unicode.h"

namespace seafan {
namespace {

constexpr uint32_t kMaxBriefLength = 60;
constexpr uint32_t kMaxListedItems = 100;

std::string_view kind_name(CellKind kind) { return kCellKindNames[static_cast<int>(kind)]; }
std::string_view kind_name(ElementsKind kind) { return kElementsKindNames[static_cast<int>(kind)]; }

std::string brief_string(const String* string) {
  std::u16string text = string->to_utf16();
  const bool is_cut = text.size() > kMaxBriefLength;
  text.resize(std::min<size_t>(text.size(), kMaxBriefLength));
  for (size_t at = 0; (at = text.find(u'\n', at)) != text.npos;) text.replace(at, 1, u"\\n");
  return '"' + to_utf8(text) + (is_cut ? "\"..." : "\"");
}

std::string brief_shape(const Shape* shape) {
  return fmt::format("{} <Map[{}]({})>", shape_name(shape), shape->instance_size(), kind_name(shape->elements_kind()));
}

std::string brief_store(const Cell* store) {
  const uint32_t size = store->is<Dictionary>() ? static_cast<const Dictionary*>(store)->count() : store->shape_id;
  return fmt::format("<{}[{}]>", kind_name(store->kind), size);
}

Value or_null(const JSObject* object) { return object ? Value(object) : Value::null(); }

// Lines between braces, cut off if there are too many.
class Listing {
 public:
  bool is_full() const { return count_ > kMaxListedItems; }
  void add(const std::string& line) {
    if (!is_full()) lines_ += fmt::format("    {}\n", ++count_ > kMaxListedItems ? "..." : line);
  }
  std::string text() const { return count_ ? "{\n" + lines_ + " }\n" : "{}\n"; }

 private:
  std::string lines_;
  uint32_t count_ = 0;
};

std::string properties_text(Runtime& rt, JSObject* object) {
  Listing listing;
  for_each_named(object, [&](PropertyKey name, Attributes attributes) {
    if (listing.is_full()) return;
    const OwnProperty property = find_own(rt, object, name);
    const std::string place =
        property.place == OwnProperty::Place::ShapeField
            ? describe_field(property.field)
            : (property.entry ? "dictionary" : "computed") + describe_attributes(property.kind, attributes);
    // Reading it would make the prototype.
    const bool is_lazy = property.kind == PropertyKind::Computed && name == rt.name<"prototype">() &&
                         !static_cast<JSFunction*>(object)->prototype_data->is_cell();
    listing.add(fmt::format("#{}: {} ({})", name.describe(),
                            is_lazy ? "<not made yet>" : brief_text(rt, read_own(rt, object, name, property)), place));
  });
  return listing.text();
}

// Neighbours that are the same share a line.
std::string runs_text(Runtime& rt, uint32_t count, FunctionRef<Value(uint32_t)> element) {
  Listing listing;
  for (uint32_t begin = 0, end = 0; begin < count && !listing.is_full(); begin = end) {
    const Value value = element(begin);
    for (end = begin + 1; end < count && element(end) == value;) ++end;
    const std::string range = end - begin > 1 ? fmt::format("{}-{}", begin, end - 1) : std::to_string(begin);
    listing.add(fmt::format("{:>8}: {}", range, brief_text(rt, value)));
  }
  return listing.text();
}

std::string elements_text(Runtime& rt, JSObject* object) {
  if (object->is<JSTypedArray>()) {
    auto* typed = static_cast<JSTypedArray*>(object);
    return runs_text(rt, typed->length.value, [&](uint32_t index) { return typed->element(rt, index); });
  }
  if (is_fast(object->elements_kind()))
    return runs_text(rt, object->elements->shape_id,
                     [&](uint32_t index) { return read_fast_element(rt, object, index); });
  Listing listing;
  for_each_element(object, [&](uint32_t index, Attributes attributes) {
    const Dictionary::Entry* entry = find_element(object, index).entry;
    listing.add(
        fmt::format("{:>8}: {}{}", index, brief_text(rt, entry->value), describe_attributes(entry->kind, attributes)));
  });
  return listing.text();
}

std::string shape_text(Runtime& rt, Shape* shape) {
  const uint32_t unused = shape->in_object_slots() + shape->overflow_capacity() - shape->used_slots();
  std::string text = fmt::format(
      "{}: [Map]\n - type: {}\n - instance size: {}\n - inobject properties: {}\n - elements kind: {}\n - unused "
      "property fields: {}\n",
      shape_name(shape), kind_name(shape->instance_kind()), shape->instance_size(), shape->in_object_slots(),
      kind_name(shape->elements_kind()), unused);
  const std::pair<bool, const char*> traits[] = {{shape->is_stable() && !shape->is_dictionary(), "stable_map"},
                                                 {shape->is_deprecated(), "deprecated_map"},
                                                 {shape->is_dictionary(), "dictionary_map"},
                                                 {shape->is_prototype(), "prototype_map"},
                                                 {!shape->is_extensible(), "non-extensible"}};
  for (const auto& [applies, name] : traits) {
    if (applies) text += fmt::format(" - {}\n", name);
  }
  text += fmt::format(" - back pointer: {}\n", shape->parent() ? brief_shape(shape->parent()) : "none");
  if (const std::optional<ShapeOrigin> origin = shape_origin(shape))
    text += fmt::format(" - made at: {}\n", origin->place);

  RootedVector<Shape*> children(rt.heap);
  shape->for_each_child([&](Shape* child) { children.push_back(child); });
  std::sort(children.begin(), children.end(), [](const Shape* a, const Shape* b) { return a->serial() < b->serial(); });
  Listing listing;
  for (Shape* child : children)
    listing.add(fmt::format("{}: {}{}", shape_name(child), describe_step(rt, child),
                            child->is_deprecated() ? " [deprecated]" : ""));
  return text + fmt::format(" - transitions #{} (weak, tag 11): {}", children.size(), listing.text());
}

std::string object_text(Runtime& rt, JSObject* object) {
  Shape* shape = object->shape();
  std::string text = fmt::format(" - map: {} [{}]\n - prototype: {}\n - elements: {} [{}]\n", brief_shape(shape),
                                 shape->is_dictionary() ? "DictionaryProperties" : "FastProperties",
                                 brief_text(rt, or_null(shape->prototype())), brief_store(object->elements.get()),
                                 kind_name(shape->elements_kind()));
  if (object->is<JSArray>()) text += fmt::format(" - length: {}\n", static_cast<JSArray*>(object)->length());
  if (object->is<JSArray>() && is_fast(shape->elements_kind()))
    text += fmt::format(" - capacity: {}\n", static_cast<JSArray*>(object)->capacity());
  text += fmt::format(" - properties: {}\n - All own properties (excluding elements): {}",
                      brief_store(object->properties.get()), properties_text(rt, object));
  if (object->elements.get() != rt.empty_fixed_array || object->is<JSTypedArray>())
    text += fmt::format(" - elements: {} {}", brief_store(object->elements.get()), elements_text(rt, object));
  return text + shape_text(rt, shape);
}

std::string string_text(const String* string) {
  bool has_parts = false;
  string->for_each_part([&](const String*) { has_parts = true; });
  const char* form = string->is_rope() ? "rope" : has_parts ? "flat, with another string's characters" : "flat";
  return fmt::format(" - length: {}\n - form: {}, {}{}\n", string->length(), form,
                     string->is_two_byte() ? "two-byte" : "one-byte", string->is_interned() ? ", interned" : "");
}

std::string name_of_constructor_in(Runtime& rt, JSObject* prototype) {
  const Value constructor = prototype ? prototype->peek(rt, rt.name<"constructor">()) : Value::hole();
  const Value name =
      constructor.is_callable() ? constructor.as<JSObject>()->peek(rt, rt.name<"name">()) : Value::hole();
  return name.is_string() && name.as<String>()->length() ? name.as<String>()->to_utf8() : "Object";
}

}  // namespace

std::string constructor_name(Runtime& rt, const Shape* shape) { return name_of_constructor_in(rt, shape->prototype()); }

std::string brief_text(Runtime& rt, Value value) {
  if (value.is_hole()) return "<the_hole>";
  if (value.is_string()) return brief_string(value.as<String>());
  if (value.is<AccessorPair>()) return "<AccessorPair>";
  if (value.is_number() && is_minus_zero(value.as_number())) return "-0";
  if (!value.is_object()) return describe(rt, value);
  auto* object = value.as<JSObject>();
  const bool is_class_prototype = object->shape()->is_prototype() && find_own(rt, object, rt.name<"constructor">());
  if (is_class_prototype) return fmt::format("<{}.prototype>", name_of_constructor_in(rt, object));
  if (object->is<JSArray>()) return fmt::format("<JSArray[{}]>", static_cast<JSArray*>(object)->length());
  if (object->kind == CellKind::Function)
    return fmt::format("<JSFunction {}>", value.as<JSFunction>()->info->name->to_utf8());
  return fmt::format("<{} {}>", constructor_name(rt, object->shape()), shape_name(object->shape()));
}

std::string debug_text(Runtime& rt, Value value) {
  const std::string brief = brief_text(rt, value);
  const auto word = [&](const char* meaning) {
    return fmt::format(" - word: {:#018x}, tag {:02b} ({})\n", value.bits(), value.bits() & tagging::kTagMask, meaning);
  };
  if (value.is_smi())
    return fmt::format("DebugPrint: Smi: {:#x} ({})\n", static_cast<uint32_t>(value.as_smi()), brief) +
           word("Smi, in the upper half");
  if (value.is_immediate_double()) return fmt::format("DebugPrint: Double: {}\n", brief) + word("immediate double");
  if (!value.is_cell())
    return fmt::format("DebugPrint: Oddball: {}\n", brief) + word("immediate, with a lower half that is not 0");
  const Cell* cell = value.as_cell();
  std::string text = fmt::format("DebugPrint: {:#x}: [{}{}]{}\n", value.bits(), value.is_object() ? "JS" : "",
                                 kind_name(cell->kind), value.is_object() ? "" : " " + brief);
  text += word("strong pointer") + fmt::format(" - generation: {}\n", rt.heap.is_young(cell) ? "young" : "old");
  if (value.is_string()) text += string_text(value.as<String>());
  if (value.is_object()) text += object_text(rt, value.as<JSObject>());
  return text;
}

}  // namespace seafan
