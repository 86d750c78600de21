// Reads JSON in place. A profile has megabytes of which a run needs a few parts, so the rest is skipped, not parsed.
#pragma once

#include <string>
#include <string_view>

#include "support/function_ref.h"

namespace seafan {

// Each member reads one value, or throws an InputError.
class JsonCursor {
 public:
  explicit JsonCursor(std::string_view text, size_t offset = 0) : text_(text), at_(offset) {}

  // Of the next value.
  size_t offset();

  // `read` takes the member's value, or the item.
  void members(FunctionRef<void(const std::string& key)> read);
  void items(FunctionRef<void()> read);
  std::string string();
  // A script that scales counts writes 2.5 or 1e6, so any number that is not negative is taken, and rounded down.
  uint64_t natural();
  bool truth();
  // It only matches quotes and brackets.
  void skip();

  [[noreturn]] void fail(std::string message);

 private:
  bool accept(char letter);
  void expect(char letter);
  void expect_end(char bracket);
  std::string_view take_quoted();
  std::string_view take_word();

  std::string_view text_;
  size_t at_;
};

}  // namespace seafan
