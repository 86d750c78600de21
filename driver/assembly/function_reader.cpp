// Unlike the generator's assembler, this drops and changes nothing: a fixture is the code that it shows.
#include "driver/assembly/function_reader.h"

#include "driver/recording/format.h"
#include "frontend/bytecode/assembler.h"
#include "frontend/bytecode/invariants.h"
#include "support/intrinsics.h"

namespace seafan {
namespace {

constexpr int32_t kMostRegisters = UINT16_MAX;
constexpr int32_t kMostSlots = 1 << 20;

std::vector<std::string_view> names_of(const auto& table) {
  std::vector<std::string_view> names;
  for (const auto& row : table) names.push_back(row.name);
  return names;
}

class FunctionReader {
 public:
  FunctionReader(const ListingSyntax& listing, FunctionId function, FactReader& reader)
      : listing_(listing), function_(function), reader_(reader), bytecode_(result_.bytecode) {}

  AssembledFunction read() && {
    read_head();
    for (const auto& [label, line] : listing_.labels) {
      if (!labels_.emplace(label.text, line).second) reject(label, "the label {} is given twice", label.text);
    }
    for (const Declaration& line : listing_.lines) {
      item_of_line_.push_back(items_.size());
      if (line.table.text != "try") read_instruction(line);
    }
    item_of_line_.push_back(items_.size());
    if (items_.empty()) reject(listing_.function, "the function is empty");
    lay_out();
    for (Item& item : items_) encode(item);
    for (const Declaration& line : listing_.lines) {
      if (line.table.text == "try") read_handler(line);
    }
    check();
    return std::move(result_);
  }

 private:
  struct Item {
    const Declaration* line;
    Bytecode bytecode;
    std::array<int32_t, kMaxOperands> operands{};
    const Datum* target = nullptr;  // a jump's label, or a switch's cases
    uint32_t width = 1;
    uint32_t offset = 0;
  };

  void read_head() {
    result_.traits = reader_.read<FunctionTraits>(listing_.fields);
    for (const Datum& name : listing_.arguments) {
      const std::string wanted = fmt::format("a{}", bytecode_.parameter_count++);
      if (name.text != wanted) reject(name, "expected {}: the parameters are a0, a1 and so on", wanted);
    }
    bytecode_.is_strict = result_.traits.is_strict;
    bytecode_.converts_receiver = result_.traits.converts_receiver;
  }

  void read_instruction(const Declaration& line) {
    static const std::vector<std::string_view> kNames = names_of(bytecode_table::kRows);
    Item item{&line, static_cast<Bytecode>(read_name(line.table, kNames, "bytecode"))};
    if (item.bytecode <= Bytecode::ExtraWide) reject(line.table, "the assembler adds the prefixes itself");
    const BytecodeInfo& row = info(item.bytecode);
    auto given = line.subject.begin();
    for (int i = 0; i < row.operand_count; ++i) {
      if (row.operands[i] == Operand::RegCount || row.operands[i] == Operand::Slot) continue;
      if (given == line.subject.end()) reject(line.table, "{} lacks an operand: {}", row.name, row.meaning);
      read_operand(item, i, *given++);
    }
    if (given != line.subject.end()) reject(*given, "{} has an operand too many: {}", row.name, row.meaning);
    if (is_numbered_star(item.bytecode)) {
      item.operands[0] = static_cast<int32_t>(item.bytecode) - static_cast<int32_t>(Bytecode::Star0);
      bytecode_.register_count = std::max<uint32_t>(bytecode_.register_count, item.operands[0] + 1);
      item.bytecode = Bytecode::Star;
    }
    const bool needs_receiver = item.bytecode == Bytecode::CallProperty || item.bytecode == Bytecode::CallWithSpread;
    if (needs_receiver && item.operands[2] < (item.bytecode == Bytecode::CallProperty ? 1 : 2))
      reject(line.subject[1], "the list is too short: {}", row.meaning);
    bytecode_.reads_arguments |=
        item.bytecode >= Bytecode::CreateMappedArguments && item.bytecode <= Bytecode::CreateRestParameter;
    read_feedback(item);
    items_.push_back(item);
  }

