// The baseline tier: machine code made from templates, between the interpreter and the optimizer. Only for x86-64.
#pragma once

namespace seafan {

class Runtime;

// Before any function runs.
void install_baseline_tier(Runtime& rt);

}  // namespace seafan
