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

  // Once the program has ended.
  std::vector<Finding> findings_in(FunctionInfo* function);
  // That of the finding that was given for this site, if there was one.
  std::optional<Finding::Kind> kind_at(const FunctionInfo* function, uint32_t bytecode_offset) const;
  // The shapes that those functions' sites saw or a finding names, those that the program's own code made from them,
  // and all their ancestors.
  std::vector<ShapeReport> trees();

 private:
  using Sighting = std::pair<const Slot*, const Shape*>;

  void note(FeedbackSite site, Shape* shape);

  Runtime& rt_;
  std::map<const Slot*, std::vector<Shape*>> seen_;  // by the site's feedback word
  std::array<Sighting, 4096> recent_{};              // by a hash, since a megamorphic site reports every access
  std::map<Shape*, std::vector<Place>> sites_;
  std::map<std::pair<const FunctionInfo*, uint32_t>, Finding::Kind> kinds_;
  RootedVector<Cell*> kept_;
};

}  // namespace seafan
