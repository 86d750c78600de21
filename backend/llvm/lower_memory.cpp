// Allocation, fields, elements, strings and collections.
#include <llvm/IR/MDBuilder.h>

#include <cmath>

#include "backend/helpers.h"
#include "backend/llvm/lowering.h"
#include "runtime/runtime.h"

namespace seafan {
namespace {

void* allocate_slowly(Runtime& rt, size_t size) { return rt.heap.allocate_slowly(size); }
void remember_store(Value host, const void* slot) { Cell::remember_store(host.as_cell(), slot); }

// The hole is a signalling NaN. A processor's arithmetic never gives one, but LLVM may drop any operation that changes
// nothing else, so only a value that is no NaN at all is trusted.
bool may_be_nan(Node number) {
  if (const std::optional<double> constant = as_number(number)) return std::isnan(*constant);
  return !number.is(Op::Int32ToFloat64) && !number.is(Op::Uint32ToFloat64);
}

llvm::Type* typed_element(llvm::IRBuilder<>& b, ElementsKind kind) {
  if (kind == ElementsKind::Float64) return b.getDoubleTy();
  return kind == ElementsKind::Float32 ? b.getFloatTy() : b.getIntNTy(8 * element_size(kind));
}

}  // namespace

Ir Lowering::address(const void* pointer) {
  return b_.CreateIntToPtr(word(reinterpret_cast<uintptr_t>(pointer)), b_.getPtrTy());
}

Ir Lowering::address_in(Ir cell, int32_t offset) {
  return b_.CreateConstGEP1_64(b_.getInt8Ty(), b_.CreateIntToPtr(cell, b_.getPtrTy()), offset - tagging::kStrongTag);
}

llvm::MDNode* Lowering::alias_tag(AliasSet alias_class) {
  if (alias_class == alias::None) return nullptr;
  llvm::MDNode*& tag = alias_tags_[alias_class];
  if (!tag) {
    llvm::MDBuilder metadata(context_);
    llvm::MDNode* type = metadata.createTBAAScalarTypeNode("class " + std::to_string(std::countr_zero(alias_class)),
                                                           metadata.createTBAARoot("heap"));
    tag = metadata.createTBAAStructTagNode(type, type, 0);
  }
  return tag;
}

Ir Lowering::load(llvm::Type* type, Ir address, AliasSet alias_class) {
  llvm::LoadInst* load = b_.CreateLoad(type, address);
  load->setMetadata(llvm::LLVMContext::MD_tbaa, alias_tag(alias_class));
  return load;
}

void Lowering::store(Ir value, Ir address, AliasSet alias_class) {
  b_.CreateStore(value, address)->setMetadata(llvm::LLVMContext::MD_tbaa, alias_tag(alias_class));
}

// An index is never negative. Zero-extending it is free, but the vectorizer follows only a signed one.
Ir Lowering::index_of(Node index) { return b_.CreateIntCast(value(index), b_.getInt64Ty(), is_in_vector_loop()); }

Ir Lowering::element_address(Node access) {
  return b_.CreateInBoundsGEP(b_.getInt64Ty(), address_in(input(access), layout::kFixedArrayItems),
                              index_of(access.right()));
}

Ir Lowering::typed_address(Node access) {
  return b_.CreateInBoundsGEP(typed_element(b_, access.parameter<ElementsKind>()),
                              b_.CreateIntToPtr(input(access, 1), b_.getPtrTy()), index_of(access.value(2)));
}

// What memory holds for a value: raw if it is a double, and otherwise boxed.
Ir Lowering::element_value(Node stored, bool may_meet_holes) {
  if (stored.rep() != Rep::Float64) return boxed(stored);
  const Ir number = value(stored);
  if (!may_meet_holes || !may_be_nan(stored)) return number;
  // As integers, whose bits LLVM must keep. All that are not below the hole's are NaNs, as is the one just below.
  return b_.CreateBinaryIntrinsic(llvm::Intrinsic::umin, b_.CreateBitCast(number, b_.getInt64Ty()),
                                  word(tagging::kHoleNaN - 1));
}

void Lowering::write_barrier(Ir host, Ir slot, Node stored) {
  if (stored.rep() != Rep::Tagged || !overlaps(known_type(stored), TypeMask::Cell)) return;
  if (stored.is(Op::Constant) && !code_.is_young(stored.parameter<ConstantId>())) return;
  const Label done = label();
  if (!is_known(stored, TypeMask::Cell)) continue_if(is_cell(value(stored)), done);
  continue_if(b_.CreateIsNotNull(load_header(host, layout::kBarrierState, b_.getInt8Ty())), done, Likelihood::Unlikely);
  call_seldom<remember_store>({host, slot});
  b_.CreateBr(done);
  place(done);
}

LOWER(Allocate) {
  llvm::Type* type = b_.getInt64Ty();
  const size_t size = (1 + node.value_count()) * layout::kWord;
  const auto slowly = [&] { return call_seldom<allocate_slowly>({word(size)}); };
  Ir start = nullptr;
  if (size > Heap::kMaxExactSize) {
    start = slowly();
  } else {
    const AllocationRun& run = rt_.heap.run_for(size);
    const Ir top = load(type, address(&run.top));
    const auto bump = [&] {
      store(b_.CreateAdd(top, word(size)), address(&run.top));
      return top;
    };
    start = choose(b_.CreateICmpULT(top, load(type, address(&run.limit))), Likelihood::Likely, bump, slowly);
  }
  const Ir words = b_.CreateIntToPtr(start, b_.getPtrTy());
  const bool holds_doubles = node.parameter<CellKind>() == CellKind::FixedDoubleArray;
  store(word(code_.header_of(node)), words);
  for (size_t i = 0; i < node.value_count(); ++i)
    store(element_value(node.value(i), holds_doubles), b_.CreateConstGEP1_64(type, words, i + 1));
  return b_.CreateAdd(start, word(tagging::kStrongTag));
}

LOWER(NewArray) {
  return call(helpers::new_array,
              {input(node), b_.getInt32(node.parameter<int32_t>()), b_.getInt32(node.parameter<int32_t>(1))});
}

LOWER(LoadField) { return load(type_of(node.rep()), address_in(input(node), node.field().offset), node.reads()); }

LOWER(LoadImmutable) {
  if (const uint64_t* known = code_.known_word(node)) return word(*known);
  // A raw address does not keep its owner alive, but a word on the stack does.
  if (node.rep() == Rep::Word) b_.CreateStore(input(node), stack_slot(1), true);
  return load(type_of(node.rep()), address_in(input(node), node.field().offset));
}

LOWER(StoreField) {
  const Ir slot = address_in(input(node), node.field().offset);
  store(element_value(node.right(), false), slot, node.writes());
  if (!node.parameter<bool>(1)) write_barrier(input(node), slot, node.right());
  return nullptr;
}

LOWER(StoreShape) {
  const auto shape = node.parameter<ShapeId>();
  const Ir header = address_in(input(node), layout::kShapeId);
  store(b_.getInt32(code_.shape(shape)->id()), header, alias::Shape);
  if (node.parameter<bool>(1) || !code_.is_young(shape)) return nullptr;
  rarely(b_.CreateIsNotNull(load_header(input(node), layout::kBarrierState, b_.getInt8Ty())),
         [&] { call_seldom<remember_store>({input(node), header}); });
  return nullptr;
}

LOWER(Capacity) { return load_header(input(node), layout::kShapeId, b_.getInt32Ty()); }
LOWER(LoadElement) { return load(type_of(node.rep()), element_address(node), node.reads()); }

LOWER(StoreElement) {
  const Ir slot = element_address(node);
  store(element_value(node.value(2), true), slot, node.writes());
  if (!node.parameter<bool>(1)) write_barrier(input(node), slot, node.value(2));
  return nullptr;
}

LOWER(ClearElement) {
  store(word(holds_doubles(node.parameter<ElementsKind>()) ? tagging::kHoleNaN : tagging::kHole), element_address(node),
        node.writes());
  return nullptr;
}

LOWER(EnsureCapacity) {
  const Ir capacity = load_header(input(node, 1), layout::kShapeId, b_.getInt32Ty());
  const auto grow = [&] {
    const Ir grown = call_seldom<helpers::grow_elements>({input(node), input(node, 2)});
    exit_unless(node, b_.CreateICmpNE(grown, word(tagging::kException)));
    return grown;
  };
  return choose(b_.CreateICmpULT(input(node, 2), capacity), Likelihood::Likely, [&] { return input(node, 1); }, grow);
}

LOWER(GrowProperties) {
  return call(helpers::grow_properties, {input(node), address(code_.shape(node.parameter<ShapeId>()))});
}

LOWER(TransitionElements) {
  const Label done = label(), widen = label();
  decide_shape(node, {widen, done, Likelihood::Unlikely});
  place(widen);
  call_seldom<helpers::transition_elements>({input(node), address(code_.shape(node.parameter<ShapeId>(1)))});
  branch(b_.CreateIsNotNull(load(b_.getInt64Ty(), address(&code_.valid_mask))),
         {done, exit_label(node), Likelihood::Likely});
  place(done);
  return nullptr;
}

LOWER(LoadTyped) {
  const auto kind = node.parameter<ElementsKind>();
  const Ir element = load(typed_element(b_, kind), typed_address(node), node.reads());
  if (node.rep() == Rep::Float64) return b_.CreateFPExt(element, b_.getDoubleTy());
  return b_.CreateIntCast(element, b_.getInt32Ty(), kind == ElementsKind::Int8 || kind == ElementsKind::Int16);
}

LOWER(StoreTyped) {
  llvm::Type* type = typed_element(b_, node.parameter<ElementsKind>());
  Ir stored = input(node, 3);
  if (type->isFloatingPointTy() && node.value(3).rep() == Rep::Int32)
    stored = b_.CreateSIToFP(stored, b_.getDoubleTy());
  store(type->isFloatingPointTy() ? b_.CreateFPTrunc(stored, type) : b_.CreateTrunc(stored, type), typed_address(node),
        node.writes());
  return nullptr;
}

LOWER(StringLength) { return load_header(input(node), layout::kStringLength, b_.getInt32Ty()); }

LOWER(StringCodeAt) {
  const Ir characters = load(b_.getPtrTy(), address_in(input(node), layout::kStringCharacters));
  const auto unit = [&](llvm::Type* type) {
    return b_.CreateZExt(load(type, b_.CreateInBoundsGEP(type, characters, index_of(node.right()))), b_.getInt32Ty());
  };
  const auto from_flat = [&] {
    const Ir is_wide = b_.CreateIsNotNull(
        b_.CreateAnd(load_header(input(node), layout::kFlags, b_.getInt16Ty()), String::kTwoByteFlag));
    return choose(
        is_wide, Likelihood::Unlikely, [&] { return unit(b_.getInt16Ty()); }, [&] { return unit(b_.getInt8Ty()); });
  };
  return choose(b_.CreateIsNotNull(characters), Likelihood::Likely, from_flat,
                [&] { return call_seldom<helpers::string_code_at>({input(node), input(node, 1)}); });
}

LOWER(StringFromCode) {
  const auto from_table = [&] {
    const Ir entry = b_.CreateInBoundsGEP(b_.getInt64Ty(), address(rt_.one_character_strings), index_of(node.value()));
    return b_.CreateAdd(load(b_.getInt64Ty(), entry), word(tagging::kStrongTag));
  };
  return choose(b_.CreateICmpULT(input(node), b_.getInt32(std::size(rt_.one_character_strings))), Likelihood::Likely,
                from_table, [&] { return call_seldom<helpers::string_from_code>({input(node)}); });
}

LOWER(StringSlice) { return call(helpers::string_slice, {input(node), input(node, 1), input(node, 2)}); }

LOWER(StringConcat) {
  const Ir joined = call(helpers::string_concat, {input(node), input(node, 1)});
  exit_unless(node, b_.CreateICmpNE(joined, word(tagging::kException)));
  return joined;
}

LOWER(StringCompare) { return call(helpers::string_compare, {input(node), input(node, 1)}); }
LOWER(NumberToString) { return call(helpers::number_to_string, {input(node)}); }
LOWER(CollectionGet) { return call(helpers::collection_get, {input(node), input(node, 1)}); }
LOWER(CollectionHas) { return call(helpers::collection_has, {input(node), input(node, 1)}); }

LOWER(CollectionSet) {
  exit_unless(node, call(helpers::collection_set, {input(node), input(node, 1), input(node, 2)}));
  return nullptr;
}

}  // namespace seafan
