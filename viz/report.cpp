#include "viz/report.h"

#include <filesystem>

namespace seafan {

std::string Place::describe() const {
  if (!source) return "(builtin)";
  std::error_code ignored;
  const std::string folder = std::filesystem::current_path(ignored) / "", text = written().describe();
  return text.starts_with(folder) ? text.substr(folder.size()) : text;
}

const FindingWords& words_of(Finding::Kind kind) {
  static constexpr FindingWords kWords[] = {
#define FINDING(id, ...) {__VA_ARGS__},
#include "viz/findings.def"
  };
  return kWords[static_cast<size_t>(kind)];
}

Finding plain_finding(Finding::Kind kind) {
  const FindingWords& words = words_of(kind);
  return {.kind = kind, .title = words.title, .advice = words.advice, .seafan_only = words.seafan_only};
}

}  // namespace seafan
