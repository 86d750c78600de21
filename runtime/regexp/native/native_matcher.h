// Patterns as machine code.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "runtime/regexp/char_set.h"
#include "runtime/regexp/matcher.h"
#include "support/code_space.h"

namespace seafan::portable {
class Assembler;
}

namespace seafan::regexp {

// What code reads besides the subject.
struct MatcherData {
  std::vector<uint8_t> tables;
  std::deque<CharSet> sets;
};

// For subjects of one width. Its compiler must outlive its last match.
class NativeMatcher {
 public:
  explicit operator bool() const { return code_ != nullptr; }

  // As Matcher::match.
  template <class Unit>
  Outcome match(std::span<const Unit> subject, int32_t start, int32_t* offsets) const {
    using Entry = Outcome (*)(const Unit* text, size_t length, size_t start, int32_t* offsets, const uint8_t* tables);
    return reinterpret_cast<Entry>(const_cast<uint8_t*>(code_.get()))(subject.data(), subject.size(), start, offsets,
                                                                      tables_);
  }

 private:
  friend class NativeCompiler;

  std::shared_ptr<const uint8_t> code_;
  const uint8_t* tables_ = nullptr;
  std::unique_ptr<MatcherData> data_;
};

// A match runs no JavaScript, so all that one compiler makes share one stack of choice points.
class NativeCompiler {
 public:
  explicit NativeCompiler(std::unique_ptr<portable::Assembler> assembler);
  NativeCompiler(const NativeCompiler&) = delete;
  ~NativeCompiler();

  // Empty if the pattern is too large or too deep, or memory is short.
  NativeMatcher compile(const Pattern& pattern, bool is_utf16);

 private:
  const std::unique_ptr<portable::Assembler> assembler_;
  CodeSpace space_;
  void* const stack_;
};

}  // namespace seafan::regexp
