#include "driver/workbench/fixture_heap.h"

#include <algorithm>

#include "ir/text/fact_writer.h"
#include "runtime/objects/array.h"
#include "runtime/operations/errors.h"
#include "support/unicode.h"

namespace seafan {
namespace {

Value throw_no_graph(Runtime& rt, const NativeCall& call) {
  return throw_error(rt, Builtin::ReferenceError, "the file has no graph of {}", call.callee->info->name->to_utf8());
}

bool is_own_field(const PropertyFact& fact) {
  return fact.kind == PropertyFact::Kind::Field && fact.holder == ConstantId::None;
}

bool is_raw(uint64_t raw_words, int32_t offset) {
  const uint32_t word = offset / layout::kWord;
  return word < 64 && raw_words >> word & 1;
}

// A live run describes a shape as "Object {x, y}".
std::vector<std::string> names_in(std::string_view description) {
  const size_t brace = description.find('{');
  if (brace == description.npos || !description.ends_with('}')) return {};
  description.remove_suffix(1);
  const std::vector<std::string_view> names = split_fields(description.substr(brace + 1));
  return {names.begin(), std::ranges::find(names, "...")};
}

}  // namespace

FixtureHeap::FixtureHeap(Runtime& rt, Facts& declared, std::span<const std::shared_ptr<Graph>> graphs,
                         Arguments arguments)
    : rt_(rt), declared_(declared), live_(rt, real_, false), kept_(rt.heap) {
  // Widening one object may change the shape of another that was met before it.
  collect_shapes(arguments);
  argument_shapes_.clear();
  collect_shapes(arguments);
  for (const std::shared_ptr<Graph>& graph : graphs) {
    for (Node node : graph->nodes()) {
      if (!is_field_access(node)) continue;
      const bool is_checked = node.value().is(Op::CheckShape) || node.value().is(Op::RefineShape);
      if (!is_checked || node.field().space != Field::Space::Property) continue;
      // A store may be about to add its field.
      if (node.is(Op::StoreField) && node.next().is(Op::StoreShape)) continue;
      for (const ShapeId id : node.value().shapes()) accessed_fields_.emplace(id, node.field());
    }
  }
}

void FixtureHeap::collect_shapes(Arguments arguments) {
  std::set<const JSObject*> seen;
  std::vector<JSObject*> objects;
  const auto visit = [&](Value value) {
    if (value.is_object() && seen.insert(value.as<JSObject>()).second) objects.push_back(value.as<JSObject>());
  };
  std::ranges::for_each(arguments, visit);
  for (size_t next = 0; next < objects.size();) {
    JSObject* object = objects[next++];
    if (object->shape()->is_deprecated()) object->migrate(rt_);
    object->is<JSArray>() ? widen_array(static_cast<JSArray*>(object)) : widen_fields(object);
    Shape* shape = object->shape();
    if (!std::ranges::count(argument_shapes_, shape)) argument_shapes_.push_back(shape);
    kept_.push_back(shape);
    if (!shape->is_dictionary()) {
      shape->for_each_property([&](PropertyKey, FieldInfo field) {
        if (field.kind == PropertyKind::Data) visit(object->read_field(rt_, field));
      });
    }
    if (!object->is<JSArray>() || !is_fast(shape->elements_kind())) continue;
    auto* array = static_cast<JSArray*>(object);
    for (uint32_t i = 0; i < array->length(); ++i) visit(array->element(rt_, i));
  }
}

// A program's arrays and fields have widened over its run, as a new argument's have not.
void FixtureHeap::widen_array(JSArray* array) {
  const ElementsKind own = array->elements_kind();
  std::optional<ElementsKind> narrowest;
  for (const auto& shape : declared_.shapes) {
    const bool is_wider =
        is_fast(own) && is_fast(shape->elements) && generalize(own, shape->elements) == shape->elements;
    if (shape->kind == CellKind::Array && is_wider && shape->description.ends_with('}'))
      narrowest = std::min(narrowest.value_or(shape->elements), shape->elements);
  }
  if (narrowest && narrowest != own) array->transition_elements(rt_, *narrowest);
}

void FixtureHeap::widen_fields(JSObject* object) {
  if (object->kind != CellKind::Object || object->shape()->is_dictionary() || object->shape()->is_prototype()) return;
  // A class's instances shrink once it has made several, which the program's may or may not have.
  const auto has_its_size = [&](const auto& shape) { return shape->size == object->shape()->instance_size(); };
  if (auto* maker = object->peek(rt_, rt_.name<"constructor">()).try_as<JSFunction>();
      maker && maker->info->code && maker->is_constructor() && std::ranges::none_of(declared_.shapes, has_its_size)) {
    maker->finish_slack_tracking(rt_);
  }
  const std::string description = real_[live_.id_of_shape(object->shape())].description;
  const auto has_it = [&](const auto& shape) { return shape->description == description; };
  const auto namesake = std::ranges::find_if(declared_.shapes, has_it);
  if (namesake == declared_.shapes.end()) return;
  std::vector<PropertyKey> doubles;
  object->shape()->for_each_property([&](PropertyKey key, FieldInfo field) {
    const bool is_smi = field.kind == PropertyKind::Data && field.representation == FieldRepresentation::Smi;
    if (is_smi && field.is_in_object && is_raw((*namesake)->raw_words, static_cast<int32_t>(field.offset)))
      doubles.push_back(key);
  });
  for (const PropertyKey key : doubles) {
    object->shape()->generalize_field(rt_, key, FieldRepresentation::Double);
    object->migrate(rt_);
  }
}

Value FixtureHeap::value(ConstantId id) {
  if (const auto known = constants_.find(id); known != constants_.end()) return known->second;
  const std::optional<Value> made = make_constant(id);
  if (!made) placeholders_.insert(id);
  kept_.push_back(made ? *made : JSObject::make(rt_));
  return constants_[id] = kept_.back();
}

std::optional<Value> FixtureHeap::make_constant(ConstantId id) {
  if (std::ranges::count(kOddballs, id)) return live_.value(id);
  const ConstantFact& fact = declared_[id];
  if (is_within(fact.type, TypeMask::Number)) return Value::number(rt_, fact.number);
  if (is_within(fact.type, TypeMask::String)) {
    const std::u16string text = to_utf16(fact.text);
    if (text.size() != fact.length) placeholders_.insert(id);
    return fact.type == TypeMask::InternedString ? String::intern(rt_, text) : String::from_utf16(rt_, text);
  }
  for (const auto& [name, known] : declared_.roots) {
    const std::optional<KnownValue> root = known.value == id ? live_.root(name) : std::nullopt;
    if (root) return live_.value(root->value);
  }
  if (fact.function == FunctionId::None) return std::nullopt;
  return fact.type == TypeMask::Internal ? Value(function(fact.function)) : Value(closure(fact.function));
}

// The hole if there is none. The path is such as "Array.prototype.push".
Value FixtureHeap::find_builtin(std::string_view path) {
  Value found = rt_.global_object;
  for (size_t begin = 0, end = 0; end != path.npos; begin = end + 1) {
    if (!found.is_object()) return Value::hole();
    end = path.find('.', begin);
    found = found.as<JSObject>()->peek(rt_, PropertyKey::from_latin1(rt_, path.substr(begin, end - begin)));
  }
  return found;
}

JSFunction* FixtureHeap::closure(FunctionId id) {
  if (const auto known = closures_.find(id); known != closures_.end()) return known->second;
  const FunctionFact& fact = declared_[id];
  const Value builtin = find_builtin(fact.builtin);
  JSFunction* made = builtin.is_callable()
                         ? builtin.as<JSFunction>()
                         : JSFunction::make_native(rt_, throw_no_graph, fact.name, fact.parameter_count);
  kept_.push_back(made);
  functions_.push_back(id);
  return closures_[id] = made;
}

Shape* FixtureHeap::shape(ShapeId id) {
  if (const auto known = shapes_.find(id); known != shapes_.end()) return known->second;
  Shape* found = find_shape(id);
  if (!found) found = make_shape(id);
  kept_.push_back(found);
  return shapes_[id] = found;
}

bool FixtureHeap::is_taken(Shape* shape) const {
  return std::ranges::any_of(shapes_, [&](const auto& entry) { return entry.second == shape; });
}

Shape* FixtureHeap::find_shape(ShapeId id) {
  for (const auto& [name, shape] : declared_.root_shapes) {
    if (const std::optional<ShapeId> root = shape == id ? live_.root_shape(name) : std::nullopt)
      return live_.shape(*root);
  }
  std::vector<Shape*> candidates = argument_shapes_;
  candidates.insert(candidates.end(), {rt_.string_shape, rt_.symbol_shape, rt_.bigint_shape, rt_.number_shape});
  if (is_fast(declared_[id].elements)) candidates.push_back(rt_.array_shape(declared_[id].elements));
  const auto found =
      std::ranges::find_if(candidates, [&](Shape* shape) { return !is_taken(shape) && agrees(id, shape); });
  return found == candidates.end() ? nullptr : *found;
}

bool FixtureHeap::agrees(ShapeId id, Shape* shape) {
  const ShapeFact& wanted = declared_[id];
  if (shape->instance_kind() != wanted.kind) return false;
  if (!is_object_kind(wanted.kind)) return true;
  const ShapeFact& real = real_[live_.id_of_shape(shape)];
  if (real.elements != wanted.elements || real.is_dictionary != wanted.is_dictionary ||
      real.has_plain_elements != wanted.has_plain_elements || (wanted.raw_words & ~real.raw_words) != 0) {
    return false;
  }
  if (wanted.kind == CellKind::Object && real.size != wanted.size) return false;
  if (wanted.description.ends_with('}') && real.description != wanted.description) return false;
  const auto [first, last] = accessed_fields_.equal_range(id);
  const bool has_fields = std::all_of(first, last, [&](const auto& entry) {
    return is_raw(real.raw_words, entry.second.offset) == (entry.second.rep == Rep::Float64);
  });
  return has_fields && has_declared_properties(id, shape);
}

bool FixtureHeap::has_declared_properties(ShapeId id, Shape* shape) {
  return std::ranges::all_of(declared_.properties, [&](const auto& entry) {
    const auto& [owner, name, access] = entry.first;
    const PropertyFact& fact = entry.second;
    if (owner != id || shape->is_dictionary()) return true;
    const Value key = value(name);
    if (!key.is_string()) return true;
    const std::optional<FieldInfo> field = shape->find(rt_, PropertyKey::from_string(rt_, key.as<String>()));
    if (fact.kind == PropertyFact::Kind::Missing || fact.transition != ShapeId::None) return !field;
    if (!is_own_field(fact)) return true;
    const bool admits_any = fact.representation == FieldRepresentation::Tagged;
    return field && field->kind == PropertyKind::Data && std::cmp_equal(field->offset, fact.offset) &&
           field->is_in_object == fact.is_in_object &&
           (admits_any ? field->representation != FieldRepresentation::Double
                       : field->representation == fact.representation);
  });
}

// No argument has it, but the graph may allocate objects that do, and those are shown by their properties.
Shape* FixtureHeap::make_shape(ShapeId id) {
  const ShapeFact& fact = declared_[id];
  if (fact.kind != CellKind::Object || fact.size < layout::kObjectSize) {
    return Shape::make_root(rt_, rt_.prototype(Builtin::Object), {fact.kind, fact.size, fact.raw_words}, 0,
                            fact.elements);
  }
  const uint32_t slot_count =
      std::min((fact.size - uint32_t{layout::kObjectSize}) / uint32_t{layout::kWord}, Shape::kMaxInObjectSlots);
  std::vector<std::string> names = names_in(fact.description);
  uint64_t raw_words = fact.raw_words;
  const auto name_slot = [&](int32_t offset, const std::string& name, bool is_double) {
    const uint32_t slot = (offset - layout::kObjectSize) / layout::kWord;
    if (slot >= slot_count) return;
    names.resize(std::max<size_t>(names.size(), slot + 1));
    if (names[slot].empty()) names[slot] = name;
    if (is_double && offset / layout::kWord < 64) raw_words |= uint64_t{1} << offset / layout::kWord;
  };
  for (const auto& [key, property] : declared_.properties) {
    const ShapeId owner = property.transition == ShapeId::None ? std::get<ShapeId>(key) : property.transition;
    if (owner != id || !is_own_field(property) || !property.is_in_object) continue;
    name_slot(property.offset, declared_[std::get<ConstantId>(key)].text,
              property.representation == FieldRepresentation::Double);
  }
  for (const auto& [owner, field] : accessed_fields_) {
    if (owner == id) name_slot(field.offset, field.name, field.rep == Rep::Float64);
  }
  for (int32_t offset = layout::kObjectSize; offset < 64 * layout::kWord; offset += layout::kWord) {
    if (is_raw(raw_words, offset)) name_slot(offset, "", true);
  }

  Shape* shape = Shape::make_root(rt_, rt_.prototype(Builtin::Object), ObjectLayout::of<JSObject>(CellKind::Object),
                                  slot_count, fact.elements);
  int32_t offset = layout::kObjectSize;
  for (const std::string& name : names) {
    PropertyKey key = PropertyKey::from_string(rt_, String::from_utf8(rt_, name));
    if (name.empty() || key.is_index() || shape->find(rt_, key))
      key = PropertyKey::from_latin1(rt_, fmt::format("at{}", offset));
    shape = shape->follow(rt_, {Transition::Type::Add, PropertyKind::Data, kDefaultAttributes, key.as_name()},
                          is_raw(raw_words, offset) ? FieldRepresentation::Double : FieldRepresentation::Tagged);
    offset += layout::kWord;
  }
  return shape;
}

std::vector<std::string> FixtureHeap::undeclared_shapes() {
  std::vector<std::string> lines;
  for (Shape* shape : argument_shapes_) {
    if (is_taken(shape)) continue;
    const ShapeFact& real = real_[live_.id_of_shape(shape)];
    const ShapeFact shown{real.description, real.kind, real.elements, real.size, real.raw_words};
    lines.push_back(to_text(FactWriter(real_).write_fields(shown)));
  }
  return lines;
}

}  // namespace seafan
