#include "driver/plugins/additions.h"

#include <fmt/core.h>

#include <charconv>
#include <stdexcept>

#include "driver/workbench/pipeline_setup.h"
#include "passes/lower/plugin_ops.h"

namespace seafan {

PluginAdditions::PluginAdditions(const std::vector<std::string>& settings) {
  for (const std::string& setting : settings) {
    const size_t equals = setting.find('=');
    if (equals == std::string::npos)
      throw UsageError{fmt::format("--plugin-option needs NAME=VALUE, not '{}'", setting)};
    settings_[setting.substr(0, equals)] = setting.substr(equals + 1);
  }
}

void PluginAdditions::add_hooks(std::shared_ptr<RuntimeHooks> added) {
  if (!added) throw std::invalid_argument("its hooks are null");
  hooks.push_back(std::move(added));
}

void PluginAdditions::add_probe(std::string_view name, const ProbeHandler& handler) {
  if (!handler) throw std::invalid_argument(fmt::format("the probe '{}' has no handler", name));
  if (!probes.emplace(probe_key(name), handler).second)
    throw std::invalid_argument(fmt::format("the probe '{}' needs another name: this one is taken", name));
}

std::string PluginAdditions::text_option(std::string_view name, std::string_view initial, std::string_view meaning) {
  if (name.empty() || name.find_first_of(",= ") != name.npos)
    throw std::invalid_argument(fmt::format("an option cannot be named '{}'", name));
  const std::string description = fmt::format("{:24} {}", fmt::format("{}={}", name, initial), meaning);
  if (!descriptions_.emplace(name, description).second)
    throw std::invalid_argument(fmt::format("there is already an option '{}'", name));
  const auto given = settings_.find(std::string(name));
  return given == settings_.end() ? std::string(initial) : given->second;
}

int64_t PluginAdditions::integer_option(std::string_view name, int64_t initial, std::string_view meaning) {
  const std::string text = text_option(name, std::to_string(initial), meaning);
  int64_t number = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (failure != std::errc() || end != text.data() + text.size())
    throw UsageError{fmt::format("--plugin-option: {} needs a whole number, not '{}'", name, text)};
  return number;
}

void PluginAdditions::refuse_unknown_options() const {
  for (const auto& [name, value] : settings_) {
    if (descriptions_.contains(name)) continue;
    std::string known;
    for (const auto& [option, description] : descriptions_) known += (known.empty() ? "; they have " : ", ") + option;
    throw UsageError{fmt::format("--plugin-option: the loaded plugins have no option '{}'{}", name, known)};
  }
}

std::string PluginAdditions::describe_options() const {
  std::string text;
  for (const auto& [name, description] : descriptions_) text += "  " + description + '\n';
  return text.empty() ? "" : "\nFor --plugin-option:\n" + text;
}

}  // namespace seafan
