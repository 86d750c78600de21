// The Date constructor and prototype.
#include <cmath>

#include "runtime/builtins/builtin.h"
#include "runtime/builtins/date/calendar.h"
#include "runtime/builtins/date/clock.h"
#include "runtime/builtins/intl/intl.h"

namespace seafan {
namespace {

using namespace calendar;

struct JSDate : JSObject {
  static constexpr CellKind kKind = CellKind::Date;

  Slot time;
};

enum class Zone : bool { Local, Utc };

Maybe<JSDate*> date_receiver(Runtime& rt, const NativeCall& call) {
  if (auto* date = call.receiver.try_as<JSDate>()) return date;
  return throw_type_error(rt, "this is not a Date object.");
}

Maybe<double> time_of_receiver(Runtime& rt, const NativeCall& call) {
  return JS_TRY(date_receiver(rt, call))->time->as_number();
}

Value store_time(Runtime& rt, JSDate* date, double time) {
  date->time.set(date, Value::number(rt, clip(time)));
  return date->time;
}

double current_time(Runtime& rt) { return std::floor(rt.state<Clock>().since_1970()); }

double widen_two_digit_year(double year) { return year > -1 && year < 100 ? 1900 + std::trunc(year) : year; }

Maybe<double> time_from_fields(Runtime& rt, Arguments arguments) {
  Fields fields = {NAN, 0, 1};
  for (size_t field = kYear; field <= kMillisecond && field < arguments.size(); ++field) {
    fields[field] = JS_TRY(to_number(rt, arguments[field]));
  }
  fields[kYear] = widen_two_digit_year(fields[kYear]);
  return join(fields);
}

Maybe<double> time_from_arguments(Runtime& rt, Arguments arguments) {
  if (arguments.size() == 0) return current_time(rt);
  if (arguments.size() > 1) return from_local(JS_TRY(time_from_fields(rt, arguments)));
  if (const auto* date = arguments[0].try_as<JSDate>()) return date->time->as_number();
  const Value primitive = JS_TRY(to_primitive(rt, arguments[0], PrimitiveHint::Default));
  return primitive.is_string() ? parse(primitive.as<String>()->flatten(rt)) : to_number(rt, primitive);
}

Value date_constructor(Runtime& rt, const NativeCall& call) {
  if (call.new_target.is_undefined()) return String::from_utf8(rt, format(current_time(rt), Format::kFull));
  const double time = JS_TRY(time_from_arguments(rt, call.arguments));
  auto* date = JSObject::make<JSDate>(rt, JS_TRY(prototype_from_constructor(rt, call.new_target, Builtin::Date)));
  store_time(rt, date, time);
  return date;
}

Value date_now(Runtime& rt, const NativeCall&) { return Value::number(rt, current_time(rt)); }

Value date_parse(Runtime& rt, const NativeCall& call) {
  return Value::number(rt, parse(JS_TRY(to_string(rt, call[0]))->flatten(rt)));
}

Value date_utc(Runtime& rt, const NativeCall& call) {
  return Value::number(rt, clip(JS_TRY(time_from_fields(rt, call.arguments))));
}

Value get_time(Runtime& rt, const NativeCall& call) { return JS_TRY(date_receiver(rt, call))->time; }

Value set_time(Runtime& rt, const NativeCall& call) {
  JSDate* date = JS_TRY(date_receiver(rt, call));
  return store_time(rt, date, JS_TRY(to_number(rt, call[0])));
}

Value get_timezone_offset(Runtime& rt, const NativeCall& call) {
  const double time = JS_TRY(time_of_receiver(rt, call));
  return Value::number(rt, (time - to_local(time)) / kMsPerMinute);
}

Fields fields_in(Zone zone, double time) { return split(zone == Zone::Local ? to_local(time) : time); }

template <DatePart field, Zone zone, int bias = 0>
Value get_field(Runtime& rt, const NativeCall& call) {
  const double time = JS_TRY(time_of_receiver(rt, call));
  return Value::number(rt, std::isnan(time) ? time : fields_in(zone, time)[field] + bias);
}

// Sets `first` and, for each further argument, the next field of the date or of the time.
Value set_fields(Runtime& rt, JSDate* date, double time, Arguments arguments, DatePart first, Zone zone) {
  const size_t last = first <= kDay ? kDay : kMillisecond;
  Fields fields = std::isnan(time) ? split(0) : fields_in(zone, time);
  for (size_t index = 0; first + index <= last && (index == 0 || index < arguments.size()); ++index) {
    fields[first + index] = JS_TRY(to_number(rt, arguments[index]));
  }
  if (std::isnan(time) && first != kYear) return Value::number(rt, time);
  return store_time(rt, date, zone == Zone::Local ? from_local(join(fields)) : join(fields));
}

template <DatePart first, Zone zone>
Value set_field(Runtime& rt, const NativeCall& call) {
  JSDate* date = JS_TRY(date_receiver(rt, call));
  return set_fields(rt, date, date->time->as_number(), call.arguments, first, zone);
}

Value set_year(Runtime& rt, const NativeCall& call) {
  const double time = JS_TRY(time_of_receiver(rt, call));
  const Value year = Value::number(rt, widen_two_digit_year(JS_TRY(to_number(rt, call[0]))));
  return set_fields(rt, call.receiver.as<JSDate>(), time, {year}, kYear, Zone::Local);
}

template <Format style>
Value to_text(Runtime& rt, const NativeCall& call) {
  const double time = JS_TRY(time_of_receiver(rt, call));
  if (style == Format::kIso && std::isnan(time)) return throw_range_error(rt, "Invalid time value");
  return String::from_utf8(rt, format(time, style));
}

template <Format style>
Value to_locale_text(Runtime& rt, const NativeCall& call) {
  const double time = JS_TRY(time_of_receiver(rt, call));
  if (!std::isnan(time) && needs_intl(rt, call.arguments)) {
    const Value wants_date = Value::boolean(style != Format::kLocaleTime),
                wants_time = Value::boolean(style != Format::kLocaleDate);
    return call_intl(rt, "date_time_format", "toLocaleString",
                     {Value::number(rt, time), call[0], call[1], wants_date, wants_time});
  }
  return String::from_latin1(rt, format(time, style));
}

Value to_json(Runtime& rt, const NativeCall& call) {
  JSObject* object = JS_TRY(to_object(rt, call.receiver));
  const Value time = JS_TRY(to_primitive(rt, object, PrimitiveHint::Number));
  if (time.is_number() && !std::isfinite(time.as_number())) return Value::null();
  return invoke(rt, object, rt.name<"toISOString">());
}

Value date_to_primitive(Runtime& rt, const NativeCall& call) {
  JSObject* object = JS_TRY(receiver_as<JSObject>(rt, call));
  const std::string hint = call[0].is_string() ? call[0].as<String>()->to_utf8() : "";
  if (hint == "number") return ordinary_to_primitive(rt, object, PrimitiveHint::Number);
  if (hint == "string" || hint == "default") return ordinary_to_primitive(rt, object, PrimitiveHint::String);
  return throw_type_error(rt, "Invalid hint: {}", describe(rt, call[0]));
}

template <DatePart field>
void install_field(Installer& prototype, const char* get, const char* get_utc, const char* set, const char* set_utc) {
  constexpr uint32_t kLength = (field <= kDay ? kDay : kMillisecond) - field + 1;
  prototype.methods({
      {get, 0, get_field<field, Zone::Local>},
      {set, kLength, set_field<field, Zone::Local>},
      {get_utc, 0, get_field<field, Zone::Utc>},
      {set_utc, kLength, set_field<field, Zone::Utc>},
  });
}

}  // namespace

void install_date(Runtime& rt) {
  Installer::for_constructor(rt, Builtin::Date, 7, date_constructor)
      .methods({{"now", 0, date_now}, {"parse", 1, date_parse}, {"UTC", 7, date_utc}});
  Installer prototype = Installer::for_prototype(rt, Builtin::Date);
  install_field<kYear>(prototype, "getFullYear", "getUTCFullYear", "setFullYear", "setUTCFullYear");
  install_field<kMonth>(prototype, "getMonth", "getUTCMonth", "setMonth", "setUTCMonth");
  install_field<kDay>(prototype, "getDate", "getUTCDate", "setDate", "setUTCDate");
  install_field<kHour>(prototype, "getHours", "getUTCHours", "setHours", "setUTCHours");
  install_field<kMinute>(prototype, "getMinutes", "getUTCMinutes", "setMinutes", "setUTCMinutes");
  install_field<kSecond>(prototype, "getSeconds", "getUTCSeconds", "setSeconds", "setUTCSeconds");
  install_field<kMillisecond>(prototype, "getMilliseconds", "getUTCMilliseconds", "setMilliseconds",
                              "setUTCMilliseconds");
  prototype
      .methods({
          {"getDay", 0, get_field<kWeekday, Zone::Local>},
          {"getUTCDay", 0, get_field<kWeekday, Zone::Utc>},
          {"getYear", 0, get_field<kYear, Zone::Local, -1900>},
          {"setYear", 1, set_year},
          {"getTime", 0, get_time},
          {"setTime", 1, set_time},
          {"getTimezoneOffset", 0, get_timezone_offset},
          {"valueOf", 0, get_time},
          {"toString", 0, to_text<Format::kFull>},
          {"toDateString", 0, to_text<Format::kDate>},
          {"toTimeString", 0, to_text<Format::kTime>},
          {"toISOString", 0, to_text<Format::kIso>},
          {"toUTCString", 0, to_text<Format::kUtc>},
          {"toLocaleString", 0, to_locale_text<Format::kLocale>},
          {"toLocaleDateString", 0, to_locale_text<Format::kLocaleDate>},
          {"toLocaleTimeString", 0, to_locale_text<Format::kLocaleTime>},
          {"toJSON", 1, to_json},
          {"@@toPrimitive", 1, date_to_primitive},
      })
      .alias("toGMTString", "toUTCString");
}

}  // namespace seafan
