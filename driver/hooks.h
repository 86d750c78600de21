// For a plugin that takes part in the run: tiering, feedback, failed checks and probes. docs/plugin-hooks.md describes
// it.
//
// Every hook is called on the JavaScript thread, and must not throw. What it is shown lasts until it returns, but for
// the ids.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ir/builder.h"
#include "support/function_ref.h"

namespace seafan {

class Runtime;

// Top is the best back end that the build and --backend allow. Where that is the only one, Fast means it too.
enum class Tier : uint8_t { Unoptimized, Fast, Top };

struct LiveValue {
  TypeMask type;   // exactly one class
  double number;   // of a number; 0 or 1 for a boolean
  uint32_t shape;  // of an object, and else 0. A shape that has died may leave its number to another
  uint64_t bits;   // the word itself, which is all that tells two objects apart
  Runtime* runtime;

  // A string's characters, and for any other value what an error message would show. Runs no JavaScript.
  std::string text() const;
};

struct LiveFunction {
  uint64_t id;  // no other function of the run has it
  std::string_view name;
  const Source& source;
  SourceOffset begin;  // with the source's name, this names the function in another run, and in a FunctionFact
  uint32_t bytecode_size;
  uint32_t call_count;  // in unoptimized code
};

struct LiveCode {
  enum class Kind : uint8_t { Function, Loop, Continuation };

  uint32_t id;  // that of its compilation, as reports print it
  Kind kind;
  Tier tier;
  LiveFunction function;
};

// A function or one of its loops has spent another budget of work.
struct Warmth {
  LiveFunction function;
  bool is_loop;
  Tier tier;             // in which it runs now
  uint32_t ticks;        // budgets spent unoptimized since it last lost code; for a loop, within one call
  uint32_t deopt_count;  // how often it has lost code
};

struct LiveExit {
  LiveCode code;
  DeoptReason reason;
  LiveFunction function;  // which made the guess, and may be inlined in the code
  SourceOffset source_offset;
  bool is_lazy;    // a frame leaves code that was already lost
  bool is_forced;  // by --stress-deopt
};

// What one bytecode has seen. All of it is a guess, so an edit can cost time but never change a result.
struct SiteFeedback {
  enum class Kind : uint8_t { Operands, Property, Call };

  const Kind kind;
  const LiveFunction& function;
  const uint32_t bytecode_offset;
  const SourceOffset source_offset;
  const Facts& facts;  // which the ids belong to

  uint8_t hints = 0;                        // Operands: the bits of operand_hint; none if it has never run
  Site::State state = Site::State::Unseen;  // the rest are of the other two kinds
  std::vector<ShapeId> shapes = {};
  bool saw_hole = false;
  bool saw_out_of_bounds = false;
  ConstantId callee = ConstantId::None;  // the only one
  double frequency = 1;                  // calls for each entry to the function
};

// What a hook that decides something may ask of the engine.
class Jit {
 public:
  // As the interpreter has it, without the edits of any hook.
  virtual void read_feedback(const LiveFunction& function, FunctionRef<void(const SiteFeedback&)> visit) = 0;
  // It is compiled again once it is warm again.
  virtual void discard_code(const LiveFunction& function) = 0;
  // For --remarks and --remarks=hooks.
  virtual void remark(const LiveFunction& function, SourceOffset place, std::string_view text) = 0;

 protected:
  ~Jit() = default;
};

enum class ContinuationId : uint32_t {};

// A frame that is about to go on in the interpreter. Unless a hook says otherwise, the code is lost.
class FailedCheck {
 public:
  struct LiveRegister {
    int32_t reg;
    LiveValue value;
  };
  // Gives what the continuation takes in place of one JavaScript value: `parameter`, a Refine or RefineShape of it, or
  // a constant. `now` describes its present value in the builder's facts. It cannot add checks.
  using Specializer = FunctionRef<Node(Builder& build, Node parameter, const LiveValue& value, ConstantId now)>;

  const LiveExit exit;
  // The innermost frame resumes at this bytecode, which may be ahead of the guess. There are others if it was inlined.
  const LiveFunction function;
  const uint32_t bytecode_offset;
  const size_t frame_count;
  // Its live registers but the context and the closure, in the same order whenever it resumes there.
  const std::vector<LiveRegister> registers;

  virtual void keep_code() = 0;
  // Compiles the rest of that frame's call, at once. Empty if the function may not be optimized, or is too costly.
  virtual std::optional<ContinuationId> compile_continuation(Tier tier, Specializer specialize) = 0;
  // Has the frame go on there when the hook returns. The caller vouches that the specializer's promises hold of
  // `registers`. False if that code has been lost, or starts elsewhere.
  virtual bool continue_in(ContinuationId continuation) = 0;

 protected:
  FailedCheck(const LiveExit& exit, const LiveFunction& function, uint32_t bytecode_offset, size_t frame_count,
              std::vector<LiveRegister> registers)
      : exit(exit),
        function(function),
        bytecode_offset(bytecode_offset),
        frame_count(frame_count),
        registers(std::move(registers)) {}
  ~FailedCheck() = default;
};

// Several are called in the order in which they were added.
class RuntimeHooks {
 public:
  virtual ~RuntimeHooks() = default;

  // The tier to compile it for; one that is no higher than its present one leaves it. `proposed` is the answer so far.
  virtual Tier choose_tier(Jit&, const Warmth&, Tier proposed) { return proposed; }
  // Whenever a compilation reads a site. An edit is for that reading alone.
  virtual void edit_feedback(SiteFeedback&) {}
  virtual void check_failed(Jit&, FailedCheck&) {}

  // It is not installed if an assumption was revoked meanwhile. The time is that of the passes and the back end.
  virtual void compiled(const LiveCode&, Graph&, double milliseconds, bool is_installed) {}
  virtual void deoptimized(const LiveExit&, bool loses_code) {}
  // The code is lost since an assumption was revoked, or since it was discarded.
  virtual void invalidated(const LiveCode&, std::string_view reason) {}
  // Also after process.exit, an uncaught exception or Ctrl-C. False fails the run, for output that was lost.
  virtual bool run_finished() { return true; }
};

}  // namespace seafan