  void read_operand(Item& item, int index, const Datum& datum) {
    int32_t& operand = item.operands[index];
    switch (info(item.bytecode).operands[index]) {
      case Operand::Reg:
      case Operand::RegOut: operand = read_register(datum); break;
      case Operand::RegList:
      case Operand::RegListOut:
        for (int32_t& count = item.operands[index + 1]; const Datum& member : datum.elements()) {
          const int32_t reg = read_register(member);
          if (count == 0) operand = reg;
          if (reg != operand + count++) reject(member, "the registers of a list follow one another, as in [r2, r3]");
        }
        break;
      case Operand::Imm: operand = reader_.read<int32_t>(datum); break;
      case Operand::UImm:
        operand = static_cast<int32_t>(item.bytecode == Bytecode::TestTypeOf
                                           ? read_name(datum, kTypeofNames, "result of typeof")
                                           : read_integer(datum, 0, kMostSlots));
        if (makes_context(item.bytecode) && index == 1 && operand > item.operands[0])
          reject(datum, "the context does not have that many slots");
        break;
      case Operand::Constant: operand = read_constant(item.bytecode, datum); break;
      case Operand::Intrinsic:
        operand = static_cast<int32_t>(read_name(datum, names_of(kIntrinsics), "intrinsic"));
        break;
      case Operand::JumpTable:
        operand = static_cast<int32_t>(bytecode_.jump_tables.size());
        bytecode_.jump_tables.emplace_back();
        [[fallthrough]];
      default: item.target = &datum;
    }
  }

  static bool makes_context(Bytecode bytecode) {
    return bytecode == Bytecode::CreateFunctionContext || bytecode == Bytecode::CreateBlockContext;
  }

  int32_t read_register(const Datum& datum) {
    const int32_t index = datum.is_word("acc") ? INT32_MAX : parse_register(datum.text).value_or(INT32_MAX);
    if (index >= kMostRegisters) reject(datum, "expected a register such as r0, a0 or this, found {}", to_text(datum));
    if (index <= Register::parameter(bytecode_.parameter_count).index)
      reject(datum, "the function has no parameter {}", datum.text);
    if (index >= 0) bytecode_.register_count = std::max<uint32_t>(bytecode_.register_count, index + 1);
    return index;
  }

  int32_t read_constant(Bytecode bytecode, const Datum& datum) {
    using enum Bytecode;
    PoolConstant& entry = bytecode_.constants.emplace_back();
    ConstantId& constant = result_.pool.emplace_back(ConstantId::None);
    if (bytecode == CreateMappedArguments) {
      entry = ParameterSlots{reader_.read<std::vector<int32_t>>(datum)};
    } else if (bytecode == CreateClosure) {
      constant = reader_.facts.declare({.type = TypeMask::Internal, .function = reader_.require<FunctionId>(datum)});
    } else if (bytecode == CreateObjectLiteral || bytecode == CreateArrayLiteral || bytecode == GetTemplateObject) {
      if (!datum.is_word("_")) reject(datum, "expected _, since the site says what the literal holds");
    } else {
      constant = reader_.require<ConstantId>(datum);
      const bool is_name = is_within(reader_.facts[constant].type, TypeMask::String);
      if (bytecode != LdaConstant && !is_name) reject(datum, "expected a string");
    }
    return static_cast<int32_t>(result_.pool.size() - 1);
  }

  uint32_t take_slot(FeedbackKind kind) {
    return std::exchange(bytecode_.feedback_word_count, bytecode_.feedback_word_count + feedback_words(kind));
  }

  // What is left out has run, and has seen anything.
  void read_feedback(Item& item) {
    const BytecodeInfo& row = info(item.bytecode);
    const Datum& fields = item.line->fields;
    const uint32_t slot = take_slot(row.feedback);
    if (row.feedback != FeedbackKind::None) item.operands[row.operand_count - 1] = static_cast<int32_t>(slot);
    if (row.feedback == FeedbackKind::Operands) {
      check_keys(fields, split_fields("hints"));
      result_.hints[slot] = fields.items.empty() ? UINT8_MAX : reader_.read<OperandHints>(fields.items[0]).bits;
    } else if (has_site(row.feedback)) {
      Site& site = result_.sites[slot] = reader_.read<Site>(fields);
      site.function = function_;
      site.slot = slot;
      site.is_strict = bytecode_.is_strict;
    } else if (!fields.items.empty()) {
      reject(fields.items[0], "{} has no feedback", row.name);
    }
  }

  uint32_t offset_of(const Datum& label) const {
    const auto found = labels_.find(label.text);
    if (found == labels_.end()) reject(label, "there is no label {}", to_text(label));
    const size_t index = item_of_line_[found->second];
    return index < items_.size() ? items_[index].offset : size_;
  }

  static bool is_short_star(const Item& item) {
    constexpr int32_t kShortStarCount = 16;
    return item.bytecode == Bytecode::Star && item.operands[0] >= 0 && item.operands[0] < kShortStarCount;
  }

