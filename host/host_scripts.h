// What the parts of the host, and the module loader, need of one another.
// Each file of js/ is the body of a function of (native, require) that returns its exports, and runs at first use.
#pragma once

#include <string>

#include "runtime/builtins/builtin.h"

namespace seafan {

class JSPromise;

// The text of a file such as "js/fs.js", which the build embeds.
std::u16string_view embedded_host_script(std::string_view path);

void define_host_globals(Runtime& rt);

// The exports of js/NAME.js.
Value load_host_script(Runtime& rt, std::string_view name);
Value call_host_script(Runtime& rt, std::string_view name, std::string_view function, Arguments arguments);

// Each adds some of the functions of `native`.
void add_byte_natives(Installer& native);
void add_console_natives(Installer& native);
void add_event_loop_natives(Installer& native);
void add_file_natives(Installer& native);
void add_inspection_natives(Installer& native);
void add_process_natives(Installer& native);
void add_signal_natives(Installer& native);
void add_text_natives(Installer& native);
// Each of these fills an object that only the scripts that need it ask for, as in `native.fileSystem()`.
void add_crypto_natives(Installer& native);
void add_file_system_natives(Installer& native);
void add_system_natives(Installer& native);
void add_vm_natives(Installer& native);

// Natives that are also globals.
Value make_console(Runtime& rt);
Value print_line(Runtime& rt, const NativeCall& call);
Value queue_microtask(Runtime& rt, const NativeCall& call);
Value read_whole_file(Runtime& rt, const NativeCall& call);
Value load_script(Runtime& rt, const NativeCall& call);
Value exit_process(Runtime& rt, const NativeCall& call);
Value elapsed_time(Runtime& rt, const NativeCall& call);
// Defines methods that load js/SCRIPT.js and call its functions of the same names.
void forward_to_script(Runtime& rt, JSObject* target, const char* script, std::initializer_list<const char*> names);

// `require`, `module`, `exports`, `__filename` and `__dirname` of the main script.
void define_commonjs_globals(Runtime& rt, const std::string& path);

// Of an ArrayBuffer or of any view.
Maybe<std::string_view> bytes_of(Runtime& rt, Value value);
// A Uint8Array.
Value make_byte_array(Runtime& rt, std::string_view bytes);

// Without a byte order mark. Errors name the file.
Maybe<std::string> read_text(Runtime& rt, const std::string& path);
Value parse_json_file(Runtime& rt, const std::string& path, const std::string& text);

// Gives the pending exception to the listeners of process.on('uncaughtException'), or leaves it if there are none.
Status offer_uncaught_exception(Runtime& rt);
// The event loop fails if `completion` is rejected, and warns if it never settles.
void wait_for_main_module(Runtime& rt, JSPromise* completion);
// Calls the listeners of process.on('exit'), unless it has already.
Status emit_exit(Runtime& rt);

inline Maybe<std::string> utf8_argument(Runtime& rt, Value value) { return JS_TRY(to_string(rt, value))->to_utf8(); }

}  // namespace seafan
