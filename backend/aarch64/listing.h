// The text of the fast back end's instructions.
#pragma once

#include <string>

namespace seafan::aarch64 {

void spell_out(std::string& instruction);

}  // namespace seafan::aarch64
