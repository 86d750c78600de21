// Builds and throws the front end's errors.
#include "frontend/syntax/errors.h"

#include "frontend/syntax/names.h"
#include "support/unicode.h"

namespace seafan::inline syntax {

void fail_syntax(SourceRange range, std::string_view message) {
  throw ParseError{range.begin, range.end, std::string(message)};
}

void fail_syntax(SourceRange range, std::string_view before, const Name* name, std::string_view after) {
  fail_syntax(range, std::string(before).append(to_utf8(name->text)).append(after));
}

void fail_too_deep(SourceOffset at) { throw ParseError{at, at + 1, "Maximum call stack size exceeded", true}; }

}  // namespace seafan::inline syntax
