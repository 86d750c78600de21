#include "driver/workbench/pipeline_setup.h"

#include <dlfcn.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>

#include "driver/plugins/counters.h"
#include "driver/workbench/pipeline_text.h"
#include "ir/rules/matcher.h"
#include "ir/text/datum.h"
#include "passes/check_kinds.h"
#include "passes/lower/plugin_ops.h"
#include "passes/plugin.h"

namespace seafan {
namespace {

// Calls `edit` on the pipeline and on each that repeats within it, innermost first.
void edit_all(Pipeline& steps, FunctionRef<void(Pipeline&)> edit) {
  for (PipelineStep& step : steps) {
    if (!step.pass) edit_all(step.repeated, edit);
  }
  edit(steps);
}

bool runs(const Pipeline& steps, std::string_view name) {
  return std::ranges::any_of(
      steps, [&](const PipelineStep& step) { return step.pass ? step.pass->name == name : runs(step.repeated, name); });
}

void check_removable(const Flags::List& kinds) {
  std::vector<std::string_view> known(kCheckKindNames, kCheckKindNames + static_cast<size_t>(CheckKind::Other));
  known.emplace_back("all");
  for (const std::string& kind : kinds) {
    if (!std::ranges::count(known, kind))
      throw UsageError{fmt::format("--unsafe-remove-checks: unknown kind '{}'{}", kind, suggest(kind, known))};
  }
}

class PluginLoader final : public PassRegistry {
 public:
  PluginLoader(std::string path, std::deque<Pass>& passes, Pipeline& standard, PluginAdditions& additions)
      : path_(std::move(path)), passes_(passes), standard_(standard), additions_(additions) {}

  // It stays loaded for the rest of the process. True if it has added or replaced a pass.
  bool load() {
    // Lazily, so that a plugin for another version is refused for that, and not for a function that it lacks here.
    void* library = dlopen((path_.find('/') == path_.npos ? "./" + path_ : path_).c_str(), RTLD_LAZY | RTLD_LOCAL);
    if (!library) {
      const std::string cause = dlerror();
      const bool lacks_ours = cause.find("undefined symbol: _ZN6seafan") != std::string::npos;
      throw UsageError{fmt::format("--load-pass: {}{}", cause, lacks_ours ? "; rebuild it for this Seafan" : "")};
    }
    const auto* stamp = static_cast<const PluginStamp*>(dlsym(library, "seafan_plugin_stamp"));
    auto* entry = reinterpret_cast<void (*)(PassRegistry&)>(dlsym(library, "seafan_plugin_register"));
    if (!stamp || !entry) fail("it has no SEAFAN_PLUGIN");
    if (std::string_view(stamp->version) != SEAFAN_VERSION) {
      fail(
          fmt::format("it was built for Seafan {}, but this is Seafan {}; rebuild it", stamp->version, SEAFAN_VERSION));
    }
    if (stamp->layout != PluginStamp().layout) fail("it was built with other headers than this Seafan; rebuild it");
    try {
      entry(*this);
    } catch (const std::invalid_argument& refusal) {
      fail(refusal.what());
    }
    return has_passes_;
  }

  void add(Pass pass) override { adopt(std::move(pass)); }
  void add_before(std::string_view anchor, Pass pass) override { insert(anchor, 0, std::move(pass)); }
  void add_after(std::string_view anchor, Pass pass) override { insert(anchor, 1, std::move(pass)); }
  void add_first(Pass pass) override { standard_.insert(standard_.begin(), {adopt(std::move(pass))}); }
  void add_last(Pass pass) override { standard_.push_back({adopt(std::move(pass))}); }

  void replace(Pass pass) override {
    const Pass* old = &pass_named(passes_, pass.name, path_);
    if (!pass.run) fail(fmt::format("the pass '{}' has no function", pass.name));
    has_passes_ = true;
    *std::ranges::find(passes_, old->name, &Pass::name) = std::move(pass);
  }

  void set_inlining_policy(InliningPolicy policy) override {
    replace(
        {"inline", "inlines calls by a plugin's policy", [policy](Editor& edit) { inline_by_policy(edit, policy); }});
  }

  Op add_op(const OpDefinition& definition) override { return define_op(definition); }
  void add_probe(std::string_view name, const ProbeHandler& handler) override { additions_.add_probe(name, handler); }
  void add_hooks(std::shared_ptr<RuntimeHooks> hooks) override { additions_.add_hooks(std::move(hooks)); }
  int64_t option(std::string_view name, int64_t initial, std::string_view meaning) override {
    return additions_.integer_option(name, initial, meaning);
  }
  std::string option(std::string_view name, std::string_view initial, std::string_view meaning) override {
    return additions_.text_option(name, initial, meaning);
  }
  std::atomic<uint64_t>& counter(std::string_view name) override { return plugin_counter(name); }

