// The registry of modules, and the two expressions that ask the host about them: `import()` and `import.meta`.
#include "runtime/modules/module.h"

#include "frontend/bytecode/function_template.h"
#include "runtime/host.h"
#include "runtime/interpreter/intrinsic_table.h"
#include "runtime/objects/array.h"

namespace seafan {

void Module::trace(Tracer& tracer) {
  for (const Cell* cell : std::initializer_list<const Cell*>{namespace_object, body, meta, completion})
    tracer.visit_cell(cell);
  for (const auto& [name, exported] : foreign_exports) tracer.visit_cell(exported.context);
  tracer.visit(foreign_value);
  tracer.visit(error);
}

void ModuleRegistry::trace(Tracer& tracer) {
  for (auto& [url, module] : by_url) module.trace(tracer);
}

Module& ModuleRegistry::at(const std::string& path, const std::string& url_suffix) {
  Module& module = by_url[{path, url_suffix}];
  module.path = path;
  module.url_suffix = url_suffix;
  return module;
}

Module& ModuleRegistry::of(const JSFunction* function) { return *by_source.at(function->info->code->source.get()); }

// (an array of the specifier and any options, the calling closure)
Value intrinsic_ImportDynamically(Runtime& rt, Arguments arguments) {
  JSPromise* promise = JSPromise::make(rt);
  Maybe<JSFunction*> load = rt.host->make_import_job(arguments[0].as<JSArray>(), arguments[1].as<JSFunction>());
  if (load.is_exception()) {
    promise->reject(rt, rt.take_exception());
    return promise;
  }
  rt.state<JobQueue>().add(Job::make(rt, *load, Value::undefined(), promise), Job::Kind::Fulfill, Value::undefined());
  return promise;
}

// (the calling closure)
Value intrinsic_GetImportMeta(Runtime& rt, Arguments arguments) {
  Module& module = rt.state<ModuleRegistry>().of(arguments[0].as<JSFunction>());
  if (!module.meta) module.meta = JS_TRY(rt.host->make_import_meta(module)).as<JSObject>();
  return module.meta;
}

}  // namespace seafan
