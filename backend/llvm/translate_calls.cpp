// The prologue, parameters and calls.
#include "backend/frame_record.h"
#include "backend/llvm/translation.h"
#include "support/tagging.h"

namespace seafan {
namespace {

// Where the conventions have what: see RegisterEntry and Entry. The receiver and new.target follow the callee.
constexpr unsigned kCalleeInRegisters = 2, kFirstRegisterArgument = 5;
constexpr unsigned kCalleeOfEntry = 1, kCountOfEntry = 4, kListOfEntry = 5;

unsigned callee_index(Convention convention) {
  return convention == Convention::Registers ? kCalleeInRegisters : kCalleeOfEntry;
}

}  // namespace

void Translation::store_in_record(size_t offset, Ir value) {
  if (!frame_record_) frame_record_ = stack_slot(sizeof(FrameRecord) / sizeof(uint64_t));
  b_.CreateStore(value, b_.CreateConstGEP1_64(b_.getInt8Ty(), frame_record_, offset), true);
}

// It comes last, when it is known what the body needs.
void Translation::translate_prologue() {
  const Prologue prologue = graph_.prologue();
  const bool is_loop = graph_.convention == Convention::Loop;
  const unsigned callee = callee_index(graph_.convention);
  const auto new_target = [&]() -> Ir {
    return is_loop ? load_word(word_at(pointer(function_->getArg(0)), registers::kNewTarget))
                   : function_->getArg(callee + 2);
  };
  const auto refuse_if = [&](Ir condition, uintptr_t thrower) {
    const Label fine = label(), refused = label();
    branch(condition, refused, fine, Likelihood::Unlikely);
    place(refused);
    store_in_record(offsetof(FrameRecord, call_site), b_.getInt32(FrameRecord::kNotEntered));
    b_.CreateRet(call_address(word(thrower), b_.getInt64Ty(),
                              {word(graph_.address_of(Landmark::Runtime)), function_->getArg(callee)},
                              llvm::CallingConv::C));
    place(fine);
  };
  makes_calls_ |= prologue.without_new != 0;
  if (makes_calls_ || may_collect_) store_in_record(offsetof(FrameRecord, code_cell), word(prologue.code_cell));
  if (makes_calls_) {
    if (prologue.keeps_new_target) store_in_record(offsetof(FrameRecord, new_target), new_target());
    b_.CreateIntrinsic(llvm::Intrinsic::experimental_stackmap, {},
                       {word(kFrameRecordId), b_.getInt32(0), frame_record_});
  }
  if (prologue.without_new) refuse_if(b_.CreateICmpEQ(new_target(), word(tagging::kUndefined)), prologue.without_new);
  if (makes_calls_ && !is_loop) {
    const Ir stack_pointer = b_.CreatePtrToInt(b_.CreateStackSave(), b_.getInt64Ty());
    refuse_if(b_.CreateICmpULT(stack_pointer, load_word(pointer(graph_.address_of(Landmark::StackLimit)))),
              prologue.on_overflow);
  }
  b_.CreateBr(first_labels_[0]);
}

TRANSLATE(Parameter) {
  const int32_t reg = node.reg();
  if (graph_.convention == Convention::Loop) return load_word(word_at(pointer(function_->getArg(0)), reg));
  const unsigned callee = callee_index(graph_.convention);
  if (reg == registers::kClosure) return b_.CreateAdd(function_->getArg(callee), word(tagging::kStrongTag));
  if (reg == registers::kReceiver) return function_->getArg(callee + 1);
  if (reg == registers::kNewTarget) return function_->getArg(callee + 2);
  const unsigned index = registers::argument(0) - reg;
  if (graph_.convention == Convention::Registers)
    return index < graph_.parameter_count ? function_->getArg(kFirstRegisterArgument + index)
                                          : word(tagging::kUndefined);

  const Label missing = b_.GetInsertBlock(), done = label(), given = label();
  branch(b_.CreateICmpUGT(function_->getArg(kCountOfEntry), word(index)), given, done, Likelihood::Unknown);
  place(given);
  const Ir argument = load_word(word_at(pointer(function_->getArg(kListOfEntry)), index));
  b_.CreateBr(done);
  place(done);
  llvm::PHINode* result = b_.CreatePHI(b_.getInt64Ty(), 2);
  result->addIncoming(argument, given);
  result->addIncoming(word(tagging::kUndefined), missing);
  return result;
}

Ir Translation::call_address(Ir function, llvm::Type* result, const std::vector<Ir>& arguments,
                             llvm::CallingConv::ID convention) {
  std::vector<llvm::Type*> types;
  std::ranges::transform(arguments, std::back_inserter(types), &llvm::Value::getType);
  llvm::CallInst* call = b_.CreateCall(llvm::FunctionType::get(result, types, false), pointer(function), arguments);
  call->setCallingConv(convention);
  return call;
}

Ir Translation::call_and_test(Node node, Ir function, const std::vector<Ir>& arguments,
                              llvm::CallingConv::ID convention) {
  makes_calls_ = true;
  store_in_record(offsetof(FrameRecord, call_site), b_.getInt32(graph_.add_call_site(node)));
  const Ir result = call_address(function, b_.getInt64Ty(), arguments, convention);
  if (node.on_throw() == OnThrow::Propagate && node.next().is(Op::Unreachable)) {
    b_.CreateRet(result);
    place(label());
    return result;
  }
  // One test finds both an exception and invalidated code.
  const Ir valid_mask = load_word(pointer(graph_.address_of(Landmark::ValidMask)));
  const Ir unless_thrown = node.on_throw() == OnThrow::Catch
                               ? valid_mask
                               : b_.CreateAnd(b_.CreateXor(result, tagging::kException), valid_mask);
  exit_unless(node, b_.CreateIsNotNull(unless_thrown));
  return result;
}

// One list serves all the function's calls.
Ir Translation::store_arguments(Nodes arguments) {
  if (arguments.empty()) return word(0);
  if (!argument_list_) argument_list_ = llvm::cast<llvm::AllocaInst>(stack_slot(1));
  if (argument_list_->getAllocatedType()->getArrayNumElements() < arguments.size())
    argument_list_->setAllocatedType(llvm::ArrayType::get(b_.getInt64Ty(), arguments.size()));
  for (size_t i = 0; i < arguments.size(); ++i)
    b_.CreateStore(value(arguments[i]), word_at(argument_list_, static_cast<int64_t>(i)));
  return argument_list_;
}

Ir Translation::translate_generic(Node node) {
  const GenericCall call = graph_.generic_call(node);
  std::vector<Ir> arguments{word(call.self)};
  for (size_t i = 0; i < GenericCall::kMaxSingleInputs; ++i)
    arguments.push_back(i < call.single_count ? input(node, i) : llvm::PoisonValue::get(b_.getInt64Ty()));
  if (call.takes_own_arguments) {
    arguments.insert(arguments.end(), {function_->getArg(kListOfEntry), function_->getArg(kCountOfEntry)});
  } else {
    arguments.insert(arguments.end(),
                     {store_arguments(node.values(call.single_count)), word(node.value_count() - call.single_count)});
  }
  may_collect_ = true;
  return node.info().can_throw() ? call_and_test(node, word(call.function), arguments, llvm::CallingConv::C)
                                 : call_address(word(call.function), b_.getInt64Ty(), arguments, llvm::CallingConv::C);
}

TRANSLATE(CallHelper) {
  const HelperInfo& row = info(node.helper());
  std::vector<Ir> arguments;
  for (Node argument : node.values()) arguments.push_back(value(argument));
  may_collect_ |= row.takes_runtime;
  // C gives a bool as a byte.
  const Ir result = call_address(word(graph_.address_of(node.helper())),
                                 row.result == Rep::Bool ? b_.getInt8Ty() : type_of(row.result), arguments,
                                 row.is_seldom ? llvm::CallingConv::PreserveMost : llvm::CallingConv::C);
  return row.result == Rep::Bool ? b_.CreateTrunc(result, b_.getInt1Ty()) : result;
}

TRANSLATE(CallRegisters) {
  std::vector<Ir> arguments{word(graph_.address_of(Landmark::Runtime)), word(node.argument_count())};
  for (Node argument : node.values(1)) arguments.push_back(value(argument));
  arguments.resize(kFirstRegisterArgument + kRegisterArguments, llvm::PoisonValue::get(b_.getInt64Ty()));
  return call_and_test(node, node.value().is(Op::OwnEntry) ? function_ : input(node), arguments,
                       llvm::CallingConv::PreserveNone);
}

TRANSLATE(CallEntry) {
  const std::vector<Node> listed = node.values(node.info().min_value_count());
  return call_and_test(node, input(node),
                       {word(graph_.address_of(Landmark::Runtime)), input(node, 1), input(node, 2), input(node, 3),
                        word(listed.size()), store_arguments(listed)},
                       llvm::CallingConv::C);
}

TRANSLATE(OwnEntry) { return b_.CreatePtrToInt(function_, b_.getInt64Ty()); }

}  // namespace seafan
