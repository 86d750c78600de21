// --record: writes all that a compilation was given, and what a bolder pipeline would ask for besides.
#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <set>

#include "driver/command_line.h"
#include "driver/observer.h"
#include "driver/recording/datum_json.h"
#include "driver/recording/format.h"
#include "frontend/bytecode/printer.h"
#include "ir/text/fact_writer.h"
#include "passes/pipeline.h"
#include "runtime/runtime.h"
#include "support/unicode.h"
#include "support/write_file.h"

namespace seafan {
namespace {

class Recording {
 public:
  Recording(Compilation& compilation, const Flags& flags)
      : compilation_(compilation),
        facts_(*compilation.facts),
        source_(*compilation.profile),
        flags_(flags),
        writer_(facts_) {}

  std::string write() {
    // Their names in printed graphs come from their ids, which a replay has only if none is left out.
    for (int32_t id = 0; id < std::ssize(facts_.shapes); ++id) writer_.write(ShapeId{id});
    for (int32_t id = 0; id < std::ssize(facts_.assumptions); ++id) writer_.write(AssumptionId{id});

    note_functions(*compilation_.graph);
    explore_callees();
    RecordingHead head{
        std::string(kRecordingFormat), kRecordingVersion, compilation_.id,   static_cast<uint32_t>(flags_.record_depth),
        recorded_flags(flags_),        flags_.load_pass,  flags_.load_rules, compilation_.request};
    for (const FunctionId function : functions_) {
      if (const BytecodeArray* bytecode = source_.bytecode(function))
        head.profiles.push_back(profile(function, *bytecode));
    }
    ask_about_other_shapes();
    Datum file = writer_.write(head);
    file.set("facts", write_facts());
    return to_json(file);
  }

 private:
  void note_functions(Graph& graph) {
    functions_.insert(graph.function);
    for (const Inlining& inlining : graph.inlinings) functions_.insert(inlining.function);
    for (Node node : graph.nodes()) {
      if (node.is(Op::CallFunction)) functions_.insert(node.function_id());
    }
  }

  // Which facts lie behind a call depends on what is known at it, so the passes themselves do the reaching: they run
  // again with ever larger budgets, and the facts remember each answer.
  void explore_callees() {
    for (const int64_t scale : {1, 2, 4, 16}) {
      Flags bolder;
      bolder.max_inlining_levels = scale == 1 ? bolder.max_inlining_levels : flags_.record_depth;
      bolder.max_inlined_bytecode_size *= scale;
      bolder.max_inlined_bytecode_size_cumulative *= scale;
      bolder.max_inlined_bytecode_size_absolute =
          std::max(bolder.max_inlined_bytecode_size_absolute, bolder.max_inlined_bytecode_size_cumulative);
      bolder.min_inlining_frequency /= scale;
      const std::unique_ptr<Graph> graph = lift(facts_, source_, bolder, compilation_.request);
      run_pipeline(*graph, default_pipeline(bolder), bolder, nullptr);
      note_functions(*graph);
    }
  }

  RecordedProfile profile(FunctionId function, const BytecodeArray& bytecode) {
    RecordedProfile profile{.function = function, .bytecode = RecordedBytecode::of(bytecode)};
    if (const FunctionFact& fact = facts_[function]; fact.source) {
      const LineColumn start = fact.source->locate(fact.begin);
      profile.source = {fact.source->name(), start.line, start.column,
                        to_utf8(fact.source->text().substr(fact.begin, fact.end - fact.begin))};
    }
    for (uint32_t index = 0; index < bytecode.constants.size(); ++index) {
      if (is_value(bytecode.constants[index])) profile.pool[index] = source_.constant(function, index);
    }
    for (const ExceptionHandler& handler : bytecode.handlers) {
      if (source_.has_caught(function, handler.slot)) profile.caught.push_back(handler.slot);
    }
    for (const Instruction& instruction : instructions_of(bytecode)) {
      RecordedInstruction line{instruction.offset, disassemble(bytecode, instruction.offset)};
      const FeedbackKind kind = info(instruction.bytecode).feedback;
      if (kind == FeedbackKind::Operands) line.hints = {source_.hints(function, instruction.slot())};
      if (has_site(kind)) line.site = source_.site(function, instruction);
      if (kind == FeedbackKind::Property) shapes_.insert(line.site->shapes.begin(), line.site->shapes.end());
      if (instruction.bytecode == Bytecode::GetNamedProperty) names_.insert(profile.pool.at(instruction.operands[1]));
      profile.instructions.push_back(std::move(line));
    }
    return profile;
  }

