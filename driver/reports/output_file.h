// The files that reports go to. Each failure is reported on standard error, with the path and the cause.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace seafan {

// Both throw a UsageError, so that a long run does not start in vain.
void require_writable_file(const std::string& path);
void require_writable_folder(const std::string& path);

// Replaces all that the file holds from `offset` on.
[[nodiscard]] bool write_output(const std::string& path, std::string_view text, size_t offset = 0);

// False if any of what went to standard output, now or earlier, is lost.
[[nodiscard]] bool flush_standard_output();

// The value of a flag such as --explain: nothing for text, "json" for JSON, or the name of a JSON file.
class ReportTarget {
 public:
  ReportTarget(std::string_view flag, std::string value);

  bool wants_json() const { return !value_.empty(); }
  [[nodiscard]] bool write(std::string_view text) const;

 private:
  bool is_file() const { return value_.ends_with(".json"); }

  std::string value_;
};

}  // namespace seafan
