// Loads and stores.
#include <llvm/IR/MDBuilder.h>

#include "backend/llvm/translation.h"

namespace seafan {
namespace {

llvm::Type* type_in_memory(llvm::IRBuilder<>& b, Width width) {
  if (width == Width::Float64) return b.getDoubleTy();
  return width == Width::Float32 ? b.getFloatTy() : b.getIntNTy(8 * size_of(width));
}

}  // namespace

Ir Translation::stack_slot(size_t word_count) {
  const Label entry = &function_->getEntryBlock();
  return llvm::IRBuilder<>(entry, entry->begin()).CreateAlloca(llvm::ArrayType::get(b_.getInt64Ty(), word_count));
}

llvm::MDNode* Translation::alias_tag(AliasClass alias_class) {
  if (alias_class == AliasClass::Any) return nullptr;
  llvm::MDNode*& tag = alias_tags_[alias_class];
  if (!tag) {
    llvm::MDBuilder metadata(context_);
    llvm::MDNode* type = metadata.createTBAAScalarTypeNode(alias_class_names()[static_cast<size_t>(alias_class)],
                                                           metadata.createTBAARoot("heap"));
    tag = metadata.createTBAAStructTagNode(type, type, 0);
  }
  return tag;
}

Ir Translation::address_of_access(Node access, bool is_indexed) {
  Ir address = pointer(input(access));
  if (access.offset()) address = b_.CreateConstGEP1_64(b_.getInt8Ty(), address, access.offset());
  if (!is_indexed) return address;
  // Zero-extending an index is free, but the vectorizer follows only a signed one.
  const Ir index = b_.CreateIntCast(input(access, 1), b_.getInt64Ty(), is_in_vector_loop());
  return b_.CreateInBoundsGEP(type_in_memory(b_, access.width()), address, index);
}

Ir Translation::load(Node node, bool is_indexed) {
  llvm::LoadInst* item = b_.CreateLoad(type_in_memory(b_, node.width()), address_of_access(node, is_indexed));
  item->setMetadata(llvm::LLVMContext::MD_tbaa, alias_tag(node.alias()));
  if (node.rep() == Rep::Float64) return b_.CreateFPExt(item, b_.getDoubleTy());
  return b_.CreateIntCast(item, type_of(node.rep()), node.width() == Width::Int8 || node.width() == Width::Int16);
}

Ir Translation::store(Node node, bool is_indexed) {
  llvm::Type* type = type_in_memory(b_, node.width());
  const Ir whole = input(node, 1 + is_indexed);
  const Ir item = type->isFloatingPointTy() ? b_.CreateFPTrunc(whole, type) : b_.CreateTrunc(whole, type);
  b_.CreateStore(item, address_of_access(node, is_indexed))
      ->setMetadata(llvm::LLVMContext::MD_tbaa, alias_tag(node.alias()));
  return nullptr;
}

TRANSLATE(Load) { return load(node, false); }
TRANSLATE(LoadAt) { return load(node, true); }
TRANSLATE(Store) { return store(node, false); }
TRANSLATE(StoreAt) { return store(node, true); }
TRANSLATE(KeepAlive) { return b_.CreateStore(input(node), stack_slot(1), true); }

}  // namespace seafan
