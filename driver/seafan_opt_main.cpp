// The `seafan-opt` command: runs passes on text IR, bytecode assembly or recordings, with no program.
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <system_error>

#include "driver/assembly/assembly.h"
#include "driver/command_line.h"
#include "driver/prover/prove.h"
#include "driver/recording/replay.h"
#include "driver/workbench/offline_compiler.h"
#include "driver/workbench/pipeline_setup.h"
#include "driver/workbench/reduce.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"
#include "support/descriptors.h"

namespace seafan {
namespace {

constexpr int kExitBadInput = 1;

constexpr const char* kUsage =
    "Usage: seafan-opt [flags] FILE.sea [--run ARGS...]  read text IR, run --passes, print the result\n"
    "       seafan-opt [flags] FILE.json                 replay a compilation that --record wrote\n"
    "       seafan-opt [flags] FILE.sbc [--run ARGS...]  lift bytecode assembly, then as for text IR\n"
    "       seafan-opt [flags] [-]                       read any of those from standard input\n"
    "       seafan-opt [flags] DIR --emit=csv|jsonl      replay every recording, and print a row for each pass\n"
    "       seafan-opt --prove [FILE.rules]              prove rules, or the built-in ones and the typer\n";

struct Invocation {
  std::vector<std::string> flag_words;
  std::optional<std::string> path;
  std::vector<std::string> run_arguments;

  // The command line overrides what a recording sets.
  Flags flags(std::span<const std::string> recorded = {}) const {
    Flags result;
    for (const std::span<const std::string> words : {recorded, std::span(flag_words)}) {
      for (const std::string& word : words) {
        if (const auto error = apply_flag(result, word)) throw UsageError{*error + " (see seafan-opt --help)"};
      }
    }
    return result;
  }
};

// Unlike a script, the input has no arguments of its own, so flags may follow it. After --run, -1 is a value.
Invocation parse_invocation(std::span<const std::string> words) {
  Invocation invocation;
  bool is_running = false;
  for (const std::string& word : words) {
    const bool is_file_name =
        word == "-" || word.ends_with(".sea") || word.ends_with(".sbc") || word.ends_with(".json");
    if (word.starts_with("--") || (!is_running && word.size() > 1 && word[0] == '-')) {
      invocation.flag_words.push_back(word == "-h" ? "--help" : word);
      is_running |= word == "--run" || word == "-run";
    } else if (is_running && (invocation.path || !is_file_name)) {
      invocation.run_arguments.push_back(word);
    } else if (invocation.path) {
      throw UsageError{fmt::format("one file at a time: {} follows {}", word, *invocation.path)};
    } else {
      invocation.path = word;
    }
  }
  return invocation;
}

struct Input {
  enum class Form : uint8_t { TextIr, Assembly, Recording };

  explicit Input(const std::string& path) : name(path == "-" ? "[stdin]" : path) {
    std::optional<std::string> bytes = read_text_file(path == "-" ? "/dev/stdin" : path);
    if (!bytes) throw UsageError{fmt::format("cannot read {}: {}", name, std::strerror(errno))};
    text = std::move(*bytes);
    const auto has_line = [&](const std::string& start) {
      return text.starts_with(start) || text.find('\n' + start) != text.npos;
    };
    const size_t first = text.find_first_not_of(" \t\r\n");
    if (name.ends_with(".sbc") || has_line("seafan-bytecode ") || has_line("bytecode @")) form = Form::Assembly;
    if (name.ends_with(".json") || (first != text.npos && text[first] == '{')) form = Form::Recording;
  }

  // For the two forms that are text.
  std::vector<std::unique_ptr<ParsedIr>> parse(const Flags& flags) const {
    return form == Form::Assembly ? assemble(text, flags) : parse_ir(text);
  }

