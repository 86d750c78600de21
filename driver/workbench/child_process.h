// Runs part of the work in a process of its own, which may crash or hang.
#pragma once

#include <string>
#include <string_view>

#include "support/function_ref.h"

namespace seafan {

struct ChildResult {
  std::string output;
  std::string errors;
  int exit_code = 0;
  int signal = 0;
  double seconds = 0;  // of processor time

  bool succeeded() const { return exit_code == 0 && signal == 0; }
  // It ran out of time, or printed without end.
  bool is_cut_off() const;
  // Such as "exits with 1".
  std::string ending() const;
};

// `body` gives the exit code. It has no standard input, and is killed after that much processor time.
ChildResult run_child(FunctionRef<int()> body, double most_seconds);

// A file that lives in memory for as long as this object, and that child processes can open by its path.
class MemoryFile {
 public:
  explicit MemoryFile(std::string_view text = {});
  MemoryFile(const MemoryFile&) = delete;
  ~MemoryFile();

  int descriptor() const { return descriptor_; }
  std::string path() const;
  std::string text() const;

 private:
  int descriptor_;
};

// The hunks of the system's `diff -U`, which are empty if the texts are the same.
std::string unified_diff(std::string_view before, std::string_view after, int context_lines);

// As one word for a shell.
std::string shell_quoted(std::string_view word);

}  // namespace seafan
