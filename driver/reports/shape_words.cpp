#include "driver/reports/shape_words.h"

#include <fmt/format.h>

#include <algorithm>

#include "driver/reports/places.h"
#include "runtime/inspect/inspect.h"
#include "runtime/interpreter/feedback_printer.h"
#include "runtime/objects/function_prototype.h"
#include "runtime/objects/own_property.h"
#include "runtime/objects/shape.h"
#include "runtime/runtime.h"

namespace seafan {
namespace {

struct AssignedPrototypes : RuntimeState, Root {
  explicit AssignedPrototypes(Runtime& rt) : Root(rt.heap) {}

  void trace(Tracer&) override {}
  void drop_dead(Heap& heap) override {
    std::erase_if(class_names, [&](const auto& entry) { return !heap.survives(entry.first); });
  }

  std::map<const JSObject*, std::string> class_names;
};

struct KeptShapes : RuntimeState {
  explicit KeptShapes(Runtime& rt) : cells(rt.heap) {}

  RootedVector<Shape*> cells;
  std::map<uint32_t, Shape*> by_id;
};

std::string array_words(ElementsKind kind) {
  if (kind == ElementsKind::Dictionary) return "a sparse array, kept as a hash table";
  const char* elements = holds_smis(kind)      ? "small integers"
                         : holds_doubles(kind) ? "floating-point numbers"
                                               : "any values";
  return fmt::format("an array of {}{}", elements, is_holey(kind) ? " that may have holes" : "");
}

}  // namespace

std::string class_name(Runtime& rt, const Shape* shape) {
  const auto& names = rt.state<AssignedPrototypes>().class_names;
  const auto found = names.find(shape->prototype());
  return found == names.end() ? constructor_name(rt, shape) : found->second;
}

std::vector<std::string> property_names(const Shape* shape) {
  std::vector<std::string> names;
  if (shape->is_dictionary() || !is_object_kind(shape->instance_kind())) return names;
  shape->for_each_property([&](PropertyKey name, FieldInfo field) {
    if (field.kind != PropertyKind::Computed) names.push_back(name.describe());
  });
  return names;
}

void note_constructor(Runtime& rt, const JSFunction* function) {
  const auto* data = function->prototype_data->try_as<PrototypeData>();
  JSObject* prototype = data ? data->prototype->try_as<JSObject>() : nullptr;
  if (!prototype || prototype->kind != CellKind::Object || find_own(rt, prototype, rt.name<"constructor">())) return;
  rt.state<AssignedPrototypes>().class_names[prototype] = name_of(function->info.get());
}

std::string shape_label(Runtime& rt, const Shape* shape) {
  if (!is_object_kind(shape->instance_kind())) return shape_text(rt, shape);
  if (shape->instance_kind() != CellKind::Array) return class_name(rt, shape);
  const ElementsKind kind = shape->elements_kind();
  if (kind == ElementsKind::Dictionary) return "SparseArray";
  return fmt::format("{}{}Array", is_holey(kind) ? "Holey" : "",
                     holds_smis(kind)      ? "Smi"
                     : holds_doubles(kind) ? "Double"
                                           : "");
}

std::string shape_words(Runtime& rt, const Shape* shape) {
  constexpr size_t kMostNames = 8;
  if (!is_object_kind(shape->instance_kind()) || shape->instance_kind() == CellKind::TypedArray)
    return shape_label(rt, shape);
  if (shape->instance_kind() == CellKind::Array) return array_words(shape->elements_kind());
  if (shape->is_dictionary()) return class_name(rt, shape) + ", kept as a hash table";
  std::vector<std::string> names = property_names(shape);
  if (names.size() > kMostNames + 1) {
    names[kMostNames / 2] = "...";
    names.erase(names.begin() + kMostNames / 2 + 1, names.end() - kMostNames / 2);
  }
  return fmt::format("{} {{{}}}", class_name(rt, shape), fmt::join(names, ", "));
}

uint32_t keep_shape(Runtime& rt, Shape* shape) {
  KeptShapes& kept = rt.state<KeptShapes>();
  if (kept.by_id.emplace(shape->serial(), shape).second) kept.cells.push_back(shape);
  return shape->serial();
}

const std::map<uint32_t, Shape*>& kept_shapes(Runtime& rt) { return rt.state<KeptShapes>().by_id; }

Finding::Detail describe_shape(Runtime& rt, std::string label, Shape* shape) {
  const Place origin = place_of(shape->origin(), shape->origin_offset());
  return {std::move(label), shape_words(rt, shape) + (origin.source ? ", first made at" : ""), origin,
          keep_shape(rt, shape)};
}

std::string advice_for(Runtime& rt, const std::vector<Shape*>& shapes) {
  const auto all = [&](auto holds) { return std::ranges::all_of(shapes, holds); };
  if (all([](Shape* shape) { return shape->instance_kind() == CellKind::Array; }))
    return "Give these arrays one kind of element and no holes: fill them with push, or use typed arrays.";
  if (!all([](Shape* shape) { return !shape->is_dictionary(); }))
    return "Deleting properties, or adding very many, turns an object into a hash table. Use a Map for such data.";
  if (!all([](Shape* shape) { return !shape->is_deprecated(); }))
    return "A field changed to or from floating-point numbers, which gives its objects a new shape. Keep it to one "
           "type.";
  if (!all([&](Shape* shape) { return class_name(rt, shape) == class_name(rt, shapes[0]); }))
    return "Objects of different classes meet here. If this is hot, handle the most common class in code of its own.";
  if (!all([&](Shape* shape) { return shape->prototype() == shapes[0]->prototype(); }))
    return "These objects have different prototypes. Make the class or prototype once, outside any function that is "
           "repeated.";
  const std::vector<std::string> first = property_names(shapes[0]);
  if (all([&](Shape* shape) { return property_names(shape) == first; }))
    return "These objects have the same properties but were built in different ways. Make them all in one place.";
  if (all([&](Shape* shape) { return std::ranges::is_permutation(property_names(shape), first); }))
    return "These objects have the same properties in different orders. Add them in one order.";
  const std::vector<std::string> most = property_names(std::ranges::max(shapes, {}, &Shape::property_count));
  const auto begins_most = [&](Shape* shape) {
    const std::vector<std::string> names = property_names(shape);
    return std::ranges::mismatch(names, most).in1 == names.end();
  };
  if (all(begins_most))
    return "Some of these objects have had more properties added. Add all of them before an object is passed on, "
           "with "
           "null for those that it lacks, and delete none.";
  return "Give all these objects the same properties in the same order, with null for those that one lacks.";
}

}  // namespace seafan
