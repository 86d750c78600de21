#include "driver/recording/replay.h"

#include <algorithm>

#include "driver/command_line.h"
#include "driver/recording/datum_json.h"
#include "ir/text/fact_reader.h"
#include "ir/verifier.h"
#include "support/unicode.h"

namespace seafan {
namespace {

const Datum& member(const Datum& record, std::string_view key) {
  const Datum* found = record.kind == Datum::Kind::Record ? record.find(key) : nullptr;
  if (!found) reject(record, "expected an object with \"{}\"", key);
  return *found;
}

void check_version(const Datum& file) {
  const Datum* format = file.find("format");
  if (!format || format->text != kRecordingFormat) {
    reject(format ? *format : file, "this is no recording: those of --record have \"format\": \"{}\"",
           kRecordingFormat);
  }
  const Datum& version = member(file, "version");
  if (version.text != std::to_string(kRecordingVersion)) {
    reject(version, "this is version {} of the recording format, but this Seafan reads version {}", to_text(version),
           kRecordingVersion);
  }
}

std::vector<Declaration> declarations_in(const Datum& tables) {
  if (tables.kind != Datum::Kind::Record) reject(tables, "expected an object");
  std::vector<Declaration> all;
  for (const Datum& table : tables.items) {
    for (const Datum& entry : table.elements()) {
      const std::span<const Datum> subject = member(entry, "id").elements();
      all.push_back({{.text = table.key, .offset = entry.offset}, {subject.begin(), subject.end()}, entry});
      std::erase_if(all.back().fields.items, [](const Datum& field) { return field.key == "id"; });
    }
  }
  return all;
}

// Blank but for the function, which is at its old offset, line and column.
std::shared_ptr<const Source> restore_source(const RecordedSource& recorded, const FunctionFact& function,
                                             const Datum& place) {
  constexpr size_t kLargestFile = 1 << 28;
  if (!recorded.line || !recorded.column || size_t{recorded.line} + recorded.column - 2 > function.begin ||
      function.end > kLargestFile) {
    reject(place, "the source's line and column do not fit the function's begin and end");
  }
  std::u16string text(function.begin, u' ');
  std::fill_n(text.end() - (recorded.column - 1) - (recorded.line - 1), recorded.line - 1, u'\n');
  text += to_utf16(recorded.text);
  text.resize(function.end, u' ');
  return std::make_shared<const Source>(recorded.file, std::move(text));
}

template <class Key, class Answer>
std::optional<Answer> look_up(const std::map<Key, Answer>& answers, const Key& key) {
  const auto found = answers.find(key);
  return found == answers.end() ? std::nullopt : std::optional(found->second);
}

void move_answers(Facts& from, Facts& to) {
  visit_answers(from, [&]<class Answers>(std::string_view, Answers& answers) {
    // No two tables have the same type.
    visit_answers(to, [&]<class Kept>(std::string_view, Kept& kept) {
      if constexpr (std::is_same_v<Answers, Kept>) kept.merge(answers);
    });
  });
}

}  // namespace

Replay::Replay(std::string_view json, const Flags& flags) : flags_(flags) {
  Datum file = parse_json(json);
  check_version(file);
  TextNames names;
  FactReader reader(facts, names);
  reader.declare(declarations_in(member(file, "facts")));
  std::erase_if(file.items, [](const Datum& item) { return item.key == "facts"; });
  reader.read(file, head_);

  for (size_t i = 0; i < head_.flags.size(); ++i) {
    const Datum& place = member(file, "flags").elements()[i];
    Flags scratch;
    if (!is_recorded_flag(place.text)) reject(place, "a recording cannot set this flag");
    if (const std::optional<std::string> error = apply_flag(scratch, place.text)) reject(place, "{}", *error);
  }
  for (size_t i = 0; i < head_.profiles.size(); ++i)
    add_profile(head_.profiles[i], member(file, "profiles").elements()[i]);
  const Datum& request = member(file, "request");
  if (!profiles_.contains(head_.request.function)) reject(request, "the requested function has no profile");
  if (const std::optional<uint32_t> header = head_.request.osr_offset) {
    const bool is_entry =
        std::ranges::any_of(instructions_of(*bytecode(head_.request.function)), [&](const Instruction& at) {
          if (head_.request.is_continuation) return at.offset == *header;
          return at.bytecode == Bytecode::JumpLoop && at.jump_target() == *header;
        });
    if (!is_entry)
      reject(member(request, "osr_offset"), "no {} starts at this offset",
             head_.request.is_continuation ? "bytecode" : "loop");
  }

  move_answers(facts, recorded_);
  facts.source = this;
}

void Replay::add_profile(const RecordedProfile& recorded, const Datum& place) {
  if (recorded.function == FunctionId::None) reject(place, "a profile needs a function");
  if (profiles_.contains(recorded.function)) reject(place, "this function has two profiles");
  if (std::ranges::count(recorded.bytecode.valid_checksums(), recorded.bytecode.checksum) == 0) {
    reject(member(place, "bytecode"),
           "the checksum is wrong: this bytecode was edited, or is for another instruction set");
  }
  Profile& profile = profiles_[recorded.function] = {&recorded, place.offset, recorded.bytecode.restore()};
  FunctionFact& function = *facts.functions[static_cast<size_t>(recorded.function)];
  if (recorded.source) function.source = restore_source(*recorded.source, function, member(place, "source"));

  const std::vector<Instruction> all = instructions_of(profile.bytecode);
  for (size_t i = 0; i < recorded.instructions.size(); ++i) {
    const RecordedInstruction& line = recorded.instructions[i];
    const Datum& line_place = member(place, "instructions").elements()[i];
    const auto instruction = std::ranges::lower_bound(all, line.at, {}, &Instruction::offset);
    if (instruction == all.end() || instruction->offset != line.at)
      reject(line_place, "no instruction starts at this offset");
    const BytecodeInfo& row = info(instruction->bytecode);
    if ((line.hints && row.feedback != FeedbackKind::Operands) || (line.site && !has_site(row.feedback))) {
      reject(line_place, "{} has no such feedback", row.name);
    }
    if (line.hints) profile.hints[instruction->slot()] = line.hints->bits;
    if (line.site) profile.sites[line.at] = *line.site;
  }
}

void Replay::recall_all() { move_answers(recorded_, facts); }

std::unique_ptr<Graph> Replay::lift(const LiftRequest& request) {
  std::unique_ptr<Graph> graph = seafan::lift(facts, *this, flags_, request);
  if (const std::optional<Violation> fault = graph ? verify(*graph) : std::nullopt) {
    throw InputError{profiles_.at(request.function).offset, "this profile makes no valid graph: " + fault->message};
  }
  return graph;
}

std::unique_ptr<Graph> Replay::lift(FunctionId function) {
  if (!profiles_.contains(function)) facts.note_missing("the bytecode of " + facts[function].name);
  return lift(head().request.for_callee(function));
}

std::optional<PropertyFact> Replay::property(ShapeId shape, ConstantId name, Access access) {
  return look_up(recorded_.properties, {shape, name, access});
}
std::optional<GlobalFact> Replay::global(ConstantId name) { return look_up(recorded_.globals, name); }
std::optional<KnownValue> Replay::word(ConstantId cell, int32_t offset) {
  return look_up(recorded_.words, {cell, offset});
}
std::optional<ConstructorFact> Replay::constructor(ConstantId function) {
  return look_up(recorded_.constructors, function);
}
std::optional<KnownValue> Replay::root(std::string_view name) { return look_up(recorded_.roots, std::string(name)); }
std::optional<ShapeId> Replay::root_shape(std::string_view name) {
  return look_up(recorded_.root_shapes, std::string(name));
}
std::optional<ShapeId> Replay::elements_transition(ShapeId shape, ElementsKind kind) {
  return look_up(recorded_.elements_transitions, {shape, kind});
}

const BytecodeArray* Replay::bytecode(FunctionId function) {
  return profiles_.contains(function) ? &profiles_.at(function).bytecode : nullptr;
}

ConstantId Replay::constant(FunctionId function, uint32_t index) {
  const Profile& profile = profiles_.at(function);
  const ConstantId constant = look_up(profile.recorded->pool, index).value_or(ConstantId::None);
  if (constant == ConstantId::None)
    throw InputError{profile.offset, fmt::format("this profile's pool lacks entry {}", index)};
  return constant;
}

Site Replay::site(FunctionId function, const Instruction& instruction) {
  const Profile& profile = profiles_.at(function);
  if (const std::optional<Site> site = look_up(profile.sites, instruction.offset)) return *site;
  facts.note_missing(fmt::format("the feedback of {} at {}", facts[function].name, instruction.offset));
  return {function, instruction.slot(), profile.bytecode.is_strict};
}

uint8_t Replay::hints(FunctionId function, uint32_t slot) {
  if (const std::optional<uint8_t> hints = look_up(profiles_.at(function).hints, slot)) return *hints;
  facts.note_missing(fmt::format("the hints of {} in slot {}", facts[function].name, slot));
  return 0;
}

bool Replay::has_caught(FunctionId function, uint32_t handler_slot) {
  return std::ranges::count(profiles_.at(function).recorded->caught, handler_slot);
}

}  // namespace seafan
