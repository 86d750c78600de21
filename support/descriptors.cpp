#include "support/descriptors.h"

#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "support/check.h"
#include "support/interrupt.h"

namespace seafan {
namespace {

// After a read or a write that failed: waits until another may succeed, or gives false if none will.
bool await_retry(int descriptor, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd wanted{descriptor, event};
  return poll(&wanted, 1, -1) >= 0 || errno == EINTR;
}

bool write_all(int descriptor, std::string_view bytes, bool is_interruptible) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && !await_retry(descriptor, POLLOUT)) return false;
    if (count > 0) bytes.remove_prefix(count);
    if (is_interruptible && !bytes.empty()) Interrupt::poll();
  }
  return true;
}

// Traces are printed in the middle of what they describe, which is no place to stop.
template <int descriptor>
ssize_t write_for_stream(void*, const char* bytes, size_t size) {
  const bool is_written = write_all(descriptor, {bytes, size}, /*is_interruptible=*/false);
  if (!is_written && descriptor == STDOUT_FILENO && !lost_output) lost_output = errno;
  return static_cast<ssize_t>(size);
}

template <int descriptor>
void replace_stream(std::FILE*& stream) {
  // std::cout, which a plugin may use, goes on writing to the old one.
  std::setvbuf(stream, nullptr, _IONBF, 0);
  std::FILE* replacement = fopencookie(nullptr, "w", {.write = write_for_stream<descriptor>});
  SEAFAN_CHECK(replacement);
  std::setvbuf(replacement, nullptr, _IONBF, 0);
  stream = replacement;
}

}  // namespace

std::optional<size_t> read_some(int descriptor, std::span<char> room) {
  for (;;) {
    const ssize_t count = read(descriptor, room.data(), room.size());
    if (count >= 0) return count;
    if (!await_retry(descriptor, POLLIN)) return std::nullopt;
    Interrupt::poll();
  }
}

std::optional<std::string> read_to_end(int descriptor) {
  std::string bytes;
  if (struct stat status{}; fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode)) bytes.reserve(status.st_size);
  char chunk[1 << 16];
  while (const std::optional<size_t> count = read_some(descriptor, chunk)) {
    if (*count == 0) return bytes;
    bytes.append(chunk, *count);
    Interrupt::poll();
  }
  return std::nullopt;
}

bool write_all(int descriptor, std::string_view bytes) {
  return write_all(descriptor, bytes, /*is_interruptible=*/true);
}

void unbuffer_standard_streams() {
  replace_stream<STDOUT_FILENO>(stdout);
  replace_stream<STDERR_FILENO>(stderr);
}

}  // namespace seafan
