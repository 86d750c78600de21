#include "driver/prover/datum.h"

#include <fmt/core.h>

#include <cfloat>

#include "support/numbers.h"
#include "support/string_model.h"
#include "support/tagging.h"

namespace seafan::prover {
namespace {

using enum TypeMask;

// Each length but 0 has this many strings, which is plenty for the variables of one rule.
constexpr int kStringsPerLengthLog2 = 4;

// No cell is in the first page.
constexpr int64_t kSomeCell = 0x1000 | tagging::kStrongTag;

Integer bits_of(TypeMask mask) { return static_cast<int>(mask); }
Truth has_tag(const Integer& word, uint64_t tag) { return (word & tagging::kTagMask) == tag; }
Truth is_cell(const Tagged& value) { return has_tag(value.word, tagging::kStrongTag); }

Integer immediate_word(const Integer& bits) {
  return rotate_left(bits + tagging::kDoubleBias, tagging::kDoubleRotation);
}

// One bit of a TypeMask, or none for a word that is no value.
Integer class_of(const Tagged& value) {
  const Integer& word = value.word;
  const std::pair<Truth, TypeMask> immediates[] = {
      {low_bits(word, tagging::kSmiShift) == 0, Smi},
      {has_tag(word, tagging::kDoubleTag), ImmediateDouble},
      {word == tagging::kUndefined, Undefined},
      {word == tagging::kNull, Null},
      {word == tagging::kFalse || word == tagging::kTrue, Boolean},
      {word == tagging::kHole, Hole},
  };
  Integer result = choose(is_cell(value), value.cell_class & bits_of(Cell), 0);
  for (const auto& [test, type] : immediates) result = choose(test, bits_of(type), result);
  return result;
}

Tagged tagged_literal(const Sample& sample) {
  switch (sample.type) {
    case Smi: return Tagged::smi(static_cast<int32_t>(sample.number));
    case ImmediateDouble: return {immediate_word(std::bit_cast<int64_t>(sample.number))};
    case Boolean: return Tagged::boolean(sample.number != 0);
    case Undefined: return {tagging::kUndefined};
    case Null: return {tagging::kNull};
    case Hole: return {tagging::kHole};
    default: return {kSomeCell, bits_of(sample.type), sample.number, sample.content};
  }
}

std::vector<Sample> samples(TypeMask type, std::initializer_list<double> numbers) {
  std::vector<Sample> all;
  for (const double number : numbers) all.push_back({type, number});
  return all;
}

}  // namespace

Tagged Tagged::smi(const Integer& int32) { return {rotate_left(low_bits(int32), tagging::kSmiShift)}; }
Tagged Tagged::boolean(const Truth& truth) {
  return {choose(truth, Integer(tagging::kTrue), Integer(tagging::kFalse))};
}

Tagged Tagged::from_double(const Float& number) {
  const Integer word = immediate_word(to_bits(number));
  const Integer address = (Integer::unknown(8) << 3) | kSomeCell;
  return {choose(has_tag(word, tagging::kDoubleTag), word, address), bits_of(HeapNumber), number};
}

Truth Tagged::is(TypeMask mask) const { return (class_of(*this) & bits_of(mask)) != 0; }
Integer Tagged::as_smi() const { return wrap(rotate_left(word, 64 - tagging::kSmiShift)); }

Float Tagged::as_number() const {
  const Float immediate = from_bits(rotate_left(word, 64 - tagging::kDoubleRotation) - tagging::kDoubleBias);
  return choose(is(Smi), to_float(as_smi()), choose(is(ImmediateDouble), immediate, cell_number));
}

Float Tagged::to_number() const {
  const Float of_oddball = choose(is(Undefined), Float(NAN), choose(word == tagging::kTrue, Float(1), Float(0)));
  return choose(is(Number), as_number(), of_oddball);
}

Integer Tagged::string_length() const {
  return wrap((content + ((1 << kStringsPerLengthLog2) - 1)) >> kStringsPerLengthLog2);
}

Truth Tagged::is_truthy() const {
  return (is(Number) && abs(as_number()) > 0) || (is(String | BigInt) && content != 0) || is(Symbol | Object) ||
         word == tagging::kTrue || is(Internal);
}

Tagged choose(const Truth& condition, const Tagged& a, const Tagged& b) {
  return {choose(condition, a.word, b.word), choose(condition, a.cell_class, b.cell_class),
          choose(condition, a.cell_number, b.cell_number), choose(condition, a.content, b.content)};
}

// Two cells that differ in anything are at different addresses, whatever their words say.
Truth same_word(const Tagged& a, const Tagged& b) {
  const Truth same_inside = choose(a.is(HeapNumber), same(a.cell_number, b.cell_number), a.content == b.content);
  return a.word == b.word && implies(is_cell(a), a.cell_class == b.cell_class && same_inside);
}

Truth strictly_equal(const Tagged& a, const Tagged& b) {
  const auto both = [&](TypeMask mask) { return a.is(mask) && b.is(mask); };
  return choose(both(Number), a.as_number() == b.as_number(),
                choose(both(String) || both(BigInt), a.content == b.content, same_word(a, b)));
}

std::string Sample::source() const {
  constexpr const char* kFunctions[] = {"Object", "Array", "Map", "Set"};
  constexpr const char* kObjects[] = {"Math", "JSON", "Reflect", "globalThis"};
  const int64_t length = (content + (1 << kStringsPerLengthLog2) - 1) >> kStringsPerLengthLog2;
  const auto letter = static_cast<char>('a' + ((content - 1) & ((1 << kStringsPerLengthLog2) - 1)));
  switch (type) {
    case None: return fmt::format("{:#x}", static_cast<uint64_t>(content));
    case Undefined: return "undefined";
    case Null: return "null";
    case Boolean: return number != 0 ? "true" : "false";
    case InternedString:
      if (length <= 80) return '"' + std::string(length, letter) + '"';
      [[fallthrough]];
    case OtherString: return fmt::format("\"{}\".repeat({})", letter, length);
    case Symbol: return fmt::format("Symbol.for(\"{}\")", content);
    case BigInt: return fmt::format("{}n", content);
    case Callable: return kFunctions[content % std::ssize(kFunctions)];
    case OtherObject: return kObjects[content % std::ssize(kObjects)];
    case Hole: return "the hole";
    case Internal: return "an internal cell";
    default: return is_minus_zero(number) ? "-0" : number_to_string(number);
  }
}

std::span<const Sample> edge_samples(Rep rep) {
  static const std::vector<Sample> kInt32 =
      samples(Smi, {0, 1, -1, 2, 3, -7, 31, 32, 255, 65536, -65536, 0x1p30, INT32_MAX, INT32_MIN + 1, INT32_MIN});
  static const std::vector<Sample> kFloat64 = samples(ImmediateDouble, {0,
                                                                        -0.0,
                                                                        1,
                                                                        -1,
                                                                        2,
                                                                        0.1,
                                                                        0.5,
                                                                        -0.5,
                                                                        2.5,
                                                                        -7,
                                                                        255.5,
                                                                        0x1p31,
                                                                        -0x1p31,
                                                                        0x1p32,
                                                                        0x1p53,
                                                                        0x1p84 - 0x1p31,
                                                                        -0x1p31 - 1,
                                                                        0.5 - 0x1p-54,
                                                                        DBL_TRUE_MIN,
                                                                        DBL_MAX,
                                                                        HUGE_VAL,
                                                                        -HUGE_VAL,
                                                                        NAN});
  static const std::vector<Sample> kBool = samples(Boolean, {0, 1});
  static const std::vector<Sample> kTagged = {{Smi, 0},
                                              {Smi, 1},
                                              {Smi, INT32_MIN},
                                              {ImmediateDouble, -0.0},
                                              {ImmediateDouble, 1.5},
                                              {ImmediateDouble, NAN},
                                              {HeapNumber, 1e100},
                                              {Undefined},
                                              {Null},
                                              {Boolean, 0},
                                              {Boolean, 1},
                                              {InternedString, 0, 0},
                                              {InternedString, 0, 17},
                                              {OtherString, 0, 17},
                                              {Symbol},
                                              {BigInt, 0, 0},
                                              {BigInt, 0, 1},
                                              {Callable},
                                              {OtherObject, 0, 0},
                                              {OtherObject, 0, 1}};
  static const std::vector<Sample> kWord = [] {
    std::vector<Sample> words;
    for (const int64_t bits :
         {0L, 1L, -1L, 4L, 32L, 63L, 67L, 1L << 31, -(1L << 31), 1L << 32, INT64_MAX, INT64_MIN, 0x3FF8123456789ABCL})
      words.push_back({None, 0, bits});
    return words;
  }();
  if (rep == Rep::Word) return kWord;
  return rep == Rep::Int32 ? kInt32 : rep == Rep::Float64 ? kFloat64 : rep == Rep::Bool ? kBool : kTagged;
}

Datum Datum::word(const Integer& bits) {
  Datum datum(bits);
  datum.rep = Rep::Word;
  return datum;
}

Datum Datum::unknown(Rep rep) {
  if (rep == Rep::Word) return word(Integer::unknown(64));
  if (rep == Rep::Int32) return Integer::unknown(32);
  if (rep == Rep::Float64) return Float::unknown();
  if (rep == Rep::Bool) return Truth::unknown();
  return Tagged{Integer::unknown(64), Integer::unknown(16), Float::unknown(), Integer::unknown(35)};
}

Datum Datum::literal(Rep rep, const Sample& sample) {
  if (rep == Rep::Word) return word(sample.content);
  if (rep == Rep::Int32) return Integer(static_cast<int32_t>(sample.number));
  if (rep == Rep::Float64) return Float(sample.number);
  if (rep == Rep::Bool) return Truth(sample.number != 0);
  return tagged_literal(sample);
}

std::vector<Term> Datum::parts() const {
  if (rep == Rep::Int32 || rep == Rep::Word) return {integer};
  if (rep == Rep::Float64) return {number};
  if (rep == Rep::Bool) return {truth};
  return {tagged.word, tagged.cell_class, tagged.cell_number, tagged.content};
}

Sample Datum::sample(const Assignment& values) const {
  if (rep == Rep::Word) return {None, 0, values[integer]};
  if (rep == Rep::Int32) return {Smi, static_cast<double>(values[integer])};
  if (rep == Rep::Float64) return {ImmediateDouble, values[number]};
  if (rep == Rep::Bool) return {Boolean, values[truth] ? 1.0 : 0.0};
  return {static_cast<TypeMask>(values[class_of(tagged)]), values[tagged.to_number()], values[tagged.content]};
}

Truth Datum::is_valid() const {
  if (rep != Rep::Tagged) return true;
  const auto& [word, cell_class, cell_number, content] = tagged;
  const Truth has_one_class = tagged.is(Any) && (cell_class & (cell_class - 1)) == 0;
  const Truth has_content = 0 <= content && content <= int64_t{kLongestString} << kStringsPerLengthLog2;
  // Only one interned string has each content.
  return has_one_class && has_content && implies(tagged.is(InternedString), word == kSomeCell) &&
         implies(is_cell(tagged), low_bits(word, 64) >= kSomeCell);
}

Truth Datum::is_an_edge_sample() const {
  std::vector<Truth> cases;
  for (const Sample& sample : edge_samples(rep)) {
    const Datum edge = literal(rep, sample);
    cases.push_back(rep == Rep::Tagged ? same_word(tagged, edge.tagged) : same(*this, edge));
  }
  return any_of(cases);
}

Datum choose(const Truth& condition, const Datum& a, const Datum& b) {
  if (a.rep == Rep::Word) return Datum::word(choose(condition, a.integer, b.bits()));
  if (a.rep == Rep::Int32) return choose(condition, a.integer, b.integer);
  if (a.rep == Rep::Float64) return choose(condition, a.number, b.number);
  if (a.rep == Rep::Bool) return choose(condition, a.truth, b.truth);
  return choose(condition, a.tagged, b.tagged);
}

Truth same(const Datum& a, const Datum& b) {
  if (a.rep == Rep::Int32 || a.rep == Rep::Word) return a.integer == b.integer;
  if (a.rep == Rep::Float64) return same(a.number, b.number);
  if (a.rep == Rep::Bool) return a.truth == b.truth;
  const Tagged &x = a.tagged, &y = b.tagged;
  return choose(x.is(Double), class_of(x) == class_of(y) && same(x.as_number(), y.as_number()), same_word(x, y));
}

}  // namespace seafan::prover
