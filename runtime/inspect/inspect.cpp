// What the inspection flags do at the start and at the end of a run.
#include "runtime/inspect/inspect.h"

#include <cerrno>
#include <cstdio>

#include "runtime/builtins/builtin.h"
#include "runtime/inspect/shape_tree.h"
#include "support/flags.h"

namespace seafan {
namespace {

// gc() or gc({type: "minor"}).
Value collect_garbage(Runtime& rt, const NativeCall& call) {
  const Value type = call[0].is_object() ? JS_TRY(get_property(rt, call[0], rt.name<"type">())) : Value::undefined();
  rt.heap.collect(strictly_equal(rt, type, rt.string<"minor">()) ? Collection::Minor : Collection::Full, "testing");
  return Value::undefined();
}

}  // namespace

void install_inspection(Runtime& rt) {
  if (rt.flags.expose_gc) Installer::for_globals(rt).methods({{"gc", 0, collect_garbage}});
}

bool finish_inspection(Runtime& rt) {
  if (rt.flags.print_shapes) fmt::print("{}", print_shape_forest(shape_forest(rt)));
  const std::string& path = rt.flags.heap_snapshot;
  if (path.empty() || write_heap_snapshot(rt, path)) return true;
  const char* cause = std::strerror(errno);
  std::fflush(stdout);
  fmt::print(stderr, "seafan: cannot write the heap snapshot {}: {}\n", path, cause);
  return false;
}

}  // namespace seafan
