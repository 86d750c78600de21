// Makes, in a fresh runtime, the cells that a file's facts describe, so that a back end can link its graphs.
#pragma once

#include <map>
#include <set>

#include "driver/optimizer/live_facts.h"

namespace seafan {

class JSArray;

inline bool is_field_access(Node node) {
  return node.is(Op::LoadField) || node.is(Op::LoadImmutable) || node.is(Op::StoreField);
}

class FixtureHeap final : public Linkage {
 public:
  // A declared shape stands for the first shape among `arguments`, or what they hold, that agrees with it and with
  // the way in which `graphs` use it.
  FixtureHeap(Runtime& rt, Facts& declared, std::span<const std::shared_ptr<Graph>> graphs, Arguments arguments);

  Value value(ConstantId id) override;
  Shape* shape(ShapeId id) override;
  FunctionInfo* function(FunctionId id) override { return closure(id)->info.get(); }
  // Unless it is a builtin, it throws until its entry is set.
  JSFunction* closure(FunctionId id);

  // The file says too little of it, so `value` gives an empty object that is good only for its identity.
  bool is_placeholder(ConstantId id) const { return placeholders_.contains(id); }
  // Those that have been asked for so far.
  const std::vector<FunctionId>& functions() const { return functions_; }
  // As a declaration would give them.
  std::vector<std::string> undeclared_shapes();

 private:
  void collect_shapes(Arguments arguments);
  void widen_array(JSArray* array);
  void widen_fields(JSObject* object);
  std::optional<Value> make_constant(ConstantId id);
  Value find_builtin(std::string_view path);
  Shape* find_shape(ShapeId id);
  Shape* make_shape(ShapeId id);
  bool agrees(ShapeId id, Shape* shape);
  bool has_declared_properties(ShapeId id, Shape* shape);
  bool is_taken(Shape* shape) const;

  Runtime& rt_;
  Facts& declared_;
  Facts real_;
  LiveFacts live_;
  ValueVector kept_;
  std::multimap<ShapeId, Field> accessed_fields_;
  std::vector<Shape*> argument_shapes_;
  std::map<ConstantId, Value> constants_;
  std::map<ShapeId, Shape*> shapes_;
  std::map<FunctionId, JSFunction*> closures_;
  std::vector<FunctionId> functions_;
  std::set<ConstantId> placeholders_;
};

}  // namespace seafan
