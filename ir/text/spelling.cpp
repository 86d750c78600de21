#include "ir/text/spelling.h"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>

#include "ir/machine.h"
#include "support/bigint_model.h"
#include "support/numbers.h"

namespace seafan {
namespace {

struct NamedBits {
  std::string_view name;
  uint32_t bits;
};

// Unions come before their parts, so that the shortest spelling is found first.
std::vector<NamedBits> names_in(BitSet set) {
#define SEAFAN_TYPE(name) {#name, static_cast<uint32_t>(TypeMask::name)}
  if (set == BitSet::Types) {
    return {SEAFAN_TYPE(Any),         SEAFAN_TYPE(Value),     SEAFAN_TYPE(Primitive),
            SEAFAN_TYPE(Cell),        SEAFAN_TYPE(Identity),  SEAFAN_TYPE(Number),
            SEAFAN_TYPE(Smi),         SEAFAN_TYPE(Double),    SEAFAN_TYPE(Oddball),
            SEAFAN_TYPE(Nullish),     SEAFAN_TYPE(Undefined), SEAFAN_TYPE(Null),
            SEAFAN_TYPE(Boolean),     SEAFAN_TYPE(String),    SEAFAN_TYPE(InternedString),
            SEAFAN_TYPE(OtherString), SEAFAN_TYPE(Symbol),    SEAFAN_TYPE(BigInt),
            SEAFAN_TYPE(Object),      SEAFAN_TYPE(Callable),  SEAFAN_TYPE(OtherObject),
            SEAFAN_TYPE(Hole),        SEAFAN_TYPE(Internal),  SEAFAN_TYPE(ImmediateDouble),
            SEAFAN_TYPE(HeapNumber),  SEAFAN_TYPE(None)};
  }
#undef SEAFAN_TYPE
  if (set == BitSet::Hints) {
    using namespace operand_hint;
    return {{"AnyBigInt", kAnyBigInt},
            {"Uint64BigInt", kBigInt | kBeyondInt64},
            {"Int64BigInt", kBigInt | kBeyondUint64},
            {"Smi", kSmi},
            {"SmiOverflow", kSmiOverflow},
            {"Double", kDouble},
            {"Oddball", kOddball},
            {"String", kString},
            {"Object", kObject},
            {"BigInt", kBigInt},
            {"UninternedString", kUninternedString},
            {"None", 0}};
  }
  std::vector<NamedBits> reasons;
  for (std::string_view name : enumerators<DeoptReason>()) reasons.push_back({name, 1u << reasons.size()});
  reasons.push_back({"None", 0});
  return reasons;
}

template <class Number, class... Base>
std::optional<Number> parse_whole(std::string_view text, Base... base) {
  Number number{};
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number, base...);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

constexpr std::string_view kNanPrefix = "NaN.";
constexpr int kHexadecimal = 16;

constexpr std::pair<int32_t, std::string_view> kFixedRegisters[] = {{registers::kContext, "context"},
                                                                    {registers::kClosure, "closure"},
                                                                    {registers::kNewTarget, "new_target"},
                                                                    {registers::kReceiver, "this"},
                                                                    {registers::kAccumulator, "acc"}};

}  // namespace

std::span<const std::string_view> enumerators(ParameterKind kind) {
  switch (kind) {
    case ParameterKind::Elements: return enumerators<ElementsKind>();
    case ParameterKind::Kind: return enumerators<CellKind>();
    case ParameterKind::Reason: return enumerators<DeoptReason>();
    case ParameterKind::Resumption: return enumerators<Resumption>();
    case ParameterKind::Rep: return enumerators<Rep>();
    case ParameterKind::Likelihood: return enumerators<Likelihood>();
    case ParameterKind::Landmark: return enumerators<Landmark>();
    case ParameterKind::Width: return enumerators<Width>();
    case ParameterKind::Helper: return enumerators<Helper>();
    case ParameterKind::Alias: return alias_class_names();
    default: return {};
  }
}

size_t read_name(const Datum& datum, std::span<const std::string_view> names, std::string_view what) {
  if (!datum.is_scalar()) reject(datum, "expected one {}{}", what, suggest("", names));
  const auto found = std::ranges::find(names, datum.text);
  if (found == names.end()) reject(datum, "unknown {} '{}'{}", what, datum.text, suggest(datum.text, names));
  return found - names.begin();
}

Datum write_bits(uint32_t bits, BitSet set) {
  Datum choice{Datum::Kind::Choice};
  for (const NamedBits& row : names_in(set)) {
    if ((bits & row.bits) != row.bits || (row.bits == 0 && !choice.items.empty())) continue;
    choice.items.push_back(Datum::word(row.name));
    bits &= ~row.bits;
  }
  return choice;
}

uint32_t read_bits(const Datum& datum, BitSet set) {
  constexpr std::string_view kWhat[] = {"type", "hint", "reason"};
  const std::vector<NamedBits> rows = names_in(set);
  std::vector<std::string_view> names(rows.size());
  std::ranges::transform(rows, names.begin(), &NamedBits::name);
  uint32_t bits = 0;
  for (const Datum& item : datum.elements()) bits |= rows[read_name(item, names, kWhat[static_cast<int>(set)])].bits;
  return bits;
}

Datum write_double(double number) {
  if (is_minus_zero(number)) return Datum::word("-0");
  if (std::isnan(number) && Parameter(number) != Parameter(std::nan(""))) {
    return Datum::word(fmt::format("{}{:x}", kNanPrefix, std::bit_cast<uint64_t>(number)));
  }
  return Datum::word(number_to_string(number));
}

std::optional<double> parse_double(std::string_view text) {
  if (!text.starts_with(kNanPrefix)) return parse_whole<double>(text);
  const auto number =
      std::bit_cast<double>(parse_whole<uint64_t>(text.substr(kNanPrefix.size()), kHexadecimal).value_or(0));
  return std::isnan(number) ? std::optional(number) : std::nullopt;
}

double read_double(const Datum& datum) {
  const std::optional<double> number = parse_double(datum.text);
  if (!number) reject(datum, "expected a number, found {}", to_text(datum));
  return *number;
}

int64_t read_integer(const Datum& datum, int64_t min, int64_t max) {
  // A whole word's bits are written as unsigned.
  const auto bits = parse_whole<uint64_t>(datum.text);
  if (bits && min == INT64_MIN) return static_cast<int64_t>(*bits);
  const auto integer = parse_whole<int64_t>(datum.text);
  if (!integer) reject(datum, "expected an integer, found {}", to_text(datum));
  if (*integer < min || *integer > max) reject(datum, "{} is not between {} and {}", *integer, min, max);
  return *integer;
}

uint64_t read_word(const Datum& datum) {
  if (!datum.text.starts_with("0x")) return read_integer(datum, INT64_MIN, INT64_MAX);
  const auto bits = parse_whole<uint64_t>(std::string_view(datum.text).substr(2), kHexadecimal);
  if (!bits) reject(datum, "expected at most 16 hexadecimal digits, found {}", to_text(datum));
  return *bits;
}

bool is_name_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) || letter == '_' || letter == '$' || letter == '.';
}

