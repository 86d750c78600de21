// Samples the run for whichever report wants a Profile, and writes the file of --cpu-prof.
#include <fmt/chrono.h>
#include <unistd.h>

#include <filesystem>

#include "driver/reports/call_tree.h"
#include "driver/reports/output_file.h"
#include "driver/reports/sampler.h"
#include "driver/workbench/pipeline_setup.h"
#include "support/flags.h"

namespace seafan {
namespace {

// As node names it. The path is absolute, since the program may change its folder.
std::string cpu_profile_path(const Flags& flags) {
  std::error_code ignored;
  const std::filesystem::path folder = std::filesystem::current_path(ignored) / flags.cpu_prof_dir;
  std::filesystem::create_directories(folder, ignored);
  if (!flags.cpu_prof_name.empty()) return folder / flags.cpu_prof_name;
  return folder / fmt::format("CPU.{:%Y%m%d.%H%M%S}.{}.0.001.cpuprofile", fmt::localtime(std::time(nullptr)), getpid());
}

bool needs_samples(const Flags& flags) { return flags.prof || flags.cpu_prof || flags.explain || !flags.html.empty(); }

class ProfileObserver final : public Observer {
 public:
  explicit ProfileObserver(Runtime& rt) : rt_(rt), profile_(rt.state<Profile>()) {
    if (rt.flags.cpu_prof) require_writable_file(path_ = cpu_profile_path(rt.flags));
    if (needs_samples(rt.flags)) sampler_.emplace(rt, code_, profile_);
  }

  // --count-ops only says how much it saw, which an embedded engine does without, so that several can count at once.
  void program_started(std::string_view) override {
    if (!sampler_) sampler_.emplace(rt_, code_, profile_);
  }

  void function_prepared(JSFunction* closure) override { profile_.functions.push_back(closure->info.get()); }
  void baseline_code_made(const BaselineListing& listing) override { code_.add(listing); }
  void graph_finished(Compilation& compilation) override { compilation.job->listings.wants_origins = true; }

  void code_finished(Compilation& compilation, bool is_installed) override {
    if (is_installed && compilation.job->code_size) code_.add(compilation);
  }

  void program_ended() override {
    sampler_.reset();
    profile_.end_milliseconds = profile_.now();
  }

  bool run_finished() override {
    return path_.empty() || write_output(path_, cpu_profile_json(timed_profile(profile_)));
  }

 private:
  Runtime& rt_;
  Profile& profile_;
  std::string path_;
  CodeMap code_;
  std::optional<Sampler> sampler_;
};

}  // namespace

std::unique_ptr<Observer> make_profile_observer(Runtime& rt) {
  const Flags& flags = rt.flags;
  if (!flags.cpu_prof && !(flags.cpu_prof_dir.empty() && flags.cpu_prof_name.empty()))
    throw UsageError{"--cpu-prof-dir and --cpu-prof-name need --cpu-prof"};
  return needs_samples(flags) || flags.count_ops ? std::make_unique<ProfileObserver>(rt) : nullptr;
}

}  // namespace seafan
