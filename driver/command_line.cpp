// Parses and describes the flags of support/flags.def, with V8's spellings.
#include "driver/command_line.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <variant>

namespace seafan {
namespace {

using Error = std::optional<std::string>;
using Text = std::optional<std::string_view>;

struct FlagRow {
  std::string_view section;  // of a row that only starts a section
  std::string_view identifier;
  std::variant<Flags::Bool Flags::*, Flags::Int Flags::*, Flags::Text Flags::*, Flags::OptionalText Flags::*,
               Flags::List Flags::*>
      member;
  std::string_view placeholder;
  std::string_view meaning;

  template <class Type>
  bool is() const {
    return std::holds_alternative<Type Flags::*>(member);
  }
};

constexpr FlagRow kRows[] = {
#define FLAG_SECTION(title) {title},
#define FLAG(type, name, initial, placeholder, meaning) {"", #name, &Flags::name, placeholder, meaning},
#include "support/flags.def"
};

std::string dashed(std::string_view name) {
  std::string text(name);
  std::replace(text.begin(), text.end(), '_', '-');
  return text;
}

const FlagRow* find_row(std::string_view dashed_name) {
  for (const FlagRow& row : kRows) {
    if (row.section.empty() && dashed(row.identifier) == dashed_name) return &row;
  }
  return nullptr;
}

// Each gives what the flag wanted instead, if it cannot take the text.
Error assign(Flags::Bool& flag, Text text) {
  flag = true;
  return text ? Error("takes no value") : std::nullopt;
}

Error assign(Flags::Int& flag, Text text) {
  const auto [end, failure] = std::from_chars(text->data(), text->data() + text->size(), flag);
  if (failure == std::errc() && end == text->data() + text->size() && flag >= 0 && flag <= INT32_MAX)
    return std::nullopt;
  return fmt::format("needs a whole number from 0 to {}, not '{}'", INT32_MAX, *text);
}

Error assign(Flags::Text& flag, Text text) {
  flag = *text;
  return std::nullopt;
}

Error assign(Flags::OptionalText& flag, Text text) {
  flag = text.value_or("");
  return std::nullopt;
}

Error assign(Flags::List& flag, Text text) {
  for (size_t begin = 0; begin < text->size();) {
    const size_t end = std::min(text->find(',', begin), text->size());
    if (end > begin) flag.emplace_back(text->substr(begin, end - begin));
    begin = end + 1;
  }
  return std::nullopt;
}

// "--no-x", "--no_x" and "--nox".
bool apply_negation(Flags& flags, std::string_view name) {
  if (!name.starts_with("no")) return false;
  const FlagRow* row = find_row(name.substr(name.starts_with("no-") ? 3 : 2));
  if (row && row->is<Flags::Bool>()) {
    flags.*std::get<Flags::Bool Flags::*>(row->member) = false;
  } else if (row && row->is<Flags::OptionalText>()) {
    (flags.*std::get<Flags::OptionalText Flags::*>(row->member)).reset();
  } else {
    return false;
  }
  return true;
}

std::string spelling(const FlagRow& row) {
  const std::string name = dashed(row.identifier);
  if (row.is<Flags::Bool>()) return (Flags().*std::get<Flags::Bool Flags::*>(row.member) ? "--[no-]" : "--") + name;
  if (row.is<Flags::OptionalText>()) return fmt::format("--{}[={}]", name, row.placeholder);
  return fmt::format("--{}={}{}", name, row.placeholder, row.is<Flags::List>() ? ",..." : "");
}

// Empty for one that is off or empty.
std::string default_text(const FlagRow& row) {
  const Flags defaults;
  if (row.is<Flags::Bool>()) return defaults.*std::get<Flags::Bool Flags::*>(row.member) ? "on" : "";
  if (row.is<Flags::Int>()) return std::to_string(defaults.*std::get<Flags::Int Flags::*>(row.member));
  return row.is<Flags::Text>() ? defaults.*std::get<Flags::Text Flags::*>(row.member) : "";
}

std::string table_cell(std::string_view text) {
  std::string cell;
  for (const char character : text) cell += character == '|' ? "\\|" : std::string(1, character);
  return cell;
}

}  // namespace

Error apply_flag(Flags& flags, std::string_view argument) {
  const size_t equals = argument.find('=');
  const std::string_view spelled = argument.substr(0, equals);
  const Text text = equals == argument.npos ? Text() : argument.substr(equals + 1);
  const std::string name = dashed(spelled.substr(spelled.starts_with("--") ? 2 : 1));
  const FlagRow* row = find_row(name);
  if (!row) return !text && apply_negation(flags, name) ? Error() : fmt::format("unknown flag {}", argument);
  if (!text && !row->is<Flags::Bool>() && !row->is<Flags::OptionalText>()) {
    return fmt::format("{} needs a value, as in {}", spelled, spelling(*row));
  }
  const Error error = std::visit([&](auto member) { return assign(flags.*member, text); }, row->member);
  return error ? fmt::format("{} {}", spelled, *error) : Error();
}

CommandLine parse_command_line(std::span<const std::string> arguments) {
  CommandLine line;
  bool names_sparkplug = false;
  auto next = arguments.begin();
  while (next != arguments.end() && next->size() > 1 && next->front() == '-' && !line.error) {
    const std::string& argument = *next++;
    if (argument == "--") break;
    if (argument == "-e") {
      next == arguments.end() ? line.error = "-e needs the code to run" : line.code = *next++;
    } else if (argument == "--help=markdown") {
      line.wants_markdown = true;
    } else {
      line.error = apply_flag(line.flags, argument == "-h" ? "--help" : argument);
      names_sparkplug |= argument.ends_with("sparkplug");
    }
  }
  if (!names_sparkplug) line.flags.sparkplug = line.flags.opt;
  if (line.flags.count_ops) line.flags.predictable = true;
  line.operands.assign(next, arguments.end());
  return line;
}

std::string flags_help() {
  constexpr size_t kColumn = 34;
  std::string text;
  for (const FlagRow& row : kRows) {
    if (!row.section.empty()) {
      text += fmt::format("\n{}:\n", row.section);
      continue;
    }
    std::string name = spelling(row);
    if (name.size() >= kColumn) name += "\n  " + std::string(kColumn, ' ');
    const std::string initial = default_text(row);
    text +=
        fmt::format("  {:{}}{}{}\n", name, kColumn, row.meaning, initial.empty() ? "" : " (default: " + initial + ")");
  }
  return text;
}

std::string flags_markdown() {
  std::string text =
      "# Flags\n\n"
      "`seafan [flags] FILE [args...]` runs a file, `seafan [flags] -e CODE` runs the code given, and with neither "
      "(or\n"
      "with `-` as the file) the script is read from standard input. The exit code is 0 on success, 1 for a syntax "
      "error\n"
      "or an uncaught exception, and 2 for bad usage.\n\n"
      "Flags are spelled as in V8: `-` and `_` are interchangeable, one leading dash will do, `--no-x` and `--nox` "
      "turn\n"
      "`--x` off, and a value needs its `=`. Whatever follows the file belongs to the script.\n\n"
      "This page is the output of `seafan --help=markdown`, which reads the table in `support/flags.def`.\n";
  for (const FlagRow& row : kRows) {
    if (!row.section.empty()) {
      text += fmt::format("\n## {}\n\n| flag | default | meaning |\n|---|---|---|\n", row.section);
      continue;
    }
    const std::string initial = default_text(row);
    text += fmt::format("| `{}` | {} | {} |\n", table_cell(spelling(row)), initial.empty() ? "" : "`" + initial + "`",
                        table_cell(row.meaning));
  }
  return text;
}

}  // namespace seafan
