// Roots, and the transitions that grow a tree of shapes from each.
#include "runtime/objects/shape.h"

#include <bit>

#include "frontend/bytecode/function_template.h"
#include "runtime/objects/dictionary.h"
#include "runtime/objects/field.h"
#include "runtime/objects/prototype.h"
#include "runtime/objects/shape_trace.h"
#include "runtime/objects/tables.h"
#include "runtime/objects/upcalls.h"
#include "support/flags.h"

namespace seafan {
namespace {

using Type = Transition::Type;

// In a table of children, a free slot is the hole, and a dead child's is Smi 0.
uint32_t first_probe(const FixedArray* table, Transition step) {
  return (hash_word(step.key.bits()) + step.detail) & (table->length() - 1);
}

void insert_child(FixedArray* table, const Shape* child) {
  uint32_t i = first_probe(table, child->transition());
  while (!table->get(i).is_hole()) i = (i + 1) & (table->length() - 1);
  table->set(i, Value::weak(child));
}

}  // namespace

Shape* Shape::allocate(Runtime& rt) {
  static_assert(offsetof(Shape, prototype_) == kFirstTracedWord * layout::kWord);
  ObjectTables& tables = rt.state<ObjectTables>();
  const CodePlace origin = find_shape_origin(rt);
  auto* shape = rt.heap.allocate<Shape>(kKind);
  shape->serial_ = ++tables.shape_count;
  shape->origin_.init(origin.function);
  shape->origin_offset_ = origin.bytecode_offset;
  if (rt.flags.print_shapes) tables.kept_shapes.push_back(shape);
  return shape;
}

Shape* Shape::make_root(Runtime& rt, JSObject* prototype_or_null, ObjectLayout layout, uint32_t in_object_slots,
                        ElementsKind elements) {
  ensure_prototype_info(rt, prototype_or_null);
  Shape* root = allocate(rt);
  root->raw_words_ = layout.raw_words;
  root->fixed_size_ = layout.size;
  root->instance_size_ = layout.size + std::min(in_object_slots, kMaxInObjectSlots) * layout::kWord;
  root->instance_kind_ = layout.kind;
  root->elements_kind_ = elements;
  root->prototype_.init(prototype_or_null);
  return root;
}

Shape* Shape::root(Runtime& rt, JSObject* prototype_or_null, ObjectLayout layout, uint32_t in_object_slots,
                   ElementsKind elements) {
  PrototypeInfo* info = prototype_or_null ? prototype_or_null->shape()->prototype_info() : nullptr;
  if (!info) info = ensure_prototype_info(rt, prototype_or_null);
  in_object_slots = std::min(in_object_slots, kMaxInObjectSlots);
  const auto matches = [&](const Shape* root) {
    return root->instance_kind_ == layout.kind && root->fixed_size_ == layout.size &&
           root->elements_kind_ == elements && root->in_object_slots() == in_object_slots &&
           root->raw_words_ == layout.raw_words;
  };
  if (info->latest_root && matches(info->latest_root.get())) return info->latest_root.get();
  const FixedArray* known = info->roots ? info->roots.get() : rt.empty_fixed_array;
  for (uint32_t i = 0; i < known->length(); ++i) {
    auto* root = known->get(i).as<Shape>();
    if (!matches(root)) continue;
    info->latest_root.set(info, root);
    return root;
  }
  Shape* root = make_root(rt, prototype_or_null, layout, in_object_slots, elements);
  FixedArray* roots = FixedArray::make(rt, known->length() + 1, root);
  for (uint32_t i = 0; i < known->length(); ++i) roots->slots()[i].init(known->get(i));
  info->roots.set(info, roots);
  return root;
}

Shape* Shape::literal_root(Runtime& rt, uint32_t property_count) {
  if (property_count == 0) return rt.empty_object_shape;
  Shape*& root = rt.state<ObjectTables>().literal_roots[std::min(property_count, kMaxInObjectSlots)];
  if (!root)
    root = make_root(rt, rt.prototype(Builtin::Object), ObjectLayout::of<JSObject>(CellKind::Object), property_count);
  return root;
}

ObjectLayout Shape::layout() const {
  return {instance_kind_, fixed_size_, raw_words_ & ((uint64_t{1} << fixed_size_ / layout::kWord) - 1)};
}

void Shape::for_each_child(FunctionRef<void(Shape*)> visit) const {
  const FixedArray* table = children_->try_as<FixedArray>();
  const Value only = children_;
  for (const Value child : table ? Arguments(table->values(), table->length()) : Arguments(&only, 1)) {
    if (child.is_weak()) visit(child.as_weak<Shape>());
  }
}

Shape* Shape::find_child(Transition step) const {
  // A deprecated child stays beside its replacement. Any other step's child is deprecated only with this shape.
  const auto match = [step](Value entry) {
    auto* child = entry.as_weak<Shape>();
    return child && child->transition() == step && (!child->is_deprecated() || step.type != Type::Add) ? child
                                                                                                       : nullptr;
  };
  if (!children_->is_cell()) return match(children_);
  const auto* table = children_->as<FixedArray>();
  for (uint32_t i = first_probe(table, step); !table->get(i).is_hole(); i = (i + 1) & (table->length() - 1)) {
    if (Shape* child = match(table->get(i))) return child;
  }
  return nullptr;
}

void Shape::link_child(Runtime& rt, Shape* child) {
  child->parent_.set(child, this);
  if (children_.get() == Value::smi(0)) {
    child_count_.value = 1;
    return children_.set(this, Value::weak(child));
  }
  auto* table = children_->try_as<FixedArray>();
  if (!table || (child_count() + 1) * 4 > table->length() * 3) {
    uint32_t live = 1;
    for_each_child([&](Shape*) { ++live; });
    table = FixedArray::make(rt, std::bit_ceil(2 * live));
    child_count_.value = 0;
    for_each_child([&](Shape* sibling) {
      insert_child(table, sibling);
      ++child_count_.value;
    });
    children_.set(this, table);
  }
  insert_child(table, child);
  ++child_count_.value;
}

// A shape that describes the same objects, but is in no tree.
Shape* Shape::copy(Runtime& rt) const {
  Shape* shape = allocate(rt);
  shape->flags = flags & ~kUnstable;
  shape->raw_words_ = raw_words_;
  shape->instance_size_ = instance_size_;
  shape->instance_kind_ = instance_kind_;
  shape->elements_kind_ = elements_kind_;
  shape->fixed_size_ = fixed_size_;
  shape->property_count_ = property_count_;
  shape->used_slots_ = used_slots_;
  shape->overflow_capacity_ = overflow_capacity_;
  shape->detour_count_ = detour_count_;
  shape->prototype_ = prototype_;
  shape->fields_ = fields_;
  shape->prototype_info_ = prototype_info_;
  return shape;
}

Shape* Shape::make_child(Runtime& rt, Transition step, FieldRepresentation representation) {
  Shape* child = copy(rt);
  child->step_type_ = step.type;
  child->step_kind_ = step.kind;
  child->step_detail_ = step.detail;
  child->step_key_.init(step.key);
  if (step.type != Type::Add && !is_prototype() && detour_count_ < UINT8_MAX) ++child->detour_count_;
  if (step.type == Type::Add || step.type == Type::Reconfigure) {
    if (!(step.detail & kConfigurable)) child->flags |= kHasPinned;
    if (step.kind != PropertyKind::Data || step.detail != kDefaultAttributes || step.key.is_symbol())
      child->flags |= kHasSpecial;
  }
  const PropertyKey name = PropertyKey::name(step.key);
  switch (step.type) {
    case Type::Add: {
      ShapeField* field = child->place_field(rt, step, representation, nullptr);
      Dictionary* fields = fields_ ? fields_.get() : Dictionary::make(rt, in_object_slots());
      if (fields->count() != property_count_) fields = fields->copy(rt, property_count_, property_count_ + 1);
      child->fields_.set(child, fields->add(rt, name, field, step.kind, step.detail));
      ++child->property_count_;
      break;
    }
    case Type::Reconfigure: {
      Dictionary* fields = fields_->copy(rt, property_count_, property_count_);
      Dictionary::Entry* entry = fields->find(name);
      const ShapeField* replaced = entry->kind == PropertyKind::Computed ? nullptr : entry->value->as<ShapeField>();
      entry->value.set(fields, child->place_field(rt, step, FieldRepresentation::Tagged, replaced));
      fields->reconfigure(entry, step.kind, step.detail);
      child->fields_.set(child, fields);
      break;
    }
    case Type::Elements: child->elements_kind_ = static_cast<ElementsKind>(step.detail); break;
    case Type::Prototype: child->prototype_.init(step.key.try_as<JSObject>()); break;
    case Type::Restrict: child->flags |= step.detail; break;
    case Type::ToDictionary: child->flags |= kDictionary; break;
    case Type::Root: SEAFAN_UNREACHABLE();
  }
  return child;
}

Shape* Shape::follow(Runtime& rt, Transition step, FieldRepresentation representation) {
  mark_unstable(rt);
  if (is_prototype()) return make_child(rt, step, FieldRepresentation::Tagged);
  if (Shape* child = find_child(step)) {
    if (step.type != Type::Add) return child;
    child->generalize_field(rt, PropertyKey::name(step.key), representation);
    return child->updated(rt);
  }
  Shape* child = make_child(rt, step, representation);
  link_child(rt, child);
  if (rt.flags.trace_maps) trace_new_shape(rt, this, child);
  return child;
}

Shape* Shape::find_transition(Runtime&, PropertyKey name) {
  return find_child({Type::Add, PropertyKind::Data, kDefaultAttributes, name.as_name()});
}

Shape* Shape::add_property(Runtime& rt, PropertyKey name, Value value, Attributes attributes) {
  if (instance_kind_ == CellKind::Array) protect_against_array_property(rt, name);
  return follow(rt, {Type::Add, PropertyKind::Data, attributes, name.as_name()}, representation_of(value));
}

// A step that undoes the last one starts from the parent, so that all ways to one result end in one shape.
Shape* Shape::replace_step(Runtime& rt, Transition step, bool restores_parent) {
  if (step_type_ != step.type || !parent_) return follow(rt, step);
  mark_unstable(rt);
  return restores_parent ? parent() : parent()->follow(rt, step);
}

Shape* Shape::with_elements_kind(Runtime& rt, ElementsKind kind) {
  if (kind == elements_kind_) return this;
  return replace_step(rt, {.type = Type::Elements, .detail = static_cast<uint8_t>(kind)},
                      parent_ && parent_->elements_kind_ == kind);
}

Shape* Shape::with_prototype(Runtime& rt, JSObject* prototype_or_null) {
  if (prototype_or_null == prototype()) return this;
  ensure_prototype_info(rt, prototype_or_null);
  return replace_step(rt,
                      {.type = Type::Prototype, .key = prototype_or_null ? Value(prototype_or_null) : Value::null()},
                      parent_ && parent_->prototype() == prototype_or_null);
}

Shape* Shape::as_dictionary(Runtime& rt) {
  if (is_prototype()) return as_bare_prototype(rt, prototype_info(), /*is_dictionary=*/true);
  Shape* shape = root(rt, prototype(), layout(), 0, elements_kind_)->follow(rt, {Type::ToDictionary});
  return restrictions() ? shape->follow(rt, {.type = Type::Restrict, .detail = restrictions()}) : shape;
}

Shape* Shape::as_bare_prototype(Runtime& rt, PrototypeInfo* info, bool is_dictionary) {
  Shape* shape = make_root(rt, prototype(), layout(), 0, elements_kind_);
  shape->flags = restrictions() | kPrototype | (is_dictionary ? kDictionary : 0);
  shape->prototype_info_.init(info);
  return shape;
}

void Shape::mark_unstable(Runtime& rt) {
  flags |= kUnstable;
  revoke_watchpoint(rt, stability_, "an object left a stable shape");
}

Watchpoint* Shape::stability_watchpoint(Runtime& rt) {
  Watchpoint* watchpoint = ensure_watchpoint(rt, this, stability_);
  if (!is_stable()) mark_unstable(rt);
  return watchpoint;
}

void Shape::for_each_in_tree(FunctionRef<void(Shape*)> visit) {
  for (std::vector<Shape*> pending = {this}; !pending.empty();) {
    Shape* shape = pending.back();
    pending.pop_back();
    visit(shape);
    shape->for_each_child([&](Shape* child) { pending.push_back(child); });
  }
}

void Shape::drop_unused_slots() {
  uint32_t used = 0;
  for_each_in_tree([&](Shape* shape) { used = std::max(used, shape->used_slots_); });
  if (used < in_object_slots())
    for_each_in_tree([&](Shape* shape) { shape->instance_size_ = fixed_size_ + used * layout::kWord; });
}

}  // namespace seafan
