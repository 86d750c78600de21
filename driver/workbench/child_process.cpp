#include "driver/workbench/child_process.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "support/check.h"
#include "support/source.h"

namespace seafan {
namespace {

void limit(int resource, rlim_t most) {
  const rlimit both{most, most + (resource == RLIMIT_CPU)};
  setrlimit(resource, &both);
}

double seconds_in(timeval time) { return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_usec) / 1e6; }

}  // namespace

bool ChildResult::is_cut_off() const { return signal == SIGXCPU || signal == SIGXFSZ; }

std::string ChildResult::ending() const {
  if (signal == SIGXFSZ) return "prints without end";
  if (signal == SIGXCPU) return "does not finish";
  return signal ? fmt::format("crashes ({})", strsignal(signal)) : fmt::format("exits with {}", exit_code);
}

ChildResult run_child(FunctionRef<int()> body, double most_seconds) {
  // A loop that prints without end must not fill the memory.
  constexpr rlim_t kMostOutput = 1 << 28;
  const MemoryFile output, errors;
  std::fflush(nullptr);
  const pid_t child = fork();
  SEAFAN_CHECK(child >= 0);
  if (child == 0) {
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(output.descriptor(), STDOUT_FILENO);
    dup2(errors.descriptor(), STDERR_FILENO);
    if (std::isfinite(most_seconds)) limit(RLIMIT_CPU, static_cast<rlim_t>(std::ceil(most_seconds)));
    limit(RLIMIT_FSIZE, kMostOutput);
    limit(RLIMIT_CORE, 0);
    const int exit_code = body();
    std::fflush(nullptr);
    _exit(exit_code);
  }
  int status = 0;
  rusage usage{};
  while (wait4(child, &status, 0, &usage) < 0 && errno == EINTR) continue;
  return {output.text(), errors.text(), WIFEXITED(status) ? WEXITSTATUS(status) : 0,
          WIFSIGNALED(status) ? WTERMSIG(status) : 0, seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime)};
}

MemoryFile::MemoryFile(std::string_view text) : descriptor_(memfd_create("seafan", 0)) {
  SEAFAN_CHECK(descriptor_ >= 0 && write(descriptor_, text.data(), text.size()) == std::ssize(text));
}

MemoryFile::~MemoryFile() { close(descriptor_); }

std::string MemoryFile::path() const { return fmt::format("/dev/fd/{}", descriptor_); }
std::string MemoryFile::text() const { return read_file(path()).value_or(""); }

std::string unified_diff(std::string_view before, std::string_view after, int context_lines) {
  const MemoryFile old_file(before), new_file(after);
  const std::string context = fmt::format("-U{}", context_lines), old_path = old_file.path(),
                    new_path = new_file.path();
  const ChildResult diff = run_child(
      [&] { return execlp("diff", "diff", "-a", context.c_str(), old_path.c_str(), new_path.c_str(), nullptr); },
      HUGE_VAL);
  if (diff.exit_code > 1 || diff.signal)
    return fmt::format("; `diff` {}, so here is the new text\n{}", diff.ending(), after);
  return diff.output.substr(std::min(diff.output.find("@@"), diff.output.size()));
}

std::string shell_quoted(std::string_view word) {
  const auto is_plain = [](unsigned char letter) { return std::isalnum(letter) || std::strchr("-_=./,:+@", letter); };
  if (!word.empty() && std::ranges::all_of(word, is_plain)) return std::string(word);
  std::string quoted = "'";
  for (const char letter : word) quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  return quoted + '\'';
}

}  // namespace seafan
