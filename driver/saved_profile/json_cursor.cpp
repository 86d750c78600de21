#include "driver/saved_profile/json_cursor.h"

#include <charconv>
#include <cmath>

#include "ir/text/datum.h"
#include "viz/json.h"

namespace seafan {

size_t JsonCursor::offset() {
  constexpr std::string_view kPastedSpace = "\u00a0";
  while (at_ < text_.size()) {
    const char letter = text_[at_];
    const bool is_pasted = letter == kPastedSpace[0] && text_.substr(at_).starts_with(kPastedSpace);
    if (!is_pasted && letter != ' ' && letter != '\n' && letter != '\t' && letter != '\r') break;
    at_ += is_pasted ? kPastedSpace.size() : 1;
  }
  return at_;
}

void JsonCursor::fail(std::string message) { throw InputError{offset(), std::move(message)}; }

bool JsonCursor::accept(char letter) { return offset() < text_.size() && text_[at_] == letter && ++at_; }

void JsonCursor::expect(char letter) {
  if (!accept(letter)) fail(fmt::format("expected '{}'", letter));
}

void JsonCursor::expect_end(char bracket) {
  if (!accept(bracket)) fail(fmt::format("expected ',' or '{}'", bracket));
}

// Deleting a list's last line leaves a comma behind, so that is let pass.
void JsonCursor::members(FunctionRef<void(const std::string&)> read) {
  expect('{');
  while (!accept('}')) {
    const std::string key = string();
    expect(':');
    read(key);
    if (!accept(',')) return expect_end('}');
  }
}

void JsonCursor::items(FunctionRef<void()> read) {
  expect('[');
  while (!accept(']')) {
    read();
    if (!accept(',')) return expect_end(']');
  }
}

std::string_view JsonCursor::take_quoted() {
  const size_t start = offset();
  if (!accept('"')) fail("expected a string");
  for (; (at_ = text_.find('"', at_)) != text_.npos; ++at_) {
    const size_t backslashes = at_ - 1 - text_.find_last_not_of('\\', at_ - 1);
    if (backslashes % 2 == 0) return text_.substr(start, ++at_ - start);
  }
  at_ = start;
  fail("the string does not end");
}

std::string JsonCursor::string() {
  const std::string_view quoted = take_quoted();
  if (quoted.find('\\') == quoted.npos) return std::string(quoted.substr(1, quoted.size() - 2));
  const Json unescaped = Json::parse(quoted, nullptr, /*allow_exceptions=*/false);
  if (!unescaped.is_string()) throw InputError{at_ - quoted.size(), "the string is malformed"};
  return unescaped;
}

std::string_view JsonCursor::take_word() {
  const size_t start = offset();
  at_ = std::min(text_.find_first_of(",]} \n\r\t", start), text_.size());
  return text_.substr(start, at_ - start);
}

uint64_t JsonCursor::natural() {
  const std::string_view word = take_word();
  double number = 0;
  const auto [end, failure] = std::from_chars(word.begin(), word.end(), number);
  if (failure != std::errc() || end != word.end() || !std::isfinite(number) || number < 0)
    throw InputError{at_ - word.size(), "expected a number of 0 or more"};
  constexpr double kLargest = 0x1p63;
  return static_cast<uint64_t>(std::min(number, kLargest));
}

bool JsonCursor::truth() {
  const std::string_view word = take_word();
  if (word != "true" && word != "false") throw InputError{at_ - word.size(), "expected true or false"};
  return word == "true";
}

void JsonCursor::skip() {
  const size_t start = offset();
  if (!accept('[') && !accept('{')) {
    if ((text_.substr(start).starts_with('"') ? take_quoted() : take_word()).empty()) fail("expected a value");
    return;
  }
  for (size_t depth = 1; depth > 0;) {
    if (at_ == text_.size()) throw InputError{start, "this bracket is never closed"};
    switch (text_[at_]) {
      case '"': take_quoted(); continue;
      case '[':
      case '{': ++depth; break;
      case ']':
      case '}': --depth; break;
      default: break;
    }
    ++at_;
  }
}

}  // namespace seafan
