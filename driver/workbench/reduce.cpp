// Each simplification is tried on all its candidates at once, then on ever smaller runs of them.
//
// Left alone, that ends in a graph which shows the fault but loads from undefined or loops for ever. So a candidate
// must also keep each Virtue that the graph has had so far.
#include "driver/workbench/reduce.h"

#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <set>

#include "driver/workbench/child_process.h"
#include "driver/workbench/fixture_runner.h"
#include "driver/workbench/pipeline_setup.h"
#include "ir/builder.h"
#include "ir/safety.h"
#include "ir/text/parser.h"
#include "ir/text/printer.h"
#include "ir/text/spelling.h"
#include "ir/verifier.h"
#include "support/flags.h"
#include "support/write_file.h"

namespace seafan {
namespace {

struct Simplification {
  bool (*suits)(Node node);
  void (*apply)(Editor& edit, Node node);
};

bool is_statement(Node node) {
  const Placement placement = node.info().placement;
  return placement != Placement::Head && placement != Placement::Tail && node.input_count() > 0 &&
         node.rep() != Rep::State && !node.is(Op::IsException);
}

Node earlier_value(Node node) {
  const std::vector<Node> inputs = node.values();
  const auto found = std::ranges::find(inputs, node.rep(), &Node::rep);
  return found == inputs.end() ? Node() : *found;
}

Node plain_value(Editor& edit, Rep rep) {
  if (rep == Rep::Int32) return edit.int32(0);
  if (rep == Rep::Float64) return edit.float64(0);
  if (rep == Rep::Word) return edit.graph.add(Op::SignExtend, {edit.int32(0)});
  return rep == Rep::Bool ? edit.boolean(false) : edit.undefined();
}

// What follows is cut off, and the node's value, if it has one, is the result.
void return_after(Editor& edit, Node node) {
  edit.graph.move_successor(node, {});
  const bool has_value = node.rep() != Rep::None && node.rep() != Rep::State && node.rep() != Rep::Word;
  edit.graph.add(Op::Return, {has_value ? edit.box(node) : edit.undefined()}, {}, {}, {node});
}

// The parser supplies frame states that the text leaves out, and the printer leaves those out again.
void empty_states(Editor& edit, Node node) {
  std::vector<Node> states;
  for (size_t i = 0; i < node.state_count(); ++i) {
    const Resumption resumption = default_resumption(node, i);
    states.push_back(edit.graph.add(Op::FrameState, {}, {edit.graph.function, 0, resumption, edit.facts.list({})}));
  }
  edit.graph.set_states(node, states);
}

constexpr Simplification kSimplifications[] = {
    {[](Node node) { return node.position() != Position(); },
     [](Editor& edit, Node node) { edit.graph.set_position(node, {}); }},
    {[](Node node) { return node.is(Op::Start) && !node.graph().assumptions.empty(); },
     [](Editor& edit, Node) { edit.graph.assumptions.clear(); }},
    {[](Node node) { return node.is(Op::Start) && !node.graph().inlinings.empty(); },
     [](Editor& edit, Node) { edit.graph.inlinings.clear(); }},
    {[](Node node) { return node.info().state_count() > 0; }, empty_states},
    {[](Node node) { return node.is(Op::Branch); }, [](Editor& edit, Node node) { edit.take_branch(node, false); }},
    {[](Node node) { return node.is(Op::Branch); }, [](Editor& edit, Node node) { edit.take_branch(node, true); }},
    {[](Node node) { return node.is_fixed() && node.next() && !node.next().is(Op::Return); }, return_after},
    {is_statement, [](Editor& edit, Node node) { edit.substitute(node, plain_value(edit, node.rep())); }},
    {[](Node node) { return is_statement(node) && earlier_value(node) && earlier_value(node) != node; },
     [](Editor& edit, Node node) { edit.substitute(node, earlier_value(node)); }},
    {[](Node node) { return is_statement(node) && node.rep() == Rep::Tagged; },
     [](Editor& edit, Node node) { edit.substitute(node, edit.graph.leaf(Op::Parameter, registers::argument(0))); }},
};

// The lines of the header, and whole graphs: what can go without touching a node.
std::vector<std::string_view> loose_parts(std::string_view text) {
  constexpr std::string_view kGraphEnd = "\n}\n";
  std::vector<std::string_view> parts;
  const size_t header_end = text.find("\ngraph ");
  for (size_t at = text.find('\n') + 1; at < header_end; at += parts.back().size()) {
    parts.push_back(text.substr(at, text.find('\n', at) + 1 - at));
  }
  for (size_t at = header_end; at < text.size(); at += parts.back().size()) {
    parts.push_back(text.substr(at, text.find(kGraphEnd, at) + kGraphEnd.size() - at));
  }
  return parts;
}

// Whether each loop has a way out, other than a failing check.
bool can_end(Graph& graph) {
  NodeMap<bool> reaches_end(graph);
  std::vector<Node> pending = graph.nodes();
  std::erase_if(pending, [](Node node) { return node.info().placement != Placement::Tail || node.is(Op::Branch); });
  while (!pending.empty()) {
    const Node node = pending.back();
    pending.pop_back();
    if (std::exchange(reaches_end[node], true)) continue;
    for (size_t i = 0; i < node.control_count(); ++i) pending.push_back(node.control(i));
  }
  return std::ranges::all_of(graph.nodes(), [&](Node node) { return !node.is(Op::Loop) || reaches_end[node]; });
}

// From the cheapest to test.
enum class Virtue : uint8_t { CanEnd, IsSafe, Runs };

class Reducer {
 public:
  Reducer(std::string text, const Flags& flags, std::span<const std::string> arguments)
      : text_(std::move(text)), flags_(flags), arguments_(arguments) {
    std::string pattern = std::filesystem::temp_directory_path() / "seafan-reduce-XXXXXX";
    if (!mkdtemp(pattern.data())) throw UsageError{"--reduce: cannot make a temporary folder"};
    folder_ = pattern;
  }

