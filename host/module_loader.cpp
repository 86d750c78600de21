// Finds, reads and parses modules, for the main program, `import()` and `require`. The rules that turn a specifier
// into a path are in host/js/resolve_import.js.
#include <algorithm>
#include <filesystem>

#include "frontend/bytecode/compile_module.h"
#include "host/host_scripts.h"
#include "host/module_format.h"
#include "host/module_loader.h"
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/json/json.h"
#include "runtime/language/native_closure.h"
#include "runtime/language/scripts.h"
#include "runtime/modules/module.h"
#include "runtime/operations/eval_origin.h"
#include "support/unicode.h"

namespace seafan {
namespace {

Status parse(Runtime& rt, Module& module, std::u16string text) {
  const auto source = std::make_shared<const Source>(module.path, std::move(text));
  const auto program = std::make_shared<Program>(source);
  CompileResult compiled = compile_module(program, parse_options_for_file(rt, module.path));
  Context* context = nullptr;
  if (const Scope* scope = compiled.function ? program->root->scope : nullptr; scope && scope->has_context()) {
    context = Context::make(rt, rt.global_context, scope->slot_count, scope->undefined_slot_count);
  }
  module.body = JS_TRY(instantiate(rt, std::move(compiled), *source, context));
  module.program = program;
  rt.state<ModuleRegistry>().by_source[source.get()] = &module;
  return Done{};
}

// The module of an absolute path or a host module's name. It is parsed, but its dependencies may be missing.
Maybe<Module*> find_or_read(Runtime& rt, const std::string& path, const std::string& url_suffix = "") {
  Module& module = rt.state<ModuleRegistry>().at(path, url_suffix);
  if (module.program || module.stage != Module::Stage::Loaded) return &module;
  if (JS_TRY(is_es_module(rt, path))) {
    JS_TRY(parse(rt, module, to_utf16(JS_TRY(read_text(rt, path)))));
  } else {
    module.stage = Module::Stage::Linked;
  }
  return &module;
}

// `attributes` is an array of [key, value] pairs, which the resolver checks against the file that it finds.
Maybe<Module*> find_imported(Runtime& rt, Value specifier, const std::string& importer, Value attributes) {
  const Value found = JS_TRY(call_host_script(rt, "resolve_import", "resolveImport",
                                              {specifier, String::from_utf8(rt, importer), attributes}));
  const std::string path = JS_TRY(utf8_argument(rt, JS_TRY(get_property(rt, found, rt.name<"file">()))));
  return find_or_read(rt, path, JS_TRY(utf8_argument(rt, JS_TRY(get_property(rt, found, rt.name<"suffix">())))));
}

Maybe<Module*> find_requested(Runtime& rt, const ModuleRequest& request, const Module& importer) {
  const auto text_of = [&](const Name* name) { return String::from_utf16(rt, name->text); };
  JSArray* attributes = JSArray::make(rt);
  for (const auto& [key, value] : request.attributes) {
    attributes->push(rt, JSArray::from_values(rt, {text_of(key), text_of(value)}));
  }
  return find_imported(rt, text_of(request.specifier), importer.path, attributes);
}

// After a failure, a later import takes up what is still missing.
Status load_dependencies(Runtime& rt, Module& root) {
  std::vector<Module*> found{&root};
  std::set<Module*> seen{&root};
  for (size_t i = 0; i < found.size(); ++i) {
    Module& module = *found[i];
    if (module.stage != Module::Stage::Loaded) continue;
    const ModuleEntries& entries = module.program->module;
    for (const ModuleRequest& request : entries.requests) {
      Module* dependency = JS_TRY(find_requested(rt, request, module));
      if (module.by_specifier.emplace(request.specifier, dependency).second) module.dependencies.push_back(dependency);
      if (seen.insert(dependency).second) found.push_back(dependency);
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

// A job of import(). Captures the specifier, the importing function and the attributes.
Value import_now(Runtime& rt, const NativeCall& call) {
  const Source* importer = call.callee->captured(1)->as<JSFunction>()->info->code->source.get();
  if (const EvalOrigin* origin = eval_origin(rt, *importer); origin && origin->file) importer = origin->file.get();
  Module& module = *JS_TRY(find_imported(rt, call.callee->captured(0), importer->name(), call.callee->captured(2)));
  JSPromise* completion = JS_TRY(start(rt, module));
  JSPromise* imported = JSPromise::make(rt);
  completion->then(rt, make_closure<give_captured>(rt, capture(rt, {namespace_of(rt, module)})), Value::undefined(),
                   imported);
  return imported;
}

Thrown throw_with_code(Runtime& rt, const char* code, const std::string& message) {
  JSObject* error = make_error(rt, Builtin::Error, message);
  error->put(rt, rt.name<"code">(), String::from_latin1(rt, code));
  return throw_value(rt, error);
}

bool leads_to_await(Module& root) {
  return std::ranges::any_of(reachable_from(root, [](Module& module) { return module.dependencies; }), &Module::awaits);
}

// What `require` gives for a module with a default export: its exports and the mark by which transpiled code knows one.
Maybe<Module*> marked_copy_of(Runtime& rt, Module& original) {
  Module& copy = rt.state<ModuleRegistry>().at(original.path, "required");
  if (copy.program) return &copy;
  JS_TRY(parse(rt, copy, u"export * from 'm'; export { default } from 'm'; export const __esModule = true;"));
  copy.by_specifier[copy.program->module.requests[0].specifier] = &original;
  JS_TRY(link(rt, copy));
  JS_TRY(check_completion(rt, evaluate(rt, copy)));
  return &copy;
}

Status run_main_module(Runtime& rt, const std::string& path, std::u16string text) {
  Module& module = rt.state<ModuleRegistry>().at(path);
  JS_TRY(parse(rt, module, std::move(text)));
  wait_for_main_module(rt, JS_TRY(start(rt, module)));
  return Done{};
}

Status run_main_script(Runtime& rt, CompileResult compiled, const Source& source, bool prints_result) {
  const Value result = JS_TRY(call(rt, JS_TRY(instantiate(rt, std::move(compiled), source)), rt.global_object));
  if (!prints_result) return Done{};
  JS_TRY(invoke(rt, JS_TRY(rt.global_object->get(rt, rt.name<"console">())), rt.name<"log">(), {result}));
  return Done{};
}

}  // namespace

Maybe<JSFunction*> make_import_job(Runtime& rt, JSArray* given, Value importer) {
  String* specifier = JS_TRY(to_string(rt, given->element(rt, 0)));
  const Value options = given->length() > 1 ? given->element(rt, 1) : Value::undefined();
  const Value attributes = JS_TRY(call_host_script(rt, "resolve_import", "attributesOf", {options}));
  return make_closure<import_now>(rt, capture(rt, {specifier, importer, attributes}));
}

Value require_es_module(Runtime& rt, const std::string& path) {
  Module& module = *JS_TRY(find_or_read(rt, path));
  if (module.stage == Module::Stage::Evaluating) {
    return throw_with_code(rt, "ERR_REQUIRE_CYCLE_MODULE", "Cannot require() ES Module " + path + " in a cycle");
  }
  JS_TRY(load_dependencies(rt, module));
  JS_TRY(link(rt, module));
  if (leads_to_await(module)) {
    return throw_with_code(rt, "ERR_REQUIRE_ASYNC_MODULE",
                           "require() cannot wait for the top-level await in or below " + path + ". Use import()");
  }
  JS_TRY(check_completion(rt, evaluate(rt, module)));
  const ExportTable exports = resolve_exports(rt, module);
  const bool needs_mark = exports.contains(u"default") && !exports.contains(u"__esModule");
  return namespace_of(rt, needs_mark ? *JS_TRY(marked_copy_of(rt, module)) : module);
}

Status run_main_program(Runtime& rt, const std::string& path, std::u16string text, bool prints_result) {
  std::error_code failure;
  std::string real_path = std::filesystem::canonical(path, failure);
  const bool is_file = !failure;
  if (!is_file) real_path = std::filesystem::absolute(path, failure);
  const auto run_as_module = [&](std::u16string module_text) {
    return run_main_module(rt, real_path, std::move(module_text)).is_exception() ? offer_uncaught_exception(rt)
                                                                                 : Done{};
  };
  const ModuleFormat format = JS_TRY(stated_format(rt, real_path));
  if (format == ModuleFormat::EsModule) return run_as_module(std::move(text));

  ParseOptions options = parse_options_for_file(rt, real_path);
  options.allows_top_level_using = true;
  const auto source = std::make_shared<const Source>(path, std::move(text));
  CompileResult compiled = compile_script(source, options);
  // A main file of JavaScript is a script, as in d8, and `import` in it is the error that the language says.
  const bool may_be_module = is_file ? format == ModuleFormat::Unstated && options.is_typescript : !prints_result;
  if (!compiled.function && may_be_module && has_module_syntax(source, options, compiled.error)) {
    return run_as_module(std::u16string(source->text()));
  }
  define_commonjs_globals(rt, real_path);
  return run_main_script(rt, std::move(compiled), *source, prints_result).is_exception() ? offer_uncaught_exception(rt)
                                                                                         : Done{};
}

}  // namespace seafan
