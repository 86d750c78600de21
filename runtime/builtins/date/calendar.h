// Time values (milliseconds since 1970, UTC), their calendar fields, and the local time zone.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace seafan {
struct FlatView;
}

namespace seafan::calendar {

enum DatePart : uint8_t { kYear, kMonth, kDay, kHour, kMinute, kSecond, kMillisecond, kWeekday, kFieldCount };
// Months and weekdays count from 0, days from 1.
using Fields = std::array<double, kFieldCount>;

inline constexpr double kMsPerMinute = 60'000;
inline constexpr std::string_view kMonthNames[] = {"Jan", "Feb", "Mar", "Apr", "May", "Jun",
                                                   "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};

// `time` must be finite.
Fields split(double time);
// MakeDate(MakeDay, MakeTime): a field out of its range carries over. Ignores the weekday.
double join(const Fields& fields);
// TimeClip.
double clip(double time);

// Both pass NaN through.
double to_local(double time);
double from_local(double local_time);

enum class Format : uint8_t { kFull, kDate, kTime, kUtc, kIso, kLocale, kLocaleDate, kLocaleTime };
// "Invalid Date" for NaN. The locale is always en-US.
std::string format(double time, Format format);
// Date.parse: the ISO format, and the looser ones that V8 takes. NaN otherwise.
double parse(const FlatView& text);

}  // namespace seafan::calendar
