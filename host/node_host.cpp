// Answers what the runtime asks of its host, as Node would.
#include "host/host.h"
#include "host/host_scripts.h"
#include "host/module_loader.h"
#include "runtime/host.h"
#include "runtime/modules/module.h"

namespace seafan {
namespace {

class NodeHost final : public Host, public RuntimeState {
 public:
  explicit NodeHost(Runtime& rt) : rt_(rt) {}

  Maybe<JSFunction*> make_import_job(JSArray* given, JSFunction* importer) override {
    return seafan::make_import_job(rt_, given, importer);
  }

  Value make_import_meta(const Module& module) override {
    return call_host_script(rt_, "resolve_import", "makeImportMeta",
                            {String::from_utf8(rt_, module.path), String::from_utf8(rt_, module.url_suffix)});
  }

  Value load_foreign(const std::string& path) override {
    return call_host_script(rt_, "commonjs", "load", {String::from_utf8(rt_, path)});
  }

  Value make_call_site(JSObject* facts, const Source* source) override {
    const auto& modules = rt_.state<ModuleRegistry>().by_source;
    if (const auto found = modules.find(source); found != modules.end()) {
      facts->put(rt_, rt_.name<"urlSuffix">(), String::from_utf8(rt_, found->second->url_suffix));
    }
    return call_host_script(rt_, "call_site", "makeCallSite", {facts});
  }

 private:
  Runtime& rt_;
};

}  // namespace

void install_host(Runtime& rt) {
  rt.host = &rt.state<NodeHost>();
  define_host_globals(rt);
}

}  // namespace seafan
