// Datums as JSON. Both directions are one to one, but for a Choice, which comes back as a List.
#pragma once

#include <string>
#include <string_view>

#include "ir/text/datum.h"

namespace seafan {

// A record in a list, such as one fact or one instruction, stays on one line.
std::string to_json(const Datum& datum);
// Throws an InputError.
Datum parse_json(std::string_view text);

}  // namespace seafan
