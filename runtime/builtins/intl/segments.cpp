// Finds the boundaries of graphemes, words and sentences.
#include <unicode/ubrk.h>
#include <unicode/utf16.h>

#include "runtime/builtins/intl/icu.h"

namespace seafan {
namespace {

using Breaker = icu::LocalUBreakIteratorPointer;

struct BrokenText final : Payload {
  std::u16string text;
  Breaker breaker;  // points into `text`
};

BrokenText& text_of(Value handle) { return handle.as<IcuHandle>()->owned->as<BrokenText>(); }

// (locale, granularity)
Value open_breaker(Runtime& rt, const NativeCall& call) {
  const std::string granularity = utf8_of(call[1]);
  const UBreakIteratorType type = granularity == "word"       ? UBRK_WORD
                                  : granularity == "sentence" ? UBRK_SENTENCE
                                                              : UBRK_CHARACTER;
  IcuStatus status;
  return make_handle(rt, Breaker(ubrk_open(type, locale_of(call[0]).c_str(), nullptr, 0, status)), status);
}

// (breaker, string)
Value open_text(Runtime& rt, const NativeCall& call) {
  IcuStatus status;
  auto broken = std::make_unique<BrokenText>();
  broken->text = utf16_of(call[1]);
  broken->breaker.adoptInstead(ubrk_clone(open_handle<Breaker>(call[0]), status));
  JS_TRY(status.check(rt));
  const size_t length = broken->text.size();
  ubrk_setText(broken->breaker.getAlias(), broken->text.data(), static_cast<int32_t>(length), status);
  return IcuHandle::make(rt, std::move(broken), length * sizeof(char16_t));
}

// These two take (text, an index within it), and give an end of the segment round that index.
Value segment_start(Runtime&, const NativeCall& call) {
  BrokenText& broken = text_of(call[0]);
  auto index = static_cast<int32_t>(call[1].as_number());
  U16_SET_CP_START(broken.text.data(), 0, index);
  UBreakIterator* breaker = broken.breaker.getAlias();
  return Value::smi(ubrk_isBoundary(breaker, index) ? index : ubrk_preceding(breaker, index));
}

Value segment_end(Runtime&, const NativeCall& call) {
  return Value::smi(ubrk_following(text_of(call[0]).breaker.getAlias(), static_cast<int32_t>(call[1].as_number())));
}

// Of the segment whose end was last asked for.
Value is_word_like(Runtime&, const NativeCall& call) {
  return Value::boolean(ubrk_getRuleStatus(text_of(call[0]).breaker.getAlias()) >= UBRK_WORD_NONE_LIMIT);
}

}  // namespace

void add_segment_natives(Installer& icu) {
  icu.methods({{"openBreaker", 2, open_breaker},
               {"openText", 2, open_text},
               {"segmentStart", 2, segment_start},
               {"segmentEnd", 2, segment_end},
               {"isWordLike", 1, is_word_like}});
}

}  // namespace seafan
