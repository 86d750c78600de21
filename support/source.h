// A program's text and places in it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace seafan {

// An index into a Source's text, in UTF-16 code units.
using SourceOffset = uint32_t;

// Both count from 1.
struct LineColumn {
  uint32_t line = 1;
  uint32_t column = 1;
};

class SourceMap;

class Source {
 public:
  Source(std::string name, std::u16string text) : name_(std::move(name)), text_(std::move(text)) {}

  const std::string& name() const { return name_; }
  std::u16string_view text() const { return text_; }

  LineColumn locate(SourceOffset offset) const;
  // Nothing if the text has no such place.
  std::optional<SourceOffset> offset_of(LineColumn place) const;
  // Without its line end.
  std::u16string_view line_text(uint32_t line) const;
  // "name:line:column".
  std::string describe(SourceOffset offset) const;
  // "name:line", that line (cut to a window if it is very long), and carets under [begin, end).
  std::string excerpt(SourceOffset begin, SourceOffset end) const;

 private:
  friend class SourceMap;

  const std::vector<SourceOffset>& line_starts() const;

  std::string name_;
  std::u16string text_;
  mutable std::vector<SourceOffset> line_starts_;
  mutable std::shared_ptr<SourceMap> map_;  // null until it is first asked for
};

// A file's bytes. On failure, errno says why.
std::optional<std::string> read_file(const std::string& path);
// The same without a leading byte order mark.
std::optional<std::string> read_text_file(const std::string& path);

}  // namespace seafan
