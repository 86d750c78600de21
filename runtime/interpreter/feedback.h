// What the interpreter has seen at each site, and how the compiler reads it.
#pragma once

#include "runtime/objects/function.h"

namespace seafan {

// Every word starts as Smi 0. An Operands word is a Smi of operand_hint bits; a Handler word is not 0 once it has
// caught.
struct FeedbackVector : Cell {
  static constexpr CellKind kKind = CellKind::FeedbackVector;

  static FeedbackVector* make(Runtime& rt, uint32_t length);

  Slot* words() { return reinterpret_cast<Slot*>(this + 1); }

  SmiField<> warmup;  // bytes of bytecode left to interpret before the MiddleTier takes over
  Ref<Foreign> baseline_code;
};

struct FeedbackSite {
  FeedbackVector* vector;
  size_t slot;

  Slot& word(size_t index = 0) const { return vector->words()[slot + index]; }
};

enum class CacheState : uint8_t { Uninitialized, Monomorphic, Polymorphic, Megamorphic };

struct PropertyFeedback {
  explicit PropertyFeedback(Heap& heap) : shapes(heap) {}

  // Uninitialized only if the site has never run; one that ran but could cache nothing is Megamorphic.
  CacheState state = CacheState::Uninitialized;
  RootedVector<Shape*> shapes;  // of the receivers, before any store's transition; dead ones are left out
  // Keyed sites
  Value only_name = Value::hole();  // the string or symbol, if that was the only key
  bool saw_names = false;
  bool saw_indices = false;
  bool saw_double_index = false;  // an index that arrived as a double
  bool saw_out_of_bounds =
      false;              // a read past the length or a negative one; a store that grew the elements or was ignored
  bool saw_hole = false;  // a read of one
};

struct CallFeedback {
  enum class State : uint8_t { Uninitialized, OneClosure, OneLiteral, Megamorphic };

  State state = State::Uninitialized;
  JSFunction* closure = nullptr;    // for OneClosure, unless it has died; for instanceof, the right operand
  FunctionInfo* literal = nullptr;  // for OneLiteral, unless it has died
  // What this site calls in place of `closure` if that wants feedback for each site: a copy with its own FunctionInfo.
  JSFunction* site_copy = nullptr;
  // Where `closure` is Function.prototype.call or apply: the only function that it was applied to, if there is one.
  JSFunction* applied = nullptr;
  // Where `closure` is Array: the kind that its arrays came to.
  ElementsKind elements_kind = ElementsKind::PackedSmi;
  uint16_t array_flags = 0;  // what AllocationSite::track gives them
  uint32_t count = 0;
};

struct LiteralFeedback {
  bool has_run = false;
  Shape* shape = nullptr;                                // CreateObjectLiteral, unless it makes dictionaries
  ElementsKind elements_kind = ElementsKind::PackedSmi;  // array literals
  uint16_t array_flags = 0;                              // what AllocationSite::track gives them
  Cell* constant = nullptr;  // CreateArrayLiteral: a backing store of that kind to copy. GetTemplateObject: the array.
};

void read_property_feedback(Runtime& rt, FeedbackSite site, PropertyFeedback& feedback);
CallFeedback read_call_feedback(Runtime& rt, FeedbackSite site);
LiteralFeedback read_literal_feedback(Runtime& rt, FeedbackSite site);
inline uint8_t read_operand_feedback(FeedbackSite site) { return site.word()->as_smi(); }
// For Global and Handler sites.
inline bool has_run(FeedbackSite site) { return site.word().get() != Value::smi(0); }

}  // namespace seafan
