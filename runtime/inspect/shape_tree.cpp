// Describes shapes, and draws their trees for --print-shapes.
#include "runtime/inspect/shape_tree.h"

#include <fmt/core.h>

#include <map>

#include "frontend/bytecode/bytecode_array.h"
#include "frontend/bytecode/function_template.h"
#include "runtime/inspect/inspect.h"
#include "support/unicode.h"

namespace seafan {
namespace {

using Type = Transition::Type;

constexpr std::string_view kRepresentationNames[] = {"smi", "double", "heap object", "tagged"};
constexpr size_t kMaxQuotedLength = 80;

std::string_view restriction_name(uint8_t restrictions) {
  if (restrictions & Shape::kFrozen) return "freeze";
  if (restrictions & Shape::kSealed) return "seal";
  return restrictions & Shape::kNotExtensible ? "prevent extensions" : "read-only length";
}

// The shapes of closures and of dictionaries are made on demand, but are the same for every program.
bool is_programs_own(const Shape* shape) {
  return shape->origin() && shape->parent() && shape->transition().kind != PropertyKind::Computed &&
         shape->transition().type != Type::ToDictionary;
}

bool is_same_line(const ShapeNode& node, const ShapeNode* other) {
  return other && other->origin && other->origin->line == node.origin->line && other->origin->text == node.origin->text;
}

}  // namespace

std::optional<ShapeOrigin> shape_origin(const Shape* shape) {
  const FunctionInfo* function = shape->origin();
  if (!function) return std::nullopt;
  const Source& source = *function->code->source;
  const SourceOffset offset = function->bytecode->source_offset_at(shape->origin_offset());
  const LineColumn position = source.locate(offset);
  std::u16string_view text = source.line_text(position.line);
  if (text.size() > kMaxQuotedLength && position.column > kMaxQuotedLength / 2)
    text.remove_prefix(std::min(text.size() - kMaxQuotedLength, position.column - kMaxQuotedLength / 2));
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(u" \t")));
  return ShapeOrigin{source.describe(offset), position.line, to_utf8(text.substr(0, kMaxQuotedLength))};
}

std::string shape_name(const Shape* shape) { return fmt::format("Shape#{}", shape->serial()); }

std::string describe_attributes(PropertyKind kind, Attributes attributes) {
  return fmt::format("{}{}{}", attributes & kWritable || kind == PropertyKind::Accessor ? "" : ", read-only",
                     attributes & kEnumerable ? "" : ", non-enumerable",
                     attributes & kConfigurable ? "" : ", non-configurable");
}

std::string_view representation_name(FieldRepresentation representation) {
  return kRepresentationNames[static_cast<int>(representation)];
}

std::string describe_field(FieldInfo field) {
  const std::string attributes = describe_attributes(field.kind, field.attributes);
  if (field.kind == PropertyKind::Computed) return "computed" + attributes;
  return fmt::format("{}{}, {} @{}{}", field.is_constant ? "const " : "",
                     field.kind == PropertyKind::Accessor ? "accessor" : representation_name(field.representation),
                     field.is_in_object ? "in-object" : "overflow", field.offset, attributes);
}

std::string describe_step(Runtime& rt, Shape* shape) {
  const Transition step = shape->transition();
  const std::string_view elements = kElementsKindNames[static_cast<int>(shape->elements_kind())];
  switch (step.type) {
    case Type::Root:
      return fmt::format("{}: {} in-object slots, {}", constructor_name(rt, shape), shape->in_object_slots(), elements);
    case Type::Add:
    case Type::Reconfigure: {
      const PropertyKey name = PropertyKey::name(step.key);
      return fmt::format("{}{} ({})", step.type == Type::Add ? "+" : "redefine ", name.describe(),
                         describe_field(*shape->find(rt, name)));
    }
    case Type::Elements: return fmt::format("elements -> {}", elements);
    case Type::Prototype: return "prototype -> " + brief_text(rt, step.key);
    case Type::Restrict: return std::string(restriction_name(step.detail));
    case Type::ToDictionary: return "dictionary mode";
  }
  SEAFAN_UNREACHABLE();
}

std::vector<ShapeNode> shape_forest(Runtime& rt) {
  std::map<uint32_t, Shape*> by_serial;
  RootedVector<Shape*> leaves(rt.heap);
  rt.heap.for_each_cell([&](Cell* cell) {
    auto* shape = static_cast<Shape*>(cell);
    if (!cell->is<Shape>() || !is_programs_own(shape)) return;
    leaves.push_back(shape);
    while (shape && by_serial.emplace(shape->serial(), shape).second) shape = shape->parent();
  });
  std::vector<ShapeNode> forest;
  for (const auto& [serial, shape] : by_serial) {
    forest.push_back({serial, shape->parent() ? shape->parent()->serial() : 0, describe_step(rt, shape),
                      shape_origin(shape), shape->is_deprecated()});
  }
  return forest;
}

// An only child goes straight below its parent, so that the text is indented only where the tree branches.
std::string print_shape_forest(const std::vector<ShapeNode>& forest) {
  struct Line {
    const ShapeNode* node;
    const ShapeNode* above;  // its parent, if that is on the line above
    std::string lead;
    std::string lead_below;
  };
  std::map<uint32_t, std::vector<const ShapeNode*>> children;
  for (const ShapeNode& node : forest) children[node.parent_serial].push_back(&node);

  std::string text;
  for (const ShapeNode* root : children[0]) {
    if (!text.empty()) text += '\n';
    for (std::vector<Line> pending = {{root}}; !pending.empty();) {
      const auto [node, above, lead, lead_below] = std::move(pending.back());
      pending.pop_back();
      text +=
          fmt::format("{}Shape#{} {}{}", lead, node->serial, node->step, node->is_deprecated ? " [deprecated]" : "");
      if (node->origin && !is_same_line(*node, above))
        text += fmt::format("  at {}  {}", node->origin->place, node->origin->text);
      text += '\n';
      const std::vector<const ShapeNode*>& below = children[node->serial];
      if (below.size() == 1) {
        pending.push_back({below[0], node, lead_below, lead_below});
        continue;
      }
      for (auto child = below.rbegin(); child != below.rend(); ++child) {
        const bool is_last = child == below.rbegin();
        pending.push_back(
            {*child, nullptr, lead_below + (is_last ? "└─ " : "├─ "), lead_below + (is_last ? "   " : "│  ")});
      }
    }
  }
  return text;
}

}  // namespace seafan
