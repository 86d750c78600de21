// Formats numbers and ranges of them, and chooses their plural forms. A number may come as a string of decimal digits.
#include <unicode/ucurr.h>
#include <unicode/unumberformatter.h>
#include <unicode/unumberrangeformatter.h>
#include <unicode/upluralrules.h>

#include "runtime/builtins/intl/icu.h"

namespace seafan {
namespace {

using Formatter = icu::LocalUNumberFormatterPointer;
using RangeFormatter = icu::LocalUNumberRangeFormatterPointer;
using Rules = icu::LocalUPluralRulesPointer;

// Without being told the length, ICU makes room for only 34 digits.
int32_t length_of(const std::string& digits) { return static_cast<int32_t>(digits.size()); }

// (locale, skeleton)
Value open_numbers(Runtime& rt, const NativeCall& call) {
  IcuStatus status;
  Formatter formatter(
      unumf_openForSkeletonAndLocale(utf16_of(call[1]).c_str(), -1, locale_of(call[0]).c_str(), status));
  return make_handle(rt, std::move(formatter), status);
}

Value open_ranges(Runtime& rt, const NativeCall& call) {
  IcuStatus status;
  RangeFormatter formatter(unumrf_openForSkeletonWithCollapseAndIdentityFallback(
      utf16_of(call[1]).c_str(), -1, UNUM_RANGE_COLLAPSE_AUTO, UNUM_IDENTITY_FALLBACK_APPROXIMATELY,
      locale_of(call[0]).c_str(), nullptr, status));
  return make_handle(rt, std::move(formatter), status);
}

icu::LocalUFormattedNumberPointer formatted_number(Value formatter, Value number, IcuStatus& status) {
  icu::LocalUFormattedNumberPointer result(unumf_openResult(status));
  if (number.is_string()) {
    const std::string digits = utf8_of(number);
    unumf_formatDecimal(open_handle<Formatter>(formatter), digits.data(), length_of(digits), result.getAlias(), status);
  } else {
    unumf_formatDouble(open_handle<Formatter>(formatter), number.as_number(), result.getAlias(), status);
  }
  return result;
}

// Both ends are strings.
icu::LocalUFormattedNumberRangePointer formatted_range(Value formatter, Value start, Value end, IcuStatus& status) {
  icu::LocalUFormattedNumberRangePointer result(unumrf_openResult(status));
  const std::string first = utf8_of(start), second = utf8_of(end);
  unumrf_formatDecimalRange(open_handle<RangeFormatter>(formatter), first.data(), length_of(first), second.data(),
                            length_of(second), result.getAlias(), status);
  return result;
}

// (formatter, number, whether to give the fields)
Value format_number(Runtime& rt, const NativeCall& call) {
  IcuStatus status;
  const auto result = formatted_number(call[0], call[1], status);
  return read_formatted(rt, unumf_resultAsValue(result.getAlias(), status), call[2], status);
}

// (formatter, start, end, whether to give the fields)
Value format_range(Runtime& rt, const NativeCall& call) {
  IcuStatus status;
  const auto result = formatted_range(call[0], call[1], call[2], status);
  return read_formatted(rt, unumrf_resultAsValue(result.getAlias(), status), call[3], status);
}

Value as_primitive(Runtime& rt, const NativeCall& call) { return to_primitive(rt, call[0], PrimitiveHint::Number); }

Value currency_digits(Runtime&, const NativeCall& call) {
  IcuStatus status;
  return Value::smi(ucurr_getDefaultFractionDigits(utf16_of(call[0]).c_str(), status));
}

// (locale, whether they are for ordinals)
Value open_plurals(Runtime& rt, const NativeCall& call) {
  IcuStatus status;
  const UPluralType type = call[1].is_true() ? UPLURAL_TYPE_ORDINAL : UPLURAL_TYPE_CARDINAL;
  return make_handle(rt, Rules(uplrules_openForType(locale_of(call[0]).c_str(), type, status)), status);
}

Value plural_categories(Runtime& rt, const NativeCall& call) {
  IcuStatus status;
  return read_names(rt, uplrules_getKeywords(open_handle<Rules>(call[0]), status), status);
}

// (rules, formatter, number)
Value select_plural(Runtime& rt, const NativeCall& call) {
  IcuStatus status;
  const auto number = formatted_number(call[1], call[2], status);
  JS_TRY(status.check(rt));
  return read_text(rt, [&](auto... out) {
    return uplrules_selectFormatted(open_handle<Rules>(call[0]), number.getAlias(), out...);
  });
}

// (rules, formatter of ranges, start, end)
Value select_for_range(Runtime& rt, const NativeCall& call) {
  IcuStatus status;
  const auto range = formatted_range(call[1], call[2], call[3], status);
  JS_TRY(status.check(rt));
  return read_text(
      rt, [&](auto... out) { return uplrules_selectForRange(open_handle<Rules>(call[0]), range.getAlias(), out...); });
}

}  // namespace

void add_number_natives(Installer& icu) {
  icu.methods({{"openNumbers", 2, open_numbers},
               {"openNumberRanges", 2, open_ranges},
               {"formatNumber", 3, format_number},
               {"formatNumberRange", 4, format_range},
               {"toPrimitive", 1, as_primitive},
               {"currencyDigits", 1, currency_digits},
               {"openPlurals", 2, open_plurals},
               {"pluralCategories", 1, plural_categories},
               {"selectPlural", 3, select_plural},
               {"selectPluralForRange", 4, select_for_range}});
}

}  // namespace seafan
