// All that a program which embeds Seafan includes. docs/install.md describes it.
#pragma once

#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace seafan {

// What crosses between C++ and JavaScript. std::monostate is undefined; any other value arrives as its String().
using HostValue = std::variant<std::monostate, bool, double, std::string>;

// A bad flag, a syntax error or an uncaught exception, in the words that the command would print.
struct VmError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// One realm, for use on the thread that made it. Every member may throw a VmError, after which the Vm still works.
class Vm {
 public:
  // Takes the flags of the `seafan` command, such as "--backend=graph".
  explicit Vm(const std::vector<std::string>& flags = {});
  // Writes the reports that flags such as --html ask for.
  ~Vm();

  // Runs a global script, and then its promise jobs and timers. Gives the value of its last statement.
  HostValue run(std::string_view source, std::string_view file_name = "[embedded]");
  // `function` is an expression, such as "add" or "counter.next", which is called on `counter`.
  // Promise jobs and timers run afterwards here too.
  HostValue call(std::string_view function, const std::vector<HostValue>& arguments = {});
  // The text IR that the pipeline makes of a function that has run, from the feedback that it has now.
  std::string graph(std::string_view function);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace seafan
