// Keeps BigInts in machine words: results that are sure to fit, and Phis all of whose inputs do.
//
//   %product = BigIntMul %a, %b                     %bits = WordMul (BigIntToWord %a), (BigIntToWord %b)
//   %masked = BigIntAnd %product, 0xffffn     =>    %masked = BoxUint64 (WordAnd %bits, 0xffff)
//
// A test or a BigIntToWord of a box then goes, and with it the box, unless the value is stored or passed on. Where only
// a loop's entry value is unknown, a check ahead of the loop makes it known. Runs after loads have been forwarded, and
// needs `fold` afterwards, for the checks that are now decided.
#include <algorithm>

#include "ir/op_groups.h"
#include "ir/values.h"
#include "passes/bigint/words.h"
#include "passes/loops/loop_entry.h"
#include "passes/pipeline.h"
#include "support/bigint_model.h"

namespace seafan {
namespace {

bool makes_bigint(Node node) { return ops::kBigIntBoxes.has(node.op()) || ops::kBigIntArithmetic.has(node.op()); }

// The readings under which a value fits a word.
struct Readings {
  bool as_unsigned = true;
  bool as_signed = true;

  bool operator==(const Readings&) const = default;
  Readings operator&(Readings other) const { return {as_unsigned && other.as_unsigned, as_signed && other.as_signed}; }
  bool any() const { return as_unsigned || as_signed; }
  Reading best() const { return as_unsigned ? Reading::Unsigned : Reading::Signed; }
};

class Narrowing {
 public:
  explicit Narrowing(Editor& edit) : edit_(edit), words_(edit) {}

  void narrow_values() {
    for (Node node : edit_.graph.nodes()) {
      if (const std::string_view rule = rule_for(node); !rule.empty() && edit_.rewrite(node, rule)) {
        // The node stays until the next sweep, since `words_` may know it.
        edit_.graph.replace_value_uses(node, narrowed(node));
      }
    }
  }

  bool unbox_phis() {
    find_phis();
    for (bool has_changed = true; std::exchange(has_changed, false);) {
      for (auto& [phi, readings] : phis_) has_changed |= std::exchange(readings, readings_of_inputs(phi)) != readings;
    }
    std::erase_if(phis_, [](const auto& entry) { return !entry.second.any(); });
    if (phis_.empty() || !edit_.rewrite(phis_.begin()->first, "unbox-bigint-phis")) return false;
    for (const auto& [phi, readings] : phis_) {
      if (!readings_of(phi.value(0)).any()) check_entry(phi, readings);
    }
    // All get their boxes before any input is read, since they take each other.
    std::vector<std::pair<Node, Node>> raw_phis;
    for (const auto& [phi, readings] : phis_) {
      const std::vector<Node> placeholders(phi.value_count(), words_.word(0));
      const Node raw = edit_.graph.add(Op::Phi, placeholders, {Rep::Word}, {}, {phi.control()});
      edit_.graph.replace_value_uses(phi, edit_.make(box_for(readings.best()), {raw}));
      raw_phis.emplace_back(phi, raw);
    }
    words_.forget();
    for (const auto& [phi, raw] : raw_phis) {
      for (size_t i = 0; i < phi.value_count(); ++i) edit_.graph.set_input(raw, i, words_.low_word(phi.value(i)));
      edit_.graph.remove(phi);
    }
    return true;
  }

 private:
  // Empty if the node stays.
  std::string_view rule_for(Node node) {
    const auto is_word = [&](Node value) { return words_.extent_of(value).reading().has_value(); };
    switch (node.op()) {
      case Op::BigIntToWord: return has_word_within(node.value()) ? "low-word" : "";
      case Op::BigIntIsModest:
        return words_.extent_of(node.value()).bits < bigint_limit::kModestBits ? "known-size" : "";
      case Op::BigIntIsInt64:
      case Op::BigIntIsUint64: return is_word(node.value()) ? "known-size" : "";
      case Op::IsTruthy: return is_word(node.value()) ? "test-word" : "";
      case Op::BigIntCompare:
        return (readings_of(node.left()) & readings_of(node.right())).any() ? "compare-words" : "";
      default:
        return ops::kBigIntArithmetic.has(node.op()) && is_word(node) && has_word_within(node) ? "fits-word" : "";
    }
  }

  bool has_word_within(Node value) {
    edit_.focus(value);
    const Node bits = words_.low_word(value);
    return !bits.is(Op::BigIntToWord) || bits.value() != value;
  }

