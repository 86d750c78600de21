// Gathers lines until they parse, runs them, and prints the result or the exception.
#include "driver/repl/repl.h"

#include <cmath>
#include <cstdlib>

#include "driver/repl/line_editor.h"
#include "host/host.h"
#include "host/host_scripts.h"
#include "runtime/language/promise.h"
#include "runtime/language/scripts.h"
#include "runtime/operations/stack_trace.h"
#include "support/flags.h"
#include "support/unicode.h"

namespace seafan {
namespace {

constexpr const char* kHelp =
    ".break  forget the lines of an unfinished entry, as Ctrl-C does\n"
    ".exit   leave, as Ctrl-D does\n"
    ".help   print this\n"
    "_ is the last result. Natives such as %DebugPrint(x), require() and await all work here.\n";

std::string history_path() {
  if (const char* chosen = std::getenv("SEAFAN_REPL_HISTORY")) return chosen;
  const char* home = std::getenv("HOME");
  return home ? std::string(home) + "/.seafan_history" : "";
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kBlanks = " \t\r\n";
  text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
  return text.substr(0, text.find_last_not_of(kBlanks) + 1);
}

struct Entry {
  std::shared_ptr<const Source> source;
  CompileResult compiled;

  // Its error lies at the end of the text, so another line may mend it.
  bool is_unfinished() const { return !compiled.function && compiled.error.end >= source->text().size(); }
};

class Repl final : Root {
 public:
  explicit Repl(Runtime& rt) : Root(rt.heap), rt_(rt), editor_(history_path(), [this] { return do_due_work(); }) {}

  void run() {
    bool was_cancelled = false;
    for (std::string line, text;;) {
      const LineEditor::Outcome outcome = editor_.read(text.empty() ? "> " : "... ", line);
      const bool leaves_by_cancelling = outcome == LineEditor::Outcome::Cancelled && text.empty();
      if (outcome == LineEditor::Outcome::End || (leaves_by_cancelling && was_cancelled)) {
        if (!text.empty()) run_entry(compile(text));
        return;
      }
      was_cancelled = leaves_by_cancelling;
      if (leaves_by_cancelling) fmt::print("(To exit, press Ctrl-C again or Ctrl-D, or type .exit)\n");
      const std::string_view command = outcome == LineEditor::Outcome::Line ? trimmed(line) : ".break";
      if (command == ".exit") return;
      if (command == ".break") {
        text.clear();
      } else if (command == ".help") {
        fmt::print("{}", kHelp);
      } else if (!command.empty() || !text.empty()) {
        Entry entry = compile(text += line);
        if (entry.is_unfinished()) continue;
        text.clear();
        run_entry(std::move(entry));
      }
    }
  }

 private:
  void trace(Tracer& tracer) override { tracer.visit(last_result_); }

  Entry compile_as_it_is(const std::string& text) {
    ParseOptions options = parse_options(rt_);
    options.allows_top_level_await = true;
    const auto source = std::make_shared<const Source>(fmt::format("REPL{}", entry_count_ + 1), to_utf16(text));
    return {source, compile_script(source, options)};
  }

  // `{ a: 1 }` is more likely an object than a block.
  Entry compile(const std::string& text) {
    if (!trimmed(text).starts_with('{')) return compile_as_it_is(text);
    Entry object = compile_as_it_is("(" + text + ")");
    if (object.compiled.function) return object;
    Entry block = compile_as_it_is(text);
    if (block.compiled.function) return block;
    Entry open_object = compile_as_it_is("(" + text);
    return open_object.is_unfinished() ? std::move(open_object) : std::move(block);
  }

  void run_entry(Entry entry) {
    ++entry_count_;
    if (evaluate_and_print(std::move(entry)).is_exception()) print_exception();
  }

  Status evaluate_and_print(Entry entry) {
    const bool awaits = entry.compiled.awaits;
    Value result =
        JS_TRY(call(rt_, JS_TRY(instantiate(rt_, std::move(entry.compiled), *entry.source)), rt_.global_object));
    if (awaits) result = JS_TRY(wait_for(result.as<JSPromise>()));
    keep_as_underscore(result);
    fmt::print("{}\n", JS_TRY(inspect_value(rt_, result)));
    return Done{};
  }

  Value wait_for(JSPromise* promise) {
    promise->mark_as_handled();
    while (run_until_settled(rt_, promise).is_exception()) print_exception();
    if (promise->state() == JSPromise::State::Pending) {
      return throw_error(rt_, Builtin::Error, "Nothing is left that could settle the awaited promise");
    }
    return promise->state() == JSPromise::State::Rejected ? throw_value(rt_, promise->result()) : promise->result();
  }

  // Unless the user has put something else there.
  void keep_as_underscore(Value result) {
    const PropertyKey name = rt_.name<"_">();
    if (rt_.global_object->peek(rt_, name) != last_result_) return;
    const auto property = PropertyDescriptor::data(last_result_ = result, kMethodAttributes);
    (void)rt_.global_object->define_own_property(rt_, name, property, OnRefusal::ReturnFalse);
  }

  void print_exception() {
    const Value exception = rt_.take_exception();
    if (const std::string place = syntax_error_place(rt_, exception); !place.empty()) {
      return fmt::print("{}Uncaught {}\n", place, error_heading(rt_, exception.as<JSObject>()));
    }
    Maybe<std::string> shown = inspect_value(rt_, exception);
    if (shown.is_exception()) rt_.take_exception();
    fmt::print("Uncaught {}\n", shown.is_exception() ? describe(rt_, exception) : *shown);
  }

  int do_due_work() {
    for (;; print_exception()) {
      Maybe<double> wait = run_due_work(rt_);
      if (wait.is_exception()) continue;
      if (std::isinf(*wait)) return -1;
      // A predictable clock moves only when it is read.
      return static_cast<int>(std::clamp(std::ceil(*wait), 0.0, rt_.flags.predictable ? 1.0 : double{INT32_MAX}));
    }
  }

  Runtime& rt_;
  LineEditor editor_;
  uint32_t entry_count_ = 0;
  Value last_result_ = Value::hole();
};

}  // namespace

Status run_repl(Runtime& rt) {
  Repl(rt).run();
  return emit_exit(rt);
}

}  // namespace seafan
