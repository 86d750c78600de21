// When a profiled function is compiled. Without a profile every tier bets that a function will run as long again as it
// has; with one, the bet is known to be won or lost from the start.
#include "driver/observer.h"
#include "driver/optimizer/function_state.h"
#include "driver/saved_profile/guide.h"
#include "runtime/interpreter/cache_watcher.h"
#include "runtime/interpreter/shape_watcher.h"
#include "support/flags.h"

namespace seafan {
namespace {

using Tier = SavedFunction::Tier;

// The bytes of bytecode that a function must run for its optimized code to win back the compilation.
uint64_t price_of(const FunctionInfo* function) {
  constexpr uint64_t kFixedSize = 100, kCostPerByte = 3000;
  return (function->bytecode->code.size() + kFixedSize) * kCostPerByte;
}

bool is_hot(const SavedFunction& saved, const FunctionInfo* function) {
  return saved.tier == Tier::Llvm || saved.work >= price_of(function);
}

// A few calls have usually made what its code needs.
void hasten_first_tick(FunctionInfo* function) {
  constexpr int64_t kCalls = 8;
  const int64_t cut = std::max<int64_t>(function->budget - kCalls * std::ssize(function->bytecode->code), 0);
  function->budget -= static_cast<int32_t>(cut);
  if (FunctionState* state = FunctionState::find(function)) state->work_granted -= cut;
}

struct InstalledGuide : RuntimeState {
  explicit InstalledGuide(Runtime&) {}
  ProfileGuide* guide = nullptr;
};

class ProfileLoader final : public Observer {
 public:
  explicit ProfileLoader(Runtime& rt) : rt_(rt), guide_(rt), other_watcher_(rt.state<CacheWatcher>().saw) {
    rt.state<InstalledGuide>().guide = &guide_;
    rt.state<CacheWatcher>().saw = [this](FeedbackSite site, Shape* shape) {
      guide_.shapes.note(shape);
      if (other_watcher_) other_watcher_(site, shape);
    };
    rt.state<ShapeWatcher>().made = [this](Shape* shape) { guide_.shapes.note(shape); };
  }

  ~ProfileLoader() override {
    rt_.state<InstalledGuide>().guide = nullptr;
    rt_.state<CacheWatcher>().saw = nullptr;
    rt_.state<ShapeWatcher>().made = nullptr;
  }

  void program_started(std::string_view path) override { guide_.profile.names.start_from(path); }

  bool run_finished() override {
    guide_.profile.report(guide_.shapes);
    return true;
  }

 private:
  Runtime& rt_;
  ProfileGuide guide_;
  std::function<void(FeedbackSite, Shape*)> other_watcher_;
};

}  // namespace

ProfileGuide* ProfileGuide::of(Runtime& rt) { return rt.state<InstalledGuide>().guide; }

ProfileGuide::ProfileGuide(Runtime& rt) : profile(rt, rt.flags.load_profile), shapes(rt), rt_(rt) {}

void ProfileGuide::start(JSFunction* closure) {
  FunctionInfo* function = closure->info.get();
  LoadedProfile::Function* saved = profile.match(closure);
  if (!saved) return;
  // Code that assumed a single closure would be lost at the second.
  if (saved->has_many_closures && !function->single_closure) function->closure_count = 2;
  if (!saved->failures.empty()) FunctionState::of(rt_, function).failures = saved->failures;
  for (const ExceptionHandler& handler : function->bytecode->handlers) {
    if (std::ranges::count(saved->caught, handler.target))
      function->feedback->words()[handler.slot].init(Value::smi(1));
  }

  // Seeding pays only for a function that will run many times its usual wait for baseline code.
  constexpr uint64_t kWarmupsThatRepaySeeding = 8;
  constexpr int32_t kTimesSooner = 4;
  int32_t& warmup = function->feedback->warmup.value;
  const bool is_optimized = rt_.flags.opt && is_hot(*saved, function);
  if (is_optimized || saved->work >= kWarmupsThatRepaySeeding * warmup) {
    for (const LoadedProfile::Site& site : profile.sites_of(*saved, *function->bytecode)) seed(function, site);
    if (warmup != INT32_MAX) warmup /= kTimesSooner;
  } else if (saved->work < uint64_t{2} * warmup) {
    warmup = static_cast<int32_t>(std::min<int64_t>(int64_t{2} * warmup, INT32_MAX));
  }
  if (is_optimized) hasten_first_tick(function);
}

std::optional<bool> ProfileGuide::advice(FunctionInfo* function, bool is_for_loop) {
  const LoadedProfile::Function* saved = profile.find(function);
  const FunctionState& state = *FunctionState::find(function);
  if (!saved || rt_.flags.always_opt) return std::nullopt;
  const auto work = static_cast<uint64_t>(std::max<int64_t>(state.work(function), 0));
  // A function that outruns its profile is on its own.
  if (!is_hot(*saved, function)) return work <= 2 * saved->work ? std::optional(false) : std::nullopt;
  if (is_for_loop && !saved->has_hot_loop) return std::nullopt;
  // After each loss of code it waits for fuller feedback, as it would without a profile.
  if (state.ticks < state.deopt_count * rt_.flags.ticks_before_optimization) return false;
  // Waiting costs no more than compiling once again would.
  constexpr int kCalleeDepth = 2;
  return work >= price_of(function) || is_ripe(function, kCalleeDepth);
}

bool ProfileGuide::expects_llvm(const FunctionInfo* function) {
  const LoadedProfile::Function* saved = profile.find(function);
  return saved && saved->tier == Tier::Llvm;
}

// Whether the run has made the shapes, literals and callees that the function's code would be built on.
bool ProfileGuide::is_ripe(FunctionInfo* function, int depth) {
  LoadedProfile::Function* saved = profile.find(function);
  if (!saved) return true;
  return std::ranges::all_of(profile.sites_of(*saved, *function->bytecode), [&](const LoadedProfile::Site& site) {
    const FeedbackSite live{function->feedback.get(), site.instruction.slot()};
    const FeedbackKind kind = info(site.instruction.bytecode).feedback;
    if (site.state != SavedSite::State::Specific) return true;
    if (kind == FeedbackKind::Literal) return has_run(live);
    if (kind == FeedbackKind::Property) {
      PropertyFeedback seen(rt_.heap);
      read_property_feedback(rt_, live, seen);
      return seen.state == CacheState::Megamorphic || find_shapes(site, seen.shapes);
    }
    const bool is_rare = uint64_t{site.calls} * 100 < uint64_t{saved->calls} * rt_.flags.min_inlining_frequency;
    if (kind != FeedbackKind::Call || is_rare) return true;
    if (site.callee.empty()) return read_call_feedback(rt_, live).count > 0;
    FunctionInfo* callee = profile.function_at(site.callee);
    if (!callee) return false;
    const bool is_small = std::ssize(callee->bytecode->code) <= rt_.flags.max_maglev_inlined_bytecode_size;
    return !is_small || depth == 0 || is_ripe(callee, depth - 1);
  });
}

std::unique_ptr<Observer> make_profile_loader(Runtime& rt) {
  return rt.flags.load_profile.empty() ? nullptr : std::make_unique<ProfileLoader>(rt);
}

}  // namespace seafan
