// Explains deoptimizations: what was expected, what arrived and what to change.
#pragma once

#include <set>

#include "driver/reports/places.h"

namespace seafan {

class DeoptFindings {
 public:
  explicit DeoptFindings(Runtime& rt) : rt_(rt) {}

  // Notes what each check expects, while the graph is still there.
  void note_checks(Compilation& compilation);
  // Both give the index of the finding that counts it.
  size_t add(Code& code, const Deoptimization& exit, bool loses_code);
  size_t add_invalidation(Code& code, const char* reason);

  std::vector<Finding> findings;

 private:
  struct Check {
    Op op;
    NamedPlace where;
    std::vector<Shape*> shapes;             // which the code keeps alive
    std::vector<Finding::Detail> expected;  // if there is more to say than its reason does
  };

  // Counts it with an earlier one that says the same of the same place, if there is one.
  size_t merge(Finding finding);

  Runtime& rt_;
  std::vector<std::set<std::optional<uint32_t>>> codes_;  // for each finding, those that it has counted
  std::map<std::pair<uint32_t, NodeId>, Check> checks_;   // by compilation and node
};

}  // namespace seafan