  std::string name;
  std::string text;
  Form form = Form::TextIr;
};

int compile_text(const Invocation& invocation, const Input& input) {
  Flags flags = invocation.flags();
  if (!flags.passes) flags.passes = "none";
  OfflineCompiler compiler(flags, invocation.run_arguments, input.name);
  for (const std::unique_ptr<ParsedIr>& unit : input.parse(flags)) compiler.compile(*unit);
  return compiler.finish();
}

int replay(const Invocation& invocation, const Input& input) {
  Flags flags;
  Replay recording(input.text, flags);
  const RecordingHead& head = recording.head();
  flags = invocation.flags(head.flags);
  const auto note_if_left_out = [](std::string_view flag, const Flags::List& recorded, const Flags::List& given) {
    if (recorded.empty() || !given.empty()) return;
    fmt::print(stderr, "note: this was recorded with {}={}, which a replay loads only if told to\n", flag, recorded[0]);
  };
  note_if_left_out("--load-pass", head.plugins, flags.load_pass);
  note_if_left_out("--load-rules", head.rule_files, flags.load_rules);
  OfflineCompiler compiler(flags, invocation.run_arguments, input.name);
  compiler.compile(recording);
  return compiler.finish();
}

// The reducer works on text, in which a recording has become its lifted graph with its callees and all its answers.
std::string as_text(const Input& input) {
  const Flags flags;
  if (input.form != Input::Form::Recording) {
    const auto units = input.parse(flags);
    if (units.size() > 1) throw UsageError{"--reduce takes one header, but the file has several version lines"};
    return print_ir(units[0]->graphs);
  }
  Replay recording(input.text, flags);
  recording.recall_all();
  const RecordingHead& head = recording.head();
  std::vector<NamedGraph> graphs{{recording.lift(head.request)}};
  for (const RecordedProfile& profile : head.profiles) {
    if (profile.function != head.request.function) graphs.push_back({recording.lift(profile.function)});
  }
  return print_ir(graphs);
}

int process(const Invocation& invocation, const Input& input) {
  const Flags flags = invocation.flags();
  try {
    if (flags.reduce.empty()) return (input.form == Input::Form::Recording ? replay : compile_text)(invocation, input);
    const PipelineSetup plugins_with_ops(flags);
    fmt::print("{}", reduce(as_text(input), flags, invocation.run_arguments));
    return 0;
  } catch (const InputError& error) {
    std::fflush(stdout);
    fmt::print(stderr, "{}", error.describe(input.name, input.text));
    return kExitBadInput;
  }
}

// One file that cannot be replayed is reported, and costs only its own rows.
int process_corpus(const Invocation& invocation, const std::string& folder) {
  const Flags flags = invocation.flags();
  if (!PassRows::is_form(flags.emit) || !flags.reduce.empty() || flags.run)
    throw UsageError{fmt::format("{} is a folder, for which there are --emit=csv and --emit=jsonl", folder)};
  std::vector<std::string> paths;
  try {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      if (entry.path().extension() == ".json" && !entry.is_directory()) paths.push_back(entry.path());
    }
  } catch (const std::filesystem::filesystem_error& error) {
    throw UsageError{fmt::format("cannot read the folder {}: {}", folder, error.code().message())};
  }
  if (paths.empty()) throw UsageError{fmt::format("{} holds no recording; seafan --record=DIR makes them", folder)};
  std::ranges::sort(paths);
  const PipelineSetup refuses_bad_flags(flags);
  PassRows::print_header(flags.emit);
  int exit_code = 0;
  for (const std::string& path : paths) {
    try {
      exit_code = std::max(exit_code, process(invocation, Input(path)));
    } catch (const UsageError& error) {
      fmt::print(stderr, "seafan-opt: {}: {}\n", path, error.message);
      exit_code = kExitBadUsage;
    }
  }
  return exit_code;
}

int run_command(const Invocation& invocation) {
  const Flags flags = invocation.flags();
  if (flags.help || flags.version || flags.list_passes) {
    fmt::print("{}", flags.help      ? kUsage + flags_help()
                     : flags.version ? "seafan-opt " SEAFAN_VERSION "\n"
                                     : PipelineSetup(flags).describe());
    return 0;
  }
  if (flags.bisect || !flags.record.empty() || !flags.save_profile.empty() || !flags.load_profile.empty())
    throw UsageError{"--bisect, --record and profiles need a program: give them to seafan"};
  if (!flags.run_this.empty() && !flags.run) throw UsageError{"--run-this needs --run"};
  if (!flags.unsafe_remove_checks.empty())
    fmt::print(stderr, "seafan-opt: warning: with --unsafe-remove-checks, results may be WRONG\n");
  if (flags.prove) return prove(flags, invocation.path);
  if (!invocation.path && isatty(STDIN_FILENO)) throw UsageError{fmt::format("no file to read\n{}", kUsage)};

  const std::string path = invocation.path.value_or("-");
  if (std::error_code ignored; std::filesystem::is_directory(path, ignored)) return process_corpus(invocation, path);
  const Input input(path);
  PassRows::print_header(flags.emit);
  return process(invocation, input);
}

}  // namespace
}  // namespace seafan

int main(int count, char** arguments) {
  seafan::unbuffer_standard_streams();
  try {
    const int exit_code =
        seafan::run_command(seafan::parse_invocation(std::vector<std::string>(arguments + 1, arguments + count)));
    if (seafan::lost_output) throw std::system_error(seafan::lost_output, std::generic_category());
    return exit_code;
  } catch (const std::system_error& error) {
    fmt::print(stderr, "seafan-opt: cannot write the output: {}\n", error.code().message());
    return seafan::kExitBadUsage;
  } catch (const seafan::UsageError& error) {
    fmt::print(stderr, "seafan-opt: {}\n", error.message);
    return seafan::kExitBadUsage;
  }
}
