// All that a program which embeds Seafan includes. docs/embedding.md describes it.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

namespace seafan {

class Graph;
struct VmState;

// What `run` and `call` take and give. std::monostate is undefined; any other value arrives as its String().
using HostValue = std::variant<std::monostate, bool, double, std::string>;

// Any JavaScript value, which stays alive for as long as a copy of this does. One that came from a Vm belongs to it,
// and to its thread. A member throws a JsError for what JavaScript throws, and a VmError if the value is of the wrong
// type or its Vm is gone.
class JsValue {
 public:
  enum class Type : unsigned char { Undefined, Null, Boolean, Number, String, Symbol, BigInt, Object, Array, Function };

  JsValue() : type_(Type::Undefined) {}
  JsValue(std::nullptr_t) : held_(nullptr), type_(Type::Null) {}
  template <class T>
    requires std::is_same_v<T, bool>
  JsValue(T truth) : held_(truth), type_(Type::Boolean) {}
  template <class T>
    requires(std::is_arithmetic_v<T> && !std::is_same_v<T, bool>)
  JsValue(T number) : held_(static_cast<double>(number)), type_(Type::Number) {}
  JsValue(std::string utf8) : held_(std::move(utf8)), type_(Type::String) {}
  JsValue(const char* utf8) : JsValue(std::string(utf8)) {}

  Type type() const { return type_; }
  // These convert nothing.
  bool as_boolean() const;
  double as_number() const;
  std::string as_string() const;
  // ===
  bool operator==(const JsValue& other) const;

  // Of an object, an array or a function. A key is a string, a number or a symbol. Getters, setters and proxies run.
  JsValue get(const JsValue& key) const;
  void set(const JsValue& key, const JsValue& value) const;
  std::vector<std::string> keys() const;  // as Object.keys
  std::vector<JsValue> items() const;     // of an array, or of anything else with a length

  // Of a function. Promise jobs and timers wait for Vm::run_pending_work, or for the next `run` or `call` of the Vm.
  JsValue call(const std::vector<JsValue>& arguments = {}, const JsValue& receiver = {}) const;
  JsValue construct(const std::vector<JsValue>& arguments = {}) const;

 private:
  friend struct VmState;
  struct Reference;

  std::variant<std::monostate, std::nullptr_t, bool, double, std::string, std::shared_ptr<const Reference>> held_;
  Type type_;
};

// A bad flag, a syntax error or an uncaught exception, in the words that the command would print.
struct VmError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// What JavaScript has thrown. Thrown by a host function, it throws `value` in JavaScript.
struct JsError : VmError {
  explicit JsError(JsValue thrown, const std::string& report = "a JavaScript exception", std::string trace = {})
      : VmError(report), value(std::move(thrown)), stack(std::move(trace)) {}

  JsValue value;
  std::string stack;  // the value's own; empty if it has none
};

// One realm, for use on the thread that made it. Every member may throw a VmError, after which the Vm still works.
class Vm {
 public:
  // There are at least as many arguments as the function's length. A C++ exception becomes a JavaScript Error.
  using HostFunction = std::function<JsValue(const std::vector<JsValue>& arguments, const JsValue& receiver)>;

  struct Compiled {
    std::string text;              // its text IR
    std::shared_ptr<Graph> graph;  // to read through ir/graph.h; it may outlive the Vm
  };

  // Takes the flags of the `seafan` command, such as "--backend=graph".
  explicit Vm(const std::vector<std::string>& flags = {});
  Vm(const Vm&) = delete;
  Vm& operator=(const Vm&) = delete;
  // Writes the reports that flags such as --html ask for.
  ~Vm();

  // Runs a global script, and then its promise jobs and timers. Gives the value of its last statement.
  HostValue run(std::string_view source, std::string_view file_name = "[embedded]");
  // `function` is an expression, such as "add" or "counter.next", which is called on `counter`.
  // Promise jobs and timers run afterwards here too.
  HostValue call(std::string_view function, const std::vector<HostValue>& arguments = {});
  // The text IR that the pipeline makes of a function that has run, from the feedback that it has now.
  std::string graph(std::string_view function);

  // As `run`, but gives the value itself.
  JsValue evaluate(std::string_view source, std::string_view file_name = "[embedded]");
  // Promise jobs and timers. Within a host function they wait, here and in the members above.
  void run_pending_work();

  JsValue global();
  JsValue object(const std::vector<std::pair<JsValue, JsValue>>& properties = {});
  JsValue array(const std::vector<JsValue>& items = {});
  JsValue function(std::string_view name, unsigned length, HostFunction body);

  // Optimizes it now with the best back end, and has its calls run that code. One that has never run gets no guesses.
  Compiled compile(const JsValue& function);

 private:
  std::shared_ptr<VmState> state_;
};

}  // namespace seafan
