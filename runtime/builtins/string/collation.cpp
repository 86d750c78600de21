// Compares strings with ICU's collator, in place.
#include "runtime/builtins/string/collation.h"

#include <unicode/ucol.h>
#include <unicode/uiter.h>

#include <algorithm>

#include "runtime/builtins/locale.h"
#include "runtime/builtins/string/text.h"
#include "support/characters.h"

namespace seafan {
namespace {

constexpr const char* kRefusedOptions[] = {"caseFirst", "collation", "ignorePunctuation", "usage"};

struct Collator : RuntimeState {
  explicit Collator(Runtime&) : handle(ucol_open("", &status)) {
    SEAFAN_CHECK(U_SUCCESS(status));
    ucol_setAttribute(handle, UCOL_NORMALIZATION_MODE, UCOL_ON, &status);
  }
  ~Collator() override { ucol_close(handle); }

  UErrorCode status = U_ZERO_ERROR;
  UCollator* handle;
};

struct Order {
  bool is_numeric = false;
  UColAttributeValue strength = UCOL_TERTIARY;
  bool has_case_level = false;
};

Maybe<Order> read_order(Runtime& rt, const NativeCall& call) {
  JSObject* options = JS_TRY(read_locale_arguments(rt, call, call[1], call[2], kRefusedOptions));
  if (!options) return Order();
  const bool is_numeric = to_boolean(JS_TRY(options->get(rt, rt.name<"numeric">())));
  const Value option = JS_TRY(options->get(rt, rt.name<"sensitivity">()));
  const std::string sensitivity = option.is_undefined() ? "variant" : JS_TRY(to_string(rt, option))->to_utf8();
  if (sensitivity == "base" || sensitivity == "case") return Order{is_numeric, UCOL_PRIMARY, sensitivity == "case"};
  if (sensitivity == "accent") return Order{is_numeric, UCOL_SECONDARY};
  if (sensitivity == "variant") return Order{is_numeric};
  return throw_range_error(rt, "Value {} out of range for String.prototype.localeCompare options property sensitivity",
                           sensitivity);
}

// Where the comparison may begin: at the last ASCII letter that the strings share, since nothing before a letter
// changes what it or the rest weighs.
uint32_t shared_start(FlatView left, FlatView right) {
  return left.visit([&](auto first) {
    return right.visit([&](auto second) -> uint32_t {
      auto end = std::ranges::mismatch(first, second).in1;
      while (end != first.begin() && !is_ascii_letter(*--end)) continue;
      return end - first.begin();
    });
  });
}

FlatView from(FlatView text, uint32_t start) {
  return {static_cast<const char*>(text.characters) + (size_t{start} << text.is_two_byte), text.length - start,
          text.is_two_byte};
}

// ICU has none for Latin-1, but the one for UTF-16 touches the text in only three functions.
UCharIterator make_iterator(FlatView text) {
  UCharIterator iterator;
  uiter_setString(&iterator, static_cast<const UChar*>(text.characters), static_cast<int32_t>(text.length));
  if (text.is_two_byte) return iterator;
  static constexpr auto kUnitAt = [](const UCharIterator* self, int32_t index) -> UChar32 {
    return static_cast<const Latin1Char*>(self->context)[index];
  };
  iterator.current = [](UCharIterator* self) {
    return self->index < self->limit ? kUnitAt(self, self->index) : U_SENTINEL;
  };
  iterator.next = [](UCharIterator* self) {
    return self->index < self->limit ? kUnitAt(self, self->index++) : U_SENTINEL;
  };
  iterator.previous = [](UCharIterator* self) {
    return self->index > self->start ? kUnitAt(self, --self->index) : U_SENTINEL;
  };
  return iterator;
}

// ICU is several times quicker on UTF-16 in memory than through an iterator, which repays widening a short text.
int collate(Collator& collator, FlatView left, FlatView right) {
  constexpr uint32_t kShort = 256;
  const auto is_long_latin1 = [](FlatView text) { return !text.is_two_byte && text.length > kShort; };
  if (is_long_latin1(left) || is_long_latin1(right)) {
    UCharIterator first = make_iterator(left), second = make_iterator(right);
    return ucol_strcollIter(collator.handle, &first, &second, &collator.status);
  }
  const auto widen = [](FlatView text, char16_t* room) -> const char16_t* {
    if (text.is_two_byte) return text.utf16().data();
    std::ranges::copy(text.latin1(), room);
    return room;
  };
  char16_t left_room[kShort], right_room[kShort];
  return ucol_strcoll(collator.handle, widen(left, left_room), static_cast<int32_t>(left.length),
                      widen(right, right_room), static_cast<int32_t>(right.length));
}

}  // namespace

Value locale_compare(Runtime& rt, const NativeCall& call) {
  String* left = JS_TRY(string_receiver(rt, call));
  String* right = JS_TRY(as_string(rt, call[0]));
  const Order order = JS_TRY(read_order(rt, call));
  if (left == right) return Value::smi(0);
  Collator& collator = rt.state<Collator>();
  ucol_setStrength(collator.handle, order.strength);
  ucol_setAttribute(collator.handle, UCOL_CASE_LEVEL, order.has_case_level ? UCOL_ON : UCOL_OFF, &collator.status);
  ucol_setAttribute(collator.handle, UCOL_NUMERIC_COLLATION, order.is_numeric ? UCOL_ON : UCOL_OFF, &collator.status);
  const FlatView first = left->flatten(rt), second = right->flatten(rt);
  const uint32_t start = shared_start(first, second);
  return Value::smi(collate(collator, from(first, start), from(second, start)));
}

}  // namespace seafan
