// Running a program of one or several files.
#pragma once

#include <string>

#include "runtime/runtime.h"

namespace seafan {

class JSArray;

// Runs `text` as an ES module if `path` names one, or else as a global script that can call `require`. A module may
// still be awaiting afterwards: run_event_loop finishes it. `prints_result` is for -p.
Status run_main_program(Runtime& rt, const std::string& path, std::u16string text, bool prints_result = false);

// The namespace of an ES module that does not await, for `require`.
Value require_es_module(Runtime& rt, const std::string& path);
// All that import() does before it returns: see Host::make_import_job.
Maybe<JSFunction*> make_import_job(Runtime& rt, JSArray* given, Value importer);

}  // namespace seafan
