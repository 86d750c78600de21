// Lets passes on a compiler thread ask about the heap: the JavaScript thread answers each question at its next tick.
#pragma once

#include <chrono>

#include "driver/optimizer/compiler_thread.h"
#include "ir/graph.h"

namespace seafan {

// It stands in for the source of the facts as long as it lives.
class RemoteFacts final : public FactSource {
 public:
  // It adds the time that it waits to `waited_milliseconds`.
  RemoteFacts(Facts& facts, CompilerThread& thread, double& waited_milliseconds)
      : facts_(facts), live_(*facts.source), thread_(thread), waited_milliseconds_(waited_milliseconds) {
    facts.source = this;
  }
  ~RemoteFacts() override { facts_.source = &live_; }

  std::optional<PropertyFact> property(ShapeId shape, ConstantId name, Access access) override {
    return ask(&FactSource::property, shape, name, access);
  }
  std::optional<GlobalFact> global(ConstantId name) override { return ask(&FactSource::global, name); }
  std::optional<KnownValue> word(ConstantId cell, int32_t offset) override {
    return ask(&FactSource::word, cell, offset);
  }
  std::optional<ConstructorFact> constructor(ConstantId function) override {
    return ask(&FactSource::constructor, function);
  }
  std::optional<KnownValue> root(std::string_view name) override { return ask(&FactSource::root, name); }
  std::optional<ShapeId> root_shape(std::string_view name) override { return ask(&FactSource::root_shape, name); }
  std::optional<ShapeId> elements_transition(ShapeId shape, ElementsKind kind) override {
    return ask(&FactSource::elements_transition, shape, kind);
  }
  std::optional<ConstantId> string(std::string_view text) override { return ask(&FactSource::string, text); }
  std::unique_ptr<Graph> lift(FunctionId function) override { return ask(&FactSource::lift, function); }

 private:
  template <class Answer, class... Parameters>
  Answer ask(Answer (FactSource::*question)(Parameters...), Parameters... arguments) {
    const auto start = std::chrono::steady_clock::now();
    Answer answer;
    // One answer may take others.
    facts_.source = &live_;
    thread_.have_owner_run([&] { answer = (live_.*question)(arguments...); });
    facts_.source = this;
    waited_milliseconds_ += std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    return answer;
  }

  Facts& facts_;
  FactSource& live_;
  CompilerThread& thread_;
  double& waited_milliseconds_;
};

}  // namespace seafan
