// The back end's part of seafan-opt: --run, --emit=llvm and --emit=asm.
#pragma once

#include <span>
#include <string>

#include "ir/text/names.h"

namespace seafan {

struct Flags;

// Each prints its result for `subject`, and gives an exit code. `graphs` are all that share its facts, which it may
// call. A graph can promise what is false, so the work is done in a process of its own.
int run_fixture(const Flags& flags, std::span<const NamedGraph> graphs, const NamedGraph& subject,
                std::span<const std::string> arguments);
int list_fixture(const Flags& flags, std::span<const NamedGraph> graphs, const NamedGraph& subject);

// What keeps run_fixture from giving a value, an exception or a deoptimization within a second; else nothing. Silent.
std::string why_not_runnable(const Flags& flags, std::span<const NamedGraph> graphs, const NamedGraph& subject,
                             std::span<const std::string> arguments);

}  // namespace seafan
