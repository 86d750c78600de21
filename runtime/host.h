// What the language leaves to its host. host/ implements it.
#pragma once

#include <string>

#include "runtime/runtime.h"

namespace seafan {

class JSArray;
class Source;
struct Module;

class Host {
 public:
  virtual ~Host() = default;

  // The function that a job of `import()` calls; it gives a promise of the namespace. `given` holds the specifier and
  // any options.
  virtual Maybe<JSFunction*> make_import_job(JSArray* given, JSFunction* importer) = 0;
  virtual Value make_import_meta(const Module& module) = 0;
  // The exports of what is no ES module: CommonJS, JSON or a module of the host.
  virtual Value load_foreign(const std::string& path) = 0;
  // What Error.prepareStackTrace gets for a frame, from the facts that call_site.cpp gathers. `source` is null for a
  // builtin.
  virtual Value make_call_site(JSObject* facts, const Source* source) = 0;
};

}  // namespace seafan
