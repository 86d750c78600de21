#include "driver/workbench/pipeline_text.h"

#include <algorithm>
#include <charconv>

#include "driver/command_line.h"
#include "driver/workbench/pipeline_setup.h"
#include "ir/text/datum.h"

namespace seafan {
namespace {

class PipelineParser {
 public:
  PipelineParser(std::string_view text, const std::deque<Pass>& passes, const Pipeline& standard, const Flags& flags)
      : text_(text), passes_(passes), standard_(standard), flags_(flags) {}

  Pipeline parse() {
    Pipeline steps = text_.empty() ? Pipeline() : parse_steps(0);
    if (at_ < text_.size()) fail("expected a comma");
    return steps;
  }

 private:
  Pipeline parse_steps(int depth) {
    constexpr int kDeepest = 4;
    Pipeline steps;
    do {
      const std::string_view name = take_name();
      if (name == "default") {
        steps.insert(steps.end(), standard_.begin(), standard_.end());
      } else if (name == "repeat") {
        if (depth == kDeepest) fail("repeat is nested too deeply");
        expect('(');
        steps.push_back({.repeated = parse_steps(depth + 1)});
        expect(')');
      } else if (name != "none") {
        steps.push_back({&pass_named(passes_, name, "--passes")});
        if (accept('<')) parse_parameters(steps.back());
      }
    } while (accept(','));
    return steps;
  }

  // Each is one of the pass's own options, or any flag.
  void parse_parameters(PipelineStep& step) {
    Flags flags = flags_;
    do {
      const std::string name(take_name());
      const std::string_view value = accept('=') ? take_name() : "";
      if (step.pass->options.contains(name)) {
        const auto [end, error] = std::from_chars(value.begin(), value.end(), step.options[name]);
        if (error != std::errc() || end != value.end()) fail(fmt::format("{} needs an integer", name));
      } else if (const auto error = apply_flag(flags, fmt::format("--{}{}{}", name, value.empty() ? "" : "=", value))) {
        fail(fmt::format("bad parameter of {}: {}", step.pass->name, *error));
      }
    } while (accept(',') || accept(';'));
    expect('>');
    step.flags = std::make_shared<const Flags>(std::move(flags));
  }

  std::string_view take_name() {
    skip_spaces();
    const std::string_view name = text_.substr(at_, text_.find_first_of(",;=<>() ", at_) - at_);
    if (name.empty()) fail("expected a name");
    at_ += name.size();
    return name;
  }

  void skip_spaces() { at_ = std::min(text_.find_first_not_of(' ', at_), text_.size()); }

  bool accept(char letter) {
    skip_spaces();
    return at_ < text_.size() && text_[at_] == letter && ++at_;
  }

  void expect(char letter) {
    if (!accept(letter)) fail(fmt::format("expected '{}'", letter));
  }

  [[noreturn]] void fail(std::string_view problem) const {
    throw UsageError{fmt::format("--passes: {}\n  {}\n  {:>{}}", problem, text_, '^', at_ + 1)};
  }

  std::string_view text_;
  const std::deque<Pass>& passes_;
  const Pipeline& standard_;
  const Flags& flags_;
  size_t at_ = 0;
};

}  // namespace

const Pass& pass_named(const std::deque<Pass>& passes, std::string_view name, std::string_view flag) {
  std::vector<std::string_view> names;
  for (const Pass& pass : passes) {
    if (pass.name == name) return pass;
    names.push_back(pass.name);
  }
  const std::string advice = suggest(name, names);
  throw UsageError{fmt::format("{}: unknown pass '{}'{}", flag, name, advice.empty() ? "; see --list-passes" : advice)};
}

Pipeline parse_pipeline(std::string_view text, const std::deque<Pass>& passes, const Pipeline& standard,
                        const Flags& flags) {
  return PipelineParser(text, passes, standard, flags).parse();
}

std::string print_pipeline(const Pipeline& pipeline) {
  std::string text;
  for (const PipelineStep& step : pipeline) {
    if (!text.empty()) text += ',';
    text += step.pass ? std::string(step.pass->name) : "repeat(" + print_pipeline(step.repeated) + ')';
  }
  return text.empty() ? "none" : text;
}

}  // namespace seafan
