// Gives cells their ids and descriptions, and answers for globals, constant words and the realm's roots.
#include "driver/optimizer/live_facts.h"

#include <fmt/core.h>

#include "backend/helpers.h"
#include "driver/optimizer/function_state.h"
#include "frontend/bytecode/bytecode_array.h"
#include "frontend/bytecode/function_template.h"
#include "runtime/language/generator.h"
#include "runtime/objects/array_buffer.h"
#include "runtime/objects/bigint.h"
#include "runtime/objects/function_prototype.h"
#include "runtime/objects/global.h"
#include "runtime/operations/conversions.h"
#include "runtime/operations/errors.h"
#include "runtime/operations/iteration.h"
#include "support/flags.h"
#include "support/unicode.h"

namespace seafan {
namespace {

// By ConstantId.
constexpr Value kOddballValues[] = {Value::undefined(), Value::null(), Value::boolean(false), Value::boolean(true),
                                    Value::hole()};
constexpr uint32_t kLongestText = 80;
constexpr uint32_t kMostNamesShown = 8;

uint64_t hash_of(const Cell* cell) { return mix_hash(0, reinterpret_cast<uintptr_t>(cell)); }

template <class Id, class Cells, class T>
Id find_id(const IdTable<Id>& ids, const Cells& cells, T* cell) {
  return ids.find(hash_of(cell), [&](Id id) { return cells[static_cast<size_t>(id)] == cell; });
}

std::string_view kind_name(CellKind kind) { return kCellKindNames[static_cast<size_t>(kind)]; }

std::string name_of(const FunctionInfo* function) {
  if (function->builtin_name) return function->builtin_name;
  return function->code ? function->code->debug_name : function->name->to_utf8();
}

std::string text_of(Runtime& rt, Value cell) {
  if (auto* string = cell.try_as<String>()) {
    if (string->length() <= kLongestText) return string->to_utf8();
    return string->is_rope() ? "..." : string->substring(rt, 0, kLongestText)->to_utf8() + "...";
  }
  if (cell.is_bigint() && cell.as<BigInt>()->limb_count() <= 2) return cell.as<BigInt>()->describe() + "n";
  if (cell.is_symbol()) return PropertyKey(cell.as<Symbol>()).describe();
  if (cell.is_callable()) return name_of(cell.as<JSFunction>()->info.get());
  return std::string(kind_name(cell.as_cell()->kind));
}

std::string text_of(const Shape* shape) {
  std::string text(kind_name(shape->instance_kind()));
  text += " {";
  uint32_t count = 0;
  if (!shape->is_dictionary() && shape->property_count() <= 4 * kMostNamesShown) {
    shape->for_each_property([&](PropertyKey name, FieldInfo) {
      if (count++ < kMostNamesShown) text.append(count > 1 ? ", " : "").append(name.describe());
    });
  }
  if (shape->is_dictionary() || shape->property_count() > kMostNamesShown) text += count ? ", ..." : "...";
  text += '}';
  return text;
}

std::string obstacle_to_inlining(const FunctionInfo* function) {
  if (!function->bytecode) return function->code ? "it has never run" : "it is native";
  // Their frames are made and resumed by the runtime alone.
  if (function->code->kind == FunctionKind::AsyncGenerator || function->code->kind == FunctionKind::Module)
    return "it can suspend";
  if (function->bytecode->has_direct_eval) return "it calls eval";
  const FunctionState* state = FunctionState::find(function);
  if (state && state->keeps_frames) return "Error.prepareStackTrace has looked at its frame";
  return state && state->is_never_inlined ? "it is never to be optimized" : "";
}

// The words of a cell that the runtime never overwrites.
bool is_immutable_word(const Cell* cell, int32_t offset) {
  switch (cell->kind) {
    case CellKind::Function: return offset == layout::kFunctionInfo || offset == layout::kFunctionContext;
    case CellKind::BoundFunction: return offset >= layout::kBoundTarget && offset <= layout::kBoundArguments;
    case CellKind::TypedArray:
    case CellKind::DataView: return offset == layout::kViewBuffer || offset == layout::kViewLength;
    // Passes ask only about those that hold a literal's elements or bound arguments.
    case CellKind::FixedArray: return offset > 0 && offset <= static_cast<int64_t>(cell->shape_id) * layout::kWord;
    case CellKind::Context: return offset == layout::kContextPrevious;
    default: return false;
  }
}

}  // namespace

LiveFacts::LiveFacts(Runtime& rt, Facts& facts, bool is_generic)
    : rt_(rt),
      facts_(facts),
      is_generic_(is_generic),
      constants_(rt.heap),
      shapes_(rt.heap),
      functions_(rt.heap),
      watchpoints_(rt.heap) {
  facts.source = this;
}

Value LiveFacts::value(ConstantId id) {
  const auto index = static_cast<size_t>(id);
  if (index < std::size(kOddballValues)) return kOddballValues[index];
  if (is_within(facts_[id].type, TypeMask::Number)) return Value::number(rt_, facts_[id].number);
  return constants_[index];
}

std::optional<ConstantId> LiveFacts::string(std::string_view text) {
  return id_of(String::intern(rt_, to_utf16(text)));
}

ConstantId LiveFacts::known_id_of(Cell* cell) const { return find_id(constant_ids_, constants_, cell); }

ConstantId LiveFacts::id_of(Value value) {
  if (value.is_number()) return facts_.number(value.as_number());
  if (!value.is_cell()) return static_cast<ConstantId>(std::ranges::find(kOddballValues, value) - kOddballValues);
  Cell* cell = value.as_cell();
  if (const ConstantId known = known_id_of(cell); known != ConstantId::None) return known;

  const ConstantId id = facts_.declare(ConstantFact{.type = class_of(value)});
  constant_ids_.add(hash_of(cell), id);
  constants_.resize(facts_.constants.size(), Value::hole());
  constants_.back() = value;
  ConstantFact& fact = *facts_.constants.back();
  fact.text = text_of(rt_, value);
  if (value.is_string()) fact.length = value.as<String>()->length();
  if (cell->is<FixedArray>() || cell->is<FixedDoubleArray>()) fact.length = cell->shape_id;
  if (overlaps(fact.type, TypeMask::Value)) fact.shape = id_of_shape(cell->shape());
  if (value.is_callable()) fact.function = id_of_function(value.as<JSFunction>()->info.get());
  if (cell->is<FunctionInfo>()) fact.function = id_of_function(value.as<FunctionInfo>());
  return id;
}

// A shape's fact names its prototype, whose fact names a shape: the far end of the chain goes first, so that this
// never recurses along it.
ShapeId LiveFacts::id_of_shape(Shape* shape) {
  if (const ShapeId known = find_id(shape_ids_, shapes_, shape); known != ShapeId::None) return known;
  // This may give the prototypes new shapes, so it comes before any of theirs is read.
  shape->prototype_chain_watchpoint(rt_);
  std::vector<JSObject*> chain;
  for (JSObject* next = shape->prototype(); next && known_id_of(next) == ConstantId::None;
       next = next->shape()->prototype()) {
    chain.push_back(next);
  }
  for (; !chain.empty(); chain.pop_back()) id_of(chain.back());
  return describe_shape(shape);
}

ShapeId LiveFacts::describe_shape(Shape* shape) {
  const bool is_object = is_object_kind(shape->instance_kind());
  ShapeFact fact{
      .description = text_of(shape),
      .kind = shape->instance_kind(),
      .elements = shape->elements_kind(),
      .size = shape->instance_size(),
      .raw_words = shape->raw_words(),
      .overflow_capacity = shape->overflow_capacity(),
      .prototype = shape->prototype() ? id_of(shape->prototype()) : ConstantId::Null,
      .is_dictionary = shape->is_dictionary(),
      .has_plain_elements = shape->is_extensible() && !shape->is_prototype() && shape->has_writable_elements(),
      .no_inherited_elements = no_inherited_elements(shape)};
  // To the passes, any other typed array is an object whose elements only the runtime can reach.
  if (fact.kind == CellKind::TypedArray && !is_steady_typed_array(shape)) {
    fact.kind = CellKind::HostObject;
    fact.elements = ElementsKind::Dictionary;
  }
  if (is_object && shape->is_stable() && !shape->is_deprecated()) {
    fact.stability = assume(shape->stability_watchpoint(rt_), "no object leaves the shape ", fact.description);
  }
  shapes_.push_back(shape);
  const ShapeId id = facts_.add(std::move(fact));
  // Its prototype may have led back to it.
  shape_ids_.entry(hash_of(shape), [&](ShapeId known) { return this->shape(known) == shape; }) = id;
  return id;
}

std::optional<Assumptions> LiveFacts::no_inherited_elements(Shape* shape) {
  constexpr int kLongestChain = 16;
  const JSObject* prototype = shape->prototype();
  if (prototype == rt_.prototype(Builtin::Array) || prototype == rt_.prototype(Builtin::Object)) {
    Watchpoint* protector = rt_.protector(Protector::NoElements);
    if (protector->holds()) return Assumptions{assume(protector, "the built-in prototypes have no elements")};
  }
  for (int depth = 0; prototype; prototype = prototype->shape()->prototype()) {
    if (!is_fast(prototype->elements_kind()) || ++depth > kLongestChain) return std::nullopt;
  }
  Watchpoint* chain = shape->prototype_chain_watchpoint(rt_);
  return chain ? std::optional(Assumptions{assume(chain, "a prototype chain stays as it is")}) : std::nullopt;
}

FunctionId LiveFacts::id_of_function(FunctionInfo* function) {
  if (const FunctionId known = find_id(function_ids_, functions_, function); known != FunctionId::None) return known;
  functions_.push_back(function);
  const FunctionId id = facts_.add(FunctionFact{.name = name_of(function)});
  function_ids_.add(hash_of(function), id);
  FunctionFact& fact = *facts_.functions.back();
  if (function->builtin_name) fact.builtin = function->builtin_name;
  fact.constructor = static_cast<ConstructorFlavor>(function->constructor_kind);
  fact.why_not_inlinable = obstacle_to_inlining(function);
  if (const BytecodeArray* bytecode = function->bytecode) {
    fact.parameter_count = bytecode->parameter_count;
    fact.register_count = bytecode->register_count;
    fact.bytecode_size = bytecode->code.size();
    fact.is_class_constructor = bytecode->is_class_constructor;
    fact.reads_arguments = bytecode->reads_arguments;
  }
  if (const FunctionState* state = FunctionState::find(function)) fact.failures = state->failures;
  if (!function->code) return id;
  fact.source = function->code->source;
  fact.begin = function->code->begin;
  fact.end = function->code->end;
  if (function->closure_count > 1) {
    fact.closure_shape = id_of_shape(JSFunction::closure_shape(rt_, function));
    fact.info_cell = id_of(function);
  }
  return id;
}

AssumptionId LiveFacts::assume(Watchpoint* watchpoint, std::string_view description, std::string_view more,
                               std::string_view rest) {
  AssumptionId id = find_id(assumption_ids_, watchpoints_, watchpoint);
  if (id != AssumptionId::None) return id;
  watchpoints_.push_back(watchpoint);
  std::string text;
  text.reserve(description.size() + more.size() + rest.size());
  id = facts_.add_assumption(std::move(text.append(description).append(more).append(rest)));
  assumption_ids_.add(hash_of(watchpoint), id);
  return id;
}

KnownValue LiveFacts::only_closure(JSFunction* closure) {
  FunctionInfo* function = closure->info.get();
  if (function->closure_count != 1) return {};
  Watchpoint* watchpoint = ensure_watchpoint(rt_, function, function->single_closure);
  return {id_of(closure), {assume(watchpoint, name_of(function), " has one closure")}};
}

std::optional<GlobalFact> LiveFacts::global(ConstantId name) {
  const PropertyKey key = PropertyKey::name(value(name));
  PropertyCell* cell = find_global_lexical(rt_, key);
  if (!cell) cell = find_global_property(rt_, key);
  if (!cell || cell->value().is_hole() || cell->is_accessor()) return GlobalFact();
  using State = PropertyCell::State;
  const State state = cell->state();
  const TypeMask type = state == State::Smi      ? TypeMask::Smi
                        : state == State::Number ? TypeMask::Number
                                                 : TypeMask::Value;
  const bool is_constant = state == State::Unset || state == State::Constant;
  const char* promise = is_constant               ? "keeps its value"
                        : state == State::Mutable ? "stays a variable"
                                                  : "keeps its type";
  return GlobalFact{.cell = id_of(cell),
                    .value = is_constant ? id_of(cell->value()) : ConstantId::None,
                    .type = type,
                    .is_writable = (cell->attributes() & kWritable) != 0,
                    .assumptions = {assume(cell->watchpoint(rt_), facts_[name].text, " ", promise)}};
}

std::optional<KnownValue> LiveFacts::word(ConstantId cell_id, int32_t offset) {
  if (!overlaps(facts_[cell_id].type, TypeMask::Object | TypeMask::Internal)) return KnownValue();
  Cell* cell = value(cell_id).as_cell();
  const auto read = [&] { return reinterpret_cast<const Value*>(cell)[offset / layout::kWord]; };
  if (is_immutable_word(cell, offset)) return KnownValue{id_of(read())};
  if (is_object_kind(cell->kind)) return constant_field(static_cast<JSObject*>(cell), offset);
  const int64_t index = offset / layout::kWord - 1;
  if (cell->is<FixedDoubleArray>() && index >= 0 && index < cell->shape_id) {
    auto* doubles = static_cast<FixedDoubleArray*>(cell);
    return KnownValue{doubles->is_hole(index) ? ConstantId::Hole : facts_.number(doubles->get(index))};
  }
  const bool is_slot = cell->is<Context>() && index > 0 && index <= cell->shape_id;
  return is_slot && !read().is_hole() && !read().is_undefined() ? KnownValue{id_of(read())} : KnownValue();
}

std::optional<ConstructorFact> LiveFacts::constructor(ConstantId id) {
  const Value candidate = value(id);
  if (!candidate.has_kind(CellKind::Function)) return ConstructorFact();
  auto* function = candidate.as<JSFunction>();
  const auto keeps_prototype = [&] {
    return assume(function->prototype_watchpoint(rt_), facts_[id].text, " keeps its prototype property");
  };
  if (function->info->family == ClosureFamily::Generator)
    return ConstructorFact{.initial_shape = id_of_shape(generator_shape(rt_, function)),
                           .assumptions = {keeps_prototype()}};
  if (!function->is_constructor()) return ConstructorFact();
  if (!function->info->code) {
    const std::optional<FieldInfo> field = function->shape()->find(rt_, rt_.name<"prototype">());
    const bool is_fixed = field && field->kind == PropertyKind::Data && field->attributes == kReadOnly;
    const Value prototype = is_fixed ? function->read_field(rt_, *field) : Value::undefined();
    return ConstructorFact{.prototype = prototype.is_object() ? id_of(prototype) : ConstantId::None};
  }
  const Value prototype = read_prototype_property(rt_, function);
  ConstructorFact fact{.prototype = prototype.is_object() ? id_of(prototype) : ConstantId::None,
                       .assumptions = {keeps_prototype()}};
  // Before the first instance it is too early to drop the slots that instances leave unused.
  if (!function->prototype_data->as<PrototypeData>()->initial_shape) return fact;
  function->finish_slack_tracking(rt_);
  for (size_t i = 0; i < shapes_.size(); ++i) facts_.shapes[i]->size = shapes_[i]->instance_size();
  fact.initial_shape = id_of_shape(function->initial_shape(rt_));
  return fact;
}

std::optional<KnownValue> LiveFacts::root(std::string_view name) {
  const auto while_untouched = [&](Protector which, const char* description) {
    Watchpoint* protector = rt_.protector(which);
    return protector->holds() ? KnownValue{ConstantId::True, {assume(protector, description)}}
                              : KnownValue{ConstantId::False};
  };
  if (name == "empty_fixed_array") return KnownValue{id_of(rt_.empty_fixed_array)};
  if (name == "global_object") return KnownValue{id_of(rt_.global_object)};
  if (name == "Array") return KnownValue{id_of(rt_.constructor(Builtin::Array))};
  if (name == "Symbol.hasInstance") return KnownValue{id_of(rt_.symbol(WellKnown::hasInstance))};
  if (name == "Symbol.iterator") return KnownValue{id_of(rt_.symbol(WellKnown::iterator))};
  if (name == "array_iteration") return while_untouched(Protector::ArrayIteration, "arrays keep the built-in iterator");
  if (name == "array_species") return while_untouched(Protector::ArraySpecies, "arrays keep the built-in species");
  for (size_t i = 0; i < std::size(kTypeofNames); ++i) {
    if (name == "typeof " + std::string(kTypeofNames[i]))
      return KnownValue{id_of(type_name(rt_, static_cast<TypeofResult>(i)))};
  }
  return std::nullopt;
}

std::optional<ShapeId> LiveFacts::root_shape(std::string_view name) {
  const std::pair<std::string_view, Shape*> named[] = {{"empty_object", rt_.empty_object_shape},
                                                       {"strict_arguments", rt_.arguments_shape(true)},
                                                       {"sloppy_arguments", rt_.arguments_shape(false)},
                                                       {"string", rt_.string_shape},
                                                       {"number", rt_.number_shape},
                                                       {"boolean", rt_.boolean_shape}};
  if (name == "iterator_result") return id_of_shape(iterator_result_shape(rt_));
  if (name == "async_frame") return id_of_shape(async_frame_shape(rt_));
  for (const auto& [known, shape] : named) {
    if (name == known) return id_of_shape(shape);
  }
  const auto kind = static_cast<ElementsKind>(std::ranges::find(kElementsKindNames, name) - kElementsKindNames);
  return is_fast(kind) ? std::optional(id_of_shape(rt_.array_shape(kind))) : std::nullopt;
}

std::optional<ShapeId> LiveFacts::elements_transition(ShapeId from, ElementsKind kind) {
  return id_of_shape(shape(from)->with_elements_kind(rt_, kind));
}

std::unique_ptr<Graph> LiveFacts::lift(FunctionId function) {
  return seafan::lift(facts_, *profile, rt_.flags, request->for_callee(function), lifting_listener);
}

}  // namespace seafan
