// The meaning of each typed op, as machine ops: one `LOWER(Name)` in one of the lower_*.cpp files.
//
// A lowering takes the op's inputs as they are, so it can still ask what is known of them, and gives the result.
#pragma once

#include "ir/compute.h"
#include "ir/editor.h"
#include "ir/schedule.h"
#include "ir/values.h"
#include "passes/lower/machine_builder.h"
#include "support/code_layout.h"
#include "support/tagging.h"

namespace seafan::lowering {

class Lowering : MachineBuilder {
 public:
  Lowering(Editor& edit, const Target* target);
  void run();
  // After a sweep. Empty if some floating node has no place.
  std::optional<std::vector<Anchored>> take_places();

 private:
#define TYPED_OP(name, ...) Node lower_##name(Node node);
#include "ir/ops.def"

  // lower.cpp
  void lower_block(const Block& block);
  void keep_test_next_to(Node call, std::span<const Node> block);
  void clear_switch_from(const Block& first);
  void fuse_test_into(std::span<const Node> before, Node decider);
  void find_what_exits_make();
  void lower_node(Node node);
  void instrument(Node node);
  Node lower_op(Node node);
  Node keep(Node node);
  void lower_branch(Node branch);
  void replace_lowered_nodes();
  void check(Node condition) { exit_unless(condition, deopt_reason(subject_)); }
  void check_by(FunctionRef<void(Outcomes)> test);

  // lower_tests.cpp
  static bool needs_branches(Node test);
  void decide(Node condition, Outcomes outcomes);
  void decide_test(Node test, Outcomes outcomes);
  Node materialize(Node test);
  void decide_type(Node value, TypeMask known, TypeMask wanted, Outcomes outcomes);
  void decide_shape(Node test, Outcomes outcomes);
  void decide_truthy(Node value, Outcomes outcomes);
  void decide_strictly_equal(Node left, Node right, Outcomes outcomes);
  void decide_strings_equal(Node left, Node right, Outcomes outcomes);
  Node is_immediate_of(Node value, TypeMask classes);
  Node is_cell_of(Node cell, TypeMask known, TypeMask wanted);

  // lower_tagging.cpp
  Node is_smi(Node value) { return negate(has_any_of(value, UINT32_MAX)); }
  // Weak pointers never reach compiled code, so one bit tells each of these.
  Node is_cell(Node value) { return has_any_of(value, tagging::kStrongTag); }
  Node is_immediate_double(Node value) { return has_any_of(value, tagging::kDoubleTag); }
  Node smi_of(Node integer) { return shift_left(widen(integer), tagging::kSmiShift); }
  Node int32_of(Node smi) { return narrow(shift_right(smi, tagging::kSmiShift)); }
  Node bits_of(Node number) { return emit(Op::Float64Bits, {number}); }
  Node double_of_immediate(Node value);
  Node box(Node value);
  Node box_double(Node number);
  Node unbox_number(Node value, bool is_checked);

  // lower_memory.cpp
  static Place within(Node cell, int32_t offset, AliasSet alias_class = alias::None) {
    return {cell, offset - static_cast<int32_t>(tagging::kStrongTag), alias_class};
  }
  // The 32 bits of a Smi, or of a SmiField.
  static Place integer_within(Node cell, int32_t offset) { return within(cell, offset + tagging::kSmiShift / 8); }
  static Width width_of_typed(ElementsKind kind);
  Node kind_of(Node cell) { return load(Width::Uint8, within(cell, layout::kKind)); }
  Node flags_of(Node cell) { return load(Width::Uint16, within(cell, layout::kFlags)); }
  // Of a backing store or another list, its length.
  Node shape_number_of(Node cell) { return load(Width::Int32, within(cell, layout::kShapeId)); }
  Node shape_of(Node cell);
  Node string_length(Node string) { return load(Width::Int32, within(string, layout::kStringLength)); }
  Node allocate(size_t size);
  Node held_in_memory(Node value, bool may_meet_holes);
  void write_barrier(Node host, Node stored, FunctionRef<Node()> slot);
  Node needs_barrier(Node host) { return differs(load(Width::Uint8, within(host, layout::kBarrierState)), 0); }

  // lower_bigints.cpp
  Node limb_count_of(Node bigint);
  Node lowest_limb_of(Node bigint, Node limb_count);
  Node bigint_arithmetic(Node node);

  // lower_strings.cpp
  Node one_character_string(Node code);

  // lower_collections.cpp
  void step_through_table(Node iterator, Label& done, Label& unusual);
  void step_through_string(Node iterator, Label& done, Label& unusual);

  // lower_views.cpp
  Node reverse_bytes(Node bits, uint32_t size);
  Place checked_bytes_of(Node access);

  // lower_lookups.cpp
  Node is_list_for_shape_of(Node list, Node cell);
  Node look_up(Helper helper, Node object, Node key);

  // lower_calls.cpp
  Node lower_generic(Node node);
  Node lower_call(Node node);
  Node slow_path(Node node);

  // lower_plugin_ops.cpp
  Node lower_plugin_op(Node node);

  Editor& edit_;
  const Schedule schedule_;
  const Block* block_ = nullptr;
  bool has_plugin_ops_ = false;  // whose lowerings may count on a schedule
  std::vector<Node> starts_;     // by block: the control that stands for its head
  NodeMap<bool> is_done_;
  NodeMap<bool> is_left_to_exits_;
  NodeMap<bool> is_fused_;                      // a test that its user decides
  std::vector<std::pair<Node, Node>> results_;  // of the nodes that go, in the order of the schedule
};

#define LOWER(name) Node Lowering::lower_##name([[maybe_unused]] Node node)

}  // namespace seafan::lowering
