// Where a check fails, keeps the code, and goes on in a continuation that is specialized to the values at that exit.
#include <map>

#include "driver/hooks.h"
#include "passes/plugin.h"

using namespace seafan;

namespace {

// What a continuation may take for granted of one register.
struct Kind {
  TypeMask type;
  uint32_t shape;

  auto operator<=>(const Kind&) const = default;
};

// How a double is held, and whether a string is interned, change too easily to be worth a continuation each.
TypeMask widened(TypeMask type) {
  if (overlaps(type, TypeMask::Double)) return TypeMask::Number;
  return overlaps(type, TypeMask::String) ? TypeMask::String : type;
}

using Context = std::vector<Kind>;

Context context_of(const FailedCheck& failed) {
  Context context;
  context.reserve(failed.registers.size());
  for (const auto& [reg, value] : failed.registers) context.push_back({widened(value.type), value.shape});
  return context;
}

// The continuation is entered only in the context that it was made for, so it needs no checks of these.
Node specialize(Builder& build, Node parameter, const LiveValue& value, ConstantId now) {
  if (!value.shape) return build.refine(parameter, widened(value.type));
  const ShapeId shape = build.edit.facts[now].shape;
  return build.add(Op::RefineShape, {parameter}, {build.edit.facts.shape_list({&shape, 1})});
}

class Deoptless final : public RuntimeHooks {
 public:
  explicit Deoptless(PassRegistry& registry)
      : max_contexts_(registry.option("contexts", 5, "continuations for one exit; with 0 the plugin only counts")),
        patience_(registry.option("patience", 1000, "failures in one context after which the code is lost after all")),
        // The program waits for each continuation, and LLVM takes longer than most of them will ever run.
        tier_(registry.option("top", 0, "1 compiles continuations with the best back end") ? Tier::Top : Tier::Fast),
        lost_(registry.counter("deoptimizations")),
        compiled_(registry.counter("continuations")),
        entered_(registry.counter("entries")) {}

  void check_failed(Jit& jit, FailedCheck& failed) override {
    // No guess was wrong at these, so the engine keeps the code by itself.
    if (failed.exit.reason == DeoptReason::NoFeedback || failed.exit.reason == DeoptReason::Uninitialized) return;
    std::map<Context, Version>& table = tables_[{failed.function.id, failed.bytecode_offset}];
    Context context = context_of(failed);
    if (std::ssize(table) >= max_contexts_ && !table.contains(context)) return;
    Version& version = table[std::move(context)];
    // An exit costs as much as hundreds of instructions, so one that has become the usual path calls for new code.
    if (++version.failures > patience_) return;
    failed.keep_code();
    // The first time, the interpreter goes on, and so records feedback for the new context.
    if (version.failures > 1 && (enter(failed, version) || (compile(jit, failed, version) && enter(failed, version))))
      ++entered_;
  }

  void deoptimized(const LiveExit&, bool loses_code) override { lost_ += loses_code; }

 private:
  struct Version {
    int64_t failures = 0;
    int compilations = 0;
    std::optional<ContinuationId> continuation;
  };

  static bool enter(FailedCheck& failed, const Version& version) {
    return version.continuation && failed.continue_in(*version.continuation);
  }

  bool compile(Jit& jit, FailedCheck& failed, Version& version) {
    // A continuation is lost like any code, by a revoked assumption or by meeting what had never run.
    constexpr int kMaxCompilations = 3;
    if (++version.compilations > kMaxCompilations) return false;
    const auto specializer = [](auto&&... arguments) { return specialize(arguments...); };
    version.continuation = failed.compile_continuation(tier_, specializer);
    if (!version.continuation) return false;
    ++compiled_;
    jit.remark(failed.exit.function, failed.exit.source_offset,
               fmt::format("a continuation for: {}", describe(failed.exit.reason)));
    return true;
  }

  const int64_t max_contexts_;
  const int64_t patience_;
  const Tier tier_;
  std::atomic<uint64_t>& lost_;
  std::atomic<uint64_t>& compiled_;
  std::atomic<uint64_t>& entered_;
  // By function and by the bytecode at which it resumes.
  std::map<std::pair<uint64_t, uint32_t>, std::map<Context, Version>> tables_;
};

}  // namespace

SEAFAN_PLUGIN(registry) { registry.add_hooks(std::make_shared<Deoptless>(registry)); }
