// BigInts as machine words: how large a value can be, and how to get its low 64 bits without making it.
#pragma once

#include <map>
#include <optional>

#include "ir/editor.h"

namespace seafan {

// How the 64 bits of a word stand for a BigInt.
enum class Reading : bool { Unsigned, Signed };

constexpr Op box_for(Reading reading) { return reading == Reading::Signed ? Op::BoxInt64 : Op::BoxUint64; }
constexpr Op test_for(Reading reading) { return reading == Reading::Signed ? Op::BigIntIsInt64 : Op::BigIntIsUint64; }

// The values from 0, or from -2^bits, up to but without 2^bits.
struct Extent {
  static constexpr int kUnbounded = 1 << 20;

  int bits = kUnbounded;
  bool may_be_negative = true;

  bool fits(Reading reading) const { return reading == Reading::Signed ? bits <= 63 : bits <= 64 && !may_be_negative; }
  std::optional<Reading> reading() const;
};

// Every value given here is known to be a BigInt. The nodes that it makes float.
class BigIntWords {
 public:
  explicit BigIntWords(Editor& edit) : edit_(edit) {}

  Extent extent_of(Node value) { return extent_at(value, 0); }
  // The value modulo 2^64.
  Node low_word(Node value) { return low_word_at(value, 0); }
  // Whether the value fits, as a Bool.
  Node fits(Node value, Reading reading);
  // For nodes that have been replaced.
  void forget();

  Node word(uint64_t bits) { return edit_.graph.leaf(Op::WordConstant, bits); }
  Node is_below(Node left, Node right, Reading reading = Reading::Unsigned);
  Node is_zero(Node bits);
  Node is_natural(Node bits) { return is_below(bits, word(uint64_t{1} << 63)); }
  // By the low 6 bits of the count.
  Node shift_right(Node bits, Node count, Reading reading);
  Node quotient(Node left, Node right, Reading reading);
  Node remainder(Node left, Node right, Reading reading);

 private:
  Extent extent_at(Node value, int depth);
  Extent extent_of_arithmetic(Node node, int depth);
  Node low_word_at(Node value, int depth);
  Node low_word_of_arithmetic(Node node, int depth);
  Node if_count_is_small(Node count, Node shifted, Node otherwise);

  Editor& edit_;
  std::map<Node, Extent> extents_;
  std::map<Node, Node> low_words_;
};

}  // namespace seafan
