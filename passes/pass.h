// A named transformation of a graph.
#pragma once

#include <functional>
#include <string_view>

#include "ir/editor.h"

namespace seafan {

struct Pass {
  std::string_view name;
  std::string_view meaning;
  std::function<void(Editor&)> run;
  std::map<std::string, int64_t> options;  // with their defaults
  bool is_thorough = false;                // the fast back end's short pipeline leaves it out
};

}  // namespace seafan
