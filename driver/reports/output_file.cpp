#include "driver/reports/output_file.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <utility>

#include "driver/workbench/pipeline_setup.h"
#include "support/descriptors.h"

namespace seafan {
namespace {

std::string describe_failure(std::string_view path) {
  return fmt::format("cannot write {}: {}", path, std::strerror(errno));
}

bool complain(std::string_view path) {
  fmt::print(stderr, "seafan: {}\n", describe_failure(path));
  return false;
}

bool write_and_flush(std::FILE* file, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0;
}

}  // namespace

void require_writable_file(const std::string& path) {
  // Appending loses nothing of an older report, should this run never finish.
  if (std::FILE* file = std::fopen(path.c_str(), "ab")) {
    std::fclose(file);
    return;
  }
  throw UsageError{describe_failure(path)};
}

void require_writable_folder(const std::string& path) {
  if (access((path + "/.").c_str(), W_OK) == 0) return;
  throw UsageError{describe_failure("into the folder " + path)};
}

bool write_output(const std::string& path, std::string_view text, size_t offset) {
  std::FILE* file = std::fopen(path.c_str(), offset ? "r+b" : "wb");
  if (!file) return complain(path);
  const bool is_written = (!offset || std::fseek(file, static_cast<long>(offset), SEEK_SET) == 0) &&
                          write_and_flush(file, text) &&
                          (!offset || ftruncate(fileno(file), static_cast<off_t>(offset + text.size())) == 0);
  return (std::fclose(file) == 0 && is_written) || complain(path);
}

bool flush_standard_output() {
  if (std::fflush(stdout) == 0) errno = std::exchange(lost_output, 0);
  return errno == 0 || complain("to standard output");
}

ReportTarget::ReportTarget(std::string_view flag, std::string value) : value_(std::move(value)) {
  if (is_file()) {
    require_writable_file(value_);
  } else if (wants_json() && value_ != "json") {
    throw UsageError{fmt::format("{} takes \"json\" or a file name that ends in .json, not \"{}\"", flag, value_)};
  }
}

bool ReportTarget::write(std::string_view text) const {
  if (is_file()) return write_output(value_, text);
  fmt::print("{}", text);
  return true;
}

}  // namespace seafan
