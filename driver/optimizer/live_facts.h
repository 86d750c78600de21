// Answers one compilation's questions from the heap, and keeps alive all that its answers name.
#pragma once

#include "backend/code.h"
#include "frontend/lift/lift.h"
#include "runtime/interpreter/feedback.h"
#include "runtime/runtime.h"

namespace seafan {

class LiveFacts final : public FactSource, public ProfileSource, public Linkage {
 public:
  LiveFacts(Runtime& rt, Facts& facts, bool is_generic);
  ~LiveFacts() override { facts_.source = nullptr; }

  ConstantId id_of(Value value);
  ShapeId id_of_shape(Shape* shape);
  FunctionId id_of_function(FunctionInfo* function);
  // The closure, if its literal has no other.
  KnownValue only_closure(JSFunction* closure);
  Watchpoint* watchpoint(AssumptionId id) const { return watchpoints_[static_cast<size_t>(id)]; }

  const LiftRequest* request = nullptr;  // of the compilation
  ProfileSource* profile = this;         // from which callees are lifted
  RewriteListener* lifting_listener = nullptr;

  // FactSource
  std::optional<PropertyFact> property(ShapeId shape, ConstantId name, Access access) override;
  std::optional<GlobalFact> global(ConstantId name) override;
  std::optional<KnownValue> word(ConstantId cell, int32_t offset) override;
  std::optional<ConstructorFact> constructor(ConstantId function) override;
  std::optional<KnownValue> root(std::string_view name) override;
  std::optional<ShapeId> root_shape(std::string_view name) override;
  std::optional<ShapeId> elements_transition(ShapeId shape, ElementsKind kind) override;
  std::optional<ConstantId> string(std::string_view text) override;
  std::unique_ptr<Graph> lift(FunctionId function) override;

  // ProfileSource
  const BytecodeArray* bytecode(FunctionId function) override;
  ConstantId constant(FunctionId function, uint32_t index) override;
  Site site(FunctionId function, const Instruction& instruction) override;
  uint8_t hints(FunctionId function, uint32_t slot) override;
  bool has_caught(FunctionId function, uint32_t handler_slot) override;

  // Linkage
  Value value(ConstantId id) override;
  Shape* shape(ShapeId id) override { return shapes_[static_cast<size_t>(id)]; }
  FunctionInfo* function(FunctionId id) override { return functions_[static_cast<size_t>(id)]; }

 private:
  // The description is in parts, since it is needed only the first time.
  AssumptionId assume(Watchpoint* watchpoint, std::string_view description, std::string_view more = {},
                      std::string_view rest = {});
  ConstantId known_id_of(Cell* cell) const;
  ShapeId describe_shape(Shape* shape);
  std::optional<Assumptions> no_inherited_elements(Shape* shape);

  PropertyFact own_property(Shape* shape, PropertyKey name, FieldInfo field, Access access);
  PropertyFact inherited_property(Shape* shape, PropertyKey name, Access access);
  PropertyFact added_property(Shape* shape, PropertyKey name, Assumptions assumptions);
  PropertyFact field_property(Shape* shape, PropertyKey name);
  KnownValue constant_field(JSObject* object, int32_t offset);

  void read_property_site(FeedbackSite feedback, Site& site);
  void read_call_site(FeedbackSite feedback, const FunctionInfo* caller, Site& site);
  void read_literal_site(FeedbackSite feedback, FunctionInfo* owner, const Instruction& instruction, Site& site);

  Runtime& rt_;
  Facts& facts_;
  const bool is_generic_;
  ValueVector constants_;  // by id, with the hole for numbers and oddballs
  RootedVector<Shape*> shapes_;
  RootedVector<FunctionInfo*> functions_;
  RootedVector<Watchpoint*> watchpoints_;
  IdTable<ConstantId> constant_ids_;
  IdTable<ShapeId> shape_ids_;
  IdTable<FunctionId> function_ids_;
  IdTable<AssumptionId> assumption_ids_;
};

}  // namespace seafan
