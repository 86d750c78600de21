// All that the compiler knows of the running program. Passes never touch the heap: they ask here.
//
// Facts is plain tables. A FactSource fills them on demand from the heap or from a recording; a fixture's header fills
// them beforehand. Whatever they lack is unknown, and is noted in `missing`.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ir/ops.h"
#include "ir/type_mask.h"
#include "ir/work_budget.h"
#include "support/id_table.h"
#include "support/object_model.h"
#include "support/source.h"

// The built-in passes are compiled with this hidden, and take feedback as a Guess.
#ifdef SEAFAN_HIDE_FEEDBACK
#define SEAFAN_RAW_FEEDBACK __attribute__((unavailable("feedback is no proof: see passes/speculation/guess.h")))
#else
#define SEAFAN_RAW_FEEDBACK
#endif

namespace seafan {

class Graph;

// The first constants of every Facts are the oddballs.
enum class ConstantId : int32_t { None = -1, Undefined, Null, False, True, Hole };
// Every graph has these, under the same ids.
inline constexpr ConstantId kOddballs[] = {ConstantId::Undefined, ConstantId::Null, ConstantId::False, ConstantId::True,
                                           ConstantId::Hole};
enum class ShapeId : int32_t { None = -1 };
enum class FunctionId : int32_t { None = -1 };
enum class AssumptionId : int32_t { None = -1 };
enum class FieldId : int32_t {};
enum class SiteId : int32_t {};
enum class TextId : int32_t {};
enum class ListId : int32_t {};

// A fact with assumptions holds only until the runtime revokes one. Whoever uses it calls Editor::assume.
using Assumptions = std::vector<AssumptionId>;

// Two ids of cells are two cells.
struct ConstantFact {
  TypeMask type = TypeMask::None;  // exactly one class
  double number = 0;
  std::string text;                        // a string's characters (cut short if long); else a description
  uint32_t length = 0;                     // of a string or a backing store
  ShapeId shape = ShapeId::None;           // at present, which says nothing of later unless it is stable
  FunctionId function = FunctionId::None;  // of a closure, or of the cell that closures share
};

struct ShapeFact {
  std::string description;
  CellKind kind = CellKind::Object;
  ElementsKind elements = ElementsKind::Holey;
  uint32_t size = layout::kObjectSize;
  uint64_t raw_words = 0;  // bit n: word n of an instance, counting the header, is a raw double or address
  uint32_t overflow_capacity = 0;
  ConstantId prototype = ConstantId::Null;
  bool is_dictionary = false;
  // It is extensible, no prototype, and its elements and length are writable.
  bool has_plain_elements = true;
  // While these hold, no object on its prototype chain has elements. Unset if one may.
  std::optional<Assumptions> no_inherited_elements;
  AssumptionId stability = AssumptionId::None;  // while it holds, no object leaves this shape
};

// How the guesses made at one bytecode have fared in earlier code.
struct Failures {
  uint32_t count = 0;
  uint32_t reasons = 0;        // a bit for each DeoptReason
  uint32_t hoisted_count = 0;  // failures ahead of a loop, which the two above leave out

  bool has(DeoptReason reason) const { return reasons >> static_cast<int>(reason) & 1; }
};

enum class ConstructorFlavor : uint8_t { None, Base, Derived, Native };

// A function literal, or a native function.
struct FunctionFact {
  std::string name;
  std::string builtin;  // such as "Math.floor"; empty for the program's own
  std::shared_ptr<const Source> source;
  SourceOffset begin = 0;
  SourceOffset end = 0;
  uint32_t parameter_count = 0;
  uint32_t register_count = 0;
  uint32_t bytecode_size = 0;  // 0 if it is native or has never run
  ConstructorFlavor constructor = ConstructorFlavor::None;
  bool is_class_constructor = false;
  bool reads_arguments = false;
  std::string why_not_inlinable;
  // Once it has had several closures: the shape of a new one, and the cell that they share.
  ShapeId closure_shape = ShapeId::None;
  ConstantId info_cell = ConstantId::None;
  std::map<uint32_t, Failures> failures;  // by bytecode offset
};

// One word of a cell.
struct Field {
  enum class Space : uint8_t {
    Property,
    ContextSlot,
    Global,
    ArrayLength,
    ElementsPointer,
    PropertiesPointer,
    Internal
  };

  Space space = Space::Property;
  std::string name;
  int32_t offset = 0;
  Rep rep = Rep::Tagged;
  TypeMask type = TypeMask::Value;
  bool is_write_once = false;  // it changes only from the hole or undefined

