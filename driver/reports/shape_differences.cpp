#include "driver/reports/shape_differences.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

#include "driver/reports/places.h"
#include "driver/reports/shape_words.h"
#include "runtime/inspect/shape_tree.h"
#include "runtime/objects/shape.h"

namespace seafan {
namespace {

using Shapes = std::vector<Shape*>;

bool varies(const Shapes& shapes, auto trait) {
  return std::ranges::any_of(shapes, [&](Shape* shape) { return trait(shape) != trait(shapes[0]); });
}

std::string listed(std::vector<std::string> names) {
  constexpr size_t kMostNames = 6;
  if (names.size() > kMostNames) {
    names[kMostNames - 1] = fmt::format("and {} more", names.size() - kMostNames + 1);
    names.resize(kMostNames);
  }
  return fmt::format("{}", fmt::join(names, ", "));
}

std::string difference_of_names(const Shapes& shapes) {
  std::vector<std::vector<std::string>> lists;
  std::map<std::string, size_t> owners;
  for (Shape* shape : shapes) {
    for (const std::string& name : lists.emplace_back(property_names(shape))) ++owners[name];
  }
  std::vector<std::string> rare;
  for (const auto& [name, count] : owners) {
    if (count < shapes.size()) rare.push_back(name);
  }
  if (!rare.empty()) return "only some have " + listed(rare);
  for (const std::vector<std::string>& names : lists) {
    const auto [one, other] = std::ranges::mismatch(lists[0], names);
    if (other != names.end() && one != lists[0].end())
      return fmt::format("the order: one has {} where another has {}", *one, *other);
  }
  return "";
}

std::string field_words(FieldInfo field) {
  if (field.kind == PropertyKind::Accessor) return "has a getter or setter";
  if (field.attributes != kDefaultAttributes) return "is" + describe_attributes(field.kind, field.attributes).substr(1);
  return field.representation == FieldRepresentation::Double ? "holds floating-point numbers" : "";
}

// Of shapes with the same properties in the same order.
std::string difference_of_fields(const Shapes& shapes) {
  std::map<std::string, std::set<std::string>> words;
  for (Shape* shape : shapes) {
    if (!shape->is_dictionary())
      shape->for_each_property(
          [&](PropertyKey name, FieldInfo field) { words[name.describe()].insert(field_words(field)); });
  }
  for (const auto& [name, ways] : words) {
    if (ways.size() > 1) return fmt::format("only in some, {} {}", name, *ways.rbegin());
  }
  return "";
}

std::string difference_of(Runtime& rt, const Shapes& shapes) {
  // The shapes' own words show these.
  if (varies(shapes, [&](Shape* shape) { return shape_label(rt, shape); })) return "";
  if (varies(shapes, std::mem_fn(&Shape::is_dictionary))) return "";
  if (std::string names = difference_of_names(shapes); !names.empty()) return names;
  if (varies(shapes, std::mem_fn(&Shape::prototype)))
    return "their prototypes, as when a class is defined more than once";
  if (varies(shapes, std::mem_fn(&Shape::restrictions))) return "only some are frozen, sealed or not extensible";
  if (std::string fields = difference_of_fields(shapes); !fields.empty()) return fields;
  if (varies(shapes, std::mem_fn(&Shape::elements_kind))) return "how their numbered properties are stored";
  if (varies(shapes, std::mem_fn(&Shape::is_prototype))) return "only some are the prototypes of other objects";
  if (varies(shapes, std::mem_fn(&Shape::in_object_slots)))
    return "their size: some were made with these properties, and others were given them later";
  return "the steps by which they were built";
}

// If one place made the step after their common ancestor for all of them, as a store with a computed key does.
Place parting_of(const Shapes& shapes) {
  std::vector<Shapes> paths;
  for (Shape* shape : shapes) {
    Shapes& path = paths.emplace_back();
    for (; shape; shape = shape->parent()) path.push_back(shape);
  }
  for (;;) {
    Shapes steps;
    for (Shapes& path : paths) {
      if (path.empty()) return {};
      steps.push_back(path.back());
      path.pop_back();
    }
    const auto origin_of = [](Shape* shape) { return place_of(shape->origin(), shape->origin_offset()); };
    if (varies(steps, [](Shape* shape) { return shape; }))
      return varies(steps, origin_of) ? Place{} : origin_of(steps[0]);
  }
}

}  // namespace

void tell_shapes_apart(Runtime& rt, Finding& finding) {
  const auto is_shape = [](const Finding::Detail& detail) { return detail.shape != 0; };
  std::set<uint32_t> described;
  for (const Finding::Detail& detail : finding.details) {
    if (is_shape(detail)) described.insert(detail.shape);
  }
  for (const uint32_t id : described) {
    if (!std::ranges::count(finding.shapes, id)) finding.shapes.push_back(id);
  }
  Shapes shapes;
  for (const uint32_t id : described) shapes.push_back(kept_shapes(rt).at(id));
  const auto is_object = [](Shape* shape) { return is_object_kind(shape->instance_kind()); };
  if (shapes.size() < 2 || !std::ranges::all_of(shapes, is_object)) return;
  const std::string difference = difference_of(rt, shapes);
  if (difference.empty()) return;
  const Place parting = parting_of(shapes);
  finding.details.insert(std::find_if(finding.details.rbegin(), finding.details.rend(), is_shape).base(),
                         {"what differs", difference + (parting.source ? "; their ways part at" : ""), parting});
}

}  // namespace seafan
