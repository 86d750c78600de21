// Names for functions and shapes that are the same in every run of a program.
#pragma once

#include <filesystem>
#include <unordered_map>

#include "runtime/runtime.h"

namespace seafan {

// Such as "Point {x, y}" or "Array<PackedSmi>". Two shapes may have one name.
std::string shape_name(Runtime& rt, const Shape* shape);

class FunctionNames {
 public:
  // Files are named from the program's folder, so that the whole may move.
  void start_from(std::string_view program_path);

  const std::string& file_of(const FunctionInfo* function);
  // Of its file, its name and its bytecode, but not of its place in the file.
  std::string checksum_of(const FunctionInfo* function);

 private:
  std::filesystem::path folder_;
  std::unordered_map<std::string, std::string> files_;
};

}  // namespace seafan
