// Parses and describes the flags of support/flags.def, with V8's spellings.
#include "driver/command_line.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <numeric>
#include <utility>
#include <variant>

#include "driver/v8_flags.h"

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

// How many characters must be added, dropped or replaced to make one of the other.
size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char character : from) {
    size_t diagonal = row[0]++;
    for (size_t i = 1; i < row.size(); ++i) {
      const size_t best = std::min({row[i] + 1, row[i - 1] + 1, diagonal + (character != to[i - 1])});
      diagonal = std::exchange(row[i], best);
    }
  }
  return row.back();
}

std::string describe_unknown(std::string_view argument, std::string_view name) {
  if (std::optional<std::string> explanation = explain_v8_flag(name)) return *explanation;
  std::string nearest;
  size_t least = name.size() / 2 + 1;
  const auto consider = [&](std::string candidate) {
    const size_t distance = edit_distance(name, candidate);
    if (distance >= least) return;
    least = distance;
    nearest = std::move(candidate);
  };
  for (const FlagRow& row : kRows) {
    consider(dashed(row.identifier));
    if (row.section.empty() && row.is<Flags::Bool>()) consider("no-" + dashed(row.identifier));
  }
  for (const V8Spelling& spelling : v8_spellings()) consider(std::string(spelling.name));
  return fmt::format("unknown flag {}{}{}", argument, nearest.empty() ? "" : ". The nearest is --", nearest);
}

Error apply_v8_spelling(Flags& flags, const V8Spelling& spelling, std::string_view spelled, Text text) {
  if (text.has_value() != spelling.takes_value()) {
    return fmt::format("{} {}", spelled, text ? "takes no value" : "needs a value");
  }
  if (text) return apply_flag(flags, std::string(spelling.flags).append(*text));
  for (std::string_view rest = spelling.flags; !rest.empty();) {
    const size_t end = std::min(rest.find(' '), rest.size());
    if (Error error = apply_flag(flags, rest.substr(0, end))) return error;
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return std::nullopt;
}

std::string spelling(const V8Spelling& row) { return fmt::format("--{}{}", row.name, row.takes_value() ? "=X" : ""); }

std::string meaning(const V8Spelling& row) {
  return row.flags.empty() ? "nothing: it is always so" : fmt::format("{}{}", row.flags, row.takes_value() ? "X" : "");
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
  if (const V8Spelling* v8 = row ? nullptr : find_v8_spelling(name))
    return apply_v8_spelling(flags, *v8, spelled, text);
  if (!row) return !text && apply_negation(flags, name) ? Error() : describe_unknown(argument, name);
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
    if (argument == "-e" || argument == "--eval" || argument == "-pe") {
      line.prints_result |= argument == "-pe";
      next == arguments.end() ? line.error = argument + " needs the code to run" : line.code = *next++;
    } else if (argument == "-p" || argument == "--print") {
      line.prints_result = true;
      if (!line.code && next != arguments.end() && *next != "-e" && *next != "-" && !next->starts_with("--"))
        line.code = *next++;
    } else if (argument == "-i" || argument == "--interactive") {
      line.is_interactive = true;
    } else if (argument == "--help=markdown") {
      line.wants_markdown = true;
    } else {
      line.error = apply_flag(line.flags, argument == "-h" ? "--help" : argument == "-v" ? "--version" : argument);
      names_sparkplug |= argument.ends_with("sparkplug") || argument.ends_with("turbofan");
      line.names_natives |= argument.ends_with("syntax");
    }
  }
  if (!names_sparkplug) line.flags.sparkplug = line.flags.opt;
  if (line.flags.jitless) line.flags.opt = line.flags.sparkplug = line.flags.always_sparkplug = false;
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
  text += "\nV8's spellings:\n";
  for (const V8Spelling& row : v8_spellings()) text += fmt::format("  {:{}}{}\n", spelling(row), kColumn, meaning(row));
  return text;
}

std::string flags_markdown() {
  std::string text =
      "# Flags\n\n"
      "| command | what it does |\n|---|---|\n"
      "| `seafan [flags] FILE [args...]` | runs a file of JavaScript or TypeScript |\n"
      "| `seafan [flags] -e CODE` | runs the code; `-p CODE` also prints its value |\n"
      "| `seafan [flags]` | on a terminal, [the REPL](repl.md); else it runs standard input, as the file `-` does |\n"
      "| `seafan [flags] -i [FILE]` | the REPL in any case, after the file or `-e` |\n\n"
      "The exit code is 0 on success, 1 for a syntax error or an uncaught exception, and 2 for bad usage.\n\n"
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
  text +=
      "\n## V8's spellings\n\n"
      "A flag of V8 that has no meaning here is refused, with the reason and the nearest flag.\n"
      "`driver/v8_flags.def` lists both kinds.\n\n| flag | stands for |\n|---|---|\n";
  for (const V8Spelling& row : v8_spellings()) {
    text += fmt::format("| `{0}` | {2}{1}{2} |\n", spelling(row), meaning(row), row.flags.empty() ? "" : "`");
  }
  return text;
}

}  // namespace seafan
