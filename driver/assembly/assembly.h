// Bytecode with its feedback as text, so that the lifter has fixtures. docs/bytecode-assembly.md describes the form.
#pragma once

#include <set>

#include "frontend/lift/lift.h"
#include "ir/text/parser.h"

namespace seafan {

// One for each version line, with the graph of each function as it was lifted. The facts give the inliner any of them.
// Throws an InputError. The flags must outlive the result.
std::vector<std::unique_ptr<ParsedIr>> assemble(std::string_view text, const Flags& flags);

// A version line, the facts known so far, the function, and those of `callees` that have bytecode.
std::string print_assembly(Facts& facts, ProfileSource& profile, const LiftRequest& request,
                           const std::set<FunctionId>& callees);

}  // namespace seafan
