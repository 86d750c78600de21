// Says of a sample which place in the program is to blame for it, and why.
//
// The place is that of the innermost of the program's own functions, so the time of builtins, slow paths and the
// collector goes to the line that called for it. The cause comes from the first of these that gives one: the runtime's
// chore, the builtin, the bytecode with its feedback, and the loops and calls around it.
#pragma once

#include <map>

#include "driver/reports/outline.h"
#include "driver/reports/profile.h"
#include "driver/reports/shape_sites.h"

namespace seafan {

struct Cause {
  Finding::Kind kind;
  const Call* call;          // of one of the program's functions
  uint32_t bytecode_offset;  // in that function; Position::kUnknown for all of it
  std::string builtin;       // that the time went to, if any
};

// What makes a place run again and again.
struct Repetition {
  Place place;
  std::string builtin;  // such as Array.prototype.map; empty for a loop
};

class CauseFinder {
 public:
  // `calls_when_hot` says how often each function had been called when it was first compiled.
  CauseFinder(Runtime& rt, const ShapeSites& sites, const std::map<const FunctionInfo*, uint32_t>& calls_when_hot)
      : rt_(rt), profile_(rt.state<Profile>()), sites_(sites), calls_when_hot_(calls_when_hot) {}

  // Nothing if none of the program's functions asked for the work.
  std::optional<Cause> cause_of(const Sample& sample);
  // The innermost few, from the innermost out.
  const std::vector<Repetition>& repetitions_around(const Call& call);
  bool is_repeated(const Call& call);
  // The name of the one that the program's innermost function had called; or empty.
  std::string builtin_of(const Sample& sample);

 private:
  using Kind = Finding::Kind;

  // The builtin that the program called, on the way from its innermost function to `call`; or null.
  const Call* builtin_under_user(uint32_t call) const;
  std::optional<Kind> kind_of_builtin(const Call& call, const Call& builtin, const Sample& sample);
  std::optional<Kind> kind_of_bytecode(const Call& call);
  std::optional<Cause> blame_callers(const Call& call);
  std::optional<Cause> blame_loop(const Call& call);
  const Call& thrower(const Call& call, const Sample& sample);
  bool is_in_nested_loop(const Call& call);
  bool reads_outside(const Call& call);
  std::optional<CallFeedback> busy_callback(const Call& builtin);
  bool backtracks(uint32_t pattern);
  const Outline& outline_of(const FunctionInfo* function);
  const Outline& outline_of(const Call& call) { return outline_of(call.function); }
  Instruction instruction_of(const Call& call) { return outline_of(call).instruction_at(call.bytecode_offset); }

  Runtime& rt_;
  const Profile& profile_;
  const ShapeSites& sites_;
  const std::map<const FunctionInfo*, uint32_t>& calls_when_hot_;
  std::map<const FunctionInfo*, Outline> outlines_;
  std::map<const Call*, std::vector<Repetition>> repetitions_;
  std::map<uint32_t, bool> backtracks_;  // by pattern
};

}  // namespace seafan
