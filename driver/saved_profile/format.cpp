#include "driver/saved_profile/format.h"

#include <fmt/format.h>

#include "driver/saved_profile/json_cursor.h"
#include "ir/text/spelling.h"
#include "viz/json.h"

namespace seafan {
namespace {

using Names = std::span<const std::string_view>;

// The names of bits go from the lowest up.
constexpr std::string_view kHints[] = {"Smi",    "SmiOverflow", "Double", "Oddball",
                                       "String", "Object",      "BigInt", "UninternedString"};
constexpr std::string_view kKeys[] = {"Name", "Index", "DoubleIndex", "OutOfBounds", "Hole"};

size_t read_choice(JsonCursor& json, Names names, std::string_view what) {
  const size_t place = json.offset();
  return read_name({.text = json.string(), .offset = place}, names, what);
}

template <class Enum>
Enum read_enumerator(JsonCursor& json, std::string_view what) {
  return static_cast<Enum>(read_choice(json, enumerators<Enum>(), what));
}

uint32_t read_set(JsonCursor& json, Names names, std::string_view what) {
  uint32_t bits = 0;
  json.items([&] { bits |= 1U << read_choice(json, names, what); });
  return bits;
}

// Small enough that adding to it cannot overflow.
uint32_t read_count(JsonCursor& json) { return std::min<uint64_t>(json.natural(), INT32_MAX); }

void read_site_member(JsonCursor& json, const std::string& key, SavedSite& site) {
  if (key == "at") {
    site.at = read_count(json);
  } else if (key == "what") {
    json.skip();
  } else if (key == "state") {
    site.state = read_enumerator<SavedSite::State>(json, "state");
  } else if (key == "hints") {
    site.hints = read_set(json, kHints, "hint");
  } else if (key == "shapes") {
    json.items([&] { site.shapes.push_back(json.string()); });
  } else if (key == "keys") {
    site.keys = read_set(json, kKeys, "kind of key");
  } else if (key == "callee") {
    site.callee = json.string();
  } else if (key == "many_closures") {
    site.has_many_closures = json.truth();
  } else if (key == "calls") {
    site.calls = read_count(json);
  } else if (key == "elements") {
    site.elements = read_enumerator<ElementsKind>(json, "elements kind");
  } else {
    json.fail(fmt::format("a site has no \"{}\"", key));
  }
}

void read_failure(JsonCursor& json, SavedFunction& function) {
  uint32_t at = 0;
  Failures failures;
  json.members([&](const std::string& key) {
    if (key == "reasons") {
      failures.reasons = read_set(json, enumerators<DeoptReason>(), "reason");
    } else if (key == "at" || key == "count" || key == "hoisted") {
      (key == "at" ? at : key == "count" ? failures.count : failures.hoisted_count) = read_count(json);
    } else {
      json.fail(fmt::format("a failure has no \"{}\"", key));
    }
  });
  function.failures[at] = failures;
}

void read_function_member(JsonCursor& json, const std::string& key, SavedFunction& function) {
  if (key == "name" || key == "checksum") {
    (key == "name" ? function.name : function.checksum) = json.string();
  } else if (key == "offset" || key == "calls") {
    (key == "offset" ? function.offset : function.calls) = read_count(json);
  } else if (key == "work") {
    function.work = std::min<uint64_t>(json.natural(), INT64_MAX / 16);
  } else if (key == "tier") {
    function.tier = read_enumerator<SavedFunction::Tier>(json, "tier");
  } else if (key == "hot_loop" || key == "many_closures") {
    (key == "hot_loop" ? function.has_hot_loop : function.has_many_closures) = json.truth();
  } else if (key == "caught") {
    json.items([&] { function.caught.push_back(read_count(json)); });
  } else if (key == "failures") {
    json.items([&] { read_failure(json, function); });
  } else if (key == "sites") {
    function.sites_place = json.offset();
    json.skip();
  } else {
    json.fail(fmt::format("a function has no \"{}\"", key));
  }
}

// If the object is malformed but its brackets match, reading goes on after it.
template <class Entry>
bool read_entry(JsonCursor& json, Entry& entry, void (*read_member)(JsonCursor&, const std::string&, Entry&),
                std::vector<InputError>& problems) {
  entry.place = json.offset();
  const JsonCursor start = json;
  try {
    json.members([&](const std::string& key) { read_member(json, key, entry); });
    return true;
  } catch (const InputError& problem) {
    problems.push_back(problem);
    (json = start).skip();
    return false;
  }
}

std::string set_text(uint32_t bits, Names names) {
  std::vector<std::string> members;
  for (size_t bit = 0; bit < names.size(); ++bit) {
    if (bits >> bit & 1) members.push_back(fmt::format("\"{}\"", names[bit]));
  }
  return fmt::format("[{}]", fmt::join(members, ", "));
}

std::string strings_text(const auto& strings) {
  std::string text;
  for (const std::string& string : strings) text += (text.empty() ? "" : ", ") + json_text(string);
  return '[' + text + ']';
}

std::string site_text(const SavedSite& site) {
  std::string text = fmt::format(R"({{"at": {}, "what": {})", site.at, json_text(site.what));
  if (site.state != SavedSite::State::Specific) text += fmt::format(R"(, "state": "{}")", name_of(site.state));
  if (site.hints) text += ", \"hints\": " + set_text(site.hints, kHints);
  if (!site.shapes.empty()) text += ", \"shapes\": " + strings_text(site.shapes);
  if (site.keys) text += ", \"keys\": " + set_text(site.keys, kKeys);
  if (!site.callee.empty()) text += ", \"callee\": " + json_text(site.callee);
  if (site.has_many_closures) text += ", \"many_closures\": true";
  if (site.calls) text += fmt::format(", \"calls\": {}", site.calls);
  if (site.elements) text += fmt::format(R"(, "elements": "{}")", name_of(*site.elements));
  return text + '}';
}

std::string list_text(std::string_view key, const std::vector<std::string>& lines) {
  return lines.empty() ? "" : fmt::format(", \"{}\": [\n  {}\n ]", key, fmt::join(lines, ",\n  "));
}

}  // namespace

SavedProfile read_profile(std::string_view text, std::vector<InputError>& problems) {
  SavedProfile profile;
  JsonCursor json(text);
  std::string format;
  std::optional<uint64_t> version;
  try {
    json.members([&](const std::string& key) {
      if (key == "format") {
        format = json.string();
      } else if (key == "version") {
        version = json.natural();
      } else if (key == "functions") {
        json.members([&](const std::string& position) {
          SavedFunction function{.key = position};
          if (read_entry(json, function, read_function_member, problems))
            profile.functions.push_back(std::move(function));
        });
      } else if (key == "fields") {
        json.members([&](const std::string& shape) {
          profile.fields_places[shape] = json.offset();
          json.skip();
        });
      } else {
        problems.push_back({json.offset(), fmt::format("a profile has no \"{}\"", key)});
        json.skip();
      }
    });
    if (json.offset() < text.size()) json.fail("expected the end of the file");
  } catch (const InputError& problem) {
    if (format.empty()) {
      problems = {{problem.offset, "this is no profile: " + problem.message}};
      return {};
    }
    problems.push_back({problem.offset, problem.message + "; the rest of the file is not read"});
  }
  if (format == kProfileFormat && version == kProfileVersion) return profile;
  problems = {{0, format != kProfileFormat || !version
                      ? fmt::format(R"(this is no profile: one has "format": "{}" and a "version")", kProfileFormat)
                      : fmt::format("this is version {} of the profile format, but this Seafan reads version {}",
                                    *version, kProfileVersion)}};
  return {};
}

SavedFields read_fields(std::string_view text, size_t place, std::vector<InputError>& problems) {
  SavedFields fields;
  JsonCursor json(text, place);
  try {
    json.members([&](const std::string& key) {
      if (key != "overwritten" && key != "mixed") json.fail(fmt::format("a shape's fields have no \"{}\"", key));
      json.items([&] { (key == "mixed" ? fields.mixed : fields.overwritten).insert(json.string()); });
    });
  } catch (const InputError& problem) {
    problems.push_back(problem);
  }
  return fields;
}

std::vector<SavedSite> read_sites(std::string_view text, const SavedFunction& function,
                                  std::vector<InputError>& problems) {
  std::vector<SavedSite> sites;
  if (!function.sites_place) return sites;
  JsonCursor json(text, function.sites_place);
  try {
    json.items([&] {
      if (SavedSite site; read_entry(json, site, read_site_member, problems)) sites.push_back(std::move(site));
    });
  } catch (const InputError& problem) {
    problems.push_back(problem);
  }
  return sites;
}

void ProfileWriter::add(const SavedFunction& function, std::span<const SavedSite> sites) {
  std::string& text = functions_;
  text += fmt::format(R"({} {}: {{"name": {}, "offset": {}, "checksum": "{}", "calls": {}, "work": {}, "tier": "{}")",
                      text.empty() ? "\n" : ",\n", json_text(function.key), json_text(function.name), function.offset,
                      function.checksum, function.calls, function.work, name_of(function.tier));
  if (function.has_hot_loop) text += ", \"hot_loop\": true";
  if (function.has_many_closures) text += ", \"many_closures\": true";
  if (!function.caught.empty()) text += fmt::format(", \"caught\": [{}]", fmt::join(function.caught, ", "));
  std::vector<std::string> lines;
  for (const auto& [at, failures] : function.failures) {
    lines.push_back(fmt::format(R"({{"at": {}, "count": {}, "hoisted": {}, "reasons": {}}})", at, failures.count,
                                failures.hoisted_count, set_text(failures.reasons, enumerators<DeoptReason>())));
  }
  text += list_text("failures", std::exchange(lines, {}));
  for (const SavedSite& site : sites) lines.push_back(site_text(site));
  text += list_text("sites", lines) + '}';
}

std::string ProfileWriter::text(const std::map<std::string, SavedFields>& shapes) const {
  std::vector<std::string> lines;
  for (const auto& [name, fields] : shapes) {
    lines.push_back(fmt::format("\n {}: {{\"overwritten\": {}, \"mixed\": {}}}", json_text(name),
                                strings_text(fields.overwritten), strings_text(fields.mixed)));
  }
  return fmt::format("{{\"format\": \"{}\", \"version\": {}, \"functions\": {{{}\n}}, \"fields\": {{{}\n}}}}\n",
                     kProfileFormat, kProfileVersion, functions_, fmt::join(lines, ","));
}

}  // namespace seafan
