// A recording, standing in for the program that it came from.
#pragma once

#include <memory>
#include <string_view>

#include "driver/recording/format.h"

namespace seafan {

class Replay final : public FactSource, public ProfileSource {
 public:
  // Throws an InputError. `flags` are read only when a function is lifted.
  Replay(std::string_view json, const Flags& flags);

  Facts facts;

  const RecordingHead& head() const { return head_; }
  // Throws an InputError if edited feedback makes no valid graph.
  std::unique_ptr<Graph> lift(const LiftRequest& request);

  // Puts every recorded answer into `facts` at once.
  void recall_all();

  std::optional<PropertyFact> property(ShapeId shape, ConstantId name, Access access) override;
  std::optional<GlobalFact> global(ConstantId name) override;
  std::optional<KnownValue> word(ConstantId cell, int32_t offset) override;
  std::optional<ConstructorFact> constructor(ConstantId function) override;
  std::optional<KnownValue> root(std::string_view name) override;
  std::optional<ShapeId> root_shape(std::string_view name) override;
  std::optional<ShapeId> elements_transition(ShapeId shape, ElementsKind kind) override;
  std::unique_ptr<Graph> lift(FunctionId function) override;

  const BytecodeArray* bytecode(FunctionId function) override;
  ConstantId constant(FunctionId function, uint32_t index) override;
  Site site(FunctionId function, const Instruction& instruction) override;
  uint8_t hints(FunctionId function, uint32_t slot) override;
  bool has_caught(FunctionId function, uint32_t handler_slot) override;

 private:
  struct Profile {
    const RecordedProfile* recorded;
    size_t offset;  // in the file
    BytecodeArray bytecode;
    std::map<uint32_t, uint8_t> hints;  // by slot
    std::map<uint32_t, Site> sites;     // by bytecode offset
  };

  void add_profile(const RecordedProfile& recorded, const Datum& place);

  const Flags& flags_;
  RecordingHead head_;
  // Only its tables of answers are used. `facts` learns each when asked, as in the live run, and so prints the same.
  Facts recorded_;
  std::map<FunctionId, Profile> profiles_;
};

}  // namespace seafan
