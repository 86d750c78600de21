// Writing a whole file at once.
#pragma once

#include <cstdio>
#include <string>
#include <string_view>

namespace seafan {

// On failure, errno says why.
inline bool write_file(const std::string& path, std::string_view bytes) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  if (!file) return false;
  const bool is_whole = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
  return std::fclose(file) == 0 && is_whole;
}

}  // namespace seafan
