// Finds, reads and parses modules, for the main program, `import()` and `require`. The rules that turn a specifier
// into a path are in host/js/resolve.js.
#include <filesystem>

#include "frontend/bytecode/compile_module.h"
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/json/json.h"
#include "runtime/host/host_scripts.h"
#include "runtime/interpreter/intrinsic_table.h"
#include "runtime/language/native_closure.h"
#include "runtime/language/scripts.h"
#include "runtime/modules/module.h"
#include "runtime/modules/modules.h"
#include "support/unicode.h"

namespace seafan {
namespace {

Status parse(Runtime& rt, Module& module, std::u16string text) {
  const auto source = std::make_shared<const Source>(module.path, std::move(text));
  const auto program = std::make_shared<Program>(source);
  CompileResult compiled = compile_module(program, parse_options(rt));
  Context* context = nullptr;
  if (const Scope* scope = compiled.function ? program->root->scope : nullptr; scope && scope->has_context()) {
    context = Context::make(rt, rt.global_context, scope->slot_count, scope->undefined_slot_count);
  }
  module.body = JS_TRY(instantiate(rt, std::move(compiled), *source, context));
  module.program = program;
  return Done{};
}

// The module of an absolute path or a host module's name. It is parsed, but its dependencies may be missing.
Maybe<Module*> find_or_read(Runtime& rt, const std::string& path) {
  Module& module = rt.state<ModuleRegistry>().by_path[path];
  if (module.program || module.stage != Module::Stage::Loaded) return &module;
  module.path = path;
  if (JS_TRY(is_es_module(rt, path))) {
    JS_TRY(parse(rt, module, to_utf16(JS_TRY(read_text(rt, path)))));
  } else {
    module.stage = Module::Stage::Linked;
  }
  return &module;
}

Maybe<Module*> find_imported(Runtime& rt, Value specifier, const std::string& importer) {
  const Value path =
      JS_TRY(call_host_script(rt, "resolve", "resolveImport", {specifier, String::from_utf8(rt, importer)}));
  return find_or_read(rt, path.as<String>()->to_utf8());
}

// After a failure, a later import takes up what is still missing.
Status load_dependencies(Runtime& rt, Module& root) {
  std::vector<Module*> found{&root};
  std::set<Module*> seen{&root};
  for (size_t i = 0; i < found.size(); ++i) {
    Module& module = *found[i];
    if (module.stage != Module::Stage::Loaded) continue;
    const ModuleEntries& entries = module.program->module;
    for (const ast::String* request : entries.requests) {
      if (!module.by_specifier.contains(request->value)) {
        Module* dependency = JS_TRY(find_imported(rt, String::from_utf16(rt, request->value->text), module.path));
        module.dependencies.push_back(module.by_specifier[request->value] = dependency);
      }
      if (Module* next = &module.dependency(request->value); seen.insert(next).second) found.push_back(next);
    }
    // The names that `export *` takes from a foreign module are known only by running it.
    for (const Name* specifier : entries.star_exports) {
      if (!module.dependency(specifier).program) JS_TRY(evaluate_foreign(rt, module.dependency(specifier)));
    }
  }
  return Done{};
}

Maybe<JSPromise*> start(Runtime& rt, Module& module) {
  JS_TRY(load_dependencies(rt, module));
  JS_TRY(link(rt, module));
  return evaluate(rt, module);
}

// Throws the reason if it is rejected, and else says whether it is fulfilled.
Maybe<bool> check_completion(Runtime& rt, JSPromise* completion) {
  if (completion->state() != JSPromise::State::Rejected) return completion->state() == JSPromise::State::Fulfilled;
  completion->mark_as_handled();
  rt.pending_exception = completion->result();
  return Thrown{};
}

Value give_captured(Runtime&, const NativeCall& call) { return call.callee->captured(0); }

// A job of import(). Captures the specifier and the importing function.
Value import_now(Runtime& rt, const NativeCall& call) {
  const std::string& importer = call.callee->captured(1)->as<JSFunction>()->info->code->source->name();
  Module& module = *JS_TRY(find_imported(rt, call.callee->captured(0), importer));
  JSPromise* completion = JS_TRY(start(rt, module));
  JSPromise* imported = JSPromise::make(rt);
  completion->then(rt, make_closure<give_captured>(rt, capture(rt, {namespace_of(rt, module)})), Value::undefined(),
                   imported);
  return imported;
}

Status run_main_module(Runtime& rt, const std::string& path, std::u16string text) {
  Module& module = rt.state<ModuleRegistry>().by_path[path];
  module.path = path;
  JS_TRY(parse(rt, module, std::move(text)));
  JSPromise* completion = JS_TRY(start(rt, module));
  if (!JS_TRY(check_completion(rt, completion))) wait_for_main_module(rt, completion);
  return Done{};
}

}  // namespace

void Module::trace(Tracer& tracer) {
  for (const Cell* cell : std::initializer_list<const Cell*>{namespace_object, body, meta, completion})
    tracer.visit_cell(cell);
  for (const auto& [name, exported] : foreign_exports) tracer.visit_cell(exported.context);
  tracer.visit(foreign_value);
  tracer.visit(error);
}

void ModuleRegistry::trace(Tracer& tracer) {
  for (auto& [path, module] : by_path) module.trace(tracer);
}

Maybe<bool> is_es_module(Runtime& rt, const std::string& path) {
  if (!path.ends_with(".js")) return path.ends_with(".mjs");
  for (std::string folder = path; folder.find('/') != std::string::npos;) {
    folder.erase(folder.rfind('/'));
    if (folder.ends_with("/node_modules")) break;
    const std::optional<std::string> manifest = read_text_file(folder + "/package.json");
    if (!manifest) continue;
    const Value package = JS_TRY(parse_json_file(rt, folder + "/package.json", *manifest));
    const Value type = package.is_object() ? package.as<JSObject>()->peek(rt, rt.name<"type">()) : package;
    return type.is_string() && type.as<String>()->equals(rt, rt.string<"module">());
  }
  return false;
}

Value require_es_module(Runtime& rt, const std::string& path) {
  Module& module = *JS_TRY(find_or_read(rt, path));
  if (module.stage == Module::Stage::Evaluating || !JS_TRY(check_completion(rt, JS_TRY(start(rt, module))))) {
    return throw_error(rt, Builtin::Error,
                       "require() cannot wait for the ES module {}, which has not finished. Use import()", path);
  }
  return namespace_of(rt, module);
}

Status run_main_program(Runtime& rt, const std::string& path, std::u16string text) {
  std::error_code failure;
  std::string real_path = std::filesystem::canonical(path, failure);
  if (failure) real_path = std::filesystem::absolute(path, failure);
  if (JS_TRY(is_es_module(rt, real_path))) {
    return run_main_module(rt, real_path, std::move(text)).is_exception() ? offer_uncaught_exception(rt) : Done{};
  }
  define_commonjs_globals(rt, real_path);
  const Value result = run_script(rt, std::make_shared<const Source>(path, std::move(text)));
  return result.is_exception() ? offer_uncaught_exception(rt) : Done{};
}

// (specifier, the calling closure)
Value intrinsic_ImportDynamically(Runtime& rt, Arguments arguments) {
  JSPromise* promise = JSPromise::make(rt);
  Maybe<String*> specifier = to_string(rt, arguments[0]);
  if (specifier.is_exception()) {
    promise->reject(rt, rt.take_exception());
    return promise;
  }
  JSFunction* load = make_closure<import_now>(rt, capture(rt, {*specifier, arguments[1]}));
  rt.state<JobQueue>().add(Job::make(rt, load, Value::undefined(), promise), Job::Kind::Fulfill, Value::undefined());
  return promise;
}

// (the calling closure)
Value intrinsic_GetImportMeta(Runtime& rt, Arguments arguments) {
  Module& module = rt.state<ModuleRegistry>().by_path.at(arguments[0].as<JSFunction>()->info->code->source->name());
  if (!module.meta) {
    module.meta =
        JS_TRY(call_host_script(rt, "resolve", "makeImportMeta", {String::from_utf8(rt, module.path)})).as<JSObject>();
  }
  return module.meta;
}

}  // namespace seafan
