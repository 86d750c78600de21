// Leads from the text that runs to the text that was written, by a script's `//# sourceMappingURL=` comment (ECMA-426)
// or its `//# sourceURL=`.
#pragma once

#include <span>

#include "support/source.h"

namespace seafan {

struct WrittenPlace {
  // It lives as long as the script. Its text is empty if neither the map nor the disk has that.
  const Source* source;
  LineColumn position;

  // "name:line:column".
  std::string describe() const;
  std::optional<SourceOffset> offset() const { return source->offset_of(position); }
};

class SourceMap {
 public:
  static constexpr int32_t kNone = -1;

  // Holds from its offset up to the next one's, or to the end of the line.
  struct Segment {
    SourceOffset offset;
    int32_t file = kNone;
    LineColumn position;
    int32_t name = kNone;
  };

  struct File {
    std::string path;
    std::optional<std::string> text;       // if the map holds it
    std::unique_ptr<const Source> source;  // null until it is needed
  };

  // Set by --enable-source-maps. An engine has its thread to itself.
  static inline thread_local bool is_enabled = true;
  // Packages read `stack` in their ordinary work, and their maps can take a second to load.
  static inline thread_local bool traces_packages = false;

  // Read at the first call. A script without a map, or with a broken one, has no segments.
  static SourceMap& of(const Source& script);

  // Those that begin in [begin, end).
  std::span<const Segment> segments_in(SourceOffset begin, SourceOffset end) const;
  // For a segment that has a file.
  WrittenPlace place_of(const Segment& segment);

  std::vector<Segment> segments;  // by offset
  std::vector<File> files;
  std::vector<std::string> names;
  std::unique_ptr<const Source> renamed;  // the script under its sourceURL, if it has one
  std::string problem;                    // why the map that the script names could not be used
};

bool is_in_package(const Source& script);
inline bool is_mapped_in_stack_traces(const Source& script) {
  return SourceMap::traces_packages || !is_in_package(script);
}

// The place in the script itself, if the map says nothing of it.
WrittenPlace as_written(const Source& script, SourceOffset offset);
// As Source::excerpt. Of the script itself, if the original's text is missing.
std::string excerpt_as_written(const Source& script, SourceOffset offset);
// What a function was called before a minifier gave it `name`.
std::string name_as_written(const Source& script, const std::string& name, SourceOffset parameters_begin);
// Empty if it has none.
std::string source_url(const Source& script);

// Adds what the JSON of a map says of the script. `folder` is where its paths start. Sets `problem` if it is broken.
void read_source_map(SourceMap& map, const Source& script, std::string_view json, const std::string& folder);
// The file that a URL names, starting from `folder`; or the URL itself if it has a scheme other than `file`.
std::string path_of_url(std::string_view url, const std::string& folder);
// -1 for a character that is no digit of base 64.
int base64_digit(char character);

}  // namespace seafan
