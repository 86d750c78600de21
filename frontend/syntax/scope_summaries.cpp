// Scope analysis of skimmed functions. A summary lets the code around a function be analyzed without its body: the
// uses that it lists are made again there, with the same effect on the outer variables as the body's own would have.
#include <algorithm>

#include "frontend/syntax/scope_analysis.h"

namespace seafan::inline syntax {

// The function is a copy, since the scopes that it is given here are freed with its body.
void ScopeAnalysis::summarize(ast::Function function, SkimmedBody& summary) {
  summarized_ = &function;
  outer_uses_.clear();
  bind_names(function, nullptr, function.begin);
  summarized_ = nullptr;
  summary.outer_uses = program_.skimmed_bodies.copy<OuterUse>(outer_uses_);
  summary.expected_property_count = function.expected_property_count;
}

void ScopeAnalysis::run_on_called(ast::Function& function) {
  const Scope* stand_in = function.scope;
  function.receiver = function.new_target = function.closure = nullptr;
  bind_names(function, stand_in->outer, stand_in->begin);
  place_variables();
}

void ScopeAnalysis::note_outer_use(const OuterUse& use) {
  if (!use.name) {
    if (std::ranges::find(outer_uses_, use.kind, &OuterUse::kind) == outer_uses_.end()) outer_uses_.push_back(use);
    return;
  }
  uint32_t& index = use.name->list_index;
  if (index >= outer_uses_.size() || outer_uses_[index].name != use.name) {
    index = outer_uses_.size();
    return outer_uses_.push_back(use);
  }
  outer_uses_[index].access = std::max(outer_uses_[index].access, use.access);
  outer_uses_[index].stores_object |= use.stores_object;
}

void ScopeAnalysis::repeat_outer_uses(const SkimmedBody& body) {
  function_->expected_property_count += body.expected_property_count;
  ast::Binding unused;
  for (const auto& [name, range, kind, access, stores_object] : body.outer_uses) {
    switch (kind) {
      case OuterUse::Kind::Name: uses_.push_back({name, range, nullptr, scope_, access, !stores_object}); break;
      case OuterUse::Kind::PrivateName: use_private_name(name, range); break;
      case OuterUse::Kind::This: use_receiver(unused, range.begin); break;
      case OuterUse::Kind::NewTarget: use_new_target(range); break;
      case OuterUse::Kind::SuperProperty: use_super_property(unused, range); break;
      case OuterUse::Kind::SuperCall: use_super_call(range); break;
    }
  }
}

}  // namespace seafan::inline syntax
