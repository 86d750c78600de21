// What every plugin includes. docs/plugins.md describes it, and the headers that go further.
#pragma once

#include <atomic>

#include "ir/builder.h"
#include "ir/control_flow.h"
#include "ir/typer.h"
#include "ir/values.h"
#include "passes/inlining_policy.h"
#include "passes/pass.h"
#include "support/flags.h"

namespace seafan {

struct OpDefinition;  // passes/op_definition.h
class RuntimeHooks;   // driver/hooks.h
struct LiveValue;

// Names and meanings must outlive the run, as string literals do.
class PassRegistry {
 public:
  // A pass that runs only where --passes names it.
  virtual void add(Pass pass) = 0;
  // One that also joins the default pipeline: beside each run of `anchor`, or at either end.
  virtual void add_before(std::string_view anchor, Pass pass) = 0;
  virtual void add_after(std::string_view anchor, Pass pass) = 0;
  virtual void add_first(Pass pass) = 0;
  virtual void add_last(Pass pass) = 0;
  // Takes the place of the pass that has its name.
  virtual void replace(Pass pass) = 0;
  virtual void set_inlining_policy(InliningPolicy policy) = 0;

  // The same definition always gives the same Op.
  virtual Op add_op(const OpDefinition& definition) = 0;
  // Each Probe op of that name calls the handler, with its index and its values.
  using ProbeHandler = std::function<void(int32_t index, std::span<const LiveValue> values)>;
  virtual void add_probe(std::string_view name, const ProbeHandler& handler) = 0;
  virtual void add_hooks(std::shared_ptr<RuntimeHooks> hooks) = 0;

  // What --plugin-option=NAME=VALUE gives, or else `initial`.
  virtual int64_t option(std::string_view name, int64_t initial, std::string_view meaning) = 0;
  virtual std::string option(std::string_view name, std::string_view initial, std::string_view meaning) = 0;
  // One for the whole process, which --stats prints.
  virtual std::atomic<uint64_t>& counter(std::string_view name) = 0;

 protected:
  ~PassRegistry() = default;
};

// What a plugin was built for. Its own layout is the same in every version.
struct PluginStamp {
  const char* version;
  // Tells apart most builds of one version whose headers were edited.
  uint64_t layout = kOpCount << 48 ^ sizeof(Flags) << 36 ^ sizeof(Facts) << 24 ^ sizeof(Graph) << 12 ^ sizeof(Editor);
};

}  // namespace seafan

// Heads the body of a plugin's one entry point: SEAFAN_PLUGIN(passes) { passes.add_last({...}); }
#define SEAFAN_PLUGIN(registry)                                               \
  extern "C" const ::seafan::PluginStamp seafan_plugin_stamp{SEAFAN_VERSION}; \
  extern "C" void seafan_plugin_register(::seafan::PassRegistry& registry)
