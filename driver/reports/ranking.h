// Gathers the samples into findings, one for each line and cause, and puts the costliest first.
#pragma once

#include "driver/reports/causes.h"
#include "driver/reports/places.h"

namespace seafan {

class Ranking {
 public:
  explicit Ranking(const Profile& profile, CauseFinder& causes) : profile_(profile), causes_(causes) {}

  // What the feedback or the optimizer says of a place. It lends its words to the samples of its line and kind, and
  // most kinds are listed even without any.
  void add_known(Finding finding);
  bool knows(const Place& place, Finding::Kind kind) const;
  void charge(const Sample& sample, Cause cause);
  // With `others`, which have their samples already.
  std::vector<Finding> ranked(std::vector<Finding> others);

 private:
  struct Charge {
    const Sample* sample;
    Cause cause;
  };

  struct Entry {
    std::vector<Finding> known;
    std::vector<Charge> charges;
    uint32_t absorbed = 0;  // samples of the same line that had no better cause
  };

  using Line = std::map<Finding::Kind, Entry>;

  static void absorb(Line& line);
  Finding finding_for(Finding::Kind kind, Entry& entry);
  void describe_work(Finding& finding, const std::vector<Charge>& charges) const;
  void describe_callers(Finding& finding, const Cause& cause);

  const Profile& profile_;
  CauseFinder& causes_;
  std::map<LineKey, Line> lines_;
};

}  // namespace seafan
