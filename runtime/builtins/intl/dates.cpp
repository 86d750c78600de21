// Patterns for dates and times, formatting by them, and the names of time zones.
#include <unicode/ucal.h>
#include <unicode/udat.h>
#include <unicode/udateintervalformat.h>
#include <unicode/udatpg.h>

#include "runtime/builtins/date/time_zone.h"
#include "runtime/builtins/intl/icu.h"

namespace seafan {
namespace {

using Generator = icu::LocalUDateTimePatternGeneratorPointer;
using Formatter = icu::LocalUDateFormatPointer;
using RangeFormatter = icu::LocalUDateIntervalFormatPointer;

Value local_zone(Runtime& rt, const NativeCall&) { return String::from_utf8(rt, time_zone::identifier()); }

Value all_zones(Runtime& rt, const NativeCall&) {
  IcuStatus status;
  return read_names(rt, ucal_openTimeZones(status), status);
}

Value canonical_zone(Runtime& rt, const NativeCall& call) {
  return read_text(rt, [&](char16_t* target, int32_t capacity, UErrorCode* status) {
    return ucal_getCanonicalTimeZoneID(utf16_of(call[0]).c_str(), -1, target, capacity, nullptr, status);
  });
}

Value open_patterns(Runtime& rt, const NativeCall& call) {
  IcuStatus status;
  return make_handle(rt, Generator(udatpg_open(locale_of(call[0]).c_str(), status)), status);
}

// (generator, skeleton)
Value best_pattern(Runtime& rt, const NativeCall& call) {
  return read_text(rt, [&](auto... out) {
    return udatpg_getBestPatternWithOptions(open_handle<Generator>(call[0]), utf16_of(call[1]).c_str(), -1,
                                            UDATPG_MATCH_HOUR_FIELD_LENGTH, out...);
  });
}

Value skeleton_of(Runtime& rt, const NativeCall& call) {
  return read_text(rt, [&](auto... out) { return udatpg_getSkeleton(nullptr, utf16_of(call[0]).c_str(), -1, out...); });
}

// (locale, date style, time style), each a UDateFormatStyle.
Value style_pattern(Runtime& rt, const NativeCall& call) {
  const auto style = [](Value number) { return static_cast<UDateFormatStyle>(number.as_number()); };
  IcuStatus status;
  const Formatter format(
      udat_open(style(call[2]), style(call[1]), locale_of(call[0]).c_str(), u"UTC", -1, nullptr, 0, status));
  JS_TRY(status.check(rt));
  return read_text(rt, [&](auto... out) { return udat_toPattern(format.getAlias(), false, out...); });
}

icu::LocalUCalendarPointer calendar_of(const UDateFormat* format, IcuStatus& status) {
  return icu::LocalUCalendarPointer(ucal_clone(udat_getCalendar(format), status));
}

// (locale, pattern, time zone)
Value open_dates(Runtime& rt, const NativeCall& call) {
  IcuStatus status;
  Formatter format(udat_open(UDAT_PATTERN, UDAT_PATTERN, locale_of(call[0]).c_str(), utf16_of(call[2]).c_str(), -1,
                             utf16_of(call[1]).c_str(), -1, status));
  JS_TRY(status.check(rt));
  // JavaScript's Gregorian calendar has no Julian past. Other calendars refuse this.
  constexpr double kBeforeAllDates = -9e15;
  const auto calendar = calendar_of(format.getAlias(), status);
  IcuStatus ignored;
  ucal_setGregorianChange(calendar.getAlias(), kBeforeAllDates, ignored);
  udat_setCalendar(format.getAlias(), calendar.getAlias());
  return make_handle(rt, std::move(format), status);
}

// (formatter, time, whether to give the fields)
Value format_date(Runtime& rt, const NativeCall& call) {
  IcuStatus status;
  const icu::LocalUFieldPositionIteratorPointer positions(call[2].is_true() ? ufieldpositer_open(status) : nullptr);
  const Value text = JS_TRY(read_text(rt, [&](char16_t* target, int32_t capacity, UErrorCode* code) {
    return udat_formatForFields(open_handle<Formatter>(call[0]), call[1].as_number(), target, capacity,
                                positions.getAlias(), code);
  }));
  if (positions.isNull()) return text;
  JSArray* fields = JSArray::from_values(rt, {text});
  for (int32_t kind = 0, start = 0, end = 0; (kind = ufieldpositer_next(positions.getAlias(), &start, &end)) >= 0;) {
    push_field(rt, fields, UFIELD_CATEGORY_DATE, kind, start, end);
  }
  return fields;
}

// (locale, skeleton, time zone)
Value open_ranges(Runtime& rt, const NativeCall& call) {
  IcuStatus status;
  RangeFormatter format(
      udtitvfmt_open(locale_of(call[0]).c_str(), utf16_of(call[1]).c_str(), -1, utf16_of(call[2]).c_str(), -1, status));
  return make_handle(rt, std::move(format), status);
}

// (formatter of ranges, formatter whose calendar to use, start, end). It always gives the fields.
Value format_range(Runtime& rt, const NativeCall& call) {
  IcuStatus status;
  const auto start = calendar_of(open_handle<Formatter>(call[1]), status);
  const auto end = calendar_of(open_handle<Formatter>(call[1]), status);
  ucal_setMillis(start.getAlias(), call[2].as_number(), status);
  ucal_setMillis(end.getAlias(), call[3].as_number(), status);
  const icu::LocalUFormattedDateIntervalPointer result(udtitvfmt_openResult(status));
  udtitvfmt_formatCalendarToResult(open_handle<RangeFormatter>(call[0]), start.getAlias(), end.getAlias(),
                                   result.getAlias(), status);
  return read_formatted(rt, udtitvfmt_resultAsValue(result.getAlias(), status), Value::boolean(true), status);
}

}  // namespace

void add_date_natives(Installer& icu) {
  icu.methods({{"localZone", 0, local_zone},
               {"allZones", 0, all_zones},
               {"canonicalZone", 1, canonical_zone},
               {"openPatterns", 1, open_patterns},
               {"bestPattern", 2, best_pattern},
               {"skeletonOf", 1, skeleton_of},
               {"stylePattern", 3, style_pattern},
               {"openDates", 3, open_dates},
               {"formatDate", 3, format_date},
               {"openDateRanges", 3, open_ranges},
               {"formatDateRange", 4, format_range}});
}

}  // namespace seafan
