// Whether a file is an ES module or CommonJS, and JavaScript or TypeScript, by node's rules.
#pragma once

#include <string>

#include "frontend/bytecode/compile.h"
#include "runtime/runtime.h"

namespace seafan {

enum class ModuleFormat : uint8_t { EsModule, CommonJs, Unstated };

// By the extension, or for .js, .ts and none by the "type" of the nearest package.json.
Maybe<ModuleFormat> stated_format(Runtime& rt, const std::string& path);

// For a source of unstated format that has failed as CommonJS, with `error`.
bool has_module_syntax(const std::shared_ptr<const Source>& source, const ParseOptions& options,
                       const ParseError& error);

// By its stated format, or else by its syntax.
Maybe<bool> is_es_module(Runtime& rt, const std::string& path);

// A function of `exports`, `require`, `module`, `__filename` and `__dirname`.
Maybe<JSFunction*> compile_commonjs_file(Runtime& rt, const std::string& path);

ParseOptions parse_options_for_file(Runtime& rt, const std::string& path);

}  // namespace seafan
