// Looking things up in scopes.
#include "frontend/syntax/scope.h"

#include <algorithm>
#include <bit>

namespace seafan::inline syntax {

bool Variable::is_written_within(SourceRange range) const {
  const SourceOffset* first = std::lower_bound(writes.begin(), writes.end(), range.begin);
  return first != writes.end() && *first < range.end;
}

Variable*& Scope::bucket_of(const Name* name) const {
  const size_t mask = index_.size() - 1;
  size_t at = name->hash & mask;
  while (index_[at] && !index_[at]->name->equals(name)) at = (at + 1) & mask;
  return index_[at];
}

Variable* Scope::search(const Name* name) const {
  if (!index_.empty()) return bucket_of(name);
  for (Variable* variable : variables) {
    if (variable->name && variable->name->equals(name)) return variable;
  }
  return nullptr;
}

void Scope::add(Arena& arena, Variable* variable) {
  constexpr size_t kLongestScan = 15;
  variables.push_back(arena, variable);
  if (variable->name) name_bits_ |= bit_of(variable->name);
  if (variables.size() <= kLongestScan) return;
  size_t first_new = variables.size() - 1;
  if (2 * variables.size() > index_.size()) {
    const size_t size = 4 * std::bit_floor(variables.size());
    index_ = {arena.allocate<Variable*>(size), size};
    std::ranges::fill(index_, nullptr);
    first_new = 0;
  }
  for (Variable* added : std::span(variables).subspan(first_new)) {
    if (added->name) bucket_of(added->name) = added;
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
  while (scope && !scope->function->receiver) scope = scope->outer;
  return scope ? scope->function : nullptr;
}

}  // namespace seafan::inline syntax
