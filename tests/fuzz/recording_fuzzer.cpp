// Any text gives an error with a place, or a recording that lifts to a graph which can be printed.
#include "driver/recording/replay.h"
#include "ir/text/printer.h"
#include "support/flags.h"
#include "tests/fuzz/fuzzer.h"

namespace seafan {

static void fuzz(std::string_view input) {
  const Flags flags;
  try {
    Replay recording(input, flags);
    SEAFAN_CHECK(!print_ir(*recording.lift(recording.head().request)).empty());
  } catch (const InputError& error) {
    SEAFAN_CHECK(!error.describe("input.json", input).empty());
  }
}

}  // namespace seafan
