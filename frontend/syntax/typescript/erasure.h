// The stretches of a TypeScript source that the parser has passed over.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "frontend/syntax/errors.h"

namespace seafan::inline syntax {

// As JavaScript it reads as blanks, but for a semicolon or parenthesis that keeps the meaning of what is around it.
struct Erasure : SourceRange {
  char16_t first = ' ';
  char16_t last = ' ';
};

// The JavaScript that a part of `text` amounts to, with the same lines and columns. The erasures are in order.
std::u16string erased_text(std::u16string_view text, SourceRange part, std::span<const Erasure> erasures);

// By its extension: .ts, .mts or .cts.
bool is_typescript_file(std::string_view path);

}  // namespace seafan::inline syntax