 private:
  const Pass* adopt(Pass pass) {
    constexpr std::string_view kReserved[] = {"", "all", "default", "lift", "missed", "none", "repeat"};
    if (std::ranges::count(kReserved, pass.name) || pass.name.find_first_of(",;=<>()# ") != pass.name.npos) {
      fail(fmt::format("a pass cannot be named '{}'", pass.name));
    }
    if (std::ranges::count(passes_, pass.name, &Pass::name))
      fail(fmt::format("there is already a pass '{}'", pass.name));
    if (!pass.run) fail(fmt::format("the pass '{}' has no function", pass.name));
    has_passes_ = true;
    return &passes_.emplace_back(std::move(pass));
  }

  void insert(std::string_view anchor, int distance, Pass pass) {
    const Pass* beside = &pass_named(passes_, anchor, path_);
    if (!runs(standard_, anchor)) fail(fmt::format("the default pipeline does not run '{}'", anchor));
    const Pass* added = adopt(std::move(pass));
    edit_all(standard_, [&](Pipeline& steps) {
      for (auto at = steps.begin(); at != steps.end(); ++at) {
        if (at->pass == beside) at = steps.insert(at + distance, {added}) + 1 - distance;
      }
    });
  }

  [[noreturn]] void fail(std::string_view problem) const {
    throw UsageError{fmt::format("cannot use the plugin {}: {}", path_, problem)};
  }

  std::string path_;
  std::deque<Pass>& passes_;
  Pipeline& standard_;
  PluginAdditions& additions_;
  bool has_passes_ = false;
};

}  // namespace

PipelineSetup::PipelineSetup(const Flags& flags)
    : passes_(builtin_passes().begin(), builtin_passes().end()), additions_(flags.plugin_option) {
  constexpr std::string_view kBackends[] = {"tiered", "fast", "llvm", "graph"};
  if (!std::ranges::count(kBackends, flags.backend))
    throw UsageError{fmt::format("--backend is tiered, fast, llvm or graph, not '{}'", flags.backend)};
  // Disabled passes go last, since a plugin may be placed beside one.
  Flags all_enabled = flags;
  all_enabled.disable_pass.clear();
  Pipeline standard = default_pipeline(all_enabled);
  edit_all(standard, [&](Pipeline& steps) {
    for (PipelineStep& step : steps) step.pass = step.pass ? &pass_named(passes_, step.pass->name, {}) : nullptr;
  });
  // A plugin that only has hooks must not change the code that it watches.
  Flags with_passes = flags;
  with_passes.load_pass.clear();
  for (const std::string& path : flags.load_pass) {
    if (PluginLoader(path, passes_, standard, additions_).load()) with_passes.load_pass.push_back(path);
  }
  additions_.refuse_unknown_options();
  // After the plugins, whose ops a rule may name.
  try {
    if (!flags.load_rules.empty()) rules::loaded_index(flags.load_rules);
  } catch (const rules::RuleError& error) {
    throw UsageError{error.what()};
  }
  pipeline_ = parse_pipeline(flags.passes.value_or("default"), passes_, standard, flags);
  // A back end would lower the graph out of sight.
  if ((flags.print_ir == "lower" || flags.stop_after == "lower") && !runs(pipeline_, "lower"))
    pipeline_.push_back({&pass_named(passes_, "lower", {})});
  for (const std::string& name : flags.disable_pass) {
    const Pass* disabled = &pass_named(passes_, name, "--disable-pass");
    edit_all(pipeline_, [&](Pipeline& steps) {
      std::erase_if(steps, [&](const PipelineStep& step) { return step.pass == disabled; });
    });
  }
  quick_pipeline_ = shortened(pipeline_, with_passes);

  const auto check = [&](std::string_view flag, std::string_view text, std::string_view keyword) {
    const std::string_view name = PassRun(text).pass;
    if (text.empty() || text == keyword || name == "lift") return;
    pass_named(passes_, name, flag);
    if (!runs(pipeline_, name))
      throw UsageError{fmt::format("{}: the pipeline does not run '{}'; see --passes", flag, name)};
  };
  if (!flags.unsafe_remove_checks.empty()) check("--unsafe-remove-checks", "remove-checks", {});
  check_removable(flags.unsafe_remove_checks);
  check("--stop-after", flags.stop_after, {});
  check("--print-ir", flags.print_ir.value_or(""), "all");
  if (flags.remarks != kRemarksOfHooks) check("--remarks", flags.remarks.value_or(""), "missed");
}

std::string PipelineSetup::describe() const {
  std::string text;
  for (const Pass& pass : passes_) {
    text += fmt::format("{:24} {}", pass.name, pass.meaning);
    for (const auto& [name, value] : pass.options) text += fmt::format(" <{}={}>", name, value);
    text += '\n';
  }
  text += additions_.describe_options();
  return fmt::format("{}\nFor the fast back end: {}\n\nThe pipeline:\n--passes='{}'\n", text,
                     print_pipeline(quick_pipeline_), print_pipeline(pipeline_));
}

PassRun::PassRun(std::string_view text) : pass(text) {
  const size_t mark = text.find('#');
  if (mark == text.npos) return;
  if (std::from_chars(text.begin() + mark + 1, text.end(), number).ptr == text.end() && number)
    pass = text.substr(0, mark);
}

}  // namespace seafan
