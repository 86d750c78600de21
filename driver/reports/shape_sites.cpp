#include "driver/reports/shape_sites.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <set>

#include "driver/reports/places.h"
#include "driver/reports/shape_words.h"
#include "frontend/bytecode/bytecode_array.h"
#include "runtime/inspect/shape_tree.h"
#include "runtime/interpreter/cache_watcher.h"
#include "runtime/objects/shape.h"
#include "support/flags.h"

namespace seafan {
namespace {

using Kind = Finding::Kind;

constexpr size_t kMostShapes = 64;     // that are recorded for a site
constexpr size_t kMostDescribed = 10;  // in a finding's details

std::optional<Kind> kind_for(Runtime& rt, const PropertyFeedback& feedback, const std::vector<Shape*>& shapes) {
  const bool is_megamorphic = feedback.state == CacheState::Megamorphic;
  const bool are_few = std::cmp_less_equal(shapes.size(), rt.flags.max_valid_polymorphic_map_count);
  const auto any = [&](auto holds) { return std::ranges::any_of(shapes, holds); };
  if (are_few && any([](Shape* shape) { return JSProxy::matches(shape->instance_kind()); })) return Kind::Proxy;
  if (feedback.saw_indices && any([](Shape* shape) { return shape->elements_kind() == ElementsKind::Dictionary; }))
    return Kind::SparseArray;
  const bool has_many_keys = feedback.saw_names && feedback.only_name.is_hole();
  if (has_many_keys || (are_few && !feedback.saw_indices && any(std::mem_fn(&Shape::is_dictionary))))
    return Kind::Dictionary;
  if (is_megamorphic) return Kind::Megamorphic;
  return shapes.size() > 1 ? std::optional(Kind::Polymorphic) : std::nullopt;
}

Finding finding_for(Runtime& rt, Kind kind, const std::vector<Shape*>& shapes) {
  Finding finding = plain_finding(kind);
  if (kind == Kind::Polymorphic) {
    finding.title = fmt::format("This access sees {} shapes of object, and tests for each in turn.", shapes.size());
    finding.advice = advice_for(rt, shapes);
  } else if (kind == Kind::Megamorphic && std::cmp_greater(shapes.size(), rt.flags.max_valid_polymorphic_map_count)) {
    finding.title =
        fmt::format("This access sees {}{} shapes (layouts) of object, so it is a table lookup in place of one load.",
                    shapes.size(), shapes.size() == kMostShapes ? " or more" : "");
    finding.advice = advice_for(rt, shapes);
  } else if (kind == Kind::Megamorphic) {
    finding.title = "This access cannot be cached, so it takes the runtime's slowest path.";
  }
  for (Shape* shape : shapes) {
    finding.shapes.push_back(keep_shape(rt, shape));
    // A table passes through many shapes while it is small, and they say nothing.
    const bool is_telling = kind != Kind::Dictionary || shape->is_dictionary();
    if (is_telling && finding.details.size() < kMostDescribed)
      finding.details.push_back(describe_shape(rt, "saw", shape));
  }
  return finding;
}

}  // namespace

ShapeSites::ShapeSites(Runtime& rt) : rt_(rt), kept_(rt.heap) {
  rt.state<CacheWatcher>().saw = [this](FeedbackSite site, Shape* shape) { note(site, shape); };
  CacheWatcher::is_watching = true;
}

ShapeSites::~ShapeSites() {
  rt_.state<CacheWatcher>().saw = nullptr;
  CacheWatcher::is_watching = false;
}

void ShapeSites::note(FeedbackSite site, Shape* shape) {
  const Sighting sighting{&site.word(), shape};
  const size_t hash = reinterpret_cast<uintptr_t>(sighting.first) / sizeof(Slot) * 31 + shape->serial();
  if (std::exchange(recent_[hash % recent_.size()], sighting) == sighting) return;
  std::vector<Shape*>& shapes = seen_[sighting.first];
  if (shapes.empty()) kept_.push_back(site.vector);
  if (std::ranges::count(shapes, shape)) return;
  // That an object has become a hash table matters more than one more shape on its way there.
  if (shapes.size() == kMostShapes && (!shape->is_dictionary() || shapes.back()->is_dictionary())) return;
  if (shapes.size() == kMostShapes) shapes.pop_back();
  shapes.push_back(shape);
  kept_.push_back(shape);
}

std::vector<Finding> ShapeSites::findings_in(FunctionInfo* function) {
  std::vector<Finding> findings;
  const BytecodeArray& bytecode = *function->bytecode;
  for (uint32_t offset = 0; offset < bytecode.code.size(); offset = bytecode.at(offset).next_offset()) {
    const Instruction instruction = bytecode.at(offset);
    if (info(instruction.bytecode).feedback != FeedbackKind::Property) continue;
    const FeedbackSite site{function->feedback.get(), instruction.slot()};
    std::vector<Shape*> seen = seen_[&site.word()];
    for (Shape* shape : seen) sites_[shape].push_back(place_of(function, offset));
    std::erase_if(seen, [](Shape* shape) { return shape->is_deprecated(); });

    PropertyFeedback feedback(rt_.heap);
    read_property_feedback(rt_, site, feedback);
    const std::vector<Shape*>& shapes = feedback.state == CacheState::Megamorphic ? seen : feedback.shapes;
    if (const std::optional<Kind> kind = kind_for(rt_, feedback, shapes)) {
      kinds_[{function, offset}] = *kind;
      locate(findings.emplace_back(finding_for(rt_, *kind, shapes)), function, place_of(function, offset));
    }
  }
  return findings;
}

std::optional<Kind> ShapeSites::kind_at(const FunctionInfo* function, uint32_t bytecode_offset) const {
  const auto found = kinds_.find({function, bytecode_offset});
  return found == kinds_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<ShapeReport> ShapeSites::trees() {
  const auto by_age = [](const Shape* a, const Shape* b) { return a->serial() < b->serial(); };
  std::set<Shape*, decltype(by_age)> shapes;
  std::vector<Shape*> pending;
  for (const auto& [shape, places] : sites_) {
    if (is_object_kind(shape->instance_kind()) && !shape->is_prototype()) pending.push_back(shape);
  }
  for (const auto& [id, shape] : kept_shapes(rt_)) pending.push_back(shape);
  while (!pending.empty()) {
    Shape* shape = pending.back();
    pending.pop_back();
    if (!shapes.insert(shape).second) continue;
    if (shape->parent()) pending.push_back(shape->parent());
    shape->for_each_child([&](Shape* child) {
      if (is_users(child->origin())) pending.push_back(child);
    });
  }
  std::vector<ShapeReport> trees;
  for (Shape* shape : shapes) {
    trees.push_back({shape->serial(), shape->parent() ? shape->parent()->serial() : 0,
                     shape->parent() ? describe_step(rt_, shape) : shape_words(rt_, shape), shape_words(rt_, shape),
                     shape->is_deprecated(), place_of(shape->origin(), shape->origin_offset()),
                     std::move(sites_[shape])});
  }
  return trees;
}

}  // namespace seafan
