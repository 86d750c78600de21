// Scopes and variables: what each name means and where its value lives.
#pragma once

#include "frontend/syntax/ast.h"

namespace seafan::inline syntax {

enum class VariableKind : uint8_t {
  Var,
  TopLevelFunction,
  Parameter,
  CatchParameter,  // a plain identifier, which a var may declare again
  OwnName,         // of a function expression
  Hidden,          // this, new.target, home objects and the like
  PrivateField,
  PrivateMethod,
  PrivateAccessor,  // holds the getter, if there is one
  // The rest are lexical declarations.
  BlockFunction,
  Let,
  Const,
  Import,  // holds the context of the module that exports it
};

enum class Location : uint8_t {
  None,  // nothing uses it
  Register,
  Context,
  Global,
  Caller,  // a var of a sloppy eval, which lands in the scope that called it
};

struct Variable {
  static constexpr SourceOffset kNever = UINT32_MAX;

  const Name* name;
  Scope* scope;
  VariableKind kind;
  Location location = Location::None;
  bool is_used = false;
  bool is_captured = false;
  bool is_reassigned = false;
  bool has_dead_zone = false;
  bool is_hole_checked = false;
  bool may_hold_object = true;
  bool has_getter = false;          // of a private name
  bool is_legacy = false;           // it exists, or may be declared again, only by Annex B
  SourceOffset initialized_at = 0;  // a use at or past it, in the same function, is safe
  int32_t index = 0;                // a context slot, or a register once the generator has given it one
  ArenaList<SourceOffset> writes;   // by its own function, in order

  // Of a private name.
  Variable* setter = nullptr;
  Variable* brand = nullptr;

  // Of an import: what it names, once the module is linked.
  const Variable* imported = nullptr;

  bool is_lexical() const { return kind >= VariableKind::BlockFunction; }
  bool is_written_within(SourceRange range) const;
};

enum class ScopeKind : uint8_t { Script, Module, Eval, Function, FunctionBody, Block, Switch, Class, With };

class Scope {
 public:
  Scope(ScopeKind kind, Scope* outer, ast::Function* function, SourceOffset begin)
      : kind(kind), begin(begin), outer(outer), function(function) {}

  Variable* find(const Name* name) const { return name_bits_ & bit_of(name) ? search(name) : nullptr; }
  void add(Arena& arena, Variable* variable);

  bool has_context() const { return slot_count > 0; }
  bool is_sloppy_eval() const { return kind == ScopeKind::Eval && !function->is_strict; }
  // Whether a var declaration stops here.
  bool holds_vars() const { return kind <= ScopeKind::FunctionBody; }
  // In the heritage or a computed key, which are strict even in a sloppy function.
  bool is_in_class() const;
  // Where a var declared here ends up, past any sloppy evals. Null for the global object.
  Scope* var_scope();
  // The function that `this` belongs to. Null if that lies outside one that is being skimmed.
  ast::Function* receiver_function();

  ScopeKind kind;
  bool is_visible_to_eval = false;
  SourceOffset begin;  // for the scopes around a function's parameters, where its closure is made
  Scope* outer;
  ast::Function* function;
  ArenaList<Variable*> variables;
  ArenaList<ast::FunctionDeclaration*> functions;  // to be made on entry
  Variable* object = nullptr;                      // of a `with`, or for the vars that a sloppy eval adds
  uint32_t slot_count = 0;
  uint32_t undefined_slot_count = 0;  // they come first; the others start as the hole

 private:
  static uint64_t bit_of(const Name* name) { return uint64_t{1} << (name->hash >> 26); }
  Variable* search(const Name* name) const;
  // The one that holds the name, or else the one that would.
  Variable*& bucket_of(const Name* name) const;

  uint64_t name_bits_ = 0;      // most searches end here, since most pass through a scope on their way out
  std::span<Variable*> index_;  // a hash table, only for a large scope
};

}  // namespace seafan::inline syntax