  ~Reducer() { std::filesystem::remove_all(folder_); }

  std::string run() {
    const ChildResult first = test(text_);
    if (!first.succeeded()) {
      throw UsageError{fmt::format("--reduce: the command must exit with 0 on the graph as it is, but it {}\n{}",
                                   first.ending(), first.errors)};
    }
    note_virtues();
    // A simplified loop may be endless.
    most_seconds_ = 10 * first.seconds + 1;
    const size_t old_count = std::ranges::count(text_, '\n');
    for (std::string before; std::exchange(before, text_) != text_;) {
      shrink([&](size_t first, size_t count) { return without_parts(first, count); });
      for (const Simplification& simplification : kSimplifications) {
        shrink([&](size_t first, size_t count) { return simplified(simplification, first, count); });
      }
    }
    fmt::print(stderr, "reduced from {} lines to {} in {} tests\n", old_count, std::ranges::count(text_, '\n'),
               tried_.size());
    if (const std::string reason = why_not_run(*parse_ir(text_)[0]); !reason.empty())
      fmt::print(stderr, "note: the result does not run, and nor did the original: {}\n", reason);
    return text_;
  }

 private:
  std::string why_not_run(const ParsedIr& parsed) const {
    for (const NamedGraph& named : parsed.graphs) {
      if (!passes_filter(parsed.facts[named.graph->function].name, flags_.trace_turbo_filter)) continue;
      if (std::string reason = why_not_runnable(flags_, parsed.graphs, named, arguments_); !reason.empty())
        return reason;
    }
    return "";
  }

  bool has(Virtue virtue, const ParsedIr& parsed) const {
    if (virtue == Virtue::Runs) return why_not_run(parsed).empty();
    return std::ranges::all_of(parsed.graphs, [&](const NamedGraph& named) {
      return virtue == Virtue::CanEnd ? can_end(*named.graph) : !verify_safety(*named.graph);
    });
  }

  void note_virtues() {
    const auto units = parse_ir(text_);
    for (const Virtue virtue : {Virtue::CanEnd, Virtue::IsSafe, Virtue::Runs}) {
      if (!virtues_.contains(virtue) && has(virtue, *units[0])) virtues_.insert(virtue);
    }
  }

  bool is_better(const std::string& text) {
    if (text.empty() || !tried_.insert(std::hash<std::string>()(text)).second) return false;
    const auto units = parse_ir(text);
    return std::ranges::all_of(virtues_, [&](Virtue virtue) { return has(virtue, *units[0]); }) &&
           test(text).succeeded();
  }

  ChildResult test(const std::string& text) {
    const std::string path = folder_ / "candidate.sea", line = flags_.reduce + ' ' + shell_quoted(path);
    if (!write_file(path, text)) throw UsageError{"--reduce: cannot write " + path};
    tried_.insert(std::hash<std::string>()(text));
    return run_child([&] { return execlp("sh", "sh", "-c", line.c_str(), nullptr); }, most_seconds_);
  }

  // `attempt` gives nothing past the last candidate, and an empty text for what is no valid graph.
  void shrink(FunctionRef<std::optional<std::string>(size_t first, size_t count)> attempt) {
    for (size_t count = std::bit_ceil<size_t>(std::ranges::count(text_, '\n')); count > 0; count /= 2) {
      for (size_t first = 0; const std::optional<std::string> text = attempt(first, count);) {
        if (is_better(*text)) {
          text_ = *text;
          note_virtues();
        } else {
          first += count;
        }
      }
    }
  }

  std::optional<std::string> simplified(const Simplification& simplification, size_t first, size_t count) const {
    const std::unique_ptr<ParsedIr> parsed = std::move(parse_ir(text_)[0]);
    std::vector<Node> candidates;
    for (const NamedGraph& named : parsed->graphs) {
      std::ranges::copy_if(named.graph->nodes(), std::back_inserter(candidates), simplification.suits);
    }
    if (first >= candidates.size()) return std::nullopt;
    const Flags flags;
    for (Node node : std::span(candidates).subspan(first, std::min(count, candidates.size() - first))) {
      if (node.is_removed() || !simplification.suits(node)) continue;
      Editor edit(node.graph(), flags, "reduce");
      simplification.apply(edit, node);
      edit.graph.sweep();
    }
    const auto is_broken = [](const NamedGraph& named) { return verify(*named.graph).has_value(); };
    return std::ranges::any_of(parsed->graphs, is_broken) ? "" : print_ir(parsed->graphs);
  }

  std::optional<std::string> without_parts(size_t first, size_t count) const {
    const std::vector<std::string_view> parts = loose_parts(text_);
    if (first >= parts.size()) return std::nullopt;
    std::string text = text_;
    for (size_t i = std::min(first + count, parts.size()); i-- > first;)
      text.erase(parts[i].data() - text_.data(), parts[i].size());
    try {
      text = print_ir(parse_ir(text)[0]->graphs);
      return text.size() < text_.size() ? text : "";
    } catch (const InputError&) {
      return "";
    }
  }

  std::string text_;
  const Flags& flags_;
  const std::span<const std::string> arguments_;
  std::set<Virtue> virtues_;
  std::filesystem::path folder_;
  std::set<size_t> tried_;
  double most_seconds_ = HUGE_VAL;
};

}  // namespace

std::string reduce(std::string text, const Flags& flags, std::span<const std::string> run_arguments) {
  return Reducer(std::move(text), flags, run_arguments).run();
}

}  // namespace seafan
