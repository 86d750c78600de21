// Turns a scheduled graph into one LLVM function. Each typed op has a `LOWER(Name)` in one of the lower_*.cpp files.
//
// A Tagged or Word value is an i64, an Int32 an i32, a Float64 a double and a Bool an i1. Addresses are constants,
// since nothing moves.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include "backend/llvm/native_code.h"
#include "ir/schedule.h"
#include "ir/values.h"

namespace seafan {

using Ir = llvm::Value*;
using Label = llvm::BasicBlock*;

// The id of the stack map that locates the FrameRecord. All others are exits.
inline constexpr uint64_t kFrameRecordId = 1;

struct LoweredFunction {
  std::unique_ptr<llvm::Module> module;
  llvm::Function* function;
  bool has_vector_loop;
};

// With listings, each instruction's debug line is the id of its node.
LoweredFunction lower(llvm::LLVMContext& context, Graph& graph, NativeCode& code, const CodeJob& job);

// The same function, but it saves the caller's registers itself: for paths that seldom run.
template <auto function>
struct Seldom;
template <class Result, class... Parameters, Result (*function)(Parameters...)>
struct Seldom<function> {
  __attribute__((preserve_most)) static Result call(Parameters... parameters) { return function(parameters...); }
  static constexpr Result (*kSignature)(Parameters...) = nullptr;
};

class Lowering {
 public:
  Lowering(llvm::Module& module, Graph& graph, NativeCode& code, const CodeJob& job);
  llvm::Function* run();
  bool has_vector_loop() const { return !vector_loops_.empty(); }

 private:
#define OP(name, ...) Ir lower_##name(Node node);
#include "ir/ops.def"

  // Where a test goes.
  struct Outcomes {
    Label yes;
    Label no;
    Likelihood likelihood = Likelihood::Unknown;
    Outcomes inverted() const;
  };
  // The causes that share a frame state, each with the block that leads to its exit.
  struct Exit {
    Node node;
    uint32_t plan;
    std::vector<Node> inputs;
    std::vector<std::pair<uint32_t, Label>> causes;
  };

  // lower_control.cpp
  void declare_function();
  void lower_block(const Block& block);
  Ir lower_node(Node node);
  bool lower_switch(const Block& block, Node branch);
  void complete_phis();
  Ir value(Node node);
  Ir input(Node node, size_t index = 0) { return value(node.value(index)); }
  llvm::Type* type_of(Rep rep);
  Label label(const char* name = "");
  void place(Label label) { b_.SetInsertPoint(label); }
  void branch(Ir condition, Outcomes outcomes);
  // Goes on here if the condition holds, and otherwise to `other`.
  void continue_if(Ir condition, Label other, Likelihood likelihood = Likelihood::Unknown);
  Ir choose(Ir condition, Likelihood likelihood, FunctionRef<Ir()> if_true, FunctionRef<Ir()> if_false);
  Ir choose_by(FunctionRef<void(Outcomes)> test, Likelihood likelihood, FunctionRef<Ir()> if_true,
               FunctionRef<Ir()> if_false);
  void rarely(Ir condition, FunctionRef<void()> then);
  void mark_origin(Node node);
  bool is_in_vector_loop() const { return block_ && std::ranges::count(vector_loops_, block_->loop) > 0; }

  // lower_exits.cpp
  Label exit_label(Node node, DeoptReason reason, bool is_forced = false);
  Label exit_label(Node node) { return exit_label(node, deopt_reason(node)); }
  void exit_unless(Node check, Ir condition) { continue_if(condition, exit_label(check), Likelihood::Likely); }
  void check(Node check, FunctionRef<void(Outcomes)> test);
  void force_exit_in_turn(Node check);
  void complete_exit(const Exit& exit);
  Ir value_at_exit(Node node, std::vector<Node>& computed);

  // lower_tests.cpp
  static bool needs_branches(Node test);
  void decide(Node test, Outcomes outcomes);
  Ir materialize(Node test);
  void decide_type(Ir word, TypeMask known, TypeMask wanted, Outcomes outcomes);
  void decide_shape(Node test, Outcomes outcomes);
  void decide_truthy(Node tested, Outcomes outcomes);
  void decide_strictly_equal(Node test, Outcomes outcomes);
  void decide_strings_equal(Node test, Outcomes outcomes);
  Ir is_immediate_of(Ir word, TypeMask classes);
  Ir is_cell_of(Ir cell, TypeMask known, TypeMask wanted);

