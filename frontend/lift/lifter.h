// Walks one function's bytecode in order, keeping the node that each register holds.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "frontend/bytecode/liveness.h"
#include "frontend/lift/lift.h"
#include "ir/builder.h"

namespace seafan {

class Lifter {
 public:
  Lifter(Editor& edit, ProfileSource& profile, const BytecodeArray& bytecode, const LiftRequest& request);

  void run();

 private:
  // A node for each register number.
  using Environment = std::vector<Node>;

  struct Arrival {
    Node control;
    Environment environment;
  };

  struct OpenLoop {
    Node loop;
    std::vector<std::pair<uint32_t, Node>> phis;  // with their register numbers
  };

  // lifter.cpp: control flow and frame states
  SourceOffset source_offset_at(uint32_t offset);
  void enter();
  void merge_arrivals();
  void open_loop();
  void close_loop();
  void count_heat(uint32_t bytecode_size);
  void jump(uint32_t offset);
  void jump_if(Node condition, bool outcome);
  void switch_on_accumulator();
  // Just after the switch that starts a loop, a ResumeGenerator in that loop; else null.
  const Instruction* resumption_after_switch() const;
  void pin_registers(Register generator);
  bool is_lifted(uint32_t offset) const;
  Node frame_state(uint32_t offset, Resumption resumption, RegisterSet live);
  // Adds an op with the frame states of the current bytecode, and its way to the handler.
  Node add(Op op, Nodes values = {}, const Parameters& parameters = {});
  // False if the bytecode has never run, and has become an exit.
  bool read_feedback();

  // lift_bytecodes.cpp: the meaning of each bytecode
  void lift_instruction();
  void lift_call_runtime();
  void load_context_slot(Node context, uint32_t slot, uint32_t depth, bool is_immutable);
  void store_context_slot(Node context, uint32_t slot, uint32_t depth);
  Node context_above(Node context, uint32_t depth);
  void create_context();
  void suspend();
  void resume();
  Node has_type(TypeMask mask) { return add(Op::IsType, {accumulator()}, {mask}); }
  Node is_true() { return add(Op::SameWord, {accumulator(), edit_.constant(ConstantId::True)}); }
  Node smi(size_t operand) { return add(Op::UnboxInt32, {build_.refine(reg(operand), TypeMask::Smi)}); }

  Node& operator[](Register reg) { return environment_[numbering_.number(reg)]; }
  Node& accumulator() { return environment_[numbering_.accumulator]; }
  Node& context() { return (*this)[Register::context()]; }
  Node& reg(size_t operand) { return (*this)[instruction().reg(operand)]; }
  // The nodes of a register list, after some others.
  std::vector<Node> list(size_t operand, Nodes first = {});
  uint32_t operand(size_t index) const { return instruction().operands[index]; }
  ConstantId pool(size_t index) { return profile_.constant(request_.function, operand(index)); }
  const Instruction& instruction() const { return liveness_.instructions()[index_]; }

  Editor& edit_;
  Graph& graph_;
  ProfileSource& profile_;
  const BytecodeArray& bytecode_;
  const LiftRequest& request_;
  const RegisterNumbering numbering_;
  const Liveness liveness_;
  Builder build_;
  const Node undefined_;
  uint32_t first_index_ = 0;
  uint32_t last_index_ = 0;
  uint32_t index_ = 0;
  uint32_t next_index_ = 0;
  size_t position_index_ = 0;
  Environment environment_;
  std::map<uint32_t, std::vector<Arrival>> arrivals_;  // by bytecode offset
  std::map<uint32_t, OpenLoop> loops_;                 // by the header's offset
  // Of the current bytecode.
  SiteId site_{};
  uint8_t hints_ = 0;
  // Of frame_state, kept for their memory.
  std::vector<int32_t> state_registers_;
  std::vector<Node> state_values_;
};

}  // namespace seafan