  static bool is_value(const PoolConstant& constant) {
    return std::holds_alternative<double>(constant) || std::holds_alternative<std::u16string>(constant) ||
           std::holds_alternative<BigIntLiteral>(constant) ||
           std::holds_alternative<std::shared_ptr<FunctionTemplate>>(constant);
  }

  // So that an edit can show any of the recording's shapes to any load of a property that the shape has.
  void ask_about_other_shapes() {
    for (const ShapeId shape : shapes_) {
      for (const ConstantId name : names_) {
        const std::optional<PropertyFact> fact = facts_.source->property(shape, name, Access::Get);
        if (fact && fact->kind != PropertyFact::Kind::Unknown && fact->kind != PropertyFact::Kind::Missing)
          facts_.properties.try_emplace({shape, name, Access::Get}, *fact);
      }
    }
  }

  Datum write_facts() {
    visit_answers(facts_, [&](std::string_view, const auto& answers) {
      for (const auto& [key, answer] : answers)
        visit_parts(key, [&](const auto&... parts) { (writer_.write(parts), ...); });
    });
    Datum tables = Datum::record();
    for (Declaration& fact : writer_.declarations()) {
      if (!tables.find(fact.table.text)) tables.set(fact.table.text, {Datum::Kind::List});
      Datum subject =
          fact.subject.size() == 1 ? fact.subject[0] : Datum{.kind = Datum::Kind::List, .items = fact.subject};
      subject.key = "id";
      fact.fields.items.insert(fact.fields.items.begin(), std::move(subject));
      tables.items.back().items.push_back(std::move(fact.fields));
    }
    return tables;
  }

  Compilation& compilation_;
  Facts& facts_;
  ProfileSource& source_;
  const Flags& flags_;
  FactWriter writer_;
  std::set<FunctionId> functions_;
  std::set<ShapeId> shapes_;
  std::set<ConstantId> names_;
};

class Recorder final : public Observer {
 public:
  explicit Recorder(const Flags& flags) : flags_(flags) {
    std::error_code error;
    std::filesystem::create_directories(flags.record, error);
    if (error) fail(flags.record, error.message());
  }

  void graph_finished(Compilation& compilation) override {
    constexpr size_t kLongestName = 64;
    const std::string& function = (*compilation.facts)[compilation.request.function].name;
    if (!passes_filter(function, flags_.trace_turbo_filter)) return;
    std::string name = function.empty() ? "anonymous" : function.substr(0, kLongestName);
    std::ranges::replace_if(name, std::not_fn(is_name_letter), '_');
    const std::string path = fmt::format("{}/{}-{}.json", flags_.record, name, compilation.id);
    if (!write_file(path, Recording(compilation, flags_).write())) fail(path, std::strerror(errno));
  }

 private:
  [[noreturn]] static void fail(const std::string& path, const std::string& cause) {
    std::fflush(stdout);
    fmt::print(stderr, "seafan: --record: cannot write {}: {}\n", path, cause);
    std::_Exit(kExitBadUsage);
  }

  const Flags& flags_;
};

}  // namespace

std::unique_ptr<Observer> make_recorder(Runtime& rt) {
  return rt.flags.record.empty() ? nullptr : std::make_unique<Recorder>(rt.flags);
}

}  // namespace seafan
