// The `seafan` command.
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <new>

#include "driver/command_line.h"
#include "driver/engine.h"
#include "driver/repl/repl.h"
#include "driver/reports/output_file.h"
#include "driver/workbench/bisect.h"
#include "driver/workbench/pipeline_setup.h"
#include "runtime/heap/region.h"
#include "support/descriptors.h"
#include "support/source.h"
#include "support/unicode.h"

namespace seafan {
namespace {

constexpr const char* kUsage =
    "Usage: seafan [flags] FILE [args...]     run a script or a module, JavaScript or TypeScript\n"
    "       seafan [flags] -e CODE [args...]  run CODE; with -p for -e, print its value too\n"
    "       seafan [flags] [-]                run the script on standard input\n"
    "       seafan [flags] [-i]               the REPL, if standard input is a terminal or -i is given\n";

int refuse(std::string_view problem) {
  fmt::print(stderr, "seafan: {}\n", problem);
  return kExitBadUsage;
}

int run_command(std::span<const std::string> command) {
  CommandLine line = parse_command_line(command.subspan(1));
  if (line.error) return refuse(*line.error + " (see seafan --help)");
  if (line.wants_markdown || line.flags.help || line.flags.version) {
    const std::string text = line.wants_markdown ? flags_markdown()
                             : line.flags.help   ? kUsage + flags_help()
                                                 : "seafan " SEAFAN_VERSION "\n";
    fmt::print("{}", text);
    return 0;
  }
  if (!line.flags.emit.empty() || !line.flags.target.empty() || line.flags.run || !line.flags.run_this.empty() ||
      !line.flags.reduce.empty() || line.flags.prove) {
    return refuse("--emit, --target, --run, --run-this, --reduce and --prove are flags of seafan-opt");
  }
  try {
    const PipelineSetup setup(line.flags);
    if (line.flags.list_passes) {
      fmt::print("{}", setup.describe());
      return 0;
    }
  } catch (const UsageError& error) {
    return refuse(error.message);
  }
  MainProgram program{.path = "[eval]", .process_arguments = line.operands, .prints_result = line.prints_result};
  const bool names_program = line.code || !line.operands.empty();
  if (line.is_interactive || (!names_program && isatty(STDIN_FILENO))) {
    if (line.flags.bisect) return refuse("--bisect needs a program that it can run again, so it has no REPL");
    if (!line.names_natives) line.flags.allow_natives_syntax = true;
    program.interact = run_repl;
    if (!names_program) {
      program = {.path = "[repl]", .interact = run_repl};
      line.code = "";
    }
    if (isatty(STDIN_FILENO)) fmt::print("Seafan " SEAFAN_VERSION ". Type .help for help.\n");
  }
  program.process_arguments.insert(program.process_arguments.begin(), command[0]);
  program.engine_arguments.assign(command.begin() + 1, command.end() - std::ssize(line.operands));
  if (!line.code) {
    const bool is_piped = line.operands.empty() || line.operands[0] == "-";
    program.path = is_piped ? "[stdin]" : line.operands[0];
    line.code = read_text_file(is_piped ? "/dev/stdin" : program.path);
    if (!line.code) return refuse(fmt::format("cannot read {}: {}", program.path, std::strerror(errno)));
    std::error_code failure;
    if (!is_piped) program.process_arguments[1] = std::filesystem::absolute(program.path, failure).lexically_normal();
  }
  program.text = to_utf16(*std::exchange(line.code, std::nullopt));
  if (line.flags.bisect) return bisect(line.flags, program, command);

  // Unlike the stack, the C heap lies low enough for native code to address the runtime with 32 bits.
  std::unique_ptr<Engine> engine;
  try {
    engine = std::make_unique<Engine>(std::move(line.flags));
  } catch (const UsageError& error) {
    return refuse(error.message);
  }
  engine->finish_on_signals();
  const int exit_code = engine->run(std::move(program));
  // Taking the heap apart would only delay the exit.
  std::fflush(nullptr);
  std::_Exit(exit_code);
}

}  // namespace
}  // namespace seafan

int main(int count, char** arguments) {
  std::set_new_handler([] { seafan::exit_out_of_memory("The system has no more memory to give."); });
  seafan::unbuffer_standard_streams();
  // A closed pipe is an error of the write, which the program can hear of.
  std::signal(SIGPIPE, SIG_IGN);
  const int exit_code = seafan::run_command(std::vector<std::string>(arguments, arguments + count));
  return seafan::flush_standard_output() ? exit_code : seafan::kExitUncaught;
}
