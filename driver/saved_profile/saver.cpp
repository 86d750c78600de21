// --save-profile: writes the feedback of every function of the program that has run, and how long it ran.
#include "driver/observer.h"
#include "driver/optimizer/function_state.h"
#include "driver/recording/format.h"
#include "driver/reports/output_file.h"
#include "driver/saved_profile/guide.h"
#include "frontend/bytecode/function_template.h"
#include "runtime/interpreter/caches/inline_cache.h"
#include "support/flags.h"
#include "support/unicode.h"

namespace seafan {
namespace {

using Tier = SavedFunction::Tier;

// Such as "3:20 GetNamedProperty width".
std::string label_of(const FunctionInfo* function, const Instruction& instruction) {
  const BytecodeArray& bytecode = *function->bytecode;
  const BytecodeInfo& row = info(instruction.bytecode);
  const LineColumn place = function->code->source->locate(bytecode.source_offset_at(instruction.offset));
  std::string label = fmt::format("{}:{} {}", place.line, place.column, row.name);
  const bool has_name = row.feedback == FeedbackKind::Property || row.feedback == FeedbackKind::Global;
  for (int i = 0; has_name && i < row.operand_count; ++i) {
    if (row.operands[i] != Operand::Constant) continue;
    if (const auto* name = std::get_if<std::u16string>(&bytecode.constants[instruction.operands[i]]))
      label += ' ' + to_utf8(*name);
  }
  return label;
}

// Optimized code adds little to live feedback, so what a loaded profile said still counts.
void join(SavedSite& site, const SavedSite& loaded) {
  if (loaded.state == SavedSite::State::Megamorphic) site.state = loaded.state;
  site.hints |= loaded.hints;
  site.keys |= loaded.keys;
  site.has_many_closures |= loaded.has_many_closures;
  for (const std::string& shape : loaded.shapes) {
    if (!std::ranges::count(site.shapes, shape)) site.shapes.push_back(shape);
  }
  if (site.state == SavedSite::State::Megamorphic) site.shapes.clear();
}

class ProfileSaver final : public Observer {
 public:
  explicit ProfileSaver(Runtime& rt) : rt_(rt), functions_(rt.heap), fast_code_(rt.heap) {
    require_writable_file(rt.flags.save_profile);
    // The program may change its folder.
    std::error_code ignored;
    path_ = std::filesystem::absolute(rt.flags.save_profile, ignored);
  }

  void program_started(std::string_view path) override { names_.start_from(path); }

  void function_prepared(JSFunction* closure) override {
    FunctionInfo* function = closure->info.get();
    if (function->code->is_builtin) return;
    functions_.push_back(function);
    FunctionState::of(rt_, function).work_granted = function->budget;
    saved_[function];
  }

  void baseline_code_made(const BaselineListing& code) override { reach(code.function, Tier::Baseline); }

  void compilation_started(Compilation& compilation) override {
    if (!saved_.contains(compilation.function)) return;
    reach(compilation.function, Tier::Fast);
    saved_[compilation.function].has_hot_loop |= compilation.request.osr_offset.has_value();
  }

  void code_finished(Compilation& compilation, bool is_installed) override {
    // A run that ends before LLVM does would gain nothing by calling it sooner.
    if (is_installed && compilation.backend != BackendKind::Fast) reach(compilation.function, Tier::Llvm);
    if (!is_installed || !compilation.request.counts_loops || !saved_.contains(compilation.function)) return;
    fast_code_.push_back(compilation.job->code());
    saved_[compilation.function].work += fast_code_.back()->as<Code>().heat_budget;
  }

  bool run_finished() override {
    for (const Foreign* cell : fast_code_) {
      const Code& code = cell->as<Code>();
      uint64_t& work = saved_[code.function].work;
      work -= std::min<uint64_t>(work, std::max(code.heat_budget, 0));
    }
    for (const FunctionInfo* function : functions_) describe(function, saved_[function]);
    ProfileWriter writer;
    for (FunctionInfo* function : one_for_each_key()) writer.add(saved_[function], sites_of(function));
    return write_output(path_, writer.text(fields_));
  }

 private:
  void reach(const FunctionInfo* function, Tier tier) {
    if (const auto saved = saved_.find(function); saved != saved_.end())
      saved->second.tier = std::max(saved->second.tier, tier);
  }

  void describe(const FunctionInfo* function, SavedFunction& saved) {
    const FunctionTemplate& code = *function->code;
    const FunctionState& state = *FunctionState::find(function);
    const LineColumn place = code.source->locate(code.begin);
    saved.key = fmt::format("{}:{}:{}", names_.file_of(function), place.line, place.column);
    saved.name = code.debug_name;
    saved.offset = code.begin;
    saved.checksum = names_.checksum_of(function);
    saved.calls = function->invocation_count;
    saved.work += std::max<int64_t>(state.work(function), 0);
    saved.has_many_closures = function->closure_count > 1;
    for (const ExceptionHandler& handler : function->bytecode->handlers) {
      if (has_run({function->feedback.get(), handler.slot})) saved.caught.push_back(handler.target);
    }
    for (auto [at, failures] : state.failures) {
      // The sites themselves say what has run.
      failures.reasons &= ~(1U << static_cast<int>(DeoptReason::NoFeedback));
      if (failures.count || failures.hoisted_count) saved.failures[at] = failures;
    }
  }

