#include "driver/reports/shape_sites.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "driver/reports/places.h"
#include "driver/reports/shape_words.h"
#include "runtime/inspect/shape_tree.h"
#include "runtime/interpreter/cache_watcher.h"
#include "runtime/interpreter/feedback_printer.h"
#include "runtime/objects/shape.h"
#include "support/flags.h"

namespace seafan {
namespace {

std::optional<Finding> finding_for(Runtime& rt, const PropertyFeedback& feedback, const std::vector<Shape*>& seen) {
  const bool is_megamorphic = feedback.state == CacheState::Megamorphic;
  if (!is_megamorphic && feedback.shapes.size() < 2) return std::nullopt;
  const std::vector<Shape*>& shapes = is_megamorphic ? seen : feedback.shapes;
  Finding finding{.kind = is_megamorphic ? Finding::Kind::Megamorphic : Finding::Kind::Polymorphic};
  if (!is_megamorphic) {
    finding.title = fmt::format("This access sees {} shapes of object, and tests for each in turn.", shapes.size());
  } else if (std::cmp_greater(shapes.size(), rt.flags.max_valid_polymorphic_map_count)) {
    finding.title =
        fmt::format("This access sees {} or more shapes of object, so it is a table lookup.", shapes.size());
  } else if (feedback.saw_names) {
    finding.title = "This access sees many different keys, so it is a table lookup.";
    finding.advice = "If the keys are data, use a Map.";
  } else {
    finding.title = "This access cannot be cached, so it takes the runtime's slowest path.";
    finding.advice = "Use plain objects, with strings or array indices as keys.";
  }
  for (const Shape* shape : shapes) finding.details.push_back(describe_shape(rt, "saw", shape));
  if (finding.advice.empty()) finding.advice = advice_for(shapes);
  return finding;
}

}  // namespace

ShapeSites::ShapeSites(Runtime& rt) : rt_(rt), kept_(rt.heap) {
  rt.state<CacheWatcher>().saw = [this](FeedbackSite site, Shape* shape) {
    constexpr size_t kMostShapes = 16;
    std::vector<Shape*>& shapes = seen_[{site.vector, site.slot}];
    if (shapes.size() == kMostShapes || std::ranges::count(shapes, shape)) return;
    shapes.push_back(shape);
    kept_.insert(kept_.end(), {site.vector, shape});
  };
}

ShapeSites::~ShapeSites() { rt_.state<CacheWatcher>().saw = nullptr; }

void ShapeSites::add_findings(FunctionInfo* function, uint32_t samples, std::vector<Finding>& findings) {
  const BytecodeArray& bytecode = *function->bytecode;
  for (uint32_t offset = 0; offset < bytecode.code.size(); offset = bytecode.at(offset).next_offset()) {
    const Instruction instruction = bytecode.at(offset);
    if (info(instruction.bytecode).feedback != FeedbackKind::Property) continue;
    const FeedbackSite site{function->feedback.get(), instruction.slot()};
    std::vector<Shape*> seen = seen_[{site.vector, site.slot}];
    for (Shape* shape : seen) sites_[shape].push_back(place_of(function, offset));
    std::erase_if(seen, [](Shape* shape) { return shape->is_deprecated(); });

    PropertyFeedback feedback(rt_.heap);
    read_property_feedback(rt_, site, feedback);
    if (std::optional<Finding> finding = finding_for(rt_, feedback, seen)) {
      finding->function = function_text(function);
      finding->place = place_of(function, offset);
      finding->samples = samples;
      findings.push_back(std::move(*finding));
    }
  }
}

std::vector<ShapeReport> ShapeSites::trees() {
  const auto by_age = [](const Shape* a, const Shape* b) { return a->serial() < b->serial(); };
  std::set<Shape*, decltype(by_age)> shapes;
  std::vector<Shape*> pending;
  for (const auto& [shape, places] : sites_) {
    if (is_object_kind(shape->instance_kind()) && !shape->is_prototype()) pending.push_back(shape);
  }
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
