// JavaScript that is part of the engine. The build embeds every .js file below runtime/.
#pragma once

#include <string_view>

#include "runtime/runtime.h"

namespace seafan {

// The text of a file such as "builtins/array/array.js"; empty if there is none.
std::u16string_view embedded_script(std::string_view path);

// The function that starts a line of that file with `function NAME(` and ends at the next line that is `}`. It is
// parsed at its first call, alone: it sees no other name of the file. `path` must outlive the runtime.
JSFunction* make_self_hosted(Runtime& rt, const char* path, const char* name, uint32_t length);

}  // namespace seafan
