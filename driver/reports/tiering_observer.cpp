// --trace-opt, --trace-deopt, --print-llvm, --print-registers and --print-code. The lines are V8's, with names where V8
// has addresses.
#include <fmt/core.h>

#include "driver/observer.h"
#include "frontend/bytecode/bytecode_array.h"
#include "frontend/bytecode/function_template.h"
#include "runtime/runtime.h"
#include "support/flags.h"

namespace seafan {
namespace {

std::string brief(const FunctionInfo* function) {
  const std::string& name = function->code->debug_name;
  return fmt::format("<JSFunction{}{}>", name.empty() ? "" : " ", name);
}

std::string place_of(const Deoptimization& exit) {
  if (!exit.function || !exit.function->code->source) return "";
  const SourceOffset offset = exit.function->bytecode->source_offset_at(exit.bytecode_offset);
  return fmt::format(", in {} at {}", brief(exit.function), exit.function->code->source->describe(offset));
}

std::string describe_exit(const Code& code, const Deoptimization& exit) {
  return fmt::format("{}, opt id {}, bytecode offset {}, node #{}{}", brief(code.function), code.id,
                     exit.bytecode_offset, exit.check, place_of(exit));
}

class TieringObserver final : public Observer {
 public:
  explicit TieringObserver(const Flags& flags) : flags_(flags) {}

  void optimization_refused(FunctionInfo* function, std::string_view reason) override {
    if (flags_.trace_opt) fmt::print("[disabled optimization for {}, reason: {}]\n", brief(function), reason);
  }

  void compilation_started(Compilation& compilation) override {
    if (!flags_.trace_opt) return;
    const char* mode = compilation.is_concurrent ? "ConcurrencyMode::kConcurrent" : "ConcurrencyMode::kSynchronous";
    const std::string function = brief(compilation.function);
    if (compilation.reason == "manually marked") {
      fmt::print("[manually marking {} for optimization to TURBOFAN, {}]\n", function, mode);
    } else {
      fmt::print("[marking {} for optimization to TURBOFAN, {}, reason: {}]\n", function, mode, compilation.reason);
    }
    fmt::print("[compiling method {}{}, mode: {}]\n", subject(compilation),
               compilation.request.is_generic ? ", generic" : "", mode);
  }

  void graph_finished(Compilation& compilation) override {
    if (!is_printed(compilation)) return;
    compilation.job->listings.wants_llvm |= flags_.print_llvm;
    compilation.job->listings.wants_assembly |= flags_.print_code;
    compilation.job->listings.wants_registers |= flags_.print_registers;
  }

  void code_finished(Compilation& compilation, bool is_installed) override {
    const Listings& listings = compilation.job->listings;
    const bool is_fast = compilation.backend == BackendKind::Fast;
    if (flags_.print_llvm && !is_fast && is_printed(compilation)) print_listing("LLVM IR", compilation, listings.llvm);
    if (flags_.print_registers && is_fast && is_printed(compilation))
      print_listing("Register allocation", compilation, listings.registers);
    if (flags_.print_code && is_printed(compilation)) print_listing("Optimized code", compilation, listings.assembly);
    if (!flags_.trace_opt) return;
    if (!is_installed)
      return fmt::print("[aborted optimizing {} because: an assumption was revoked]\n", subject(compilation));
    // A run that must repeat exactly cannot show the clock.
    const double shown = flags_.predictable ? 0 : 1;
    fmt::print("[completed compiling {} - took {:.3f}, {:.3f} ms]\n", subject(compilation),
               shown * compilation.passes_milliseconds, shown * compilation.backend_milliseconds);
    fmt::print("[made code for {}, backend: {}]\n", subject(compilation), name_of(compilation.backend));
    if (compilation.reason != "manually marked") fmt::print("[completed optimizing {}]\n", subject(compilation));
  }

  void deoptimized(Code& code, const Deoptimization& exit) override {
    if (!flags_.trace_deopt) return;
    fmt::print("[bailout (kind: deopt-eager, reason: {}{}): begin. deoptimizing {}]\n", describe(exit.reason),
               exit.is_hoisted ? ", ahead of a loop" : "", describe_exit(code, exit));
  }

  void exited(Code& code, const Deoptimization& exit) override {
    if (!flags_.trace_deopt) return;
    if (code.is_valid()) {
      fmt::print("[bailout (kind: deopt-eager, reason: {}): begin. deoptimizing {}, code kept]\n",
                 exit.is_forced ? "forced by --stress-deopt" : describe(exit.reason), describe_exit(code, exit));
    } else {
      fmt::print("[bailout (kind: deopt-lazy, reason: {}): begin. deoptimizing {}]\n",
                 describe(DeoptReason::Invalidated), describe_exit(code, exit));
    }
  }

  void invalidated(Code& code, const char* reason) override {
    if (!flags_.trace_deopt) return;
    fmt::print("[marking dependent code {} (opt id {}) for deoptimization, reason: {}]\n", brief(code.function),
               code.id, reason);
  }

 private:
  static std::string subject(const Compilation& compilation) {
    return fmt::format("{} (target TURBOFAN){}", brief(compilation.function),
                       compilation.request.osr_offset ? " OSR" : "");
  }

  static void print_listing(const char* title, const Compilation& compilation, const std::string& text) {
    if (!text.empty())
      fmt::print("; --- {} of {}, compilation {} ---\n{}\n", title, brief(compilation.function), compilation.id, text);
  }

  bool is_printed(const Compilation& compilation) const {
    return passes_filter(compilation.function->code->debug_name, flags_.trace_turbo_filter);
  }

  const Flags& flags_;
};

}  // namespace

std::unique_ptr<Observer> make_tiering_observer(Runtime& rt) {
  const Flags& flags = rt.flags;
  const bool is_wanted =
      flags.trace_opt || flags.trace_deopt || flags.print_llvm || flags.print_registers || flags.print_code;
  return is_wanted ? std::make_unique<TieringObserver>(flags) : nullptr;
}

}  // namespace seafan
