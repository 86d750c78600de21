// Collects one function's instructions and encodes them. On the way it drops unreachable code, needless moves and
// loads that nothing reads, and gives each site its feedback slot.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "frontend/bytecode/bytecode_array.h"

namespace seafan {

struct RegisterList {
  Register first;
  uint32_t count = 0;

  Register operator[](size_t index) const { return {first.index + static_cast<int32_t>(index)}; }
  RegisterList prefix(uint32_t length) const { return {first, length}; }
};

bool is_signed(Operand operand);
// The bytes that the value needs.
uint8_t width_of(int32_t value, Operand operand);

class BytecodeAssembler {
 public:
  enum class Label : uint32_t {};
  enum class Table : uint32_t {};

  struct TryRange {
    Label begin;
    Label end;
    Register context;
  };

  // With room for the usual function.
  BytecodeAssembler() {
    items_.reserve(128);
    labels_.reserve(32);
    positions_.reserve(64);
    quoted_sites_.reserve(16);
  }

  // A list stands for two operands, and a feedback slot is added where the bytecode has one.
  template <class... Operands>
  void emit(Bytecode bytecode, Operands... operands) {
    Item item{bytecode};
    [[maybe_unused]] int32_t* next = item.operands.data();
    (add_operand(next, operands), ...);
    append(item);
  }

  Label make_label();
  void bind(Label label);
  Label bind_loop_header();
  void jump(Label target) { emit(Bytecode::Jump, target); }

  Table make_table(int32_t first_case);
  // Cases may be added after the switch, but not below the first.
  void add_case(Table table, int32_t value, Label target);

  // `context` must hold <context> until the range ends.
  TryRange begin_try(Register context);
  void end_try(const TryRange& range) { mark(range.end); }
  void bind_handler(const TryRange& range);

  // While it lives, whatever can allocate, throw or gather feedback is placed here, unless a position is set. So no
  // such instruction takes its position from an operand, or from another arm of a branch, that was emitted before it.
  class Within {
   public:
    Within(BytecodeAssembler& code, SourceOffset position)
        : code_(code), outer_(std::exchange(code.position_, position)) {}
    ~Within() { code_.position_ = outer_; }

   private:
    BytecodeAssembler& code_;
    SourceOffset outer_;
  };

  // These describe the next instruction. A position also holds for the rest of the innermost Within.
  void set_statement_position(SourceOffset position) { note_position(position_ = position, /*is_statement=*/true); }
  void set_position(SourceOffset position) { note_position(position_ = position, /*is_statement=*/false); }
  void quote(const ast::Node* callee, const ast::Node* iterable);

  bool is_reachable() const { return is_reachable_; }
  // Fills in the code and the tables that hold offsets.
  void finish(BytecodeArray& result);

 private:
  static constexpr uint32_t kUnbound = UINT32_MAX;

  struct Item {
    Bytecode bytecode;
    uint8_t width = 1;
    std::array<int32_t, kMaxOperands> operands = {};  // a jump's first is its label
  };

  struct LabelState {
    uint32_t item = kUnbound;
    bool is_used = false;
  };

  struct PendingTable {
    int32_t first_case;
    std::vector<std::optional<Label>> targets;
  };

  struct PendingHandler {
    TryRange range;
    Label target;
    uint32_t slot;
  };

  static void add_operand(int32_t*& next, Register reg) { *next++ = reg.index; }
  static void add_operand(int32_t*& next, RegisterList list) {
    *next++ = list.first.index;
    *next++ = static_cast<int32_t>(list.count);
  }
  template <class Number>
  static void add_operand(int32_t*& next, Number number) {
    *next++ = static_cast<int32_t>(number);
  }

  LabelState& state(Label label) { return labels_[static_cast<uint32_t>(label)]; }
  void note_position(SourceOffset position, bool is_statement);
  void pop_item();
  void append(Item& item);
  bool is_redundant(const Item& item) const;
  void drop_unread_load();
  void track_accumulator(const Item& item);
  uint32_t take_slot(FeedbackKind kind);
  void mark(Label label);
  std::vector<uint32_t> lay_out();
  void encode(const Item& item, uint8_t* next) const;

  std::vector<Item> items_;
  std::vector<LabelState> labels_;
  std::vector<PendingTable> tables_;
  std::vector<PendingHandler> handlers_;
  // Until finish(), these give an item's index in place of its offset.
  std::vector<BytecodePosition> positions_;
  std::vector<QuotedSite> quoted_sites_;
  SourceOffset position_ = 0;
  bool is_reachable_ = true;
  size_t block_begin_ = 0;  // the items before it are settled
  std::optional<size_t> last_loop_header_;
  std::optional<Register> copy_of_accumulator_;
  uint32_t feedback_word_count_ = 0;
};

}  // namespace seafan
