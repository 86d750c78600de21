// The `seafan-opt` command: runs passes on text IR or on a recording, with no program.
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <system_error>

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
    "       seafan-opt [flags] [-]                       read either from standard input\n"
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
    const bool is_file_name = word == "-" || word.ends_with(".sea") || word.ends_with(".json");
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

int compile_text(const Invocation& invocation, std::string_view text) {
  Flags flags = invocation.flags();
  if (!flags.passes) flags.passes = "none";
  OfflineCompiler compiler(flags, invocation.run_arguments);
  for (const std::unique_ptr<ParsedIr>& unit : parse_ir(text)) compiler.compile(*unit);
  return compiler.finish();
}

int replay(const Invocation& invocation, std::string_view json) {
  Flags flags;
  Replay recording(json, flags);
  const RecordingHead& head = recording.head();
  flags = invocation.flags(head.flags);
  const auto note_if_left_out = [](std::string_view flag, const Flags::List& recorded, const Flags::List& given) {
    if (recorded.empty() || !given.empty()) return;
    fmt::print(stderr, "note: this was recorded with {}={}, which a replay loads only if told to\n", flag, recorded[0]);
  };
  note_if_left_out("--load-pass", head.plugins, flags.load_pass);
  note_if_left_out("--load-rules", head.rule_files, flags.load_rules);
  OfflineCompiler compiler(flags, invocation.run_arguments);
  compiler.compile(recording);
  return compiler.finish();
}

// The reducer works on text, in which a recording has become its lifted graph with its callees and all its answers.
std::string as_text(std::string_view input, bool is_recording) {
  if (!is_recording) {
    const auto units = parse_ir(input);
    if (units.size() > 1) throw UsageError{"--reduce takes one header, but the file has several version lines"};
    return print_ir(units[0]->graphs);
  }
  const Flags flags;
  Replay recording(input, flags);
  recording.recall_all();
  const RecordingHead& head = recording.head();
  std::vector<NamedGraph> graphs{{recording.lift(head.request)}};
  for (const RecordedProfile& profile : head.profiles) {
    if (profile.function != head.request.function) graphs.push_back({recording.lift(profile.function)});
  }
  return print_ir(graphs);
}

int run_command(const Invocation& invocation) {
  const Flags flags = invocation.flags();
  if (flags.help || flags.version || flags.list_passes) {
    fmt::print("{}", flags.help      ? kUsage + flags_help()
                     : flags.version ? "seafan-opt " SEAFAN_VERSION "\n"
                                     : PipelineSetup(flags).describe());
    return 0;
  }
  if (flags.bisect || !flags.record.empty())
    throw UsageError{"--bisect and --record need a program: give them to seafan"};
  if (flags.prove) return prove(flags, invocation.path);
  if (!invocation.path && isatty(STDIN_FILENO)) throw UsageError{fmt::format("no file to read\n{}", kUsage)};

  const bool is_piped = invocation.path.value_or("-") == "-";
  const std::string name = is_piped ? "[stdin]" : *invocation.path;
  const std::optional<std::string> input = read_text_file(is_piped ? "/dev/stdin" : name);
  if (!input) throw UsageError{fmt::format("cannot read {}: {}", name, std::strerror(errno))};
  const size_t first = input->find_first_not_of(" \t\r\n");
  const bool is_recording = name.ends_with(".json") || (first != input->npos && (*input)[first] == '{');
  try {
    if (flags.reduce.empty()) return (is_recording ? replay : compile_text)(invocation, *input);
    const PipelineSetup plugins_with_ops(flags);
    fmt::print("{}", reduce(as_text(*input, is_recording), flags.reduce));
  } catch (const InputError& error) {
    std::fflush(stdout);
    fmt::print(stderr, "{}", error.describe(name, *input));
    return kExitBadInput;
  }
  return 0;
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
