// What this library's JSON writers share.
#pragma once

#include <nlohmann/json.hpp>

#include "viz/report.h"

namespace seafan {

// Ordered, so that a reader meets a file's version first.
using Json = nlohmann::ordered_json;

// Ill-formed UTF-8, as in a file's name or a string cut short, becomes U+FFFD.
inline std::string json_text(const Json& json, int indent = -1) {
  return json.dump(indent, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

inline Json place_json(const Place& place) {
  if (!place.source) return nullptr;
  const LineColumn where = place.source->locate(place.offset);
  return {{"file", place.source->name()}, {"line", where.line}, {"column", where.column}};
}

}  // namespace seafan
