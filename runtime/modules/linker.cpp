// Binds each import to the context slot that its exporter keeps the value in.
#include "frontend/bytecode/compile_module.h"
#include "runtime/builtins/builtin.h"
#include "runtime/host.h"
#include "runtime/language/scripts.h"
#include "runtime/modules/module.h"
#include "support/unicode.h"

namespace seafan {
namespace {

using ExportName = std::u16string_view;

constexpr ExportName kDefault = u"default";

ExportedBinding foreign_binding(Runtime& rt, Module& module, ExportName name) {
  auto found = module.foreign_exports.find(name);
  if (found == module.foreign_exports.end()) {
    const Module::ForeignExport fresh{{.has_dead_zone = true}, Context::make(rt, rt.global_context, 1, 0)};
    found = module.foreign_exports.emplace(name, fresh).first;
  }
  return {found->second.context, &found->second.variable};
}

// The specification's ResolveExport.
class ExportSearch {
 public:
  explicit ExportSearch(Runtime& rt) : rt_(rt) {}

  std::optional<ExportedBinding> find(Module& module, ExportName name) {
    if (!module.program) {
      if (!module.foreign_value.is_hole() && !module.foreign_exports.contains(name)) return std::nullopt;
      return foreign_binding(rt_, module, name);
    }
    if (!visited_.emplace(&module, name).second || rt_.is_stack_exhausted()) return std::nullopt;
    const ModuleEntries& entries = module.program->module;
    const Variable* local = nullptr;
    for (const LocalExport& entry : entries.local_exports) {
      if (entry.exported->text == name) local = entry.local->binding.variable;
    }
    if (local && local->kind != VariableKind::Import) return ExportedBinding{module.body->context.get(), local};
    for (const ImportEntry& entry : entries.imports) {
      const bool matches = local ? entry.local && entry.local->binding.variable == local
                                 : entry.exported && entry.exported->text == name;
      if (matches) return find(module.dependency(entry.specifier), entry.imported->text);
    }
    return name == kDefault ? std::nullopt : find_in_stars(module, name);
  }

  bool is_ambiguous() const { return is_ambiguous_; }

 private:
  std::optional<ExportedBinding> find_in_stars(Module& module, ExportName name) {
    std::optional<ExportedBinding> result;
    for (const Name* specifier : module.program->module.star_exports) {
      const std::optional<ExportedBinding> found = find(module.dependency(specifier), name);
      is_ambiguous_ |= found && result && *found != *result;
      if (is_ambiguous_) return std::nullopt;
      if (found) result = found;
    }
    return result;
  }

  Runtime& rt_;
  std::set<std::pair<Module*, ExportName>> visited_;
  bool is_ambiguous_ = false;
};

Status bind_import(Runtime& rt, Module& module, const ImportEntry& entry) {
  Module& exporter = module.dependency(entry.specifier);
  Context* context = module.body->context.get();
  Variable* local = entry.local ? entry.local->binding.variable : nullptr;
  if (!entry.imported) {
    context->slots()[local->index].set(context, namespace_of(rt, exporter));
    return Done{};
  }
  ExportSearch search(rt);
  const std::optional<ExportedBinding> binding = search.find(exporter, entry.imported->text);
  if (!binding) {
    const char* problem =
        search.is_ambiguous() ? "contains conflicting star exports for name" : "does not provide an export named";
    const std::string message = "The requested module '" + to_utf8(entry.specifier->text) + "' " + problem + " '" +
                                to_utf8(entry.imported->text) + "'";
    return throw_parse_error(rt, {entry.range.begin, entry.range.end, message}, *module.program->source);
  }
  if (local) {
    local->imported = binding->variable;
    context->slots()[local->index].set(context, binding->context);
  }
  return Done{};
}

// Other modules of a cycle may call these before the module's body has run.
void create_declared_functions(Runtime& rt, Module& module) {
  Context* context = module.body->context.get();
  for (const ast::FunctionDeclaration* declaration : module.program->root->scope->functions) {
    FunctionInfo* info =
        FunctionInfo::make(rt, make_function_template(module.program, *declaration->function), module.body->info.get());
    context->slots()[declaration->target->binding.variable->index].set(context, JSFunction::make(rt, info, context));
  }
}

std::vector<Module*> star_sources(Module& module) {
  std::vector<Module*> sources;
  if (!module.program) return sources;
  for (const Name* specifier : module.program->module.star_exports) sources.push_back(&module.dependency(specifier));
  return sources;
}

}  // namespace

std::vector<Module*> reachable_from(Module& root, FunctionRef<std::vector<Module*>(Module&)> edges) {
  std::vector<Module*> found{&root};
  std::set<Module*> seen{&root};
  for (size_t i = 0; i < found.size(); ++i) {
    for (Module* next : edges(*found[i])) {
      if (seen.insert(next).second) found.push_back(next);
    }
  }
  return found;
}

Status link(Runtime& rt, Module& root) {
  const auto is_linked = [](const Module* module) { return module->stage != Module::Stage::Loaded; };
  std::vector<Module*> modules = reachable_from(
      root, [&](Module& module) { return is_linked(&module) ? std::vector<Module*>() : module.dependencies; });
  std::erase_if(modules, is_linked);
  for (Module* module : modules) {
    for (const ImportEntry& entry : module->program->module.imports) JS_TRY(bind_import(rt, *module, entry));
  }
  for (Module* module : modules) {
    create_declared_functions(rt, *module);
    module->stage = Module::Stage::Linked;
  }
  return Done{};
}

ExportTable resolve_exports(Runtime& rt, Module& root) {
  ExportTable table;
  const auto consider = [&](ExportName name) {
    if (const auto binding = ExportSearch(rt).find(root, name)) table.emplace(name, *binding);
  };
  for (const Module* module : reachable_from(root, &star_sources)) {
    for (const auto& [name, exported] : module->foreign_exports) consider(name);
    if (!module->program) continue;
    for (const LocalExport& entry : module->program->module.local_exports) consider(entry.exported->text);
    for (const ImportEntry& entry : module->program->module.imports) {
      if (entry.exported) consider(entry.exported->text);
    }
  }
  return table;
}

Status evaluate_foreign(Runtime& rt, Module& module) {
  if (module.foreign_value.is_hole()) {
    const Value exports = JS_TRY(rt.host->load_foreign(module.path));
    const auto define = [&](ExportName name, Value value) {
      const ExportedBinding binding = foreign_binding(rt, module, name);
      if (binding.slot()->is_hole()) binding.slot().set(binding.context, value);
    };
    define(kDefault, exports);
    if (exports.is_object() && !module.path.ends_with(".json")) {
      FixedArray* names = JS_TRY(exports.as<JSObject>()->enumerable_own_names(rt));
      for (uint32_t i = 0; i < names->length(); ++i) {
        auto* name = names->get(i).as<String>();
        define(name->to_utf16(), JS_TRY(exports.as<JSObject>()->get(rt, PropertyKey::from_string(rt, name))));
      }
    }
    module.foreign_value = exports;
  }
  for (const auto& [name, exported] : module.foreign_exports) {
    if (!exported.context->slots()[0]->is_hole()) continue;
    return throw_error(rt, Builtin::SyntaxError, "The requested module '{}' does not provide an export named '{}'",
                       module.path, to_utf8(name));
  }
  return Done{};
}

}  // namespace seafan
