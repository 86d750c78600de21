// All that a plugin includes. docs/plugins.md describes it.
#pragma once

#include "ir/builder.h"
#include "ir/control_flow.h"
#include "ir/typer.h"
#include "ir/values.h"
#include "passes/inlining_policy.h"
#include "passes/pass.h"
#include "support/flags.h"

namespace seafan {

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
