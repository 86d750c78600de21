// The baseline tier: machine code made from templates, between the interpreter and the optimizer. Only for x86-64.
#pragma once

#include <cstdint>
#include <functional>

namespace seafan {

class Runtime;
struct FunctionInfo;

// Hears of each piece of code that is made.
using BaselineListener = std::function<void(FunctionInfo* function, uintptr_t address, size_t size)>;

// Before any function runs.
void install_baseline_tier(Runtime& rt, BaselineListener listener = nullptr);

}  // namespace seafan
