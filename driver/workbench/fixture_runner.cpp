#include "driver/workbench/fixture_runner.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "backend/processor.h"
#include "driver/command_line.h"
#include "driver/engine.h"
#include "driver/workbench/child_process.h"
#include "driver/workbench/fixture_heap.h"
#include "driver/workbench/pass_reporter.h"
#include "driver/workbench/pipeline_setup.h"
#include "host/host.h"
#include "ir/text/fact_writer.h"
#include "ir/values.h"
#include "passes/lower/lower.h"
#include "runtime/language/scripts.h"
#include "runtime/operations/calls.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "support/unicode.h"

namespace seafan {
namespace {

template <class Id>
std::string name_in(const NamedGraph& named, Id id) {
  return FactWriter(named.graph->facts, &named.names).write(id).text;
}

std::string name_of(const NamedGraph& named) { return name_in(named, named.graph->function); }

Flags runtime_flags(const Flags& given) {
  Flags flags;
  flags.opt = flags.sparkplug = false;
  flags.predictable = flags.verify_ir = true;
  flags.backend = given.run                                                                       ? given.backend
                  : given.emit == "registers" || (given.emit == "asm" && given.backend == "fast") ? "fast"
                                                                                                  : "llvm";
  // For their probes.
  flags.load_pass = given.load_pass;
  flags.plugin_option = given.plugin_option;
  flags.stress_gc = given.stress_gc;
  flags.stress_deopt = given.stress_deopt;
  return flags;
}

// Whether anything depends on more than which cell it is.
bool is_looked_into(Node cell) {
  constexpr Op kBlind[] = {Op::FrameState, Op::VirtualObject, Op::CheckValue, Op::SameWord};
  return std::ranges::any_of(cell.uses(), [&](Use use) { return !std::ranges::count(kBlind, use.user.op()); });
}

bool is_closure_context(Node node) {
  if (node.is(Op::Parameter)) return node.reg() == registers::kContext;
  return is_field_access(node) && node.field() == fields::function_context();
}

class FixtureSession final : private DeoptListener {
 public:
  FixtureSession(const Flags& flags, std::span<const NamedGraph> graphs, const NamedGraph& subject)
      : engine_(runtime_flags(flags)),
        rt_(engine_.runtime()),
        graphs_(graphs),
        subject_(subject),
        backend_(make_backend(top_backend(rt_.flags), rt_, *this, lower_for, find_processor(flags.target))),
        receiver_(flags.run_this.empty() ? "undefined" : flags.run_this),
        arguments_(rt_.heap),
        codes_(rt_.heap) {
    // These functions have no bytecode for a stack trace to show.
    rt_.tiering = nullptr;
  }

  void list(std::string_view form) {
    make_heap();
    const std::unique_ptr<CodeJob> job = prepare(subject_);
    Listings& listings = job->listings;
    (form == "asm" ? listings.wants_assembly : form == "llvm" ? listings.wants_llvm : listings.wants_registers) = true;
    job->compile();
    job->finish();
    fmt::print("; {}\n{}{}{}\n", name_of(subject_), listings.assembly, listings.llvm, listings.registers);
  }

  void run(std::span<const std::string> expressions) {
    arguments_.push_back(evaluate(receiver_));
    for (const std::string& expression : expressions) arguments_.push_back(evaluate(expression));
    make_heap();
    JSFunction* closure = heap_->closure(subject_.graph->function);
    // Linking one graph names the functions that it calls.
    for (size_t next = 0; next < heap_->functions().size();) {
      const FunctionId function = heap_->functions()[next++];
      const auto found = std::ranges::find(graphs_, function, [](const auto& named) { return named.graph->function; });
      if (found != graphs_.end()) install(*found);
    }
    const Value result = call(rt_, closure, arguments_[0], Arguments(arguments_).from(1));
    if (result.is_exception()) return fmt::print("{} throws {}\n", name_of(subject_), show(rt_.take_exception()));
    fmt::print("{} returns {}\n", name_of(subject_), show(result));
  }

 private:
  void make_heap() {
    std::vector<std::shared_ptr<Graph>> graphs;
    for (const NamedGraph& named : graphs_) graphs.push_back(named.graph);
    heap_.emplace(rt_, subject_.graph->facts, graphs, Arguments(arguments_.data(), arguments_.size()));
  }

  Value evaluate(const std::string& expression) {
    const Value value = run_script(rt_, std::make_shared<Source>("[argument]", to_utf16('(' + expression + "\n)")));
    // An integer is a Smi however it was computed.
    if (!value.is_exception()) return value.is_number() ? Value::number(rt_, value.as_number()) : value;
    throw UsageError{fmt::format("--run takes JavaScript expressions, but {} gives {}", shell_quoted(expression),
                                 show(rt_.take_exception()))};
  }

  std::string show(Value value) {
    if (value.is_hole()) return "the hole";
    if (value.is_cell() && is_internal_kind(value.as_cell()->kind))
      return fmt::format("a {}", kCellKindNames[static_cast<size_t>(value.as_cell()->kind)]);
    if (value.has_kind(CellKind::Error)) {
      if (Maybe<String*> text = to_string(rt_, value); !text.is_exception()) return (*text)->to_utf8();
    } else if (Maybe<std::string> text = inspect_value(rt_, value); !text.is_exception()) {
      return *text;
    }
    rt_.take_exception();
    return describe(rt_, value);
  }

