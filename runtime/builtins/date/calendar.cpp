// Calendar arithmetic and date formats.
#include "runtime/builtins/date/calendar.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "runtime/builtins/date/time_zone.h"

namespace seafan::calendar {
namespace {

using time_zone::offset_at;

constexpr int64_t kMsPerDay = 86'400'000;
constexpr double kMaxTime = 8.64e15;
// Far beyond kMaxTime, but a day count can still pull a date back from here.
constexpr double kMaxYear = 1'000'000;
constexpr std::string_view kWeekdayNames[] = {"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};

int64_t floor_divide(int64_t dividend, int64_t divisor) { return dividend / divisor - (dividend % divisor < 0); }

int64_t first_day_of(int64_t year, int month) {
  constexpr int kDaysBefore[] = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
  const auto leap_days_through = [](int64_t y) {
    return floor_divide(y, 4) - floor_divide(y, 100) + floor_divide(y, 400);
  };
  return 365 * (year - 1970) + kDaysBefore[month] + leap_days_through(year - (month < 2)) - leap_days_through(1969);
}

std::string year_text(int year) { return fmt::format("{}{:04}", year < 0 ? "-" : "", std::abs(year)); }

std::string zone_text(double time) {
  const double offset = offset_at(time);
  const int minutes = static_cast<int>(std::abs(offset) / kMsPerMinute);
  return fmt::format("GMT{}{:02}{:02} ({})", offset < 0 ? '-' : '+', minutes / 60, minutes % 60,
                     time_zone::name_at(time));
}

}  // namespace

Fields split(double time) {
  static thread_local std::pair<double, Fields> last = {NAN, {}};
  if (last.first == time) return last.second;
  const int64_t day = floor_divide(time, kMsPerDay);
  const int64_t in_day = static_cast<int64_t>(time) - day * kMsPerDay;
  int64_t year = 1971 + floor_divide(day * 400, 146'097);
  while (first_day_of(year, 0) > day) --year;
  int month = std::min<int64_t>((day - first_day_of(year, 0)) / 29, 11);
  while (first_day_of(year, month) > day) --month;
  const int64_t parts[] = {year,
                           month,
                           day - first_day_of(year, month) + 1,
                           in_day / 3'600'000,
                           in_day / 60'000 % 60,
                           in_day / 1000 % 60,
                           in_day % 1000,
                           (day % 7 + 11) % 7};
  Fields fields;
  std::copy(std::begin(parts), std::end(parts), fields.begin());
  last = {time, fields};
  return fields;
}

double join(const Fields& fields) {
  Fields whole;
  for (int field = kYear; field <= kMillisecond; ++field) {
    if (!std::isfinite(fields[field])) return NAN;
    whole[field] = std::trunc(fields[field]);
  }
  const double year = whole[kYear] + std::floor(whole[kMonth] / 12);
  if (std::abs(year) > kMaxYear) return NAN;
  const int month = (static_cast<int>(std::fmod(whole[kMonth], 12)) + 12) % 12;
  const double day = first_day_of(year, month) + whole[kDay] - 1;
  const double in_day =
      whole[kHour] * 3'600'000 + whole[kMinute] * 60'000 + whole[kSecond] * 1000 + whole[kMillisecond];
  return day * kMsPerDay + in_day;
}

double clip(double time) { return std::abs(time) <= kMaxTime ? std::trunc(time) + 0.0 : NAN; }

double to_local(double time) { return std::isnan(time) ? time : time + offset_at(time); }

// A local time that a change of offset skips or repeats takes the offset from before the change.
double from_local(double local_time) {
  if (!(std::abs(local_time) <= kMaxTime + kMsPerDay)) return NAN;
  const double before = offset_at(local_time - kMsPerDay);
  if (offset_at(local_time - before) == before) return local_time - before;
  const double after = offset_at(local_time - before);
  return local_time - (offset_at(local_time - after) == after ? after : before);
}

std::string format(double time, Format style) {
  if (std::isnan(time)) return "Invalid Date";
  const Fields fields = split(style == Format::kUtc || style == Format::kIso ? time : to_local(time));
  const int year = fields[kYear], month = fields[kMonth], day = fields[kDay];
  const int hour = fields[kHour], minute = fields[kMinute], second = fields[kSecond];
  const std::string_view weekday = kWeekdayNames[static_cast<int>(fields[kWeekday])];
  const std::string clock = fmt::format("{:02}:{:02}:{:02}", hour, minute, second);
  switch (style) {
    case Format::kFull: return format(time, Format::kDate) + " " + format(time, Format::kTime);
    case Format::kDate: return fmt::format("{} {} {:02} {}", weekday, kMonthNames[month], day, year_text(year));
    case Format::kTime: return clock + " " + zone_text(time);
    case Format::kUtc:
      return fmt::format("{}, {:02} {} {} {} GMT", weekday, day, kMonthNames[month], year_text(year), clock);
    case Format::kIso:
      return fmt::format("{}-{:02}-{:02}T{}.{:03}Z",
                         year < 0 || year > 9999 ? fmt::format("{:+07}", year) : year_text(year), month + 1, day, clock,
                         static_cast<int>(fields[kMillisecond]));
    case Format::kLocale: return format(time, Format::kLocaleDate) + ", " + format(time, Format::kLocaleTime);
    // The year 0 is 1 BC, and the era is not shown.
    case Format::kLocaleDate: return fmt::format("{}/{}/{}", month + 1, day, year > 0 ? year : 1 - year);
    case Format::kLocaleTime: break;
  }
  return fmt::format("{}:{:02}:{:02} {}", (hour + 11) % 12 + 1, minute, second, hour < 12 ? "AM" : "PM");
}

}  // namespace seafan::calendar
