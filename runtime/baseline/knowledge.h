// What the code so far has shown about the accumulator and a few registers, so that templates need not test it again.
#pragma once

#include <algorithm>
#include <array>

#include "frontend/bytecode/bytecodes.h"
#include "runtime/objects/shape.h"

namespace seafan::baseline {

// Stands for the accumulator wherever a Register may.
inline constexpr Register kAccumulator{INT32_MIN};

enum class Tag : uint8_t { Unknown, Smi, Double, Oddball, Cell };

struct Fact {
  static Fact of(Value constant) {
    if (constant.is_cell()) return {.tag = Tag::Cell, .constant = constant.as_cell()};
    return {constant.is_smi() ? Tag::Smi : constant.is_immediate_double() ? Tag::Double : Tag::Oddball};
  }
  bool may_be_cell() const { return tag == Tag::Unknown || tag == Tag::Cell; }
  // What holds whichever of the two does.
  Fact common_with(const Fact& other) const {
    if (tag != other.tag) return {};
    return {tag, shape_id == other.shape_id ? shape_id : 0, constant == other.constant ? constant : nullptr};
  }

  Tag tag = Tag::Unknown;
  uint32_t shape_id = 0;
  const Cell* constant = nullptr;
};

class Knowledge {
 public:
  Fact operator[](Register reg) const {
    if (is_in_accumulator(reg)) return accumulator_;
    return owners_[entry_for(reg)] == reg ? facts_[entry_for(reg)] : Fact{};
  }
  bool is_in_accumulator(Register reg) const { return reg == kAccumulator || reg == twin_; }

  // More has been found out about the value that it holds.
  void learn(Register reg, Fact fact) {
    if (is_in_accumulator(reg)) {
      accumulator_ = fact;
      reg = twin_;
    }
    if (reg == kAccumulator || (fact.tag == Tag::Unknown && owners_[entry_for(reg)] != reg)) return;
    owners_[entry_for(reg)] = reg;
    facts_[entry_for(reg)] = fact;
  }
  // It holds another value now.
  void assign(Register reg, Fact fact) {
    if (is_in_accumulator(reg)) twin_ = kAccumulator;
    learn(reg, fact);
  }
  void copy(Register target, Register source) {
    assign(target, (*this)[source]);
    if (target == kAccumulator) twin_ = source;
    if (source == kAccumulator) twin_ = target;
  }
  void forget_shapes() {
    accumulator_.shape_id = 0;
    for (Fact& fact : facts_) fact.shape_id = 0;
  }
  // Where two paths meet.
  void keep_common(const Knowledge& other) {
    for (size_t i = 0; i < kEntries; ++i) {
      facts_[i] = owners_[i] == other.owners_[i] ? facts_[i].common_with(other.facts_[i]) : Fact{};
    }
    accumulator_ = accumulator_.common_with(other.accumulator_);
    if (twin_ != other.twin_) twin_ = kAccumulator;
  }

 private:
  // A direct-mapped cache, so that the cost of a jump does not grow with the frame.
  static constexpr size_t kEntries = 32;
  static size_t entry_for(Register reg) { return static_cast<uint32_t>(reg.index) % kEntries; }

  Fact accumulator_;
  Register twin_ = kAccumulator;  // a register that holds the same value
  std::array<Register, kEntries> owners_;
  std::array<Fact, kEntries> facts_;
};

}  // namespace seafan::baseline
