// Any text gives an error, or a value that is written the same after it has been written and read again.
#include "runtime/builtins/builtin.h"
#include "runtime/builtins/json/json.h"
#include "support/flags.h"
#include "tests/fuzz/fuzzer.h"

namespace seafan {

static Runtime& shared_runtime() {
  static const Flags flags;
  static Runtime* const runtime = [] {
    auto* made = new Runtime(flags);
    install_builtins(*made);
    return made;
  }();
  return *runtime;
}

static void fuzz(std::string_view input) {
  Runtime& rt = shared_runtime();
  const auto rewritten = [&](String* text) {
    const Value value = parse_json(rt, text);
    return value.is_exception() ? value : stringify_json(rt, value);
  };
  for (String* text : {String::from_latin1(rt, input), String::from_utf8(rt, input)}) {
    const Value once = rewritten(text);
    if (once.is_exception()) {
      SEAFAN_CHECK(rt.take_exception().has_kind(CellKind::Error));
      continue;
    }
    const Value twice = rewritten(once.as<String>());
    SEAFAN_CHECK(!twice.is_exception() && once.as<String>()->to_utf16() == twice.as<String>()->to_utf16());
  }
}

}  // namespace seafan

// LeakSanitizer does not read the JavaScript heap, so all that the shared runtime's cells own would seem lost.
extern "C" int __lsan_is_turned_off() { return 1; }
