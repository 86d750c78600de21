// Lookups that the shape does not settle: megamorphic loads and prototype chains.
#include "backend/helpers.h"
#include "backend/llvm/lowering.h"
#include "runtime/interpreter/caches/inline_cache.h"

namespace seafan {
namespace {

bool is_called(Node value) {
  return std::ranges::any_of(value.uses(), [](const Use& use) {
    return use.index == 0 && (use.user.is(Op::JSCall) || use.user.is(Op::CheckValue) || use.user.is(Op::CheckFunction));
  });
}

Value load_or_fail(Runtime& rt, Value receiver, Value name, const uint64_t* valid_mask) {
  const Value found = helpers::load_property(rt, receiver, name);
  return *valid_mask ? found : Thrown{};
}

}  // namespace

// It probes the runtime's shared cache for the likelier handler: a prototype's method, or a field in the object.
LOWER(LoadProperty) {
  using Cache = MegamorphicCache;
  llvm::Type* type = b_.getInt64Ty();
  const Value name = code_.value(node.parameter<ConstantId>());
  const Ir receiver = input(node);
  const Label done = label(), miss = label();
  if (!is_known(node.value(), TypeMask::Cell)) continue_if(is_cell(receiver), miss, Likelihood::Likely);
  const Ir id = b_.CreateZExt(load_header(receiver, layout::kShapeId, b_.getInt32Ty()), type);
  const Ir shape = b_.CreateAdd(b_.CreateMul(id, word(layout::kWord)), word(Cell::region_base));
  const Ir mixed =
      b_.CreateMul(b_.CreateXor(b_.CreateTrunc(shape, b_.getInt32Ty()), Cache::hash_of(PropertyKey::name(name))),
                   b_.getInt32(Cache::kMultiplier));
  const Ir index = b_.CreateZExt(b_.CreateLShr(mixed, 32 - Cache::kIndexBits), type);
  static_assert(static_cast<int>(SiteKind::Load) == 0);
  const Ir entry = b_.CreateGEP(llvm::ArrayType::get(type, Cache::kEntryWords),
                                address(static_cast<NativeEnvironment&>(code_.environment).megamorphic_entries), index);
  const auto entry_word = [&](unsigned at) { return load(type, b_.CreateConstGEP1_64(type, entry, at)); };
  const Ir mismatch = b_.CreateOr(b_.CreateXor(entry_word(0), b_.CreateAdd(shape, word(tagging::kWeakTag))),
                                  b_.CreateXor(entry_word(1), word(Value::weak(name.as_cell()))));
  const Ir handler = entry_word(2);

  Ir found = nullptr;
  if (is_called(node)) {
    continue_if(b_.CreateIsNull(b_.CreateOr(mismatch, b_.CreateAnd(b_.CreateNot(handler), tagging::kStrongTag))), miss,
                Likelihood::Likely);
    const auto guarded_word = [&](size_t offset) {
      return load(type, address_in(handler, static_cast<int32_t>(offset)));
    };
    const Ir is_revoked =
        b_.CreateZExt(load_header(guarded_word(offsetof(Guarded, guard)), layout::kFlags, b_.getInt16Ty()), type);
    const Ir is_other = b_.CreateXor(guarded_word(offsetof(Guarded, inner)), word(Handler(Action::Constant).word()));
    continue_if(b_.CreateIsNull(b_.CreateOr(is_revoked, is_other)), miss, Likelihood::Likely);
    found = b_.CreateSub(guarded_word(offsetof(Guarded, target)), word(tagging::kWeakTag - tagging::kStrongTag));
  } else {
    continue_if(b_.CreateIsNull(b_.CreateOr(mismatch, b_.CreateAnd(handler, UINT32_MAX))), miss, Likelihood::Likely);
    found =
        load(type, b_.CreateGEP(b_.getInt8Ty(), address_in(receiver, 0), b_.CreateLShr(handler, tagging::kSmiShift)));
  }
  const Label hit = b_.GetInsertBlock();
  b_.CreateBr(done);

  place(miss);
  const Ir looked_up = call_seldom<load_or_fail>({receiver, word(name), address(&code_.valid_mask)});
  branch(b_.CreateICmpNE(looked_up, word(tagging::kException)), {done, exit_label(node), Likelihood::Likely});
  place(done);
  llvm::PHINode* result = b_.CreatePHI(type, 2);
  result->addIncoming(found, hit);
  result->addIncoming(looked_up, miss);
  return result;
}

LOWER(HasPrototype) {
  llvm::Type* type = b_.getInt64Ty();
  const Label done = label(), step = label();
  llvm::PHINode* result = llvm::PHINode::Create(b_.getInt1Ty(), 3, "", done);
  const auto go_on_if = [&](Ir condition, bool otherwise) {
    result->addIncoming(b_.getInt1(otherwise), b_.GetInsertBlock());
    continue_if(condition, done);
  };
  const auto kind_of = [&](Ir cell) { return load_header(cell, layout::kKind, b_.getInt8Ty()); };
  const auto kind = [&](CellKind wanted) { return b_.getInt8(static_cast<uint8_t>(wanted)); };
  if (!is_known(node.value(), TypeMask::Cell)) go_on_if(is_cell(input(node)), false);
  if (!is_known(node.value(), TypeMask::Object))
    go_on_if(b_.CreateICmpUGE(kind_of(input(node)), kind(CellKind::Object)), false);
  const Label start = b_.GetInsertBlock();
  b_.CreateBr(step);

  place(step);
  llvm::PHINode* object = b_.CreatePHI(type, 2);
  object->addIncoming(input(node), start);
  static_assert(static_cast<int>(CellKind::Proxy) + 1 == static_cast<int>(CellKind::CallableProxy));
  exit_unless(node, b_.CreateICmpUGT(b_.CreateSub(kind_of(object), kind(CellKind::Proxy)), b_.getInt8(1)));
  const Ir id = b_.CreateZExt(load_header(object, layout::kShapeId, b_.getInt32Ty()), type);
  // The prototype is the first word of a shape that the collector reads.
  const Ir prototype = load(
      type,
      b_.CreateGEP(type, address(reinterpret_cast<void*>(Cell::region_base + Shape::kFirstTracedWord * layout::kWord)),
                   id));
  go_on_if(b_.CreateICmpNE(prototype, input(node, 1)), true);
  object->addIncoming(prototype, b_.GetInsertBlock());
  result->addIncoming(b_.getFalse(), b_.GetInsertBlock());
  branch(b_.CreateIsNotNull(prototype), {step, done});
  place(done);
  return result;
}

}  // namespace seafan
