// Reading and writing open descriptors. One that is non-blocking and not ready is waited for, as if it blocked.
// Ctrl-C can end the process during the wait: see Interrupt::poll. On failure, errno says why.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace seafan {

// The count of bytes that it read, which is 0 only at the end of the input.
std::optional<size_t> read_some(int descriptor, std::span<char> room);
// From the descriptor's position on.
std::optional<std::string> read_to_end(int descriptor);
[[nodiscard]] bool write_all(int descriptor, std::string_view bytes);

// Makes C's `stdout` and `stderr` write at once and in full, so that traces keep their order with the program's output
// and a crash loses nothing. Writing to them then never fails: lost_output tells what went wrong.
void unbuffer_standard_streams();

// The errno of the first write to standard output that failed with nobody told; else 0.
inline int lost_output = 0;

}  // namespace seafan
