// One parsed and analyzed source text. It lives as long as any function made from it.
#pragma once

#include <memory>
#include <vector>

#include "frontend/syntax/scope.h"
#include "frontend/syntax/typescript/erasure.h"

namespace seafan::inline syntax {

struct ImportEntry {
  SourceRange range;
  const Name* specifier;
  const Name* imported;    // null for the namespace
  ast::Identifier* local;  // null if it is only exported again
  const Name* exported;    // null if it is only imported
};

struct LocalExport {
  const Name* exported;
  ast::Identifier* local;
};

struct ModuleRequest {
  const Name* specifier;
  std::vector<std::pair<const Name*, const Name*>> attributes;  // `with { key: 'value' }`
};

struct ModuleEntries {
  std::vector<ModuleRequest> requests;  // in source order
  std::vector<ImportEntry> imports;
  std::vector<LocalExport> local_exports;
  std::vector<const Name*> star_exports;
};

struct Program {
  explicit Program(std::shared_ptr<const Source> source) : source(std::move(source)) {}

  std::shared_ptr<const Source> source;
  ParseOptions options;
  Arena arena;  // the tree and its scopes
  Arena skimmed_bodies;
  NameTable names;
  ast::Function* root = nullptr;
  ModuleEntries module;
  std::vector<Erasure> erasures;          // in order
  std::shared_ptr<const Program> caller;  // of a direct eval, whose scopes this one's lead to
};

}  // namespace seafan::inline syntax

namespace seafan {

// All that a direct eval needs to know of its calling site.
class EvalScope {
 public:
  std::shared_ptr<Program> program;
  Scope* scope;
  bool is_strict;
};

}  // namespace seafan
