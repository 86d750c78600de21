// The transition trees as plain data and as text, and where each shape came from.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runtime/runtime.h"

namespace seafan {

struct ShapeOrigin {
  std::string place;  // "file:line:column"
  uint32_t line = 0;
  std::string text;  // that line without its indentation; of a long one, the part around the column
};

// Where the program was when the shape was made. None if the engine made it for itself.
std::optional<ShapeOrigin> shape_origin(const Shape* shape);

// "Shape#12".
std::string shape_name(const Shape* shape);
// The step that made it, such as "+x (smi, in-object @24)" or "elements -> HOLEY_ELEMENTS"; for a root, its objects.
std::string describe_step(Runtime& rt, Shape* shape);
std::string_view representation_name(FieldRepresentation representation);
// "smi, in-object @24", with any attributes that are not the default.
std::string describe_field(FieldInfo field);
// Empty, or such as ", read-only, non-enumerable".
std::string describe_attributes(PropertyKind kind, Attributes attributes);

struct ShapeNode {
  uint32_t serial = 0;
  uint32_t parent_serial = 0;  // 0 for a root
  std::string step;
  std::optional<ShapeOrigin> origin;
  bool is_deprecated = false;
};

// The living shapes that the program made, and their ancestors, oldest first: so a parent precedes its children.
// Under --print-shapes no shape dies. Collects garbage.
std::vector<ShapeNode> shape_forest(Runtime& rt);
std::string print_shape_forest(const std::vector<ShapeNode>& forest);

}  // namespace seafan
