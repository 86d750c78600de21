// What a profile adds to a function's feedback. guide.h says why none of it can change a result.
#include "driver/optimizer/function_state.h"
#include "driver/saved_profile/guide.h"
#include "runtime/interpreter/caches/inline_cache.h"
#include "runtime/interpreter/sites.h"
#include "support/flags.h"

namespace seafan {
namespace {

using State = SavedSite::State;

// Until one of its guesses fails, a function is compiled as the profile says, even against what the run has seen: that
// is what lets an edit ask "what if". From then on the two are joined.
bool overrules_run(const FunctionInfo* function) {
  const FunctionState* state = FunctionState::find(function);
  return !state || state->first_informed_code.empty();
}

bool is_keyed(Bytecode bytecode) {
  using enum Bytecode;
  return bytecode == GetKeyedProperty || bytecode == SetKeyedProperty || bytecode == DefineKeyedOwnProperty ||
         bytecode == StaInArrayLiteral || bytecode == TestIn;
}

bool takes_primitives(Bytecode bytecode) {
  return bytecode == Bytecode::GetNamedProperty || bytecode == Bytecode::GetKeyedProperty;
}

// As the interpreter would have recorded them: two of the bits only qualify others.
uint8_t possible_hints(const LoadedProfile::Site& site) {
  using namespace operand_hint;
  const Bytecode bytecode = site.instruction.bytecode;
  const bool is_equality = bytecode == Bytecode::TestEqual || bytecode == Bytecode::TestEqualStrict;
  uint8_t hints = site.hints;
  if (!is_equality || !(hints & kString)) hints &= ~kUninternedString;
  if (hints == kSmiOverflow || (bytecode >= Bytecode::AddSmi && bytecode <= Bytecode::ShiftRightLogicalSmi && hints))
    hints |= kSmi;
  return hints;
}

}  // namespace

const LoadedProfile::Site* ProfileGuide::site_at(FunctionInfo* function, uint32_t slot) {
  LoadedProfile::Function* saved = profile.find(function);
  if (!saved) return nullptr;
  const std::vector<LoadedProfile::Site>& sites = profile.sites_of(*saved, *function->bytecode);
  const auto found =
      std::ranges::lower_bound(sites, slot, {}, [](const auto& site) { return site.instruction.slot(); });
  return found != sites.end() && found->instruction.slot() == slot ? &*found : nullptr;
}

// For the caches and the baseline tier, which would otherwise learn the same at the price of misses and exits.
void ProfileGuide::seed(FunctionInfo* function, const LoadedProfile::Site& site) {
  const Bytecode bytecode = site.instruction.bytecode;
  const FeedbackSite live{function->feedback.get(), site.instruction.slot()};
  const FeedbackKind kind = info(bytecode).feedback;
  if (kind == FeedbackKind::Operands) {
    live.word().init(Value::smi(read_operand_feedback(live) | possible_hints(site)));
  } else if (kind == FeedbackKind::Call && site.state == State::Megamorphic) {
    live.word().init(kMegamorphic);
  } else if (kind == FeedbackKind::Property && site.state == State::Megamorphic && !rt_.flags.trace_ic) {
    // The trace would put this down to the caller's bytecode.
    InlineCache(live).give_up(rt_, {SiteKind::Load});
    if (site.keys && is_keyed(bytecode)) InlineCache(live).note_key_flags(rt_, site.keys, {SiteKind::Load});
  } else if (site.elements &&
             (bytecode == Bytecode::CreateEmptyArrayLiteral || bytecode == Bytecode::CreateArrayFromValues)) {
    AllocationSite::report(rt_, create_array_from_values(rt_, {}, live).as<JSArray>(), *site.elements);
  }
}

uint8_t ProfileGuide::amended_hints(FunctionInfo* function, uint32_t slot, uint8_t seen) {
  const LoadedProfile::Site* site = site_at(function, slot);
  if (!site) return seen;
  const uint8_t saved = possible_hints(*site);
  if (!overrules_run(function)) return saved | seen;
  return site->state == State::Unseen ? 0 : saved ? saved : seen;
}

// Code that is compiled this early would assume that a field keeps its value or its representation, and be lost soon.
void ProfileGuide::widen_fields(Shape* shape) {
  // A prototype's constants are also in caches, and a raw double cannot change in place.
  if (shape->is_prototype() || shape->is_dictionary() || shape->is_deprecated()) return;
  const SavedFields saved = profile.take_fields(shape, shapes.name_of(shape));
  if (saved.overwritten.empty() && saved.mixed.empty()) return;
  shape->for_each_property([&](PropertyKey key, FieldInfo field) {
    if (field.kind != PropertyKind::Data) return;
    const std::string name = key.describe();
    if (saved.overwritten.contains(name)) shape->mark_field_mutable(rt_, key);
    if (saved.mixed.contains(name) && field.representation != FieldRepresentation::Double)
      shape->generalize_field(rt_, key, FieldRepresentation::Tagged);
  });
}

// Adds the site's saved shapes to those that it has seen. False if the run has yet to meet one, or has several such.
bool ProfileGuide::find_shapes(const LoadedProfile::Site& site, RootedVector<Shape*>& found) {
  constexpr size_t kMostShapes = 16;
  const std::span names = std::span(site.shapes).first(std::min(site.shapes.size(), kMostShapes));
  bool has_all = true;
  for (const std::string& name : names) has_all &= shapes.complete(found, name, std::ranges::count(names, name));
  for (Shape* shape : found) widen_fields(shape);
  return has_all;
}

void ProfileGuide::amend(FunctionInfo* function, uint32_t slot, PropertyFeedback& seen) {
  const LoadedProfile::Site* site = site_at(function, slot);
  if (!site || site->state == State::Unseen) return;
  const Bytecode bytecode = site->instruction.bytecode;
  const bool overrules = overrules_run(function);
  if (is_keyed(bytecode)) {
    // The only key is taken to be a name, so it comes from the run or not at all.
    seen.saw_names |= (site->keys & key_flag::kName) != 0;
    seen.saw_double_index |= (site->keys & key_flag::kDoubleIndex) != 0;
    seen.saw_out_of_bounds |= (site->keys & key_flag::kOutOfBounds) != 0;
    seen.saw_hole |= (site->keys & key_flag::kHole) != 0;
  }
  if (site->state == State::Specific && (overrules || seen.state != CacheState::Megamorphic)) {
    const auto is_saved = [&](const Shape* shape) { return std::ranges::count(site->shapes, shapes.name_of(shape)); };
    // A name that the run has not met may be an earlier name of one that it has.
    if (find_shapes(*site, seen.shapes) && overrules && !site->shapes.empty())
      std::erase_if(seen.shapes, std::not_fn(is_saved));
    if (!takes_primitives(bytecode))
      std::erase_if(seen.shapes, [](const Shape* shape) { return !is_object_kind(shape->instance_kind()); });
    if (!seen.shapes.empty() && (!seen.saw_names || !seen.only_name.is_hole())) {
      seen.state = seen.shapes.size() == 1 ? CacheState::Monomorphic : CacheState::Polymorphic;
      return;
    }
  }
  seen.state = CacheState::Megamorphic;
  seen.shapes.clear();
}

void ProfileGuide::amend(FunctionInfo* function, uint32_t slot, CallFeedback& seen) {
  using enum CallFeedback::State;
  const LoadedProfile::Site* site = site_at(function, slot);
  if (!site || site->state == State::Unseen) return;
  if (site->state == State::Megamorphic) {
    seen = {.state = Megamorphic, .count = seen.count};
    return;
  }
  FunctionInfo* callee = profile.function_at(site->callee);
  const bool agrees = callee && (seen.closure ? seen.closure->info.get() : seen.literal) == callee;
  if (!callee || (!agrees && seen.state != Uninitialized && !overrules_run(function))) return;
  const bool has_one = !site->has_many_closures && !seen.literal;
  JSFunction* closure = !has_one                     ? nullptr
                        : agrees                     ? seen.closure
                        : callee->closure_count == 1 ? profile.first_closure_at(site->callee)
                                                     : nullptr;
  seen = {.state = closure ? OneClosure : OneLiteral,
          .closure = closure,
          .literal = closure ? nullptr : callee,
          .count = seen.count};
}

void ProfileGuide::amend(FunctionInfo* function, const Instruction& instruction, Site& site) {
  const LoadedProfile::Site* saved = site_at(function, instruction.slot());
  if (!saved) return;
  const FeedbackKind kind = info(instruction.bytecode).feedback;
  if (saved->state == State::Unseen) {
    if (overrules_run(function)) site = {site.function, site.slot, site.is_strict, Site::State::Unseen};
    return;
  }
  // It is going to run, so it is better left generic than made an exit.
  if (site.state == Site::State::Unseen)
    site.state = kind == FeedbackKind::Global ? Site::State::Specific : Site::State::Megamorphic;
  if (kind == FeedbackKind::Call && saved->calls)
    site.frequency = static_cast<double>(saved->calls) / std::max(profile.find(function)->calls, 1U);
}

}  // namespace seafan