  auto operator<=>(const Field&) const = default;
};

AliasSet alias_class(const Field& field);
AliasSet alias_class(ElementsKind kind);
// Whether the two could be the same word, were they of the same cell.
bool may_alias(const Field& a, const Field& b);

// What a name means on the objects of one shape.
struct PropertyFact {
  enum class Kind : uint8_t {
    Unknown,
    Missing,
    Field,
    Constant,
    Accessor,
    ArrayLength,
    StringLength,
    TypedArrayLength
  };

  Kind kind = Kind::Unknown;
  std::string why_unknown;
  ConstantId holder = ConstantId::None;  // the prototype that has it; None for the receiver
  ConstantId value = ConstantId::None;   // a Constant's value, or the getter or setter
  int32_t offset = 0;
  bool is_in_object = true;
  bool is_constant = false;  // a field that no object has had overwritten
  FieldRepresentation representation = FieldRepresentation::Tagged;
  ShapeId transition = ShapeId::None;  // a store that adds the field moves to this shape
  Assumptions assumptions;
};

enum class Access : uint8_t { Get, Set, Define };

struct GlobalFact {
  ConstantId cell = ConstantId::None;   // None if it is no plain, initialized variable
  ConstantId value = ConstantId::None;  // if it has never changed
  TypeMask type = TypeMask::Value;      // what it may hold, and what may be stored without the runtime's help
  bool is_writable = false;
  Assumptions assumptions;
};

// A value that stays the same while the assumptions hold.
struct KnownValue {
  ConstantId value = ConstantId::None;
  Assumptions assumptions;
};

// What `new` and `instanceof` need of a constructor. A generator function has only the shape of its generators.
struct ConstructorFact {
  ShapeId initial_shape = ShapeId::None;
  ConstantId prototype = ConstantId::None;
  Assumptions assumptions;
};

// The feedback of one site, as generic ops carry it.
struct Site {
  enum class State : uint8_t { Unseen, Specific, Megamorphic };

  FunctionId function = FunctionId::None;  // with `slot`, where its inline cache is
  uint32_t slot = 0;
  bool is_strict = false;
  State state = State::Megamorphic;
  std::vector<ShapeId> shapes;   // of receivers, or of an object literal
  std::vector<ConstantId> keys;  // of an object literal
  // The only key of a keyed access; the only callee; a constant array's backing store; a template object.
  ConstantId value = ConstantId::None;
  FunctionId callee = FunctionId::None;  // the literal of all callees, or the site's own copy of a builtin
  ConstantId site_copy = ConstantId::None;
  ConstantId applied = ConstantId::None;            // what `call` or `apply` was applied to
  ElementsKind elements = ElementsKind::PackedSmi;  // of the arrays made here
  uint16_t array_flags = 0;                         // header flags that tie them to their allocation site
  bool saw_names = false;
  bool saw_double_index = false;
  bool saw_out_of_bounds = false;
  bool saw_hole = false;
  double frequency = 1;  // executions for each entry to its own function
};

class FactSource {
 public:
  virtual ~FactSource() = default;

  // An empty answer means that this source does not know.
  virtual std::optional<PropertyFact> property(ShapeId shape, ConstantId name, Access access) = 0;
  virtual std::optional<GlobalFact> global(ConstantId name) = 0;
  virtual std::optional<KnownValue> word(ConstantId cell, int32_t offset) = 0;
  virtual std::optional<ConstructorFact> constructor(ConstantId function) = 0;
  virtual std::optional<KnownValue> root(std::string_view name) = 0;
  virtual std::optional<ShapeId> root_shape(std::string_view name) = 0;
  virtual std::optional<ShapeId> elements_transition(ShapeId shape, ElementsKind kind) = 0;
  virtual std::optional<ConstantId> string(std::string_view text) { return {}; }
  // A fresh graph over the same Facts, or null.
  virtual std::unique_ptr<Graph> lift(FunctionId function) = 0;
};

class Facts {
 public:
  Facts();

