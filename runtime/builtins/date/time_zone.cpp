// The zone's rules come from the C library, whose data the system keeps current, and its names from ICU.
#include "runtime/builtins/date/time_zone.h"

#include <unicode/locid.h>
#include <unicode/timezone.h>

#include <atomic>
#include <cmath>
#include <cstdlib>
#include <ctime>
#include <memory>

namespace seafan::time_zone {
namespace {

// What a thread remembers of the zone holds while this stays the same.
std::atomic<uint64_t> edition = 1;

std::tm local_time(double time) {
  const std::time_t seconds = std::floor(time / 1000);
  std::tm local{};
  localtime_r(&seconds, &local);
  return local;
}

struct NamedZone {
  uint64_t edition = 0;
  std::unique_ptr<icu::TimeZone> zone;
  std::string names[2];  // of standard and of summer time
};

NamedZone& named_zone() {
  static thread_local NamedZone named;
  if (named.edition != edition) named = {edition, std::unique_ptr<icu::TimeZone>(icu::TimeZone::detectHostTimeZone())};
  return named;
}

}  // namespace

// The C library takes a lock and searches at each call, and programs ask about one moment many times.
double offset_at(double time) {
  struct Known {
    uint64_t edition;
    double second;
    double offset;
  };
  static thread_local Known recent[16];
  const double second = std::floor(time / 1000);
  Known& known = recent[static_cast<uint64_t>(static_cast<int64_t>(second)) * 0x9E3779B97F4A7C15 >> 60];
  if (known.second != second || known.edition != edition) known = {edition, second, local_time(time).tm_gmtoff * 1e3};
  return known.offset;
}

std::string name_at(double time) {
  // The commonest is spared the loading of ICU's names.
  if (const std::tm local = local_time(time); local.tm_gmtoff == 0 && std::string_view(local.tm_zone) == "UTC")
    return "Coordinated Universal Time";
  NamedZone& named = named_zone();
  int32_t standard_offset = 0, summer_offset = 0;
  UErrorCode status = U_ZERO_ERROR;
  named.zone->getOffset(time, /*local=*/false, standard_offset, summer_offset, status);
  std::string& name = named.names[summer_offset != 0];
  if (name.empty()) {
    icu::UnicodeString text;
    named.zone->getDisplayName(summer_offset != 0, icu::TimeZone::LONG, icu::Locale::getUS(), text).toUTF8String(name);
  }
  return name;
}

std::string identifier() {
  icu::UnicodeString id;
  std::string text;
  return named_zone().zone->getID(id).toUTF8String(text);
}

void change(const char* zone_or_null) {
  zone_or_null ? setenv("TZ", zone_or_null, /*replace=*/1) : unsetenv("TZ");
  tzset();
  ++edition;
}

}  // namespace seafan::time_zone
