// A node's value in any representation, as solver terms, and as the sample that a solver finds for them.
#pragma once

#include "driver/prover/assignment.h"
#include "ir/ops.h"
#include "ir/type_mask.h"

namespace seafan::prover {

// A word as support/tagging.h packs it. In place of a heap, a pointer comes with what ops can see of its cell.
struct Tagged {
  Integer word;
  Integer cell_class;  // one bit of a TypeMask
  Float cell_number;   // of a heap number
  // Which string, BigInt, symbol or object of its class it is. The empty string and 0n are 0.
  Integer content;

  static Tagged smi(const Integer& int32);
  static Tagged boolean(const Truth& truth);
  // Never a Smi.
  static Tagged from_double(const Float& number);

  Truth is(TypeMask mask) const;
  Integer as_smi() const;
  Float as_number() const;
  // ToNumber of a number or an oddball.
  Float to_number() const;
  Integer string_length() const;
  Truth is_truthy() const;
};

Tagged choose(const Truth& condition, const Tagged& a, const Tagged& b);
Truth same_word(const Tagged& a, const Tagged& b);
Truth strictly_equal(const Tagged& a, const Tagged& b);

struct Sample {
  TypeMask type = TypeMask::Smi;  // one bit; any of a number's will do unless it is Tagged
  double number = 0;              // 0 or 1 for a boolean
  int64_t content = 0;            // also the bits of a Word, whose type is None

  // As a JavaScript expression, if it is a JavaScript value.
  std::string source() const;
};

// The values at which ops tend to go wrong, and a few plain ones.
std::span<const Sample> edge_samples(Rep rep);

// Only the field of its representation counts.
struct Datum {
  Rep rep = Rep::None;
  Integer integer;
  Float number;
  Truth truth;
  Tagged tagged;

  Datum() = default;
  Datum(Integer int32) : rep(Rep::Int32), integer(std::move(int32)) {}
  Datum(Float float64) : rep(Rep::Float64), number(std::move(float64)) {}
  Datum(Truth boolean) : rep(Rep::Bool), truth(std::move(boolean)) {}
  Datum(Tagged value) : rep(Rep::Tagged), tagged(std::move(value)) {}
  static Datum word(const Integer& bits);  // signed
  static Datum unknown(Rep rep);
  static Datum literal(Rep rep, const Sample& sample);

  // Of a Tagged, a Word or an Int32.
  const Integer& bits() const { return rep == Rep::Tagged ? tagged.word : integer; }
  std::vector<Term> parts() const;
  Sample sample(const Assignment& values) const;
  // Whether an unknown is something that a node can hold.
  Truth is_valid() const;
  Truth is_an_edge_sample() const;
};

Datum choose(const Truth& condition, const Datum& a, const Datum& b);
// The same bits; but any NaN stands for a NaN, and any heap number for another of its value.
Truth same(const Datum& a, const Datum& b);

}  // namespace seafan::prover
