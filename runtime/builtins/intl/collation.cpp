// Compares strings with ICU's collator, in place.
#include <unicode/ucol.h>
#include <unicode/uiter.h>

#include <algorithm>

#include "runtime/builtins/intl/icu.h"
#include "runtime/builtins/intl/intl.h"
#include "runtime/builtins/string/text.h"
#include "support/characters.h"

namespace seafan {
namespace {

struct Collator : Payload {
  Collator(const char* locale, IcuStatus& status) : handle(ucol_open(locale, status)) {
    ucol_setAttribute(handle.getAlias(), UCOL_NORMALIZATION_MODE, UCOL_ON, status);
    const char* rules = ucol_getLocaleByType(handle.getAlias(), ULOC_ACTUAL_LOCALE, status);
    has_default_order = rules && (std::string_view(rules) == "root" || !*rules);
  }

  icu::LocalUCollatorPointer handle;
  bool has_default_order;
};

// English has Unicode's default order.
struct DefaultCollator : RuntimeState {
  explicit DefaultCollator(Runtime&) { SEAFAN_CHECK(!status.has_failed()); }

  IcuStatus status;
  Collator collator{"", status};
};

// Where the comparison may begin: at the last ASCII letter that the strings share, since in Unicode's default order
// nothing before a letter changes what it or the rest weighs.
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
int collate(const UCollator* collator, FlatView left, FlatView right) {
  constexpr uint32_t kShort = 256;
  const auto is_long_latin1 = [](FlatView text) { return !text.is_two_byte && text.length > kShort; };
  if (is_long_latin1(left) || is_long_latin1(right)) {
    UCharIterator first = make_iterator(left), second = make_iterator(right);
    return ucol_strcollIter(collator, &first, &second, IcuStatus());
  }
  const auto widen = [](FlatView text, char16_t* room) -> const char16_t* {
    if (text.is_two_byte) return text.utf16().data();
    std::ranges::copy(text.latin1(), room);
    return room;
  };
  char16_t left_room[kShort], right_room[kShort];
  return ucol_strcoll(collator, widen(left, left_room), static_cast<int32_t>(left.length), widen(right, right_room),
                      static_cast<int32_t>(right.length));
}

Value compare(Runtime& rt, const Collator& collator, String* left, String* right) {
  if (left == right) return Value::smi(0);
  const FlatView first = left->flatten(rt), second = right->flatten(rt);
  const uint32_t start = collator.has_default_order ? shared_start(first, second) : 0;
  return Value::smi(collate(collator.handle.getAlias(), from(first, start), from(second, start)));
}

// The default order of the ASCII characters that it does not ignore, from 1. The two cases of a letter share a rank.
constexpr std::array<uint8_t, 128> kAsciiRanks = [] {
  std::array<uint8_t, 128> ranks{};
  uint8_t rank = 0;
  for (const char unit : std::string_view("\t\n\v\f\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789"))
    ranks[unit] = ++rank;
  for (int letter = 0; letter < 26; ++letter) ranks['a' + letter] = ranks['A' + letter] = ++rank;
  return ranks;
}();

// In the default order. Empty if the strings have any other character before their ranks first differ.
std::optional<int> compare_ascii(FlatView left, FlatView right) {
  const auto rank = [](char16_t unit) { return unit < kAsciiRanks.size() ? kAsciiRanks[unit] : 0; };
  const uint32_t shared = std::min(left.length, right.length);
  int by_case = 0;
  for (uint32_t i = 0; i < shared; ++i) {
    const char16_t first = left[i], second = right[i];
    if (!rank(first) || !rank(second)) return std::nullopt;
    if (rank(first) != rank(second)) return rank(first) < rank(second) ? -1 : 1;
    if (!by_case && first != second) by_case = first > second ? -1 : 1;
  }
  if (left.length == right.length) return by_case;
  const bool is_left_longer = left.length > shared;
  if (!rank((is_left_longer ? left : right)[shared])) return std::nullopt;
  return is_left_longer ? 1 : -1;
}

Collator& collator_of(Value handle) { return handle.as<IcuHandle>()->owned->as<Collator>(); }

// (locale, sensitivity, whether to ignore punctuation, if that is given). The locale's keywords hold the other options.
Value open_collator(Runtime& rt, const NativeCall& call) {
  IcuStatus status;
  auto collator = std::make_unique<Collator>(locale_of(call[0]).c_str(), status);
  const auto set = [&](UColAttribute name, UColAttributeValue value) {
    ucol_setAttribute(collator->handle.getAlias(), name, value, status);
  };
  const std::string sensitivity = utf8_of(call[1]);
  set(UCOL_STRENGTH, sensitivity == "variant"  ? UCOL_TERTIARY
                     : sensitivity == "accent" ? UCOL_SECONDARY
                                               : UCOL_PRIMARY);
  set(UCOL_CASE_LEVEL, sensitivity == "case" ? UCOL_ON : UCOL_OFF);
  if (call[2].is_boolean()) set(UCOL_ALTERNATE_HANDLING, call[2].is_true() ? UCOL_SHIFTED : UCOL_NON_IGNORABLE);
  JS_TRY(status.check(rt));
  return IcuHandle::make(rt, std::move(collator));
}

// [ignorePunctuation, caseFirst], whose defaults depend on the locale.
Value describe_collator(Runtime& rt, const NativeCall& call) {
  const auto get = [&](UColAttribute name) {
    return ucol_getAttribute(collator_of(call[0]).handle.getAlias(), name, IcuStatus());
  };
  const UColAttributeValue first = get(UCOL_CASE_FIRST);
  const char* case_first = first == UCOL_UPPER_FIRST ? "upper" : first == UCOL_LOWER_FIRST ? "lower" : "false";
  return JSArray::from_values(
      rt, {Value::boolean(get(UCOL_ALTERNATE_HANDLING) == UCOL_SHIFTED), String::intern(rt, case_first)});
}

// (collator, left, right)
Value compare_strings(Runtime& rt, const NativeCall& call) {
  return compare(rt, collator_of(call[0]), call[1].as<String>(), call[2].as<String>());
}

}  // namespace

Value locale_compare(Runtime& rt, const NativeCall& call) {
  String* left = JS_TRY(string_receiver(rt, call));
  String* right = JS_TRY(as_string(rt, call[0]));
  if (needs_intl(rt, call.arguments.from(1)))
    return call_intl(rt, "collator", "localeCompare", {left, right, call[1], call[2]});
  if (left == right) return Value::smi(0);
  if (const std::optional<int> order = compare_ascii(left->flatten(rt), right->flatten(rt))) return Value::smi(*order);
  return compare(rt, rt.state<DefaultCollator>().collator, left, right);
}

void add_collation_natives(Installer& icu) {
  icu.methods({{"openCollator", 3, open_collator},
               {"describeCollator", 1, describe_collator},
               {"compare", 3, compare_strings}});
}

}  // namespace seafan
