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

inline Json place_json(const WrittenPlace& place) {
  return {{"file", place.source->name()}, {"line", place.position.line}, {"column", place.position.column}};
}

inline Json place_json(const Place& place) { return place.source ? place_json(place.written()) : Json(); }

// As in a .cpuprofile, where ids count from 1.
Json call_tree_json(const std::vector<CallTreeNode>& nodes);

}  // namespace seafan
