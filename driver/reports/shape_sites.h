// Which shapes each property site saw: the findings on polymorphic sites, and the viewer's transition trees.
#pragma once

#include <map>
#include <span>

#include "runtime/interpreter/feedback.h"
#include "viz/report.h"

namespace seafan {

// Such as "Point {x, y}" or "an array of small integers", with the place that made the shape.
Finding::Detail describe_shape(Runtime& rt, std::string label, const Shape* shape);

class ShapeSites {
 public:
  explicit ShapeSites(Runtime& rt);
  ~ShapeSites();

  // Reports on the sites of these functions, in their order.
  void report(std::span<FunctionInfo* const> functions, RunReport& report);

 private:
  Runtime& rt_;
  std::map<std::pair<FeedbackVector*, size_t>, std::vector<Shape*>> seen_;
  RootedVector<Cell*> kept_;
};

}  // namespace seafan