bool is_fact_name(std::string_view text) {
  return text.size() > 1 && text[0] == '@' && std::ranges::all_of(text.substr(1), is_name_letter);
}

std::string write_register(int32_t reg) {
  for (const auto& [fixed, name] : kFixedRegisters) {
    if (reg == fixed) return std::string(name);
  }
  return reg >= 0 ? fmt::format("r{}", reg) : fmt::format("a{}", registers::argument(0) - reg);
}

std::optional<int32_t> parse_register(std::string_view text) {
  for (const auto& [fixed, name] : kFixedRegisters) {
    if (text == name) return fixed;
  }
  if (!text.starts_with('r') && !text.starts_with('a')) return std::nullopt;
  const auto index = parse_whole<uint16_t>(text.substr(1));
  if (!index) return std::nullopt;
  return text[0] == 'r' ? *index : registers::argument(*index);
}

std::string write_position(const Position& position) {
  const auto part = [](uint32_t offset) { return offset == Position::kUnknown ? "?" : std::to_string(offset); };
  const std::string inlining = position.inlining == Position::kNotInlined ? "" : fmt::format("i{}:", position.inlining);
  return fmt::format("!{}{}:{}", inlining, part(position.bytecode_offset), part(position.source_offset));
}

Position read_position(const Datum& datum) {
  std::string_view rest = datum.text;
  const auto take_part = [&](size_t skipped) {
    const std::string_view part = rest.substr(0, rest.find(':'));
    rest.remove_prefix(std::min(rest.size(), part.size() + 1));
    if (part == "?" || part.empty()) return Position::kUnknown;
    const auto number = parse_whole<int32_t>(part.substr(skipped));
    if (!number || *number < 0) reject(datum, "expected a position such as !12:40 or !i0:12:40");
    return static_cast<uint32_t>(*number);
  };
  if (!rest.starts_with('!')) reject(datum, "expected a position such as !12:40");
  rest.remove_prefix(1);
  Position position;
  if (rest.starts_with('i')) position.inlining = static_cast<int32_t>(take_part(1));
  position.bytecode_offset = take_part(0);
  position.source_offset = take_part(0);
  if (!rest.empty()) reject(datum, "a position ends with its source offset");
  return position;
}

std::optional<Parameter> default_parameter(Op op, size_t index) {
  const OpInfo& row = info(op);
  switch (row.parameters[index]) {
    case ParameterKind::Int:
    case ParameterKind::Hints:
    case ParameterKind::Alias:
    case ParameterKind::Resumption:
    case ParameterKind::Likelihood: return Parameter();
    case ParameterKind::Float:
      if (row.parameter_names[index] == ParameterName::number) return std::nullopt;
      return Parameter(row.parameter_names[index] == ParameterName::min ? -HUGE_VAL : HUGE_VAL);
    default: return std::nullopt;
  }
}

std::string_view state_key(Node user, size_t index) {
  if (user.is(Op::FrameState)) return "caller";
  return default_resumption(user, index) == Resumption::Reexecute ? "state" : "after";
}

Resumption default_resumption(Node user, size_t index) {
  const bool is_after = user.info().can_throw() && index + 1 == user.info().state_count();
  return is_after ? Resumption::TakeResult : Resumption::Reexecute;
}

}  // namespace seafan
