// What this library's JSON writers share.
#pragma once

#include <nlohmann/json.hpp>

namespace seafan {

// Ordered, so that a reader meets a file's version first.
using Json = nlohmann::ordered_json;

// Ill-formed UTF-8, as in a file's name or a string cut short, becomes U+FFFD.
inline std::string json_text(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

}  // namespace seafan