  Node narrowed(Node node) {
    switch (node.op()) {
      case Op::BigIntToWord: return words_.low_word(node.value());
      case Op::BigIntIsModest: return edit_.boolean(true);
      case Op::BigIntIsInt64: return words_.fits(node.value(), Reading::Signed);
      case Op::BigIntIsUint64: return words_.fits(node.value(), Reading::Unsigned);
      case Op::IsTruthy: return edit_.make(Op::Not, {words_.is_zero(words_.low_word(node.value()))});
      case Op::BigIntCompare: {
        const Reading reading = (readings_of(node.left()) & readings_of(node.right())).best();
        const Node a = words_.low_word(node.left()), b = words_.low_word(node.right());
        const auto choose = [&](Node test, Node yes, Node no) {
          return edit_.make(Op::Select, {test, yes, no}, {Rep::Int32});
        };
        const Node if_not_below = choose(edit_.make(Op::WordEqual, {a, b}), edit_.int32(0), edit_.int32(1));
        return choose(words_.is_below(a, b, reading), edit_.int32(-1), if_not_below);
      }
      default: return edit_.make(box_for(readings_of(node).best()), {words_.low_word(node)});
    }
  }

  // Those that a BigInt made here reaches.
  void find_phis() {
    std::vector<Node> pending = edit_.graph.nodes();
    std::erase_if(pending, [](Node node) { return !makes_bigint(node); });
    while (!pending.empty()) {
      const Node value = pending.back();
      pending.pop_back();
      for (const Use& use : value.uses()) {
        if (use.kind != EdgeKind::Value) continue;
        if (use.user.is(Op::Phi) ? phis_.try_emplace(use.user).second : refined_input(use.user) == value)
          pending.push_back(use.user);
      }
    }
  }

  Readings readings_of(Node value) {
    if (const auto phi = phis_.find(unrefined(value)); phi != phis_.end()) return phi->second;
    const Extent extent = words_.extent_of(value);
    return {extent.fits(Reading::Unsigned), extent.fits(Reading::Signed)};
  }

  // It only ever loses readings, so that the search ends.
  Readings readings_of_inputs(Node phi) {
    edit_.facts.work.spend(phi.value_count());
    Readings readings = phis_[phi];
    for (size_t i = 1; i < phi.value_count(); ++i) readings = readings & readings_of(phi.value(i));
    const Readings first = readings_of(phi.value(0));
    return !first.any() && may_check_entry(phi) ? readings : readings & first;
  }

  // Only if the loop computes with it as a BigInt.
  static bool may_check_entry(Node phi) {
    const Node loop = phi.control();
    const auto takes_bigint = [](const Use& use) {
      return use.user.is(Op::CheckType) && use.user.mask() == TypeMask::BigInt;
    };
    return loop.is(Op::Loop) && loop.failures().hoisted_count == 0 && entry_state(loop) &&
           overlaps(known_type(phi.value(0)), TypeMask::BigInt) && std::ranges::any_of(phi.uses(), takes_bigint);
  }

  // For each reading, since the Phis that take this one may rely on either.
  void check_entry(Node phi, Readings readings) {
    Graph& graph = edit_.graph;
    // A failure must count against this loop, or the guess would be made again.
    edit_.focus(phi.control());
    const Node bigint = graph.add(Op::CheckType, {phi.value(0)}, {TypeMask::BigInt, DeoptReason::WrongType});
    place_before_loop(bigint, phi.control());
    for (const Reading reading : {Reading::Unsigned, Reading::Signed}) {
      if (!(reading == Reading::Signed ? readings.as_signed : readings.as_unsigned)) continue;
      const Node fits = edit_.make(test_for(reading), {bigint});
      place_before_loop(graph.add(Op::CheckTrue, {fits}, {DeoptReason::Overflow}), phi.control());
    }
    graph.set_input(phi, 0, bigint);
  }

  Editor& edit_;
  BigIntWords words_;
  std::map<Node, Readings> phis_;
};

}  // namespace

void narrow_bigints(Editor& edit) {
  static constexpr OpSet kSubjects = ops::kBigIntBoxes | ops::kBigIntArithmetic | OpSet{Op::BigIntToWord};
  if (edit.graph.count_of(kSubjects) == 0) return;
  Narrowing(edit).narrow_values();
  edit.graph.sweep();
  if (!Narrowing(edit).unbox_phis()) return;
  edit.graph.sweep();
  Narrowing(edit).narrow_values();
}

}  // namespace seafan
