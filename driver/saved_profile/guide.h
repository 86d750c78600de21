// Steers a run by a saved profile: what is worth compiling, when, and on which guesses.
//
// Nothing in the file is believed. An inline cache's handler, a literal's shape and a site's only key are used without
// a check, so none of them ever comes from it. It acts in three ways, each of which is right whatever it says:
//
// - It widens live feedback and fields to a state that the program could have brought about itself: see `seed` and
//   `widen_fields`.
// - It amends the guesses that the optimizer reads, each of which gets a check. The shapes and functions in them are
//   those of this run, looked up by name, and the optimizer asks the heap what they mean.
// - It moves the time at which a function is compiled.
#pragma once

#include "driver/saved_profile/loaded_profile.h"
#include "runtime/interpreter/feedback.h"

namespace seafan {

class ProfileGuide {
 public:
  // How much of its usual time a function spends in fast code, if LLVM is known to be next.
  static constexpr double kShareOfHeat = 0.125;

  // Null without --load-profile.
  static ProfileGuide* of(Runtime& rt);
  explicit ProfileGuide(Runtime& rt);

  LoadedProfile profile;
  KnownShapes shapes;

  // After the function has been given its first budget.
  void start(JSFunction* closure);
  // At a tick: whether to compile the function, or its loop, now. Nothing if the profile cannot say.
  std::optional<bool> advice(FunctionInfo* function, bool is_for_loop);
  bool expects_llvm(const FunctionInfo* function);

  // Null if the profile does not have it.
  const LoadedProfile::Site* site_at(FunctionInfo* function, uint32_t slot);
  uint8_t amended_hints(FunctionInfo* function, uint32_t slot, uint8_t seen);
  void amend(FunctionInfo* function, uint32_t slot, PropertyFeedback& seen);
  void amend(FunctionInfo* function, uint32_t slot, CallFeedback& seen);
  // The state and the frequency.
  void amend(FunctionInfo* function, const Instruction& instruction, Site& site);

 private:
  void seed(FunctionInfo* function, const LoadedProfile::Site& site);
  void widen_fields(Shape* shape);
  bool find_shapes(const LoadedProfile::Site& site, RootedVector<Shape*>& found);
  bool is_ripe(FunctionInfo* function, int depth);

  Runtime& rt_;
};

}  // namespace seafan