  const ConstantFact& operator[](ConstantId id) const { return *constants[static_cast<size_t>(id)]; }
  const ShapeFact& operator[](ShapeId id) const { return *shapes[static_cast<size_t>(id)]; }
  const FunctionFact& operator[](FunctionId id) const { return *functions[static_cast<size_t>(id)]; }
  SEAFAN_RAW_FEEDBACK const Site& operator[](SiteId id) const { return *sites[static_cast<size_t>(id)]; }
  const Field& operator[](FieldId id) const { return fields_[static_cast<size_t>(id)]->field; }
  std::string_view operator[](TextId id) const { return *texts_[static_cast<size_t>(id)]; }
  std::span<const int32_t> operator[](ListId id) const { return lists_[static_cast<size_t>(id)]; }
  AliasSet alias_class_of(FieldId id) const { return fields_[static_cast<size_t>(id)]->alias_class; }

  // For a source, which knows the value behind each id.
  ConstantId declare(ConstantFact fact);
  // For a pass: the id of the number, string or oddball that this describes. It can make no other value.
  ConstantId add(const ConstantFact& fact);
  ShapeId add(ShapeFact fact);
  FunctionId add(FunctionFact fact);
  SiteId add(Site site);
  AssumptionId add_assumption(std::string description);

  // Equal arguments give the same id.
  ConstantId number(double number);
  ConstantId string(std::string_view text);
  FieldId field(const Field& field);
  TextId text(std::string_view text);
  ListId list(const std::vector<int32_t>& items);
  ListId shape_list(std::span<const ShapeId> shapes);  // sorted
  std::span<const ShapeId> shapes_in(ListId list) const;
  bool has(FieldId id) const { return static_cast<size_t>(id) < fields_.size(); }
  bool has(TextId id) const { return static_cast<size_t>(id) < texts_.size(); }
  bool has(ListId id) const { return static_cast<size_t>(id) < lists_.size(); }

  // The questions. Each answer is remembered in the table of the same name.
  const PropertyFact& property(ShapeId shape, ConstantId name, Access access);
  const GlobalFact& global(ConstantId name);
  // A word that will not change: an immutable or constant field, or a write-once slot that has been written.
  // A negative offset is one in the object's overflow store.
  const KnownValue& word(ConstantId cell, int32_t offset);
  const ConstructorFact& constructor(ConstantId function);
  // "empty_fixed_array", "global_object", "Array", "Symbol.hasInstance", "Symbol.iterator", "typeof number" and its
  // kin, and the protectors "array_iteration" and "array_species", whose value is true while they hold.
  const KnownValue& root(std::string_view name);
  // "empty_object", "iterator_result", "async_frame", "strict_arguments", "sloppy_arguments", "string", "number",
  // "boolean", or an elements kind's name for the shape of such an array.
  ShapeId root_shape(std::string_view name);
  ShapeId elements_transition(ShapeId shape, ElementsKind kind);
  void note_missing(std::string question);

  FactSource* source = nullptr;
  // Here, since the graphs of one compilation share it.
  WorkBudget work;

  // Entries are boxed so that a reference outlives the table's growth.
  std::vector<std::unique_ptr<ConstantFact>> constants;
  std::vector<std::unique_ptr<ShapeFact>> shapes;
  std::vector<std::unique_ptr<FunctionFact>> functions;
  std::vector<std::unique_ptr<Site>> sites;
  std::vector<std::string> assumptions;
  std::map<std::tuple<ShapeId, ConstantId, Access>, PropertyFact> properties;
  std::map<ConstantId, GlobalFact> globals;
  std::map<std::pair<ConstantId, int32_t>, KnownValue> words;
  std::map<ConstantId, ConstructorFact> constructors;
  std::map<std::string, KnownValue> roots;
  std::map<std::string, ShapeId> root_shapes;
  std::map<std::pair<ShapeId, ElementsKind>, ShapeId> elements_transitions;
  std::vector<std::string> missing;

 private:
  struct KnownField {
    Field field;
    AliasSet alias_class;
  };

  ListId list_of(std::span<const int32_t> items);

  IdTable<ConstantId> number_ids_;
  IdTable<FieldId> field_ids_;
  IdTable<ListId> list_ids_;
  std::map<std::string, TextId> text_ids_;
  std::vector<std::unique_ptr<KnownField>> fields_;
  std::vector<const std::string*> texts_;
  std::vector<std::vector<int32_t>> lists_;
};

// Of a property that is a Field.
Field field_of(const Facts& facts, ConstantId name, const PropertyFact& property);

// The fields of built-in layouts.
namespace fields {
Field properties();
Field elements();
Field array_length();
Field function_context();
Field context_previous();
Field context_slot(uint32_t slot, bool is_write_once);
Field view_data();
Field view_length();
}  // namespace fields

}  // namespace seafan
