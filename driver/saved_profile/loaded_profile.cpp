#include "driver/saved_profile/loaded_profile.h"

#include <cerrno>
#include <cstring>

#include "driver/recording/format.h"
#include "driver/workbench/pipeline_setup.h"
#include "frontend/bytecode/function_template.h"
#include "support/flags.h"

namespace seafan {
namespace {

// Null if the bytecode keeps such feedback.
const char* misfit(const SavedSite& site, const Instruction& instruction) {
  const FeedbackKind kind = info(instruction.bytecode).feedback;
  if (kind == FeedbackKind::None || kind == FeedbackKind::Loop) return "feedback";
  if (site.hints && kind != FeedbackKind::Operands) return "hints";
  if ((!site.shapes.empty() || site.keys) && kind != FeedbackKind::Property) return "shapes or keys";
  if (!site.callee.empty() && kind != FeedbackKind::Call) return "callee";
  return site.elements && (kind != FeedbackKind::Literal || !is_fast(*site.elements)) ? "such elements" : nullptr;
}

std::string stranger(std::string_view file, std::string_view name) { return fmt::format("{}\n{}", file, name); }

}  // namespace

LoadedProfile::LoadedProfile(Runtime& rt, std::string path)
    : rt_(rt), path_(std::move(path)), infos_(rt), closures_(rt) {
  std::optional<std::string> text = read_text_file(path_);
  if (!text) throw UsageError{fmt::format("--load-profile: cannot read {}: {}", path_, std::strerror(errno))};
  text_ = std::move(*text);
  SavedProfile whole = read_profile(text_, problems_);
  fields_places_ = std::move(whole.fields_places);
  for (SavedFunction& saved : whole.functions) functions_.push_back({std::move(saved)});
  for (uint32_t index = 0; index < functions_.size(); ++index) {
    by_key_[functions_[index].key] = by_checksum_[functions_[index].checksum][functions_[index].offset] = index;
  }
}

LoadedProfile::Function* LoadedProfile::match(JSFunction* closure) {
  const FunctionInfo* function = closure->info.get();
  matches_.erase(function);
  if (function->code->is_builtin) return nullptr;
  const auto twins = by_checksum_.find(names.checksum_of(function));
  if (twins == by_checksum_.end()) {
    if (strangers_.size() < functions_.size())
      strangers_.insert(stranger(names.file_of(function), function->code->debug_name));
    return nullptr;
  }
  // An edit further up moves a function without changing it.
  const auto found = twins->second.size() == 1 ? twins->second.begin() : twins->second.find(function->code->begin);
  if (found == twins->second.end()) return nullptr;
  Function& saved = functions_[found->second];
  saved.is_matched = true;
  infos_.set(found->second, function);
  closures_.set(found->second, closure);
  return matches_[function] = &saved;
}

LoadedProfile::Function* LoadedProfile::find(const FunctionInfo* function) {
  const auto found = function->bytecode ? matches_.find(function) : matches_.end();
  return found == matches_.end() ? nullptr : found->second;
}

const std::vector<LoadedProfile::Site>& LoadedProfile::sites_of(Function& saved, const BytecodeArray& bytecode) {
  if (saved.sites) return *saved.sites;
  std::vector<Site>& sites = saved.sites.emplace();
  const std::vector<Instruction> all = instructions_of(bytecode);
  for (SavedSite& site : read_sites(text_, saved, problems_)) {
    const auto instruction = std::ranges::lower_bound(all, site.at, {}, &Instruction::offset);
    if (instruction == all.end() || instruction->offset != site.at) {
      problems_.push_back({site.place, fmt::format("{} has no bytecode at {}", saved.key, site.at)});
    } else if (const char* part = misfit(site, *instruction)) {
      problems_.push_back({site.place, fmt::format("{} keeps no {}", info(instruction->bytecode).name, part)});
    } else {
      sites.push_back({std::move(site), *instruction});
    }
  }
  std::ranges::sort(sites, {}, [](const Site& site) { return std::pair(site.instruction.slot(), site.place); });
  return sites;
}

SavedFields LoadedProfile::take_fields(const Shape* shape, const std::string& name) {
  if (!widened_shapes_.insert(shape->serial()).second) return {};
  const auto found = fields_places_.find(name);
  return found == fields_places_.end() ? SavedFields() : read_fields(text_, found->second, problems_);
}

FunctionInfo* LoadedProfile::function_at(const std::string& key) const {
  const auto found = by_key_.find(key);
  return found == by_key_.end() ? nullptr : infos_.get<FunctionInfo>(found->second);
}

JSFunction* LoadedProfile::first_closure_at(const std::string& key) const {
  const auto found = by_key_.find(key);
  return found == by_key_.end() ? nullptr : closures_.get<JSFunction>(found->second);
}

void LoadedProfile::check_site(const Site& site, KnownShapes& shapes) {
  if (!site.callee.empty() && !by_key_.contains(site.callee))
    problems_.push_back({site.place, fmt::format("the profile has no function {}", site.callee)});
  for (const std::string& shape : site.shapes) {
    if (!shapes.has_met(shape)) problems_.push_back({site.place, fmt::format("no site met the shape {}", shape)});
  }
}

void LoadedProfile::check_fields(KnownShapes& shapes) {
  for (const auto& [shape, place] : fields_places_) {
    read_fields(text_, place, problems_);
    if (!shapes.has_met(shape)) problems_.push_back({place, fmt::format("no site met the shape {}", shape)});
  }
}

void LoadedProfile::note_unmatched(const Function& saved) {
  std::string_view file = saved.key;
  for (int part = 0; part < 2; ++part) file = file.substr(0, file.rfind(':'));
  const bool has_changed = !saved.name.empty() && strangers_.contains(stranger(file, saved.name));
  problems_.push_back({saved.place, fmt::format("{} at {} {}", saved.name.empty() ? "the function" : saved.name,
                                                saved.key, has_changed ? "has changed" : "was not called")});
}

void LoadedProfile::report(KnownShapes& shapes) {
  // Looking through all of a large file would cost a good part of what it has gained.
  constexpr size_t kSmallFile = 1 << 18, kFew = 3;
  const bool checks_all = rt_.flags.trace_profile || text_.size() <= kSmallFile;
  size_t matched_count = 0;
  for (uint32_t index = 0; index < functions_.size(); ++index) {
    Function& saved = functions_[index];
    saved.is_matched ? void(++matched_count) : note_unmatched(saved);
    const auto* function = checks_all ? infos_.get<FunctionInfo>(index) : nullptr;
    if (!function) continue;
    for (const Site& site : sites_of(saved, *function->bytecode)) check_site(site, shapes);
  }
  if (checks_all) check_fields(shapes);
  if (problems_.empty() && !rt_.flags.trace_profile) return;

  // A malformed entry may have been read twice.
  std::set<std::pair<size_t, std::string>> seen;
  std::erase_if(problems_,
                [&](const InputError& problem) { return !seen.emplace(problem.offset, problem.message).second; });
  std::fflush(stdout);
  fmt::print(stderr, "seafan: {}: {} of its {} functions matched; {} {} not\n", path_, matched_count, functions_.size(),
             problems_.size(), problems_.size() == 1 ? "part did" : "parts did");
  const bool is_cut = !rt_.flags.trace_profile && problems_.size() > kFew;
  if (is_cut) problems_.resize(kFew);
  std::ranges::sort(problems_, {}, [](const InputError& problem) { return std::tie(problem.offset, problem.message); });
  print_problems();
  if (is_cut) fmt::print(stderr, "  --trace-profile lists them all\n");
}

// They are in the order of the file, which is gone through once.
void LoadedProfile::print_problems() const {
  size_t line = 1, column = 1, at = 0;
  for (const auto& [offset, message] : problems_) {
    for (; at < offset; ++at) {
      const bool starts_character = (text_[at] & 0xc0) != 0x80;
      line += text_[at] == '\n';
      column = text_[at] == '\n' ? 1 : column + starts_character;
    }
    fmt::print(stderr, "  {}:{}:{}: {}\n", path_, line, column, message);
  }
}

}  // namespace seafan
