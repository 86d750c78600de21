// Writes the heap as a .heapsnapshot: flat lists of nodes and edges, whose layout the file's own header describes.
#include <fmt/core.h>

#include <cstdio>
#include <nlohmann/json.hpp>
#include <unordered_map>
#include <unordered_set>

#include "frontend/bytecode/compile.h"
#include "runtime/collector/collector.h"
#include "runtime/collector/references.h"
#include "runtime/inspect/inspect.h"
#include "runtime/objects/array_buffer.h"
#include "runtime/objects/elements.h"
#include "runtime/objects/named_properties.h"
#include "support/unicode.h"

namespace seafan {
namespace {

// Both in the order of kMeta.
enum class NodeType : uint8_t {
  Hidden,
  Array,
  String,
  Object,
  Code,
  Closure,
  RegExp,
  Number,
  Native,
  Synthetic,
  Rope,
  Slice,
  Symbol,
  BigInt,
  Shape
};
enum class EdgeType : uint8_t { Context, Element, Property, Internal, Hidden, Shortcut, Weak };

constexpr const char* kMeta =
    R"({"node_fields":["type","name","id","self_size","edge_count","trace_node_id","detachedness"],)"
    R"("node_types":[["hidden","array","string","object","code","closure","regexp","number","native","synthetic",)"
    R"("concatenated string","sliced string","symbol","bigint","object shape"],)"
    R"("string","number","number","number","number","number"],)"
    R"("edge_fields":["type","name_or_index","to_node"],)"
    R"("edge_types":[["context","element","property","internal","hidden","shortcut","weak"],"string_or_number","node"],)"
    R"("trace_function_info_fields":["function_id","name","script_name","script_id","line","column"],)"
    R"("trace_node_fields":["id","function_info_index","count","size","children"],)"
    R"("sample_fields":["timestamp_us","last_assigned_id"],)"
    R"("location_fields":["object_index","script_id","line","column"]})";
constexpr size_t kNodeFieldCount = 7;
// The root and the group of GC roots come before the cells.
constexpr size_t kSyntheticNodeCount = 2;
constexpr uint32_t kMaxNameLength = 1024;

class Snapshot {
 public:
  explicit Snapshot(Runtime& rt) : rt_(rt), cells_(rt.heap) {
    rt.heap.for_each_cell([&](Cell* cell) { cells_.push_back(cell); });
    std::sort(cells_.begin(), cells_.end());
    for (Cell* cell : cells_) {
      if (cell->kind == CellKind::Function) note_variable_names(static_cast<JSFunction*>(cell));
      if (cell->is<EphemeronTable>()) note_ephemerons(static_cast<EphemeronTable*>(cell));
    }
    add_roots();
    for (Cell* cell : cells_) add_cell(cell);
  }

  void write(std::FILE* file) const {
    const std::string head =
        fmt::format(R"({{"snapshot":{{"meta":{},"node_count":{},"edge_count":{},"trace_function_count":0}},)", kMeta,
                    node_count_, edge_count_);
    const std::string strings = nlohmann::json(strings_).dump();
    for (const std::string_view part : std::initializer_list<std::string_view>{
             head, "\n\"nodes\":[", nodes_, "],\n\"edges\":[", edges_,
             "],\n\"trace_function_infos\":[],\n\"trace_tree\":[],\n\"samples\":[],\n\"locations\":[],\n\"strings\":",
             strings, "}\n"})
      std::fwrite(part.data(), 1, part.size(), file);
  }

 private:
  // A context does not know its variables, but the code of a closure that holds it does.
  void note_variable_names(const JSFunction* function) {
    const Context* context = function->context.get();
    if (!function->info->code || variable_names_.contains(context)) return;
    for (auto& names : captured_variable_names(*function->info->code)) {
      if (!context || context->slot_count() != names.size()) return;
      variable_names_.emplace(context, std::move(names));
      context = context->previous.get_or_null();
    }
  }

  void note_ephemerons(const EphemeronTable* table) {
    for (const Ephemeron& entry : table->entries()) {
      if (entry.key->is_cell()) ephemeron_values_.emplace(entry.key->as_cell(), entry.value);
    }
  }

  size_t string_index(const std::string& text) {
    const auto [entry, is_new] = string_indices_.emplace(text, strings_.size());
    if (is_new) strings_.push_back(text);
    return entry->second;
  }

  void add_edge_to_node(EdgeType type, size_t name_or_index, size_t node) {
    edges_ += fmt::format("{}{},{},{}\n", edge_count_++ ? "," : "", static_cast<int>(type), name_or_index,
                          node * kNodeFieldCount);
  }

