// Formats lists and relative times. Their types, styles and units come as the numbers of ICU's enumerations.
#include <unicode/ulistformatter.h>
#include <unicode/unum.h>
#include <unicode/ureldatefmt.h>

#include "runtime/builtins/intl/icu.h"

namespace seafan {
namespace {

using Lists = icu::LocalUListFormatterPointer;
using RelativeTimes = icu::LocalURelativeDateTimeFormatterPointer;

template <class Enumeration>
Enumeration as(Value number) {
  return static_cast<Enumeration>(number.as_number());
}

// (locale, type, width)
Value open_lists(Runtime& rt, const NativeCall& call) {
  IcuStatus status;
  Lists lists(ulistfmt_openForType(locale_of(call[0]).c_str(), as<UListFormatterType>(call[1]),
                                   as<UListFormatterWidth>(call[2]), status));
  return make_handle(rt, std::move(lists), status);
}

// (formatter, dense array of strings, whether to give the fields)
Value format_list(Runtime& rt, const NativeCall& call) {
  auto* array = call[1].as<JSArray>();
  std::vector<std::u16string> texts(array->length());
  std::vector<const char16_t*> starts;
  std::vector<int32_t> lengths;
  for (uint32_t i = 0; i < texts.size(); ++i) {
    texts[i] = utf16_of(array->get(rt, PropertyKey::index(i)));
    starts.push_back(texts[i].data());
    lengths.push_back(static_cast<int32_t>(texts[i].size()));
  }
  IcuStatus status;
  const icu::LocalUFormattedListPointer result(ulistfmt_openResult(status));
  ulistfmt_formatStringsToResult(open_handle<Lists>(call[0]), starts.data(), lengths.data(),
                                 static_cast<int32_t>(texts.size()), result.getAlias(), status);
  return read_formatted(rt, ulistfmt_resultAsValue(result.getAlias(), status), call[2], status);
}

// (locale, style)
Value open_relative_times(Runtime& rt, const NativeCall& call) {
  IcuStatus status;
  const std::string locale = locale_of(call[0]);
  UNumberFormat* numbers = unum_open(UNUM_DECIMAL, nullptr, 0, locale.c_str(), nullptr, status);
  JS_TRY(status.check(rt));
  unum_setAttribute(numbers, UNUM_MINIMUM_GROUPING_DIGITS, UNUM_MINIMUM_GROUPING_DIGITS_AUTO);
  unum_setAttribute(numbers, UNUM_ROUNDING_MODE, UNUM_ROUND_HALFUP);
  RelativeTimes times(ureldatefmt_open(locale.c_str(), numbers, as<UDateRelativeDateTimeFormatterStyle>(call[1]),
                                       UDISPCTX_CAPITALIZATION_NONE, status));
  return make_handle(rt, std::move(times), status);
}

// (formatter, amount, unit, whether words such as "yesterday" may do, whether to give the fields)
Value format_relative_time(Runtime& rt, const NativeCall& call) {
  IcuStatus status;
  const icu::LocalUFormattedRelativeDateTimePointer result(ureldatefmt_openResult(status));
  const auto format = call[3].is_true() ? ureldatefmt_formatToResult : ureldatefmt_formatNumericToResult;
  format(open_handle<RelativeTimes>(call[0]), call[1].as_number(), as<URelativeDateTimeUnit>(call[2]),
         result.getAlias(), status);
  return read_formatted(rt, ureldatefmt_resultAsValue(result.getAlias(), status), call[4], status);
}

}  // namespace

void add_phrase_natives(Installer& icu) {
  icu.methods({{"openLists", 3, open_lists},
               {"formatList", 3, format_list},
               {"openRelativeTimes", 2, open_relative_times},
               {"formatRelativeTime", 5, format_relative_time}});
}

}  // namespace seafan
