// Module records, and what happens to one that the host has loaded: linking and evaluation.
#pragma once

#include <map>
#include <set>

#include "frontend/syntax/program.h"
#include "runtime/language/promise.h"

namespace seafan {

// Where the value of an export lives.
struct ExportedBinding {
  Context* context;
  const Variable* variable;

  Slot& slot() const { return context->slots()[variable->index]; }
  bool operator==(const ExportedBinding&) const = default;
};

// An ES module or, if it has no program, a foreign one: CommonJS, JSON or a module of the host. It lives as long as
// its runtime.
struct Module {
  enum class Stage : uint8_t { Loaded, Linked, Evaluating, EvaluatingAsync, Evaluated };

  // A name that is imported from a foreign module. Whether it is there shows only when that has run.
  struct ForeignExport {
    Variable variable;
    Context* context;
  };

  void trace(Tracer& tracer);
  Module& dependency(const Name* specifier) const { return *by_specifier.at(specifier); }
  bool awaits() const { return program && program->root->has_top_level_await; }

  std::string path;
  std::string url_suffix;  // the query and fragment, by which one file makes several modules
  Stage stage = Stage::Loaded;
  JSObject* namespace_object = nullptr;

  std::shared_ptr<Program> program;
  JSFunction* body = nullptr;
  std::vector<Module*> dependencies;  // in source order
  std::map<const Name*, Module*> by_specifier;
  JSObject* meta = nullptr;

  std::map<std::u16string, ForeignExport, std::less<>> foreign_exports;
  Value foreign_value = Value::hole();  // module.exports, once it has run

  // As in the specification's Cyclic Module Record.
  Value error = Value::hole();
  uint32_t search_index = 0;
  uint32_t ancestor_index = 0;
  Module* cycle_root = this;
  uint32_t async_order = 0;  // 0 unless it waits for itself or for a dependency
  uint32_t pending_count = 0;
  std::vector<Module*> async_parents;
  JSPromise* completion = nullptr;
};

// `rt.state<ModuleRegistry>()`
struct ModuleRegistry final : RuntimeState, Root {
  explicit ModuleRegistry(Runtime& rt) : Root(rt.heap) {}
  void trace(Tracer& tracer) override;

  // Adds it if it is new.
  Module& at(const std::string& path, const std::string& url_suffix = "");
  // The module whose code `function` is.
  Module& of(const JSFunction* function);

  std::map<std::pair<std::string, std::string>, Module> by_url;  // by path and suffix
  std::map<const Source*, Module*> by_source;
  uint32_t async_count = 0;
};

// Linking: linker.cpp

// `root` and all that `edges` leads to from it, each once.
std::vector<Module*> reachable_from(Module& root, FunctionRef<std::vector<Module*>(Module&)> edges);
// Binds the imports of `module` and of all that it leads to.
Status link(Runtime& rt, Module& module);
// What its namespace shows.
using ExportTable = std::map<std::u16string, ExportedBinding, std::less<>>;
ExportTable resolve_exports(Runtime& rt, Module& module);
// Runs it, unless it has run, and gives its exports their values.
Status evaluate_foreign(Runtime& rt, Module& module);

// namespace.cpp
JSObject* namespace_of(Runtime& rt, Module& module);

// Evaluation: evaluation.cpp
JSPromise* evaluate(Runtime& rt, Module& module);

}  // namespace seafan
