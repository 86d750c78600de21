// Prints the changes of shapes and of elements kinds as they happen, each with the place that caused it.
#include "runtime/objects/shape_trace.h"

#include "frontend/bytecode/bytecode_array.h"
#include "frontend/bytecode/function_template.h"
#include "runtime/inspect/inspect.h"
#include "runtime/inspect/shape_tree.h"
#include "runtime/objects/upcalls.h"

namespace seafan {
namespace {

// Such as "in f at a.js:3:5". Nothing unless the program itself is running.
std::optional<std::string> running_place(Runtime& rt) {
  const CodePlace place = find_shape_origin(rt);
  if (!place.function) return std::nullopt;
  const FunctionTemplate& code = *place.function->code;
  return fmt::format("{}{}{}at {}", code.debug_name.empty() ? "" : "in ", code.debug_name,
                     code.debug_name.empty() ? "" : " ",
                     code.source->describe(place.function->bytecode->source_offset_at(place.bytecode_offset)));
}

}  // namespace

void trace_new_shape(Runtime& rt, Shape* parent, Shape* child) {
  const std::optional<std::string> place = running_place(rt);
  if (!place || child->transition().kind == PropertyKind::Computed) return;
  if (!parent->parent() && parent->child_count() == 1) {
    fmt::print("[TraceMaps: InitialMap map= {} {}]\n", shape_name(parent), describe_step(rt, parent));
  }
  fmt::print("[TraceMaps: Transition from= {} to= {} {} {}]\n", shape_name(parent), shape_name(child),
             describe_step(rt, child), *place);
}

void trace_generalization(Runtime& rt, Shape* owner, PropertyKey name, FieldRepresentation from,
                          FieldRepresentation to) {
  const std::optional<std::string> place = running_place(rt);
  if (!place) return;
  fmt::print("[TraceMaps: {} map= {} {} ({} -> {}) {}]\n", owner->is_deprecated() ? "Deprecate" : "Generalize",
             shape_name(owner), name.describe(), representation_name(from), representation_name(to), *place);
}

void trace_elements_transition(Runtime& rt, JSObject* object, ElementsKind from) {
  const std::optional<std::string> place = running_place(rt);
  if (!place || from == object->elements_kind()) return;
  fmt::print("elements transition [{} -> {}] {} for {}\n", kElementsKindNames[static_cast<int>(from)],
             kElementsKindNames[static_cast<int>(object->elements_kind())], *place, brief_text(rt, object));
}

}  // namespace seafan
