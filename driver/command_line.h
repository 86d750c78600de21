// Reads a command's arguments into Flags, and describes the flag table.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/flags.h"

namespace seafan {

inline constexpr int kExitUncaught = 1;
inline constexpr int kExitBadUsage = 2;

// Applies one argument such as "--no-opt" or "--stack_size=500". Gives what is wrong with it, if anything is.
std::optional<std::string> apply_flag(Flags& flags, std::string_view argument);

struct CommandLine {
  Flags flags;
  std::optional<std::string> code;    // of -e
  std::vector<std::string> operands;  // the first argument that is no flag, and all after it
  bool wants_markdown = false;        // --help=markdown
  bool prints_result = false;         // -p
  bool is_interactive = false;        // -i
  bool names_natives = false;         // so that the REPL does not turn them on
  std::optional<std::string> error;
};

// `arguments` come without the command's name.
CommandLine parse_command_line(std::span<const std::string> arguments);

// Every flag with its meaning: for --help, and as the page docs/flags.md.
std::string flags_help();
std::string flags_markdown();

}  // namespace seafan