  // lower_tagging.cpp
  Ir word(uint64_t bits) { return b_.getInt64(bits); }
  Ir word(Value constant) { return word(constant.bits()); }
  Ir is_smi(Ir word);
  Ir is_cell(Ir word);
  Ir is_immediate_double(Ir word);
  Ir smi_of(Ir int32);
  Ir int32_of(Ir smi);
  Ir double_of_immediate(Ir word);
  Ir boxed(Node node);
  Ir box_double(Ir number);
  Ir unbox_number(Node tagged, Label not_a_number);

  // lower_memory.cpp
  Ir address(const void* pointer);
  Ir address_in(Ir cell, int32_t offset);
  Ir load(llvm::Type* type, Ir address, AliasSet alias_class = alias::None);
  void store(Ir value, Ir address, AliasSet alias_class = alias::None);
  llvm::MDNode* alias_tag(AliasSet alias_class);
  Ir load_header(Ir cell, int32_t offset, llvm::Type* type) { return load(type, address_in(cell, offset)); }
  Ir index_of(Node index);
  Ir element_address(Node access);
  Ir typed_address(Node access);
  Ir element_value(Node stored, bool may_meet_holes);
  void write_barrier(Ir host, Ir slot, Node stored);

  // lower_calls.cpp
  void lower_prologue();
  Ir lower_generic(Node node, const Operation& operation);
  Ir call_and_test(Node node, const Operation& operation);
  Ir call_operation(Node node, const Operation& operation);
  Ir call_javascript(Node node);
  Ir call_registers(Node node, Ir target, Ir callee, Ir new_target, std::span<const Node> arguments,
                    size_t padded_count);
  Ir store_arguments(std::span<const Node> arguments);
  Ir frame_record_field(size_t offset);
  Ir stack_slot(size_t word_count);
  llvm::FunctionType* register_entry_type();
  Ir call_address(uintptr_t function, llvm::Type* result, std::vector<Ir> arguments, llvm::CallingConv::ID convention);

  template <class Result>
  llvm::Type* result_type() {
    if constexpr (std::is_void_v<Result>)
      return b_.getVoidTy();
    else if constexpr (std::is_same_v<Result, double>)
      return b_.getDoubleTy();
    else
      return b_.getIntNTy(8 * sizeof(Result));
  }
  // A first parameter of Runtime& is supplied here. The function may collect.
  template <class Result, class... Parameters>
  Ir call_as(Result (*)(Parameters...), uintptr_t function, std::vector<Ir> arguments,
             llvm::CallingConv::ID convention) {
    if constexpr (std::is_same_v<std::tuple_element_t<0, std::tuple<Parameters...>>, Runtime&>) {
      arguments.insert(arguments.begin(), address(&rt_));
      may_collect_ = true;
    }
    SEAFAN_CHECK(arguments.size() == sizeof...(Parameters));
    const Ir result = call_address(function, result_type<Result>(), std::move(arguments), convention);
    return std::is_same_v<Result, bool> ? b_.CreateTrunc(result, b_.getInt1Ty()) : result;
  }
  template <class Function>
  Ir call(Function* function, std::vector<Ir> arguments) {
    return call_as(function, reinterpret_cast<uintptr_t>(function), std::move(arguments), llvm::CallingConv::C);
  }
  template <auto function>
  Ir call_seldom(std::vector<Ir> arguments) {
    return call_as(Seldom<function>::kSignature, reinterpret_cast<uintptr_t>(Seldom<function>::call),
                   std::move(arguments), llvm::CallingConv::PreserveMost);
  }

  llvm::Module& module_;
  llvm::LLVMContext& context_;
  Graph& graph_;
  const Facts& facts_;
  NativeCode& code_;
  const CodeJob& job_;
  Runtime& rt_;  // only for the addresses of its fields, and its flags
  const Schedule schedule_;
  llvm::IRBuilder<> b_;
  llvm::Function* function_ = nullptr;

  NodeMap<Ir> values_;
  std::vector<Label> first_labels_;  // by block; null for one that a switch has absorbed
  std::vector<Label> last_labels_;
  const Block* block_ = nullptr;
  std::vector<const LoopInfo*> vector_loops_;
  std::map<Node, Exit> exits_;
  std::map<Node, Ir> call_results_;
  std::map<AliasSet, llvm::MDNode*> alias_tags_;

  llvm::AllocaInst* frame_record_ = nullptr;
  llvm::AllocaInst* argument_list_ = nullptr;
  bool makes_calls_ = false;  // that may throw, or look at the stack
  bool may_collect_ = false;
};

#define LOWER(name) Ir Lowering::lower_##name([[maybe_unused]] Node node)

}  // namespace seafan