  void add_indexed_edge(EdgeType type, size_t index, Value target) {
    const auto found = std::lower_bound(cells_.begin(), cells_.end(), referent(target));
    if (found == cells_.end() || *found != referent(target)) return;
    add_edge_to_node(type, index, kSyntheticNodeCount + (found - cells_.begin()));
    targets_.push_back(*found);
  }

  void add_edge(EdgeType type, const std::string& name, Value target) {
    if (referent(target)) add_indexed_edge(type, string_index(name), target);
  }

  // Ends a node, which owns the edges added since the last.
  void add_node(NodeType type, const std::string& name, size_t size) {
    nodes_ += fmt::format("{}{},{},{},{},{},0,0\n", node_count_ ? "," : "", static_cast<int>(type), string_index(name),
                          2 * node_count_ + 1, size, edge_count_ - edges_before_node_);
    edges_before_node_ = edge_count_;
    ++node_count_;
  }

  void add_roots() {
    add_edge_to_node(EdgeType::Element, 1, 1);
    add_edge(EdgeType::Shortcut, "global", rt_.global_object);
    add_node(NodeType::Synthetic, "", 0);
    // This list is a root too, and would hide what really keeps each cell alive.
    const std::vector<Cell*> all = cells_;
    cells_.clear();
    std::vector<Value> roots;
    const auto note = [&](Value& root) { roots.push_back(root); };
    FunctionTracer tracer(note);
    rt_.heap.collector().trace_roots(tracer);
    for (const Cell* cell : rt_.heap.collector().stack_cells()) roots.emplace_back(cell);
    cells_.assign(all.begin(), all.end());
    for (size_t i = 0; i < roots.size(); ++i) {
      if (roots[i].is_cell()) add_indexed_edge(EdgeType::Element, i, roots[i]);
    }
    add_node(NodeType::Synthetic, "(GC roots)", 0);
  }

  void add_property_edges(JSObject* object) {
    for_each_named(object, [&](PropertyKey name, Attributes) {
      const OwnProperty property = find_own(rt_, object, name);
      if (property.kind == PropertyKind::Computed || property.field.representation == FieldRepresentation::Double)
        return;
      const Value value = read_own(rt_, object, name, property);
      if (const auto* pair = value.try_as<AccessorPair>()) {
        add_edge(EdgeType::Property, "get " + name.describe(), pair->getter);
        add_edge(EdgeType::Property, "set " + name.describe(), pair->setter);
      } else {
        add_edge(EdgeType::Property, name.describe(), value);
      }
    });
    if (!holds_doubles(object->elements_kind())) {
      for_each_element(object, [&](uint32_t index, Attributes) {
        add_indexed_edge(EdgeType::Element, index,
                         read_own(rt_, object, PropertyKey::index(index), find_element(object, index)));
      });
    }
    if (JSObject* prototype = object->shape()->prototype()) add_edge(EdgeType::Property, "__proto__", prototype);
  }

  // The name of a reference that an object has for the engine's sake. Null for a field.
  const char* internal_name(JSObject* object, const Value* slot) const {
    const size_t offset = address_of(slot) - address_of(object);
    if (offset >= object->shape()->layout().size) return nullptr;
    if (offset == layout::kObjectProperties) return "properties";
    if (offset == layout::kObjectElements) return "elements";
    if (object->is<JSFunction>() && offset == layout::kFunctionInfo) return "shared";
    return object->is<JSFunction>() && offset == layout::kFunctionContext ? "context" : "internal";
  }

  std::string slot_name(Cell* cell, const Value* slot) const {
    const size_t word = (address_of(slot) - address_of(cell)) / layout::kWord;
    if (word >= Heap::size_of(cell) / layout::kWord) return "internal";
    if (cell->is<Context>()) {
      if (word * layout::kWord == layout::kContextPrevious) return "previous";
      const size_t index = word - layout::kContextSlots / layout::kWord;
      const auto names = variable_names_.find(cell);
      if (names != variable_names_.end() && !names->second[index].empty()) return to_utf8(names->second[index]);
    }
    if (cell->is<Dictionary>()) {
      const auto entries = static_cast<Dictionary*>(cell)->entries();
      const auto& entry = entries[(address_of(slot) - address_of(entries.data())) / sizeof(Dictionary::Entry)];
      if (address_of(slot) == address_of(&entry.value)) return entry.key().describe();
    }
    return std::to_string(word - 1);
  }

  // As in V8's snapshots, a WeakMap's value is kept by its key.
  void add_ephemeron_edges(Cell* cell) {
    for (auto [entry, end] = ephemeron_values_.equal_range(cell); entry != end; ++entry)
      add_edge(EdgeType::Internal, "value of this key in a WeakMap", entry->second);
  }

