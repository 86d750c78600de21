// Reading files: for d8's `read` and `load`, and for the module loaders.
#include <sys/stat.h>

#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>

#include "host/host_scripts.h"
#include "host/module_format.h"
#include "host/module_loader.h"
#include "runtime/builtins/json/json.h"
#include "runtime/language/scripts.h"
#include "runtime/objects/array_buffer.h"
#include "support/unicode.h"

namespace seafan {
namespace {

// From errno, in node's words.
Thrown throw_file_error(Runtime& rt, const std::string& path) {
  const int number = errno;
  const std::string code = strerrorname_np(number);
  // A folder can be opened, but not read.
  const std::string system_call = number == EISDIR ? "read" : "open";
  std::string reason = number == EISDIR ? "illegal operation on a directory" : strerrordesc_np(number);
  reason[0] = static_cast<char>(std::tolower(reason[0]));
  JSObject* error = make_error(rt, Builtin::Error, code + ": " + reason + ", " + system_call + " '" + path + "'");
  error->put(rt, rt.name<"errno">(), Value::smi(-number));
  error->put(rt, rt.name<"code">(), String::from_latin1(rt, code));
  error->put(rt, rt.name<"syscall">(), String::from_latin1(rt, system_call));
  error->put(rt, rt.name<"path">(), String::from_utf8(rt, path));
  return throw_value(rt, error);
}

// A number names an open descriptor.
Maybe<std::string> path_argument(Runtime& rt, Value value) {
  const std::string text = JS_TRY(utf8_argument(rt, value));
  if (text.find('\0') != std::string::npos) return throw_type_error(rt, "A path cannot contain a null character");
  return value.is_number() ? "/dev/fd/" + text : text;
}

Maybe<std::shared_ptr<const Source>> read_source(Runtime& rt, Value name) {
  const std::string path = JS_TRY(path_argument(rt, name));
  return std::make_shared<const Source>(path, to_utf16(JS_TRY(read_text(rt, path))));
}

Value read_json(Runtime& rt, const NativeCall& call) {
  const std::string path = JS_TRY(path_argument(rt, call[0]));
  return parse_json_file(rt, path, JS_TRY(read_text(rt, path)));
}

// "file", "directory" or undefined.
Value file_kind(Runtime& rt, const NativeCall& call) {
  struct stat status{};
  if (stat(JS_TRY(path_argument(rt, call[0])).c_str(), &status) != 0) return Value::undefined();
  return S_ISDIR(status.st_mode) ? rt.string<"directory">() : rt.string<"file">();
}

Value real_path(Runtime& rt, const NativeCall& call) {
  const std::string path = JS_TRY(path_argument(rt, call[0]));
  char resolved[PATH_MAX];
  if (!realpath(path.c_str(), resolved)) return throw_file_error(rt, path);
  return String::from_utf8(rt, resolved);
}

Value compile_commonjs(Runtime& rt, const NativeCall& call) {
  return JS_TRY(compile_commonjs_file(rt, JS_TRY(path_argument(rt, call[0]))));
}

Value names_es_module(Runtime& rt, const NativeCall& call) {
  return Value::boolean(JS_TRY(is_es_module(rt, JS_TRY(path_argument(rt, call[0])))));
}

Value require_module(Runtime& rt, const NativeCall& call) {
  return require_es_module(rt, JS_TRY(path_argument(rt, call[0])));
}

}  // namespace

Maybe<std::string> read_text(Runtime& rt, const std::string& path) {
  std::optional<std::string> text = read_text_file(path);
  if (!text) return throw_file_error(rt, path);
  return std::move(*text);
}

Value parse_json_file(Runtime& rt, const std::string& path, const std::string& text) {
  const Value value = parse_json(rt, String::from_utf8(rt, text));
  if (!value.is_exception()) return value;
  const Value message = JS_TRY(get_property(rt, rt.take_exception(), rt.name<"message">()));
  return throw_error(rt, Builtin::SyntaxError, "{}: {}", path, JS_TRY(utf8_argument(rt, message)));
}

// As in d8 and jsc, a second argument "binary" asks for an ArrayBuffer.
Value read_whole_file(Runtime& rt, const NativeCall& call) {
  const std::string path = JS_TRY(path_argument(rt, call[0]));
  if (call[1].is_undefined()) return String::from_utf8(rt, JS_TRY(read_text(rt, path)));
  if (!strictly_equal(rt, call[1], rt.string<"binary">()))
    return throw_type_error(rt, "The second argument of read() must be \"binary\", and is {}", describe(rt, call[1]));
  const std::optional<std::string> bytes = read_file(path);
  if (!bytes) return throw_file_error(rt, path);
  JSArrayBuffer* buffer = JS_TRY(JSArrayBuffer::make(rt, bytes->size(), rt.prototype(Builtin::ArrayBuffer)));
  std::ranges::copy(*bytes, buffer->data);
  return buffer;
}

Value load_script(Runtime& rt, const NativeCall& call) {
  for (const Value path : call.arguments) JS_TRY(run_script(rt, JS_TRY(read_source(rt, path))));
  return Value::undefined();
}

void add_file_natives(Installer& native) {
  native.methods({{"readJson", 1, read_json},
                  {"fileKind", 1, file_kind},
                  {"realPath", 1, real_path},
                  {"compileCommonJs", 1, compile_commonjs},
                  {"isEsModule", 1, names_es_module},
                  {"requireEsModule", 1, require_module}});
}

}  // namespace seafan
