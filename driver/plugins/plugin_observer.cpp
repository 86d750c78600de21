// Tells the hooks of plugins what the optimizer does.
#include "driver/observer.h"
#include "driver/plugins/plugin_host.h"
#include "support/flags.h"

namespace seafan {
namespace {

class PluginObserver final : public Observer {
 public:
  explicit PluginObserver(PluginHost& host) : host_(host) {}

  void graph_finished(Compilation& compilation) override { compilation.job->keeps_graph |= !host_.hooks.empty(); }

  void code_finished(Compilation& compilation, bool is_installed) override {
    const double milliseconds = compilation.passes_milliseconds + compilation.backend_milliseconds;
    for (const auto& hook : host_.hooks)
      hook->compiled(host_.show(compilation.job->code()->as<Code>()), *compilation.graph, milliseconds, is_installed);
  }

  void deoptimized(Code& code, const Deoptimization& exit) override {
    for (const auto& hook : host_.hooks) hook->deoptimized(host_.show(code, exit), true);
  }

  void exited(Code& code, const Deoptimization& exit) override {
    for (const auto& hook : host_.hooks) hook->deoptimized(host_.show(code, exit), false);
  }

  void invalidated(Code& code, const char* reason) override {
    for (const auto& hook : host_.hooks) hook->invalidated(host_.show(code), reason);
  }

  bool run_finished() override {
    bool is_written = true;
    for (const auto& hook : host_.hooks) is_written &= hook->run_finished();
    return is_written;
  }

 private:
  PluginHost& host_;
};

}  // namespace

std::unique_ptr<Observer> make_plugin_observer(Runtime& rt) {
  return rt.flags.load_pass.empty() ? nullptr : std::make_unique<PluginObserver>(rt.state<PluginHost>());
}

}  // namespace seafan
