// Any text gives an error with a place, or graphs whose printed form reads back.
#include "ir/text/parser.h"
#include "ir/text/printer.h"
#include "tests/fuzz/fuzzer.h"

namespace seafan {

static void fuzz(std::string_view input) {
  std::vector<std::unique_ptr<ParsedIr>> units;
  try {
    units = parse_ir(input);
  } catch (const InputError& error) {
    SEAFAN_CHECK(!error.describe("input.sea", input).empty());
  }
  for (const auto& unit : units)
    SEAFAN_CHECK(parse_ir(print_ir(unit->graphs))[0]->graphs.size() == unit->graphs.size());
}

}  // namespace seafan