  std::unique_ptr<CodeJob> prepare(const NamedGraph& named) {
    std::unique_ptr<CodeJob> job = backend_->prepare(named.graph, *heap_);
    codes_.push_back(job->code());
    job->code()->as<Code>().id = &named - graphs_.data();
    return job;
  }

  void install(const NamedGraph& named) {
    const std::unique_ptr<CodeJob> job = prepare(named);
    if (const std::string lack = lack_of(named); !lack.empty())
      throw UsageError{fmt::format("--run: {} needs {}, which only its program has", name_of(named), lack)};
    job->reports_operands = true;
    job->compile();
    job->finish();
    Code& code = job->code()->as<Code>();
    code.publish();
    code.function->entry = code.entry();
  }

  std::string lack_of(const NamedGraph& named) const {
    constexpr Op kReadBytecode[] = {Op::JSCreateClosure, Op::JSCreateObject, Op::JSCreateConstantArray,
                                    Op::JSGetTemplateObject};
    if (named.graph->osr_offset) return "the frame of a running loop";
    for (Node node : named.graph->nodes()) {
      if (std::ranges::count(kReadBytecode, node.op())) return fmt::format("the bytecode behind {}", node.info().name);
      if (node.is(Op::Constant) && heap_->is_placeholder(node.constant()) && is_looked_into(node))
        return "the contents of " + name_in(named, node.constant());
      if (is_field_access(node) && is_closure_context(unrefined(node.value())))
        return "the variables that it closes over";
    }
    return "";
  }

  // There is no interpreter frame to go on in.
  void deoptimized(Code& code, const Deoptimization& exit) override {
    const NamedGraph& named = graphs_[code.id];
    const Node check = named.graph->node(exit.check);
    std::string operands;
    for (const Value operand : exit.operands) {
      if (!operand.is_hole()) operands += (operands.empty() ? " " : ", ") + show(operand);
    }
    fmt::print("{} deoptimizes{}: {}, at {} = {}{}\n", name_of(subject_),
               &named == &subject_ ? "" : " in " + name_of(named),
               exit.is_forced ? "forced by --stress-deopt" : describe(exit.reason), named.names.value(check),
               check.info().name, operands);
    if (exit.reason == DeoptReason::WrongShape) {
      for (const std::string& shape : heap_->undeclared_shapes())
        fmt::print(stderr, "note: no shape that the graph uses agrees with an argument's, {}\n", shape);
    }
    std::fflush(nullptr);
    _exit(0);
  }

  Engine engine_;
  Runtime& rt_;
  std::span<const NamedGraph> graphs_;
  const NamedGraph& subject_;
  const std::unique_ptr<Backend> backend_;
  const std::string receiver_;
  ValueVector arguments_;  // the receiver first
  ValueVector codes_;
  std::optional<FixtureHeap> heap_;
};

ChildResult in_child(const Flags& flags, std::span<const NamedGraph> graphs, const NamedGraph& subject,
                     FunctionRef<void(FixtureSession&)> work, double most_seconds) {
  // It outlives the child's exit, which spares taking its heap apart.
  std::unique_ptr<FixtureSession> session;
  return run_child(
      [&] {
        try {
          session = std::make_unique<FixtureSession>(flags, graphs, subject);
          work(*session);
          return 0;
        } catch (const UsageError& error) {
          fmt::print(stderr, "seafan-opt: {}\n", error.message);
          return kExitBadUsage;
        }
      },
      most_seconds);
}

int in_session(const Flags& flags, std::span<const NamedGraph> graphs, const NamedGraph& subject,
               FunctionRef<void(FixtureSession&)> work) {
  const ChildResult child = in_child(flags, graphs, subject, work, HUGE_VAL);
  fmt::print("{}", child.output);
  std::fflush(stdout);
  fmt::print(stderr, "{}", child.errors);
  if (!child.signal) return child.exit_code;
  fmt::print(stderr, "error: {} {}; perhaps it uses a value as what no check has shown it to be\n", name_of(subject),
             child.ending());
  return kExitBrokenGraph;
}

}  // namespace

int run_fixture(const Flags& flags, std::span<const NamedGraph> graphs, const NamedGraph& subject,
                std::span<const std::string> arguments) {
  return in_session(flags, graphs, subject, [&](FixtureSession& session) { session.run(arguments); });
}

std::string why_not_runnable(const Flags& flags, std::span<const NamedGraph> graphs, const NamedGraph& subject,
                             std::span<const std::string> arguments) {
  Flags running = flags;
  running.run = true;
  running.backend = "fast";
  const ChildResult child =
      in_child(running, graphs, subject, [&](FixtureSession& session) { session.run(arguments); }, 1);
  if (child.succeeded()) return "";
  if (child.signal) return fmt::format("{} {}", name_of(subject), child.is_cut_off() ? "does not end" : child.ending());
  return child.errors.substr(0, child.errors.find('\n'));
}

int list_fixture(const Flags& flags, std::span<const NamedGraph> graphs, const NamedGraph& subject) {
  Flags listing = flags;
  listing.run = false;
  return in_session(listing, graphs, subject, [&](FixtureSession& session) { session.list(flags.emit); });
}

}  // namespace seafan
