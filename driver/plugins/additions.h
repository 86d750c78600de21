// What the plugins of one engine have registered besides passes and ops. A mistake of theirs is thrown as
// std::invalid_argument, and one of the command line as a UsageError.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace seafan {

class RuntimeHooks;
struct LiveValue;

inline constexpr std::string_view kRemarksOfHooks = "hooks";

class PluginAdditions {
 public:
  using ProbeHandler = std::function<void(int32_t index, std::span<const LiveValue> values)>;

  // Takes the words of --plugin-option.
  explicit PluginAdditions(const std::vector<std::string>& settings);

  void add_hooks(std::shared_ptr<RuntimeHooks> added);
  void add_probe(std::string_view name, const ProbeHandler& handler);
  std::string text_option(std::string_view name, std::string_view initial, std::string_view meaning);
  int64_t integer_option(std::string_view name, int64_t initial, std::string_view meaning);

  // Once every plugin is loaded.
  void refuse_unknown_options() const;
  // For --list-passes.
  std::string describe_options() const;

  std::vector<std::shared_ptr<RuntimeHooks>> hooks;
  std::map<int32_t, ProbeHandler> probes;  // by probe_key

 private:
  std::map<std::string, std::string> settings_;
  std::map<std::string, std::string> descriptions_;  // of the options that there are
};

}  // namespace seafan
