#include "support/source.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>

#include "support/descriptors.h"
#include "support/interrupt.h"
#include "support/unicode.h"

namespace seafan {
namespace {

bool ends_line(char16_t unit) { return unit == u'\n' || unit == u'\r' || unit == u'\u2028' || unit == u'\u2029'; }

}  // namespace

const std::vector<SourceOffset>& Source::line_starts() const {
  if (line_starts_.empty()) {
    line_starts_.push_back(0);
    for (SourceOffset at = 0; at < text_.size(); ++at) {
      const bool begins_crlf = text_[at] == u'\r' && text_[at + 1] == u'\n';
      if (ends_line(text_[at]) && !begins_crlf) line_starts_.push_back(at + 1);
    }
  }
  return line_starts_;
}

LineColumn Source::locate(SourceOffset offset) const {
  const auto& starts = line_starts();
  const auto line = static_cast<uint32_t>(std::upper_bound(starts.begin(), starts.end(), offset) - starts.begin());
  return {line, offset - starts[line - 1] + 1};
}

std::optional<SourceOffset> Source::offset_of(LineColumn place) const {
  const auto& starts = line_starts();
  if (place.line > starts.size()) return std::nullopt;
  const size_t offset = size_t{starts[place.line - 1]} + place.column - 1;
  if (offset >= (place.line < starts.size() ? starts[place.line] : text_.size())) return std::nullopt;
  return offset;
}

std::u16string_view Source::line_text(uint32_t line) const {
  const std::u16string_view rest = text().substr(line_starts()[line - 1]);
  return rest.substr(0, std::find_if(rest.begin(), rest.end(), ends_line) - rest.begin());
}

std::string Source::describe(SourceOffset offset) const {
  const LineColumn place = locate(offset);
  return fmt::format("{}:{}:{}", name_, place.line, place.column);
}

std::string Source::excerpt(SourceOffset begin, SourceOffset end) const {
  constexpr size_t kWindow = 160;
  const LineColumn place = locate(begin);
  std::u16string_view line = line_text(place.line);
  size_t caret = std::min<size_t>(place.column - 1, line.size());
  if (line.size() > kWindow) {
    const size_t skipped = caret - std::min(caret, kWindow / 2);
    line = line.substr(skipped, kWindow);
    caret -= skipped;
  }
  std::string marks;
  for (char16_t unit : line.substr(0, caret)) marks += unit == u'\t' ? '\t' : ' ';
  marks.append(std::max<size_t>(1, std::min<size_t>(end - begin, line.size() - caret)), '^');
  return fmt::format("{}:{}\n{}\n{}\n", name_, place.line, to_utf8(line), marks);
}

std::optional<std::string> read_file(const std::string& path) {
  // Opened afresh, a file would lose its position, and a socket cannot be opened at all.
  if (path == "/dev/stdin" || path == "/dev/fd/0") return read_to_end(STDIN_FILENO);
  int descriptor = -1;
  // Opening a named pipe waits for its writer.
  while ((descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC)) < 0 && errno == EINTR) Interrupt::poll();
  if (descriptor < 0) return std::nullopt;
  std::optional<std::string> bytes = read_to_end(descriptor);
  close(descriptor);
  return bytes;
}

std::optional<std::string> read_text_file(const std::string& path) {
  std::optional<std::string> bytes = read_file(path);
  if (bytes && bytes->starts_with("\xEF\xBB\xBF")) bytes->erase(0, 3);
  return bytes;
}

}  // namespace seafan
