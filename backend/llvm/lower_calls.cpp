// The prologue, calls of JavaScript functions, and the generic ops, which are calls into the runtime.
#include "backend/llvm/lowering.h"
#include "runtime/operations/errors.h"

namespace seafan {
namespace {

Value refuse_call(Runtime& rt, JSFunction* constructor) { return throw_constructor_needs_new(rt, constructor); }
Value overflow(Runtime& rt) { return throw_stack_overflow(rt); }

}  // namespace

llvm::FunctionType* Lowering::register_entry_type() {
  std::vector<llvm::Type*> parameters(5 + kRegisterArguments, b_.getInt64Ty());
  parameters[0] = b_.getPtrTy();
  return llvm::FunctionType::get(b_.getInt64Ty(), parameters, false);
}

Ir Lowering::stack_slot(size_t word_count) {
  const Label entry = &function_->getEntryBlock();
  return llvm::IRBuilder<>(entry, entry->begin()).CreateAlloca(llvm::ArrayType::get(b_.getInt64Ty(), word_count));
}

Ir Lowering::frame_record_field(size_t offset) {
  if (!frame_record_) frame_record_ = llvm::cast<llvm::AllocaInst>(stack_slot(sizeof(FrameRecord) / layout::kWord));
  return b_.CreateConstGEP1_64(b_.getInt8Ty(), frame_record_, offset);
}

// It comes last, when it is known what the body needs.
void Lowering::lower_prologue() {
  const bool is_loop = code_.convention == Convention::Loop;
  const unsigned callee = code_.convention == Convention::Registers ? 2 : 1;
  const FunctionFact& function = facts_[graph_.function];
  const auto new_target = [&]() -> Ir {
    llvm::Type* type = b_.getInt64Ty();
    return is_loop ? load(type, b_.CreateConstGEP1_64(type, function_->getArg(0), registers::kNewTarget))
                   : function_->getArg(callee + 2);
  };
  const auto return_unless = [&](Ir condition, FunctionRef<Ir()> result) {
    const Label fine = label();
    continue_if(b_.CreateNot(condition), fine, Likelihood::Unlikely);
    b_.CreateRet(result());
    place(fine);
  };
  const bool checks_new = function.is_class_constructor && !is_loop;
  makes_calls_ |= checks_new;
  if (makes_calls_ || may_collect_) {
    b_.CreateStore(address(code_.cell), frame_record_field(offsetof(FrameRecord, code_cell)), true);
  }
  if (makes_calls_) {
    if (function.constructor != ConstructorFlavor::None)
      b_.CreateStore(new_target(), frame_record_field(offsetof(FrameRecord, new_target)), true);
    b_.CreateIntrinsic(llvm::Intrinsic::experimental_stackmap, {},
                       {word(kFrameRecordId), b_.getInt32(0), frame_record_});
  }
  if (checks_new) {
    return_unless(b_.CreateICmpNE(new_target(), word(tagging::kUndefined)), [&] {
      b_.CreateStore(b_.getInt32(CompiledCode::kNotEntered), frame_record_field(offsetof(FrameRecord, call_site)),
                     true);
      return call(refuse_call, {function_->getArg(callee)});
    });
  }
  if (makes_calls_ && !is_loop) {
    const Ir stack_pointer = b_.CreatePtrToInt(b_.CreateStackSave(), b_.getInt64Ty());
    return_unless(b_.CreateICmpUGE(stack_pointer, load(b_.getInt64Ty(), address(&rt_.stack_limit))), [&] {
      b_.CreateStore(b_.getInt32(CompiledCode::kNotEntered), frame_record_field(offsetof(FrameRecord, call_site)),
                     true);
      return call(overflow, {});
    });
  }
  b_.CreateBr(first_labels_[0]);
}

Ir Lowering::call_address(uintptr_t function, llvm::Type* result, std::vector<Ir> arguments,
                          llvm::CallingConv::ID convention) {
  std::vector<llvm::Type*> types;
  std::ranges::transform(arguments, std::back_inserter(types), &llvm::Value::getType);
  llvm::CallInst* call = b_.CreateCall(llvm::FunctionType::get(result, types, false),
                                       address(reinterpret_cast<void*>(function)), arguments);
  call->setCallingConv(convention);
  return call;
}

// One list serves all the function's calls.
Ir Lowering::store_arguments(std::span<const Node> arguments) {
  if (arguments.empty()) return llvm::ConstantPointerNull::get(b_.getPtrTy());
  if (!argument_list_) argument_list_ = llvm::cast<llvm::AllocaInst>(stack_slot(1));
  if (argument_list_->getAllocatedType()->getArrayNumElements() < arguments.size()) {
    argument_list_->setAllocatedType(llvm::ArrayType::get(b_.getInt64Ty(), arguments.size()));
  }
  for (size_t i = 0; i < arguments.size(); ++i)
    store(value(arguments[i]), b_.CreateConstGEP1_64(b_.getInt64Ty(), argument_list_, i));
  return argument_list_;
}

Ir Lowering::call_registers(Node node, Ir target, Ir callee, Ir new_target, std::span<const Node> arguments,
                            size_t padded_count) {
  const Ir unused = llvm::PoisonValue::get(b_.getInt64Ty());
  std::vector<Ir> passed{address(&rt_), word(arguments.size()), callee, input(node, 1), new_target};
  for (size_t i = 0; i < kRegisterArguments; ++i) {
    passed.push_back(i < arguments.size() ? value(arguments[i]) : i < padded_count ? word(Value::undefined()) : unused);
  }
  llvm::CallInst* call = b_.CreateCall(register_entry_type(), target, passed);
  call->setCallingConv(llvm::CallingConv::PreserveNone);
  return call;
}

// Null if only the runtime can make this call.
Ir Lowering::call_javascript(Node node) {
  const bool is_direct = node.is(Op::CallFunction);
  const std::vector<Node> arguments = node.values(is_direct ? 3 : 2);
  const Ir new_target = is_direct ? input(node, 2) : word(Value::undefined());
  const FunctionId id = is_direct ? node.parameter<FunctionId>() : known_function(node.value());
  const bool fits_registers = arguments.size() <= kRegisterArguments;
  const bool is_native = id != FunctionId::None && !facts_[id].source;
  if (!is_direct && !is_native) {
    if (!fits_registers) return nullptr;
    return call_registers(node, address(reinterpret_cast<void*>(call_any_stub(arguments.size()))), input(node),
                          new_target, arguments, 0);
  }

  const Ir callee = b_.CreateSub(input(node), word(tagging::kStrongTag));
  const FunctionInfo* known = is_direct ? code_.function_info(id) : nullptr;
  if (known && fits_registers && takes_registers(facts_[id])) {
    // Code that has been invalidated makes no more calls, so it may call itself without asking.
    const bool is_self = id == graph_.function && code_.convention == Convention::Registers;
    const Ir target = is_self ? function_ : load(b_.getPtrTy(), address(&known->register_entry));
    return call_registers(node, target, callee, new_target, arguments, facts_[id].parameter_count);
  }
  llvm::Type* type = b_.getInt64Ty();
  llvm::Type* pointer = b_.getPtrTy();
  const Ir function = known ? word(Value(known)) : load(type, address_in(input(node), layout::kFunctionInfo));
  return b_.CreateCall(
      llvm::FunctionType::get(type, {pointer, type, type, type, type, pointer}, false),
      load(pointer, address_in(function, offsetof(FunctionInfo, entry))),
      {address(&rt_), callee, input(node, 1), new_target, word(arguments.size()), store_arguments(arguments)});
}

Ir Lowering::call_operation(Node node, const Operation& operation) {
  const std::vector<Node> inputs = node.values();
  const size_t single_count = std::min<size_t>(operation.single_inputs, inputs.size());
  std::vector<Ir> arguments{address(&operation)};
  for (size_t i = 0; i < Operation::kMaxSingleInputs; ++i) {
    arguments.push_back(i < single_count ? value(inputs[i]) : llvm::PoisonValue::get(b_.getInt64Ty()));
  }
  if (operation.takes_own_arguments && code_.convention == Convention::Entry) {
    arguments.insert(arguments.end(), {function_->getArg(5), function_->getArg(4)});
  } else {
    arguments.insert(arguments.end(),
                     {store_arguments(std::span(inputs).subspan(single_count)), word(inputs.size() - single_count)});
  }
  may_collect_ = true;
  return call_address(reinterpret_cast<uintptr_t>(operation.run), b_.getInt64Ty(), std::move(arguments),
                      llvm::CallingConv::C);
}

Ir Lowering::lower_generic(Node node, const Operation& operation) {
  if (node.is(Op::JSConvertReceiver)) {
    const auto is_object = [&](Outcomes outcomes) {
      decide_type(input(node), known_type(node.value()), TypeMask::Object, outcomes);
    };
    return choose_by(
        is_object, Likelihood::Likely, [&] { return input(node); }, [&] { return call_operation(node, operation); });
  }
  if (!node.info().can_throw()) return call_operation(node, operation);
  if (!node.is(Op::JSForInNext)) return call_and_test(node, operation);

  // The list ends with the shape for which all its keys are certainly there.
  llvm::Type* type = b_.getInt64Ty();
  const auto zero_extended = [&](Ir cell) {
    return b_.CreateZExt(load_header(cell, layout::kShapeId, b_.getInt32Ty()), type);
  };
  const auto list_word = [&](Ir index) { return load(type, b_.CreateGEP(type, address_in(input(node, 2), 0), index)); };
  const Ir shape = b_.CreateAdd(b_.CreateMul(zero_extended(input(node)), word(layout::kWord)),
                                word(Cell::region_base + tagging::kWeakTag));
  const auto key = [&] { return list_word(b_.CreateAdd(b_.CreateLShr(input(node, 1), tagging::kSmiShift), word(1))); };
  return choose(b_.CreateICmpEQ(list_word(zero_extended(input(node, 2))), shape), Likelihood::Likely, key,
                [&] { return call_and_test(node, operation); });
}

Ir Lowering::call_and_test(Node node, const Operation& operation) {
  makes_calls_ = true;
  b_.CreateStore(b_.getInt32(code_.add_call_site(node)), frame_record_field(offsetof(FrameRecord, call_site)), true);
  Ir result = node.is(Op::JSCall) || node.is(Op::CallFunction) ? call_javascript(node) : nullptr;
  if (!result) result = call_operation(node, operation);
  call_results_[node] = result;

  if (node.on_throw() == OnThrow::Propagate && node.next().is(Op::Unreachable)) {
    b_.CreateRet(result);
    place(label());
    return result;
  }
  // One test finds both an exception and invalidated code.
  const Ir valid_mask = load(b_.getInt64Ty(), address(&code_.valid_mask));
  const Ir unless_thrown = node.on_throw() == OnThrow::Catch
                               ? valid_mask
                               : b_.CreateAnd(b_.CreateXor(result, tagging::kException), valid_mask);
  exit_unless(node, b_.CreateIsNotNull(unless_thrown));
  return result;
}

}  // namespace seafan
