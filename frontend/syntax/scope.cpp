// Looking things up in scopes.
#include "frontend/syntax/scope.h"

#include <algorithm>

namespace seafan::inline syntax {

bool Variable::is_written_within(SourceRange range) const {
  const auto first = std::lower_bound(writes.begin(), writes.end(), range.begin);
  return first != writes.end() && *first < range.end;
}

Variable* Scope::find(const Name* name) const {
  if (index_) {
    const auto found = index_->find(name);
    return found == index_->end() ? nullptr : found->second;
  }
  for (Variable* variable : variables) {
    if (variable->name && variable->name->equals(name)) return variable;
  }
  return nullptr;
}

void Scope::add(Variable* variable) {
  constexpr size_t kLongestScan = 16;
  variables.push_back(variable);
  if (variables.size() <= kLongestScan) return;
  const size_t first_new = index_ ? variables.size() - 1 : 0;
  if (!index_) index_ = std::make_unique<Index>();
  for (Variable* added : std::span(variables).subspan(first_new)) {
    if (added->name) index_->emplace(added->name, added);
  }
}

bool Scope::is_in_class() const {
  const Scope* scope = this;
  while (!scope->holds_vars() && scope->kind != ScopeKind::Class) scope = scope->outer;
  return scope->kind == ScopeKind::Class;
}

Scope* Scope::var_scope() {
  Scope* scope = this;
  while (scope && (!scope->holds_vars() || scope->is_sloppy_eval())) scope = scope->outer;
  return scope && scope->kind != ScopeKind::Script ? scope : nullptr;
}

ast::Function* Scope::receiver_function() {
  Scope* scope = this;
  while (!scope->function->receiver) scope = scope->outer;
  return scope->function;
}

}  // namespace seafan::inline syntax