  // Jumps start short and widen until all of them reach.
  void lay_out() {
    for (bool has_widened = true; std::exchange(has_widened, false);) {
      size_ = 0;
      for (Item& item : items_) {
        item.offset = size_;
        size_ += is_short_star(item) ? 1 : 1 + (item.width > 1) + item.width * info(item.bytecode).operand_count;
      }
      for (Item& item : items_) {
        const BytecodeInfo& row = info(item.bytecode);
        if (item.target && row.flow != Flow::Switch) item.operands[0] = distance_of(item);
        for (int i = 0; i < row.operand_count; ++i) {
          const uint32_t width = width_of(item.operands[i], row.operands[i]);
          has_widened |= width > item.width;
          item.width = std::max(item.width, width);
        }
      }
    }
  }

  int32_t distance_of(const Item& jump) const {
    const auto forward = static_cast<int32_t>(offset_of(*jump.target) - jump.offset);
    if (jump.bytecode != Bytecode::JumpLoop && forward <= 0) reject(*jump.target, "only JumpLoop goes backwards");
    if (jump.bytecode == Bytecode::JumpLoop && forward >= 0)
      reject(*jump.target, "a loop's header comes before its end");
    return std::abs(forward);
  }

  void encode(const Item& item) {
    std::vector<uint8_t>& code = bytecode_.code;
    if (item.bytecode == Bytecode::SwitchOnSmiNoFeedback) read_cases(*item.target, item.operands[0]);
    if (is_short_star(item)) return code.push_back(static_cast<uint8_t>(Bytecode::Star0) + item.operands[0]);
    if (item.width > 1) code.push_back(static_cast<uint8_t>(item.width == 2 ? Bytecode::Wide : Bytecode::ExtraWide));
    code.push_back(static_cast<uint8_t>(item.bytecode));
    for (int i = 0; i < info(item.bytecode).operand_count; ++i) {
      for (uint32_t byte = 0; byte < item.width; ++byte) code.push_back(item.operands[i] >> (8 * byte));
    }
  }

  void read_cases(const Datum& cases, size_t index) {
    if (cases.kind != Datum::Kind::Record) reject(cases, "expected the cases, as in {{0=first 1=second}}");
    std::map<int32_t, uint32_t> targets;
    for (const Datum& label : cases.items) {
      const auto value = reader_.read<int32_t>({.text = label.key, .offset = label.offset});
      if (!targets.emplace(value, offset_of(label)).second) reject(label, "the case {} is given twice", value);
      if (offset_of(label) == JumpTable::kNoCase) reject(label, "only JumpLoop goes backwards");
    }
    JumpTable& table = bytecode_.jump_tables[index];
    for (const auto& [value, target] : targets) {
      if (table.targets.empty()) table.first_case = value;
      if (int64_t{value} - table.first_case > kMostRegisters) reject(cases, "the cases are too far apart for a table");
      table.targets.resize(value - table.first_case, JumpTable::kNoCase);
      table.targets.push_back(target);
    }
  }

  void read_handler(const Declaration& line) {
    if (line.subject.size() != 4) reject(line.table, "expected try BEGIN, END, HANDLER, REGISTER_WITH_THE_CONTEXT");
    check_keys(line.fields, split_fields("has_caught"));
    const ExceptionHandler handler{offset_of(line.subject[0]), offset_of(line.subject[1]), offset_of(line.subject[2]),
                                   Register{read_register(line.subject[3])}, take_slot(FeedbackKind::Handler)};
    if (handler.begin >= handler.end || handler.end > handler.target)
      reject(line.table, "a range begins before it ends, and its handler comes after it");
    result_.has_caught[handler.slot] = !line.fields.items.empty() && reader_.read<bool>(line.fields.items[0]);
    const auto order = [](const ExceptionHandler& range) { return std::pair(range.end, ~range.begin); };
    bytecode_.handlers.insert(std::ranges::upper_bound(bytecode_.handlers, order(handler), {}, order), handler);
  }

  void check() const {
    if (const std::optional<BrokenInvariant> broken = first_broken_invariant(bytecode_))
      reject(std::ranges::lower_bound(items_, broken->offset, {}, &Item::offset)->line->table, "{}", broken->message);
    const std::optional<uint32_t> header = result_.traits.osr_offset;
    const auto closes_it = [&](const Item& item) {
      return item.bytecode == Bytecode::JumpLoop && offset_of(*item.target) == header;
    };
    if (header && std::ranges::none_of(items_, closes_it))
      reject(*listing_.fields.find("osr_offset"), "no loop starts at this offset");
  }

  const ListingSyntax& listing_;
  const FunctionId function_;
  FactReader& reader_;
  AssembledFunction result_;
  BytecodeArray& bytecode_;
  std::vector<Item> items_;
  std::vector<size_t> item_of_line_;
  std::map<std::string, size_t> labels_;  // the line that each precedes
  uint32_t size_ = 0;
};

}  // namespace

AssembledFunction read_function(const ListingSyntax& listing, FunctionId function, FactReader& reader) {
  return FunctionReader(listing, function, reader).read();
}

}  // namespace seafan
