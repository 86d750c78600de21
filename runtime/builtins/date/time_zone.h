// The local time zone: the one that the environment variable TZ names, or else the system's.
#pragma once

#include <string>

namespace seafan::time_zone {

// Local time less UTC, in milliseconds, at a finite time value.
double offset_at(double time);
// In English, such as "Central European Summer Time".
std::string name_at(double time);
// Such as "Europe/Paris".
std::string identifier();
// Sets TZ for the whole process, or with null removes it.
void change(const char* zone_or_null);

}  // namespace seafan::time_zone
