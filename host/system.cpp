// What js/os.js and js/process.js tell of the machine and the user, where /proc does not.
#include <pwd.h>
#include <sched.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "host/host_scripts.h"

namespace seafan {
namespace {

JSArray* strings(Runtime& rt, std::initializer_list<const char*> texts) {
  JSArray* list = JSArray::make(rt);
  for (const char* text : texts) list->push(rt, String::from_utf8(rt, text));
  return list;
}

Value system_names(Runtime& rt, const NativeCall&) {
  utsname names{};
  uname(&names);
  return strings(rt, {names.sysname, names.nodename, names.release, names.version, names.machine});
}

// [name, home, shell], or undefined for a user with no entry.
Value user_entry(Runtime& rt, const NativeCall&) {
  const passwd* user = getpwuid(geteuid());
  return user ? strings(rt, {user->pw_name, user->pw_dir, user->pw_shell}) : Value::undefined();
}

template <auto get>
Value id(Runtime& rt, const NativeCall&) {
  return Value::number(rt, get());
}

Value usable_processors(Runtime&, const NativeCall&) {
  cpu_set_t processors;
  return Value::smi(sched_getaffinity(0, sizeof processors, &processors) == 0 ? CPU_COUNT(&processors) : 1);
}

Value exchange_umask(Runtime& rt, const NativeCall& call) {
  return Value::number(rt, umask(JS_TRY(to_uint32(rt, call[0]))));
}

}  // namespace

void add_system_natives(Installer& native) {
  native.methods({{"systemNames", 0, system_names},
                  {"userEntry", 0, user_entry},
                  {"getuid", 0, id<getuid>},
                  {"geteuid", 0, id<geteuid>},
                  {"getgid", 0, id<getgid>},
                  {"getegid", 0, id<getegid>},
                  {"usableProcessors", 0, usable_processors},
                  {"exchangeUmask", 1, exchange_umask}});
}

}  // namespace seafan
