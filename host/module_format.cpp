// Decides how a file is parsed. One of unstated format is tried as CommonJS first, and is not parsed again if it is.
#include "host/module_format.h"

#include <filesystem>
#include <map>

#include "frontend/bytecode/compile_module.h"
#include "host/host_scripts.h"
#include "runtime/language/scripts.h"
#include "support/unicode.h"

namespace seafan {
namespace {

struct CommonJsFile {
  std::shared_ptr<const Source> source;
  CompileResult compiled;
};

// Those that is_es_module has parsed, and that have not run yet.
struct ParsedFiles : RuntimeState {
  explicit ParsedFiles(Runtime&) {}
  std::map<std::string, CommonJsFile> by_path;
};

Maybe<const CommonJsFile*> parse_as_commonjs(Runtime& rt, const std::string& path) {
  constexpr std::u16string_view kParameters[] = {u"exports", u"require", u"module", u"__filename", u"__dirname"};
  auto& files = rt.state<ParsedFiles>().by_path;
  if (const auto known = files.find(path); known != files.end()) return &known->second;
  const auto source = std::make_shared<const Source>(path, to_utf16(JS_TRY(read_text(rt, path))));
  return &(files[path] = {source, compile_function_body(source, parse_options_for_file(rt, path), kParameters)});
}

}  // namespace

ParseOptions parse_options_for_file(Runtime& rt, const std::string& path) {
  ParseOptions options = parse_options(rt);
  options.is_typescript = is_typescript_file(path);
  return options;
}

Maybe<ModuleFormat> stated_format(Runtime& rt, const std::string& path) {
  const std::filesystem::path extension = std::filesystem::path(path).extension();
  if (extension == ".mjs" || extension == ".mts") return ModuleFormat::EsModule;
  std::error_code failure;
  const bool is_bare_file = extension.empty() && std::filesystem::is_regular_file(path, failure);
  if (extension != ".js" && extension != ".ts" && !is_bare_file) return ModuleFormat::CommonJs;
  for (std::string folder = path; folder.find('/') != std::string::npos;) {
    folder.erase(folder.rfind('/'));
    if (folder.ends_with("/node_modules")) break;
    const std::optional<std::string> manifest = read_text_file(folder + "/package.json");
    if (!manifest) continue;
    const Value package = JS_TRY(parse_json_file(rt, folder + "/package.json", *manifest));
    const Value type = package.is_object() ? package.as<JSObject>()->peek(rt, rt.name<"type">()) : package;
    if (!type.is_string()) break;
    if (type.as<String>()->equals(rt, rt.string<"module">())) return ModuleFormat::EsModule;
    if (type.as<String>()->equals(rt, rt.string<"commonjs">())) return ModuleFormat::CommonJs;
    break;
  }
  return ModuleFormat::Unstated;
}

// If it is no good as a module either, the reading that gets further has the error that its author needs to see.
bool has_module_syntax(const std::shared_ptr<const Source>& source, const ParseOptions& options,
                       const ParseError& error) {
  const std::u16string_view culprit = source->text().substr(error.begin, error.end - error.begin);
  if (culprit == u"import" || culprit == u"export") return true;
  const CompileResult module = compile_module(std::make_shared<Program>(source), options);
  return module.function || module.error.begin > error.begin;
}

Maybe<bool> is_es_module(Runtime& rt, const std::string& path) {
  const ModuleFormat format = JS_TRY(stated_format(rt, path));
  if (format != ModuleFormat::Unstated) return format == ModuleFormat::EsModule;
  const auto& [source, compiled] = *JS_TRY(parse_as_commonjs(rt, path));
  if (compiled.function) return false;
  const bool is_module = has_module_syntax(source, parse_options_for_file(rt, path), compiled.error);
  rt.state<ParsedFiles>().by_path.erase(path);
  return is_module;
}

Maybe<JSFunction*> compile_commonjs_file(Runtime& rt, const std::string& path) {
  CommonJsFile file = *JS_TRY(parse_as_commonjs(rt, path));
  rt.state<ParsedFiles>().by_path.erase(path);
  return instantiate(rt, std::move(file.compiled), *file.source);
}

}  // namespace seafan