  // A file may start with a function, and evaluated texts share a name: so some keys need a number. Of the functions
  // that one text has given again and again, the busiest stands for all.
  std::vector<FunctionInfo*> one_for_each_key() {
    std::vector<FunctionInfo*> chosen;
    std::unordered_map<std::string, size_t> index_of, uses_of_key;
    for (FunctionInfo* function : functions_) {
      SavedFunction& saved = saved_[function];
      const auto [entry, is_new] = index_of.try_emplace(saved.key + saved.checksum, chosen.size());
      if (is_new) {
        if (const size_t uses = ++uses_of_key[saved.key]; uses > 1) saved.key += fmt::format("#{}", uses);
        chosen.push_back(function);
        continue;
      }
      const SavedFunction& twin = saved_[chosen[entry->second]];
      saved.key = twin.key;
      if (saved.work > twin.work) chosen[entry->second] = function;
    }
    return chosen;
  }

  std::vector<SavedSite> sites_of(FunctionInfo* function) {
    std::vector<SavedSite> sites;
    ProfileGuide* guide = ProfileGuide::of(rt_);
    for (const Instruction& instruction : instructions_of(*function->bytecode)) {
      const FeedbackKind kind = info(instruction.bytecode).feedback;
      if (kind == FeedbackKind::None || kind == FeedbackKind::Loop) continue;
      const SavedSite* loaded = guide ? guide->site_at(function, instruction.slot()) : nullptr;
      SavedSite site{.at = instruction.offset};
      if (read_site({function->feedback.get(), instruction.slot()}, instruction.bytecode, site)) {
        if (loaded) join(site, *loaded);
      } else if (loaded) {
        site = *loaded;
      } else {
        continue;
      }
      site.what = label_of(function, instruction);
      sites.push_back(std::move(site));
    }
    return sites;
  }

  // False if it has never run.
  bool read_site(FeedbackSite live, Bytecode bytecode, SavedSite& site) {
    switch (info(bytecode).feedback) {
      case FeedbackKind::Operands: return (site.hints = read_operand_feedback(live));
      case FeedbackKind::Property: return read_property_site(live, site);
      case FeedbackKind::Call: return read_call_site(live, site);
      default:
        if (bytecode == Bytecode::CreateEmptyArrayLiteral || bytecode == Bytecode::CreateArrayFromValues)
          site.elements = read_literal_feedback(rt_, live).elements_kind;
        return has_run(live);
    }
  }

  bool read_property_site(FeedbackSite live, SavedSite& site) {
    PropertyFeedback seen(rt_.heap);
    read_property_feedback(rt_, live, seen);
    if (seen.state == CacheState::Megamorphic) site.state = SavedSite::State::Megamorphic;
    for (const Shape* shape : seen.shapes) {
      site.shapes.push_back(shape_names_.name_of(shape));
      if (described_.insert(shape->serial()).second) note_fields(shape, site.shapes.back());
    }
    site.keys = InlineCache(live).key_flags() | (seen.saw_names ? key_flag::kName : 0);
    return seen.state != CacheState::Uninitialized;
  }

  void note_fields(const Shape* shape, const std::string& name) {
    // A larger object is a table, whose shapes would each repeat the names of the last.
    constexpr uint32_t kMostFields = 128;
    if (shape->is_prototype() || shape->is_dictionary() || shape->property_count() > kMostFields) return;
    shape->for_each_property([&](PropertyKey key, FieldInfo field) {
      if (field.kind != PropertyKind::Data) return;
      if (!field.is_constant) fields_[name].overwritten.insert(key.describe());
      if (field.representation == FieldRepresentation::Tagged) fields_[name].mixed.insert(key.describe());
    });
  }

  bool read_call_site(FeedbackSite live, SavedSite& site) {
    const CallFeedback seen = read_call_feedback(rt_, live);
    if (seen.state == CallFeedback::State::Megamorphic) site.state = SavedSite::State::Megamorphic;
    if (const auto callee = saved_.find(seen.closure ? seen.closure->info.get() : seen.literal); callee != saved_.end())
      site.callee = callee->second.key;
    site.has_many_closures = seen.literal;
    site.calls = seen.count;
    return seen.state != CallFeedback::State::Uninitialized;
  }

  Runtime& rt_;
  std::string path_;
  FunctionNames names_;
  KnownShapes shape_names_{rt_};
  std::unordered_set<uint32_t> described_;
  std::map<std::string, SavedFields> fields_;
  RootedVector<FunctionInfo*> functions_;  // in the order of their first calls
  RootedVector<Foreign*> fast_code_;       // what is left of its heat budget tells how long it ran
  std::unordered_map<const FunctionInfo*, SavedFunction> saved_;
};

}  // namespace

std::unique_ptr<Observer> make_profile_saver(Runtime& rt) {
  return rt.flags.save_profile.empty() ? nullptr : std::make_unique<ProfileSaver>(rt);
}

}  // namespace seafan
