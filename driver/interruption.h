// Keeps the reports of a run that Ctrl-C, SIGTERM or SIGHUP ends.
#pragma once

#include <functional>

#include "driver/observer.h"

namespace seafan {

class Interruption : public Observer {
 public:
  // Takes over those signals for the whole process, so there can be only one. When one comes, the program is stopped
  // for good at a safe place, and `finish` is called there to write the reports.
  static std::unique_ptr<Interruption> make(Runtime& rt, std::function<void()> finish);

  // Around the writing of the reports, however the run ended. If a signal has come, the second ends the process by it.
  virtual void before_reports() = 0;
  virtual void after_reports() = 0;
};

}  // namespace seafan