  // By V8's names, which DevTools follows to show a rope's text.
  void add_string_edges(const String* string) {
    bool is_first = true;
    string->for_each_part([&](const String* part) {
      const char* name = string->is_rope() ? (is_first ? "first" : "second") : (is_first ? "parent" : "actual");
      add_edge(EdgeType::Internal, name, part);
      is_first = false;
    });
  }

  // The edges that have a meaning come first. Then the collector's own walk of the cell gives an edge for every other
  // reference, so none can be left out.
  void add_edges(Cell* cell) {
    targets_.clear();
    auto* object = cell->is<JSObject>() ? static_cast<JSObject*>(cell) : nullptr;
    if (object) add_property_edges(object);
    if (cell->is<String>()) add_string_edges(static_cast<String*>(cell));
    if (!is_internal_kind(cell->kind)) add_edge(EdgeType::Internal, "map", cell->shape());
    const std::unordered_set<const Cell*> named(targets_.begin(), targets_.end());
    add_ephemeron_edges(cell);
    const auto add = [&](Value& target) {
      if (!referent(target)) return;
      const char* internal = object ? internal_name(object, &target) : nullptr;
      if (!internal && named.contains(referent(target))) return;
      const std::string name = internal ? internal : slot_name(cell, &target);
      const bool is_weak = target.is_weak() || cell->is<EphemeronTable>();
      const bool is_variable = cell->is<Context>() && name != "previous";
      add_edge(is_weak ? EdgeType::Weak : is_variable ? EdgeType::Context : EdgeType::Internal, name, target);
    };
    FunctionTracer tracer(add);
    trace_references(cell, tracer);
  }

  std::pair<NodeType, std::string> describe_cell(Cell* cell) const {
    switch (cell->kind) {
      case CellKind::String: {
        auto* string = static_cast<String*>(cell);
        if (string->is_rope()) return {NodeType::Rope, "(concatenated string)"};
        std::u16string text;
        const FlatView view = string->flatten(rt_);
        for (uint32_t i = 0; i < std::min(view.length, kMaxNameLength); ++i) text += view[i];
        return {NodeType::String, to_utf8(text)};
      }
      case CellKind::Symbol: return {NodeType::Symbol, "symbol"};
      case CellKind::BigInt: return {NodeType::BigInt, "bigint"};
      case CellKind::HeapNumber: return {NodeType::Number, "heap number"};
      case CellKind::Shape: return {NodeType::Shape, "system / Map"};
      case CellKind::FunctionInfo: return {NodeType::Code, static_cast<FunctionInfo*>(cell)->name->to_utf8()};
      case CellKind::Function: return {NodeType::Closure, static_cast<JSFunction*>(cell)->info->name->to_utf8()};
      case CellKind::Proxy:
      case CellKind::CallableProxy: return {NodeType::Object, "Proxy"};
      case CellKind::GlobalObject: return {NodeType::Object, "global"};
      case CellKind::Context: return {NodeType::Object, "system / Context"};
      case CellKind::FixedArray:
      case CellKind::FixedDoubleArray:
      case CellKind::Dictionary: return {NodeType::Array, ""};
      default:
        if (!cell->is<JSObject>())
          return {NodeType::Hidden, fmt::format("system / {}", kCellKindNames[static_cast<int>(cell->kind)])};
        return {cell->kind == CellKind::RegExp ? NodeType::RegExp : NodeType::Object,
                constructor_name(rt_, cell->shape())};
    }
  }

  void add_cell(Cell* cell) {
    add_edges(cell);
    size_t size = Heap::size_of(cell);
    if (const auto* buffer = Value(cell).try_as<JSArrayBuffer>();
        buffer && (buffer->is_resizable() || buffer->byte_length.value > JSArrayBuffer::kMaxSmallStore))
      size += buffer->byte_length.value;
    const auto [type, name] = describe_cell(cell);
    add_node(type, name, size);
  }

  Runtime& rt_;
  RootedVector<Cell*> cells_;                                                         // by address
  std::unordered_map<const Cell*, std::vector<std::u16string_view>> variable_names_;  // of contexts
  std::unordered_multimap<const Cell*, Value> ephemeron_values_;                      // by key
  std::vector<const Cell*> targets_;  // of the edges of the cell in hand
  std::string nodes_;
  std::string edges_;
  size_t node_count_ = 0;
  size_t edge_count_ = 0;
  size_t edges_before_node_ = 0;
  std::vector<std::string> strings_;
  std::unordered_map<std::string, size_t> string_indices_;
};

}  // namespace

bool write_heap_snapshot(Runtime& rt, const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "w");
  if (!file) return false;
  Snapshot(rt).write(file);
  const bool has_failed = std::ferror(file);
  return std::fclose(file) == 0 && !has_failed;
}

}  // namespace seafan
