// Finds a script's map, and looks places up in it.
#include "support/source_map.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <charconv>
#include <cstring>
#include <filesystem>

#include "support/unicode.h"

namespace seafan {
namespace {

constexpr std::u16string_view kBlanks = u" \t\r\n";

// Text that only looks like a comment, inside a string or template, has more of the program after it. The brackets
// are those that `new Function` and its kin put round a text.
bool is_only_comments(std::u16string_view text) {
  for (;;) {
    text.remove_prefix(std::min(text.find_first_not_of(u" \t\r\n});"), text.size()));
    if (!text.starts_with(u"//")) return text.empty();
    text.remove_prefix(std::min(text.find(u'\n'), text.size()));
  }
}

// The value of the comment `//# key=value` that ends or begins the text; empty if there is none.
std::string directive(std::u16string_view text, std::u16string_view key) {
  const size_t at = text.rfind(key);
  if (at == text.npos || at < 4) return "";
  const std::u16string_view opening = text.substr(at - 4, 4), rest = text.substr(at + key.size());
  const std::u16string_view value = rest.substr(0, rest.find_first_of(kBlanks));
  const bool is_comment = (opening == u"//# " || opening == u"//@ ") && value.find_first_of(u"'\"`") == value.npos &&
                          (at == 4 || is_only_comments(rest.substr(value.size())));
  return is_comment ? to_utf8(value) : "";
}

std::string percent_decoded(std::string_view text) {
  std::string bytes;
  for (size_t i = 0; i < text.size(); ++i) {
    uint8_t byte = text[i];
    if (const char* digits = text.data() + i + 1; byte == '%' && i + 2 < text.size()) {
      uint8_t escaped = 0;
      if (std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2) byte = escaped, i += 2;
    }
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

std::string data_of_url(std::string_view url) {
  const size_t comma = url.find(',');
  std::string text = percent_decoded(url.substr(comma + 1));
  if (!url.substr(0, comma).ends_with(";base64")) return text;
  std::string bytes;
  uint32_t bits = 0, count = 0;
  for (const char character : text) {
    const int digit = base64_digit(character);
    if (digit < 0) break;
    bits = bits << 6 | digit;
    if ((count += 6) >= 8) bytes += static_cast<char>(bits >> (count -= 8));
  }
  return bytes;
}

// A comment must not make a stack trace wait for a pipe, or read a device.
std::optional<std::string> read_regular_file(const std::string& path) {
  std::error_code error;
  if (std::filesystem::is_regular_file(path, error)) return read_text_file(path);
  errno = error ? error.value() : EINVAL;
  return std::nullopt;
}

void load(SourceMap& map, const Source& script, const std::string& url) {
  const auto folder_of = [](const std::string& path) { return std::filesystem::path(path).parent_path().string(); };
  const std::string folder = folder_of(script.name());
  if (url.starts_with("data:")) return read_source_map(map, script, data_of_url(url), folder);
  const std::string path = path_of_url(url.substr(0, url.find_first_of("?#")), folder);
  if (path.find("://") != path.npos) {
    map.problem = url + " is not a file";
  } else if (const std::optional<std::string> json = read_regular_file(path)) {
    read_source_map(map, script, *json, folder_of(path));
  } else {
    map.problem = fmt::format("{}: {}", path, errno == EINVAL ? "it is not a file" : std::strerror(errno));
  }
}

}  // namespace

int base64_digit(char character) {
  if (character >= 'A' && character <= 'Z') return character - 'A';
  if (character >= 'a' && character <= 'z') return character - 'a' + 26;
  if (character >= '0' && character <= '9') return character - '0' + 52;
  return character == '+' ? 62 : character == '/' ? 63 : -1;
}

std::string path_of_url(std::string_view url, const std::string& folder) {
  constexpr std::string_view kFile = "file://";
  if (url.starts_with(kFile)) url.remove_prefix(kFile.size());
  if (url.find("://") != url.npos) return std::string(url);
  return (std::filesystem::path(folder) / percent_decoded(url)).lexically_normal();
}

std::string WrittenPlace::describe() const {
  return fmt::format("{}:{}:{}", source->name(), position.line, position.column);
}

SourceMap& SourceMap::of(const Source& script) {
  if (script.map_) return *script.map_;
  SourceMap& map = *(script.map_ = std::make_shared<SourceMap>());
  if (std::string name = directive(script.text(), u"sourceURL="); !name.empty())
    map.renamed = std::make_unique<Source>(std::move(name), std::u16string(script.text()));
  if (const std::string url = directive(script.text(), u"sourceMappingURL="); is_enabled && !url.empty())
    load(map, script, url);
  return map;
}

std::span<const SourceMap::Segment> SourceMap::segments_in(SourceOffset begin, SourceOffset end) const {
  return {std::ranges::lower_bound(segments, begin, {}, &Segment::offset),
          std::ranges::lower_bound(segments, end, {}, &Segment::offset)};
}

WrittenPlace SourceMap::place_of(const Segment& segment) {
  File& file = files[segment.file];
  if (!file.source) {
    const std::optional<std::string> text = file.text ? std::move(file.text) : read_regular_file(file.path);
    file.source = std::make_unique<Source>(file.path, text ? to_utf16(*text) : u"");
  }
  return {file.source.get(), segment.position};
}

bool is_in_package(const Source& script) { return script.name().find("/node_modules/") != std::string::npos; }

WrittenPlace as_written(const Source& script, SourceOffset offset) {
  SourceMap& map = SourceMap::of(script);
  const LineColumn position = script.locate(offset);
  const auto before = map.segments_in(offset - (position.column - 1), offset + 1);
  if (!before.empty() && before.back().file != SourceMap::kNone) return map.place_of(before.back());
  return {map.renamed ? map.renamed.get() : &script, position};
}

std::string excerpt_as_written(const Source& script, SourceOffset offset) {
  const WrittenPlace place = as_written(script, offset);
  const std::optional<SourceOffset> written = place.offset();
  return written ? place.source->excerpt(*written, *written + 1) : script.excerpt(offset, offset + 1);
}

// The name stands a few tokens before the parameters: `function a(`, `a = async function (`.
std::string name_as_written(const Source& script, const std::string& name, SourceOffset parameters_begin) {
  constexpr SourceOffset kMostBetween = 24;
  const SourceMap& map = SourceMap::of(script);
  if (map.names.empty() || name.empty()) return name;
  const std::u16string wanted = to_utf16(name);
  const SourceOffset reach = std::min<SourceOffset>(parameters_begin, wanted.size() + kMostBetween);
  std::string written = name;
  for (const SourceMap::Segment& segment : map.segments_in(parameters_begin - reach, parameters_begin)) {
    const std::u16string_view text = script.text().substr(segment.offset);
    if (segment.name == SourceMap::kNone || !text.starts_with(wanted) || text.size() == wanted.size()) continue;
    const char16_t next = text[wanted.size()];
    if (next < 0x80 && !std::isalnum(next) && next != u'_' && next != u'$') written = map.names[segment.name];
  }
  return written;
}

std::string source_url(const Source& script) {
  const SourceMap& map = SourceMap::of(script);
  return map.renamed ? map.renamed->name() : "";
}

}  // namespace seafan
