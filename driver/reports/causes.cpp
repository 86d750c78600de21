#include "driver/reports/causes.h"

#include <fnmatch.h>

#include "driver/reports/backtracking.h"
#include "driver/reports/places.h"
#include "support/flags.h"
#include "support/intrinsics.h"

namespace seafan {
namespace {

using enum Bytecode;

// From here on, something happens "again and again".
constexpr uint32_t kManyTimes = 8;

struct BuiltinCause {
  Finding::Kind kind;
  uint32_t least_length;
  const char* names;
};

constexpr BuiltinCause kBuiltinCauses[] = {
#define BUILTIN_CAUSE(kind, least_length, names) {Finding::Kind::kind, least_length, names},
#include "driver/reports/builtin_causes.def"
};

bool matches(const char* names, const std::string& name) { return fnmatch(names, name.c_str(), FNM_EXTMATCH) == 0; }

bool passes_call_on(const std::string& name) {
  return name == "Function.prototype.call" || name == "Function.prototype.apply" || name == "Reflect.apply";
}

// The lower tiers count, and optimized code does not: so this tells few from many, and no more.
uint32_t call_count(Runtime& rt, const FunctionInfo* function, const Instruction& call) {
  return read_call_feedback(rt, {function->feedback.get(), call.slot()}).count;
}

std::optional<Finding::Kind> kind_of_intrinsic(Intrinsic intrinsic) {
  switch (intrinsic) {
    case Intrinsic::CloneObject:
    case Intrinsic::CopyDataProperties:
    case Intrinsic::CreateRestObject:
    case Intrinsic::AppendIterable: return Finding::Kind::Copy;
    case Intrinsic::ResolveDirectEval: return Finding::Kind::Eval;
    case Intrinsic::Await:
    case Intrinsic::AsyncFunctionEnter:
    case Intrinsic::AsyncFunctionResolve: return Finding::Kind::Await;
    case Intrinsic::CreateGenerator:
    case Intrinsic::DefineClass: return Finding::Kind::Allocation;
    default: return std::nullopt;
  }
}

}  // namespace

std::optional<Cause> CauseFinder::cause_of(const Sample& sample) {
  const Call* call = profile_.users_call(sample.call);
  if (!call) return std::nullopt;
  const Call* builtin = builtin_under_user(sample.call);
  const std::string name = builtin_of(sample);
  const auto at = [&](const Call& place, Kind kind) { return Cause{kind, &place, instruction_of(place).offset, name}; };

  if (sample.chore == Chore::Throwing || (builtin && matches("*Error?(.captureStackTrace)", name)) ||
      instruction_of(*call).bytecode == Throw)
    return at(thrower(*call, sample), Kind::Exception);
  if (sample.chore == Chore::Flattening)
    return at(*call, is_repeated(*call) ? Kind::StringFlattening : Kind::StringBuilding);
  if (sample.chore == Chore::CompilingPattern && is_repeated(*call)) return at(*call, Kind::RegExpCompilation);

  std::optional<Kind> kind = builtin ? kind_of_builtin(*call, *builtin, sample) : kind_of_bytecode(*call);
  if (!kind && !name.empty()) kind = Kind::Builtin;
  if (!kind && sample.activity == Activity::Runtime && reads_outside(*call)) kind = Kind::OutOfBounds;
  // Making a function's bytecode at its first call is no fault of the caller's.
  if (sample.activity == Activity::Parser && !builtin && kind != Kind::Eval) return std::nullopt;
  if (kind && is_specific(*kind)) return at(*call, *kind);
  if (std::optional<Cause> cause = blame_callers(*call); cause && (!kind || cause->kind != Kind::Recursion))
    return cause;
  if (std::optional<Cause> cause = blame_loop(*call)) return cause;
  if (sample.activity == Activity::Collector && kind != Kind::StringBuilding) kind = Kind::Allocation;
  if (kind) return at(*call, *kind);
  if (is_in_nested_loop(*call)) return at(*call, Kind::NestedLoop);
  return at(*call, sample.activity == Activity::Runtime ? Kind::SlowPath : Kind::Computation);
}

bool CauseFinder::reads_outside(const Call& call) {
  const Instruction instruction = instruction_of(call);
  if (instruction.bytecode != GetKeyedProperty) return false;
  PropertyFeedback feedback(rt_.heap);
  read_property_feedback(rt_, {call.function->feedback.get(), instruction.slot()}, feedback);
  return feedback.saw_out_of_bounds;
}

// The inner loop is the function's own, or the builtin that calls it for each element.
bool CauseFinder::is_in_nested_loop(const Call& call) {
  const size_t own_loops = outline_of(call).loops_around(call.bytecode_offset).size();
  if (own_loops > 1) return true;
  const Call* caller = profile_.users_call(call.caller);
  if (!caller || repetitions_around(call).size() < 2) return false;
  if (own_loops == 0) return builtin_under_user(call.caller) && is_repeated(*caller);
  return call.function->invocation_count >= kManyTimes || is_repeated(*caller);
}

std::string CauseFinder::builtin_of(const Sample& sample) {
  const Call* call = profile_.users_call(sample.call);
  if (!call) return "";
  if (const Call* builtin = builtin_under_user(sample.call)) return Profile::builtin_name(*builtin);
  // The optimizer makes ops of some, which call the runtime without a frame.
  const Instruction instruction = instruction_of(*call);
  if (sample.activity != Activity::Runtime || info(instruction.bytecode).feedback != FeedbackKind::Call) return "";
  const JSFunction* target = read_call_feedback(rt_, {call->function->feedback.get(), instruction.slot()}).closure;
  return target && target->info->builtin_name && !passes_call_on(target->info->builtin_name)
             ? target->info->builtin_name
             : "";
}

const Call* CauseFinder::builtin_under_user(uint32_t index) const {
  const Call* outermost = nullptr;
  for (; index != Call::kRoot && !is_users(profile_.calls[index].function); index = profile_.calls[index].caller) {
    const std::string name = Profile::builtin_name(profile_.calls[index]);
    if (!name.empty() && !passes_call_on(name)) outermost = &profile_.calls[index];
  }
  return outermost;
}

std::optional<Finding::Kind> CauseFinder::kind_of_builtin(const Call& call, const Call& builtin, const Sample& sample) {
  const std::string name = Profile::builtin_name(builtin);
  if (sample.pattern && name != "RegExp") return backtracks(sample.pattern) ? Kind::Backtracking : Kind::RegExp;
  if (!is_repeated(call)) return Kind::Builtin;
  // A spread may call an iterator's methods.
  if (kind_of_bytecode(call) == Kind::Copy) return Kind::Copy;
  // The operands of a builtin that is written in JavaScript are not sampled, but its feedback counts its rounds.
  const std::optional<CallFeedback> callback = builtin.function ? busy_callback(builtin) : std::nullopt;
  if (callback && name.ends_with(".filter")) {
    const FunctionInfo* test = callback->closure ? callback->closure->info.get() : callback->literal;
    if (test && test->bytecode && !outline_of(test).compares()) return Kind::NestedLoop;
  }
  const bool has_one_argument = instruction_of(call).bytecode == CallProperty1;
  // The first then makes no collator, and the second makes new elements.
  if (has_one_argument ? name.ends_with(".localeCompare") : name.ends_with("Array.from")) return Kind::Builtin;
  for (const auto& [kind, least_length, names] : kBuiltinCauses) {
    if ((callback || sample.length >= least_length) && matches(names, name)) return kind;
  }
  return callback && builtin.builtin_name ? Kind::NestedLoop : Kind::Builtin;
}

std::optional<Finding::Kind> CauseFinder::kind_of_bytecode(const Call& call) {
  const Instruction instruction = instruction_of(call);
  const Bytecode bytecode = instruction.bytecode;
  const FeedbackKind feedback = info(bytecode).feedback;
  if (feedback == FeedbackKind::Operands) {
    const uint8_t hints = read_operand_feedback({call.function->feedback.get(), instruction.slot()});
    if (hints & operand_hint::kBigInt) return Kind::BigInt;
    if (hints & operand_hint::kString && bytecode == Add) return Kind::StringBuilding;
    if (hints & (operand_hint::kString | operand_hint::kObject) && bytecode >= Add && bytecode <= BitwiseNot)
      return Kind::Conversion;
  }
  if (bytecode == DeletePropertyStrict || bytecode == DeletePropertySloppy) return Kind::Dictionary;
  if (is_repeated(call)) {
    if (std::ranges::any_of(outline_of(call).loops_around(instruction.offset), &Outline::Loop::is_implicit))
      return Kind::Copy;
    if (bytecode == CreateArrayFromIterable || bytecode == CallWithSpread) return Kind::Copy;
    if (bytecode >= ForInEnumerate && bytecode <= ForInStep) return Kind::KeyListing;
    if (bytecode == CallRuntime) return kind_of_intrinsic(static_cast<Intrinsic>(instruction.operands[0]));
  }
  if (feedback == FeedbackKind::Property) return sites_.kind_at(call.function, instruction.offset);
  const bool allocates = (bytecode >= CreateClosure && bytecode <= CreateRestParameter) || bytecode == Construct ||
                         bytecode == CreateFunctionContext || bytecode == CreateBlockContext;
  return allocates ? std::optional(Kind::Allocation) : std::nullopt;
}

// The time of a callback is that of the search or sort that calls it, and that of a deep recursion is the call's.
std::optional<Cause> CauseFinder::blame_callers(const Call& call) {
  constexpr int kMostCallbackDepth = 2;
  const Call* callee = &call;
  for (int depth = 0; depth < kMostCallbackDepth; ++depth) {
    const Call *builtin = builtin_under_user(callee->caller), *caller = profile_.users_call(callee->caller);
    if (!caller) return std::nullopt;
    const std::optional<Kind> kind =
        builtin && builtin->function ? kind_of_builtin(*caller, *builtin, {}) : std::nullopt;
    if (kind == Kind::LinearSearch || kind == Kind::Sort)
      return Cause{*kind, caller, instruction_of(*caller).offset, Profile::builtin_name(*builtin)};
    callee = caller;
  }

  // One that calls itself from one place, outside any loop, does no more work than it is deep.
  constexpr int kLeastRecursion = 6;
  const Call* const recursive = profile_.users_call(call.caller);
  bool branches = false;
  int depth = 0;
  for (const Call* caller = recursive; caller && caller->function == call.function;
       caller = profile_.users_call(caller->caller), ++depth) {
    branches |= caller->bytecode_offset != recursive->bytecode_offset ||
                !outline_of(*caller).loops_around(caller->bytecode_offset).empty();
  }
  if (!branches || depth < kLeastRecursion) return std::nullopt;
  return Cause{Kind::Recursion, recursive, instruction_of(*recursive).offset};
}

// A search that is written out as a loop: all its time goes to the comparison.
std::optional<Cause> CauseFinder::blame_loop(const Call& call) {
  const std::vector<const Outline::Loop*> loops = outline_of(call).loops_around(call.bytecode_offset);
  if (loops.empty() || !loops[0]->comparison || !is_in_nested_loop(call)) return std::nullopt;
  // A function is hot once it has run so much bytecode. If that took many calls, each went round only a few times.
  const auto hot = calls_when_hot_.find(call.function);
  const int64_t calls = hot == calls_when_hot_.end() ? call.function->invocation_count : hot->second;
  const int64_t bytes_until_hot = rt_.flags.interrupt_budget * rt_.flags.ticks_before_optimization;
  if (rt_.flags.opt && calls * kManyTimes * (loops[0]->end - loops[0]->begin) > bytes_until_hot) return std::nullopt;
  return Cause{Kind::LinearSearch, &call, *loops[0]->comparison};
}

// The constructor of a program's own class of error only does what its caller asked for.
const Call& CauseFinder::thrower(const Call& call, const Sample& sample) {
  const Call* builtin = builtin_under_user(sample.call);
  const bool makes_itself = builtin && Profile::builtin_name(*builtin).ends_with("captureStackTrace");
  const Instruction instruction = instruction_of(call);
  const bool constructs = instruction.bytecode == Construct || instruction.bytecode == ConstructWithArrayLike;
  const bool calls_super = constructs && call.function->constructor_kind == ConstructorKind::Derived &&
                           outline_of(call).instruction_at(instruction.next_offset()).bytecode != Throw;
  const Call* caller = profile_.users_call(call.caller);
  return caller && (makes_itself || calls_super) ? thrower(*caller, {}) : call;
}

bool CauseFinder::is_repeated(const Call& call) {
  const Instruction instruction = instruction_of(call);
  if (info(instruction.bytecode).feedback == FeedbackKind::Call)
    return call_count(rt_, call.function, instruction) >= kManyTimes;
  return call.function->invocation_count >= kManyTimes || !outline_of(call).loops_around(instruction.offset).empty();
}

// Each site has its own copy of a builtin that is written in JavaScript. This finds what that calls many times a call.
std::optional<CallFeedback> CauseFinder::busy_callback(const Call& builtin) {
  constexpr uint32_t kLeastRounds = 4;
  const BytecodeArray& bytecode = *builtin.function->bytecode;
  for (uint32_t offset = 0; offset < bytecode.code.size(); offset = bytecode.at(offset).next_offset()) {
    const Instruction instruction = bytecode.at(offset);
    if (info(instruction.bytecode).feedback != FeedbackKind::Call) continue;
    const CallFeedback feedback = read_call_feedback(rt_, {builtin.function->feedback.get(), instruction.slot()});
    if (feedback.count / kLeastRounds >= builtin.function->invocation_count) return feedback;
  }
  return std::nullopt;
}

const std::vector<Repetition>& CauseFinder::repetitions_around(const Call& innermost) {
  constexpr size_t kEnough = 3;
  const auto [entry, is_new] = repetitions_.try_emplace(&innermost);
  std::vector<Repetition>& around = entry->second;
  for (const Call* call = &innermost; is_new && call && around.size() < kEnough;) {
    for (const Outline::Loop* loop : outline_of(*call).loops_around(call->bytecode_offset))
      around.push_back({place_of(call->function, loop->begin)});
    const Call* builtin = builtin_under_user(call->caller);
    call = profile_.users_call(call->caller);
    // Those that are written in JavaScript are the ones that call back for each element.
    if (call && builtin && builtin->function && builtin->builtin_name)
      around.push_back({place_of(call->function, call->bytecode_offset), builtin->builtin_name});
  }
  return around;
}

bool CauseFinder::backtracks(uint32_t pattern) {
  const auto [entry, is_new] = backtracks_.try_emplace(pattern);
  if (is_new) entry->second = std::apply(why_backtracks, profile_.pattern_at(pattern)) != nullptr;
  return entry->second;
}

const Outline& CauseFinder::outline_of(const FunctionInfo* function) {
  return outlines_.try_emplace(function, rt_, function).first->second;
}

}  // namespace seafan
