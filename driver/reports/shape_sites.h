// Which shapes each property site saw: the findings on polymorphic sites, and the viewer's transition trees.
#pragma once

#include <map>

#include "runtime/interpreter/feedback.h"
#include "viz/report.h"

namespace seafan {

class ShapeSites {
 public:
  explicit ShapeSites(Runtime& rt);
  ~ShapeSites();

  void add_findings(FunctionInfo* function, uint32_t samples, std::vector<Finding>& findings);
  // The shapes that those functions' sites saw, those that the program's own code made from them, and all their
  // ancestors.
  std::vector<ShapeReport> trees();

 private:
  Runtime& rt_;
  std::map<std::pair<FeedbackVector*, size_t>, std::vector<Shape*>> seen_;
  std::map<Shape*, std::vector<Place>> sites_;
  RootedVector<Cell*> kept_;
};

}  // namespace seafan
