// A runtime with its builtins and its flags, and the life of one program in it.
#pragma once

#include <string>
#include <vector>

#include "runtime/runtime.h"
#include "support/flags.h"

namespace seafan {

class Interruption;
class Observer;
class Optimizer;

struct MainProgram {
  std::string path;  // or a name for text that is in no file
  std::u16string text;
  std::vector<std::string> process_arguments;  // process.argv
  std::vector<std::string> engine_arguments;   // process.execArgv
  bool prints_result = false;
  // What follows the text, if not the event loop. The REPL comes this way so that only `seafan` links its library.
  Status (*interact)(Runtime&) = nullptr;
};

class Engine {
 public:
  explicit Engine(Flags flags);
  ~Engine();

  Runtime& runtime() { return runtime_; }
  Optimizer& optimizer() { return *optimizer_; }

  // Runs the program and its event loop, reports an uncaught exception, and finishes. Gives the exit code.
  int run(MainProgram program);
  // The reports that flags ask for at exit; process.exit comes here too. Output that is lost fails the run.
  void finish();
  // Makes Ctrl-C, SIGTERM and SIGHUP finish the run before they end the process. For the engine that owns the process.
  void finish_on_signals();

 private:
  Flags flags_;
  Runtime runtime_;
  std::vector<std::unique_ptr<Observer>> observers_;
  std::unique_ptr<Optimizer> optimizer_;
  Interruption* interruption_ = nullptr;  // one of the observers
};

// What is printed for an exception that nothing caught: file, line and caret, then the value with its stack.
std::string describe_uncaught(Runtime& rt, Value exception);

}  // namespace seafan
