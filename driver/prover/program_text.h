// Writes the JavaScript from which the optimizer makes a rule's pattern.
#pragma once

#include <optional>

#include "driver/prover/datum.h"
#include "ir/rules/rule.h"

namespace seafan::prover {

// What the program prints first if the optimized function has gone wrong.
inline constexpr std::string_view kWrongResult = "wrong:";

// For each variable, whether the compiler must know its type or range for the rule to fire.
std::vector<bool> confined_variables(const rules::Rule& rule);

// A program that gets the pattern optimized on the values `warming`, and then tries it on `failing`.
// Empty if an op or a value has no JavaScript.
std::optional<std::string> write_program(const rules::Rule& rule, std::span<const Sample> warming,
                                         std::span<const Sample> failing);

}  // namespace seafan::prover
