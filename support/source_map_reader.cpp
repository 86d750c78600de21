// Reads the JSON of a source map, plain or in sections.
#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <utility>

#include "support/source_map.h"

namespace seafan {
namespace {

using Json = nlohmann::json;

struct BrokenMap {
  const char* why;
};

// Five bits a digit, the least first, and a sixth that asks for more. The number's lowest bit is its sign.
int64_t take_number(std::string_view& text) {
  constexpr int kMore = 32, kMostBits = 35;
  int64_t bits = 0;
  for (int shift = 0, digit = kMore; digit & kMore; shift += 5) {
    digit = text.empty() || shift == kMostBits ? -1 : base64_digit(text.front());
    if (digit < 0) throw BrokenMap{"its mappings hold a malformed number"};
    bits |= int64_t{digit % kMore} << shift;
    text.remove_prefix(1);
  }
  return bits & 1 ? -(bits >> 1) : bits >> 1;
}

int32_t checked(int64_t number, size_t end = INT32_MAX) {
  if (number < 0 || std::cmp_greater_equal(number, end)) throw BrokenMap{"its mappings hold a number out of range"};
  return static_cast<int32_t>(number);
}

uint32_t counted_from_one(int64_t number) { return checked(number) + 1; }

class MapReader {
 public:
  MapReader(SourceMap& map, const Source& script, const std::string& folder)
      : map_(map), script_(script), folder_(folder) {}

  // The line and column say where the part of the script begins that it describes.
  void read(const Json& json, int64_t line = 0, int64_t column = 0) {
    const size_t first_file = map_.files.size(), first_name = map_.names.size();
    add_files(json);
    for (const Json& name : member(json, "names")) map_.names.push_back(name);

    // Each field of a segment is the distance from that of the segment before.
    enum Field : uint8_t { Column, File, WrittenLine, WrittenColumn, Name };
    std::array<int64_t, Name + 1> fields{column};
    for (std::string_view text = json.at("mappings").get_ref<const std::string&>(); !text.empty();) {
      if (text.front() == ';') ++line, fields[Column] = 0;
      size_t count = 0;
      for (; !text.empty() && text.front() != ',' && text.front() != ';'; ++count) {
        if (count == fields.size()) throw BrokenMap{"its mappings hold a segment that is too long"};
        fields[count] += take_number(text);
      }
      if (count == 0) {
        text.remove_prefix(1);
      } else if (const auto offset = script_.offset_of({counted_from_one(line), counted_from_one(fields[Column])})) {
        SourceMap::Segment& segment = map_.segments.emplace_back(SourceMap::Segment{*offset});
        if (count > WrittenColumn) {
          segment.file = static_cast<int32_t>(first_file) + checked(fields[File], map_.files.size() - first_file);
          segment.position = {counted_from_one(fields[WrittenLine]), counted_from_one(fields[WrittenColumn])};
        }
        if (count > Name)
          segment.name = static_cast<int32_t>(first_name) + checked(fields[Name], map_.names.size() - first_name);
      }
    }
  }

  // Null if it is missing, which iterates as an empty list.
  static const Json& member(const Json& json, const char* key) {
    static const Json missing;
    return json.contains(key) ? json[key] : missing;
  }

 private:
  void add_files(const Json& json) {
    const Json &root = member(json, "sourceRoot"), &texts = member(json, "sourcesContent");
    std::string prefix = root.is_string() ? root : "";
    if (!prefix.empty() && !prefix.ends_with('/')) prefix += '/';
    size_t index = 0;
    for (const Json& url : json.at("sources")) {
      SourceMap::File& file = map_.files.emplace_back();
      file.path = url.is_null() ? "<unknown>" : path_of_url(prefix + url.get<std::string>(), folder_);
      if (index < texts.size() && texts.at(index).is_string()) file.text = texts[index].get<std::string>();
      ++index;
    }
  }

  SourceMap& map_;
  const Source& script_;
  const std::string& folder_;
};

}  // namespace

void read_source_map(SourceMap& map, const Source& script, std::string_view text, const std::string& folder) {
  // A server may have put this line in front, so that the map cannot be run as a script.
  if (text.starts_with(")]}")) text.remove_prefix(std::min(text.find('\n'), text.size()));
  try {
    const Json json = Json::parse(text);
    MapReader reader(map, script, folder);
    if (!json.contains("sections")) reader.read(json);
    for (const Json& section : MapReader::member(json, "sections")) {
      const Json& start = section.at("offset");
      reader.read(section.at("map"), checked(start.at("line")), checked(start.at("column")));
    }
    constexpr auto kOffset = &SourceMap::Segment::offset;
    if (!std::ranges::is_sorted(map.segments, {}, kOffset)) std::ranges::sort(map.segments, {}, kOffset);
  } catch (const BrokenMap& broken) {
    map.problem = broken.why;
  } catch (const Json::parse_error& error) {
    map.problem = "it is not JSON, from byte " + std::to_string(error.byte) + " on";
  } catch (const Json::exception&) {
    map.problem = "a member is missing, or has the wrong type";
  }
  if (!map.problem.empty()) map.segments.clear();
}

}  // namespace seafan
