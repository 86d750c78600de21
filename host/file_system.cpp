// The system calls behind js/fs/. Each gives its result, or its errno negated.
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <utility>
#include <vector>

#include "host/host_scripts.h"
#include "support/descriptors.h"

namespace seafan {
namespace {

Value failure() { return Value::smi(-errno); }

// A string or, since a name need not be UTF-8, a Uint8Array. JavaScript has checked the arguments.
std::string path_of(Runtime& rt, Value value) {
  return value.is_string() ? value.as<String>()->to_utf8() : std::string(*bytes_of(rt, value));
}

// A name that the system gave, in the form that `wants_bytes` asks for.
Value name_of(Runtime& rt, std::string_view name, Value wants_bytes) {
  return wants_bytes.is_true() ? make_byte_array(rt, name) : String::from_utf8(rt, name);
}

// Holds one argument of a system call, as its parameter's type wants it.
template <class Parameter>
struct Argument {
  Argument(Runtime&, Value value) : number(static_cast<int64_t>(value.as_number())) {}
  Parameter get() const { return static_cast<Parameter>(number); }
  int64_t number;
};

template <>
struct Argument<const char*> {
  Argument(Runtime& rt, Value value) : path(path_of(rt, value)) {}
  const char* get() const { return path.c_str(); }
  std::string path;
};

template <class Result, class... Parameters>
Value call_with_arguments(Result (*function)(Parameters...), Runtime& rt, const NativeCall& call) {
  const Result result = [&]<size_t... index>(std::index_sequence<index...>) {
    return function(Argument<Parameters>(rt, call[index]).get()...);
  }(std::index_sequence_for<Parameters...>());
  return result < 0 ? failure() : Value::number(rt, result);
}

// For a C function that takes only paths and integers, and gives -1 if it fails.
template <auto function>
Value system_call(Runtime& rt, const NativeCall& call) {
  return call_with_arguments(function, rt, call);
}

int open_file(const char* path, int flags, mode_t mode) { return open(path, flags | O_CLOEXEC, mode); }

int set_times(int descriptor, const char* path, int flags, time_t access_seconds, long access_nanoseconds,
              time_t change_seconds, long change_nanoseconds) {
  const timespec times[] = {{access_seconds, access_nanoseconds}, {change_seconds, change_nanoseconds}};
  return descriptor >= 0 ? futimens(descriptor, times) : utimensat(AT_FDCWD, path, times, flags);
}

// (a path or a descriptor, whether it follows a link): the bytes of a BigInt64Array, which js/fs/stats.js reads.
Value status(Runtime& rt, const NativeCall& call) {
  struct statx found{};
  constexpr unsigned kWanted = STATX_BASIC_STATS | STATX_BTIME;
  const int result = call[0].is_number() ? statx(call[0].as_number(), "", AT_EMPTY_PATH, kWanted, &found)
                                         : statx(AT_FDCWD, path_of(rt, call[0]).c_str(),
                                                 call[1].is_true() ? 0 : AT_SYMLINK_NOFOLLOW, kWanted, &found);
  if (result != 0) return failure();
  std::vector<uint64_t> fields = {makedev(found.stx_dev_major, found.stx_dev_minor),
                                  found.stx_mode,
                                  found.stx_nlink,
                                  found.stx_uid,
                                  found.stx_gid,
                                  makedev(found.stx_rdev_major, found.stx_rdev_minor),
                                  found.stx_blksize,
                                  found.stx_ino,
                                  found.stx_size,
                                  found.stx_blocks};
  for (const statx_timestamp& time : {found.stx_atime, found.stx_mtime, found.stx_ctime, found.stx_btime}) {
    fields.insert(fields.end(), {static_cast<uint64_t>(time.tv_sec), time.tv_nsec});
  }
  return make_byte_array(rt, {reinterpret_cast<const char*>(fields.data()), fields.size() * sizeof(uint64_t)});
}

// (descriptor, view, position), where -1 stands for the descriptor's own position.
Value read_into(Runtime& rt, const NativeCall& call) {
  const int descriptor = call[0].as_number();
  const std::string_view bytes = JS_TRY(bytes_of(rt, call[1]));
  const std::span room(const_cast<char*>(bytes.data()), bytes.size());
  if (const off_t position = call[2].as_number(); position >= 0) {
    const ssize_t count = pread(descriptor, room.data(), room.size(), position);
    return count < 0 ? failure() : Value::number(rt, count);
  }
  const std::optional<size_t> count = read_some(descriptor, room);
  return count ? Value::number(rt, *count) : failure();
}

Value read_rest(Runtime& rt, const NativeCall& call) {
  const std::optional<std::string> bytes = read_to_end(call[0].as_number());
  return bytes ? make_byte_array(rt, *bytes) : failure();
}

// (descriptor, view, position): writes all of it.
Value write_at(Runtime& rt, const NativeCall& call) {
  std::string_view bytes = JS_TRY(bytes_of(rt, call[1]));
  for (off_t position = call[2].as_number(); !bytes.empty();) {
    const ssize_t count = pwrite(call[0].as_number(), bytes.data(), bytes.size(), position);
    if (count < 0) return failure();
    bytes.remove_prefix(count);
    position += count;
  }
  return Value::smi(0);
}

// (path, wants bytes): each name, followed by its type as in a file's mode, or by 0 if the file system does not tell.
Value list_folder(Runtime& rt, const NativeCall& call) {
  dirent** entries = nullptr;
  const auto by_bytes = [](const dirent** a, const dirent** b) { return std::strcmp((*a)->d_name, (*b)->d_name); };
  const int count = scandir(path_of(rt, call[0]).c_str(), &entries, nullptr, by_bytes);
  if (count < 0) return failure();
  std::vector<std::pair<std::string, int>> found;
  for (dirent* entry : std::span(entries, count)) {
    found.emplace_back(entry->d_name, DTTOIF(entry->d_type));
    std::free(entry);
  }
  std::free(static_cast<void*>(entries));
  JSArray* list = JSArray::make(rt);
  for (const auto& [name, type] : found) {
    if (name == "." || name == "..") continue;
    list->push(rt, JS_TRY(name_of(rt, name, call[1])));
    list->push(rt, Value::smi(type));
  }
  return list;
}

// The next three take (path, wants bytes).
Value read_link(Runtime& rt, const NativeCall& call) {
  char target[PATH_MAX];
  const ssize_t length = readlink(path_of(rt, call[0]).c_str(), target, sizeof target);
  return length < 0 ? failure() : name_of(rt, std::string_view(target, length), call[1]);
}

Value real_path(Runtime& rt, const NativeCall& call) {
  char resolved[PATH_MAX];
  return realpath(path_of(rt, call[0]).c_str(), resolved) ? name_of(rt, resolved, call[1]) : failure();
}

Value make_temporary_folder(Runtime& rt, const NativeCall& call) {
  std::string pattern = path_of(rt, call[0]) + "XXXXXX";
  return mkdtemp(pattern.data()) ? name_of(rt, pattern, call[1]) : failure();
}

}  // namespace

void add_file_system_natives(Installer& native) {
  native.methods({{"access", 2, system_call<access>},
                  {"chmod", 2, system_call<chmod>},
                  {"chown", 3, system_call<chown>},
                  {"close", 1, system_call<close>},
                  {"fchmod", 2, system_call<fchmod>},
                  {"fchown", 3, system_call<fchown>},
                  {"fdatasync", 1, system_call<fdatasync>},
                  {"fsync", 1, system_call<fsync>},
                  {"ftruncate", 2, system_call<ftruncate>},
                  {"lchown", 3, system_call<lchown>},
                  {"link", 2, system_call<link>},
                  {"mkdir", 2, system_call<mkdir>},
                  {"mkdtemp", 2, make_temporary_folder},
                  {"open", 3, system_call<open_file>},
                  {"read", 3, read_into},
                  {"readToEnd", 1, read_rest},
                  {"readlink", 2, read_link},
                  {"realpath", 2, real_path},
                  {"rename", 2, system_call<rename>},
                  {"rmdir", 1, system_call<rmdir>},
                  {"scandir", 2, list_folder},
                  {"setTimes", 7, system_call<set_times>},
                  {"stat", 2, status},
                  {"symlink", 2, system_call<symlink>},
                  {"unlink", 1, system_call<unlink>},
                  {"writeAt", 3, write_at}});
  // Linux's values for these depend on the processor.
  native.value("O_DIRECT", Value::smi(O_DIRECT))
      .value("O_DIRECTORY", Value::smi(O_DIRECTORY))
      .value("O_NOFOLLOW", Value::smi(O_NOFOLLOW));
}

}  // namespace seafan
