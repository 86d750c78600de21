// Turns accesses to globals and named properties into shape checks and field loads and stores, constants, or calls of
// accessors.
//
//   %x = JSGetNamed<"x", {shapes=[@point]}> %p     =>    %checked = CheckShape<@point> %p
//                                                        %x = LoadField<@x> %checked
//
// Sound because a shape fixes where each own property is. What it learns of prototypes and cells it takes under
// assumptions, which cost no check. A site that has seen several shapes gets a branch for each way of access.
#include <algorithm>

#include "passes/pipeline.h"
#include "passes/speculation/speculation.h"

namespace seafan {
namespace {

using Kind = PropertyFact::Kind;

Field global_field(const Facts& facts, ConstantId name, const GlobalFact& global) {
  return {Field::Space::Global, facts[name].text, layout::kPropertyCellValue, Rep::Tagged, global.type};
}

bool speculate_global(Editor& edit, Node node) {
  const auto name = node.constant();
  const GlobalFact& global = edit.facts.global(name);
  if (global.cell == ConstantId::None) return edit.missed(node, "it is not a plain, initialized variable");
  const bool is_load = node.is(Op::JSLoadGlobal), is_constant = global.value != ConstantId::None;
  if (!is_load && (is_constant || !global.is_writable)) return edit.missed(node, "it has never been reassigned");
  if (!is_load && !may_guess(edit, node)) return false;
  if (!edit.rewrite(node, is_constant ? "constant-global" : "global-cell")) return false;
  edit.assume(global.assumptions);
  Splice build(edit, node);
  const Node cell = edit.constant(global.cell);
  const Field field = global_field(edit.facts, name, global);
  if (is_load) {
    build.finish(is_constant ? edit.constant(global.value) : build.load(cell, field));
    return true;
  }
  Node value = node.value();
  if (global.type == TypeMask::Smi) value = edit.box(checked_int32(build, value));
  if (global.type == TypeMask::Number)
    value = build.add(Op::CheckType, {value}, {global.type, DeoptReason::NotANumber});
  build.store(cell, field, value);
  build.finish(value);
  return true;
}

bool is_same_access(const PropertyFact& a, const PropertyFact& b) {
  const auto essence = [](const PropertyFact& p) {
    return std::tie(p.kind, p.holder, p.value, p.offset, p.is_in_object, p.is_constant, p.representation, p.transition);
  };
  return essence(a) == essence(b);
}

// One access to a property whose name is known or guessed.
class NamedAccess {
 public:
  NamedAccess(Editor& edit, Node node) : edit_(edit), facts_(edit.facts), node_(node) {
    const Op op = node.op();
    const bool is_named = node.info().has(ParameterName::constant);
    if (is_named) name_ = node.constant();
    receiver_ = node.value(op == Op::JSIn);
    if (!is_named) key_ = node.value(op != Op::JSIn);
    if (op == Op::JSSetNamed || op == Op::JSSetKeyed) access_ = Access::Set;
    if (op == Op::JSDefineNamed || op == Op::JSDefineKeyed) access_ = Access::Define;
  }

  bool speculate(const Guess& guess) {
    if (key_) name_ = guess.seen.value;
    if (name_ == ConstantId::None || !may_guess(edit_, node_)) return false;
    if (key_ && node_.failures().has(DeoptReason::WrongName)) return edit_.missed(node_, "its key has varied");
    const std::vector<ShapeId> shapes = likely_shapes(guess, receiver_);
    if (shapes.empty()) return edit_.missed(node_, "the site is megamorphic");
    // Objects that are slow to leave a deprecated shape would otherwise deoptimize again and again.
    bool needs_fallback = node_.failures().count >= 2;
    for (ShapeId shape : shapes) needs_fallback |= !add_case(shape);
    if (groups_.empty() ||
        !edit_.rewrite(node_, groups_.size() == 1 ? "monomorphic-property" : "polymorphic-property")) {
      return false;
    }
    edit_.assume(assumptions_);
    Splice build(edit_, node_);
    if (key_) build.add(Op::CheckValue, {key_, edit_.constant(name_)}, {DeoptReason::WrongName});
    build.finish(
        dispatch_on_shape(build, receiver_, groups_, needs_fallback ? node_ : Node(), [&](Node checked, size_t i) {
          if (node_.is(Op::JSIn)) return edit_.box(edit_.boolean(properties_[i]->kind != Kind::Missing));
          return access_ == Access::Get ? load(build, checked, *properties_[i]) : store(build, checked, i);
        }));
    return true;
  }

  // `super.name`, where the home object is a constant whose shape, and so whose prototype, stays as it is.
  bool speculate_super() {
    const auto home = as_constant(node_.right());
    const ShapeId home_shape = home ? facts_[*home].shape : ShapeId::None;
    if (home_shape == ShapeId::None || facts_[home_shape].stability == AssumptionId::None) return false;
    const ConstantId parent = facts_[home_shape].prototype;
    const ShapeId shape = facts_[parent].shape;
    if (shape == ShapeId::None || facts_[shape].stability == AssumptionId::None || !add_case(shape)) return false;
    const PropertyFact& property = *properties_[0];
    if (!edit_.rewrite(node_, "super-property")) return false;
    edit_.assume(assumptions_);
    edit_.assume({facts_[home_shape].stability, facts_[shape].stability});
    Splice build(edit_, node_);
    build.finish(load(build, property.kind == Kind::Accessor ? receiver_ : edit_.constant(parent), property));
    return true;
  }

 private:
  bool add_case(ShapeId shape) {
    const PropertyFact& property = facts_.property(shape, name_, access_);
    if (property.kind == Kind::Unknown) return edit_.missed(node_, "{}: {}", facts_[name_].text, property.why_unknown);
    const bool is_object = is_object_kind(facts_[shape].kind);
    if (!is_object && (access_ != Access::Get || node_.is(Op::JSIn))) return false;
    assumptions_.insert(assumptions_.end(), property.assumptions.begin(), property.assumptions.end());
    for (size_t i = 0; i < groups_.size() && is_object; ++i) {
      if (!is_object_kind(facts_[groups_[i][0]].kind) || !is_same_access(property, *properties_[i])) continue;
      groups_[i].push_back(shape);
      return true;
    }
    groups_.push_back({shape});
    properties_.push_back(&property);
    return true;
  }

  Node call_accessor(Builder& build, Nodes values) {
    return build.add(Op::JSCall, values, {site_without_feedback(node_)});
  }

  Node load(Builder& build, Node receiver, const PropertyFact& property) {
    switch (property.kind) {
      case Kind::Constant: return edit_.constant(property.value);
      case Kind::Accessor: return call_accessor(build, {edit_.constant(property.value), receiver});
      case Kind::ArrayLength: return build.load(receiver, fields::array_length());
      case Kind::StringLength: return edit_.box(build.add(Op::StringLength, {receiver}));
      case Kind::TypedArrayLength: return build.load_immutable(receiver, fields::view_length());
      case Kind::Field: break;
      default: return edit_.undefined();
    }
    Node holder = property.holder == ConstantId::None ? receiver : edit_.constant(property.holder);
    // A constant of another shape has some other field at that offset.
    const auto constant = as_constant(holder);
    if (constant && property.is_constant &&
        (holder != receiver || std::ranges::count(stated_shapes(receiver), facts_[*constant].shape))) {
      const KnownValue& known = facts_.word(*constant, property.is_in_object ? property.offset : -property.offset);
      edit_.assume(known.assumptions);
      if (known.value != ConstantId::None) return edit_.constant(known.value);
    }
    if (!property.is_in_object) holder = build.load(holder, fields::properties());
    return edit_.box(build.load(holder, field_of(facts_, name_, property)));
  }

  Node store(Builder& build, Node receiver, size_t group) {
    const PropertyFact& property = *properties_[group];
    const Node value = node_.value(node_.value_count() - 1);
    if (property.kind == Kind::Accessor) return call_accessor(build, {edit_.constant(property.value), receiver, value});
    const Node stored = checked_for_field(build, value, property.representation);
    const bool adds_field = property.transition != ShapeId::None;
    if (adds_field && facts_[property.transition].overflow_capacity != facts_[groups_[group][0]].overflow_capacity) {
      build.add(Op::GrowProperties, {receiver}, {property.transition});
    }
    const Node holder = property.is_in_object ? receiver : build.load(receiver, fields::properties());
    build.store(holder, field_of(facts_, name_, property), stored);
    if (adds_field) build.add(Op::StoreShape, {receiver}, {property.transition});
    return value;
  }

  Editor& edit_;
  Facts& facts_;
  Node node_;
  Node receiver_;
  Node key_;
  ConstantId name_ = ConstantId::None;
  Access access_ = Access::Get;
  std::vector<std::vector<ShapeId>> groups_;
  std::vector<const PropertyFact*> properties_;  // one for each group
  Assumptions assumptions_;
};

bool fold_prototype_property(Editor& edit, Node load) {
  const auto function = as_constant(load.value());
  const ConstantFact& name = edit.facts[load.constant()];
  if (!function || edit.facts[*function].type != TypeMask::Callable || name.text != "prototype") return false;
  const ConstructorFact& instances = edit.facts.constructor(*function);
  if (instances.prototype == ConstantId::None ||
      !edit.replace(load, edit.constant(instances.prototype), "constant-prototype"))
    return false;
  edit.assume(instances.assumptions);
  return true;
}

void speculate_super_constructor(Editor& edit, Node node) {
  const auto constructor = as_constant(node.value());
  if (!constructor || edit.facts[*constructor].shape == ShapeId::None) return;
  const ShapeFact& shape = edit.facts[edit.facts[*constructor].shape];
  if (shape.stability == AssumptionId::None) return;
  if (edit.replace(node, edit.constant(shape.prototype), "constant-super-constructor")) edit.assume(shape.stability);
}

bool speculate_instance_of(Editor& edit, const Guess& guess) {
  const Node node = guess.node;
  Facts& facts = edit.facts;
  const ConstantId constructor = as_constant(node.right()).value_or(guess.seen.value);
  if (constructor == ConstantId::None || node.failures().count) return edit.missed(node, "its right side has varied");
  const ConstantId name = facts.root("Symbol.hasInstance").value;
  const ShapeId shape = facts[constructor].shape;
  if (name == ConstantId::None || shape == ShapeId::None || facts[shape].kind != CellKind::Function) return false;
  const PropertyFact& handler = facts.property(shape, name, Access::Get);
  const FunctionId function = handler.kind == Kind::Constant ? facts[handler.value].function : FunctionId::None;
  if (known_builtin(facts, function) != KnownBuiltin::FunctionHasInstance) {
    return edit.missed(node, "the constructor may have its own Symbol.hasInstance");
  }
  const ConstructorFact& instances = facts.constructor(constructor);
  if (instances.prototype == ConstantId::None || !edit.rewrite(node, "walk-prototypes")) return false;
  edit.assume(handler.assumptions);
  edit.assume(instances.assumptions);
  Splice build(edit, node);
  check_shapes(build, build.add(Op::CheckValue, {node.right(), edit.constant(constructor)}, {DeoptReason::WrongValue}),
               std::span(&shape, 1));
  build.finish(edit.box(build.add(Op::HasPrototype, {node.left(), edit.constant(instances.prototype)})));
  return true;
}

// Nearly always it is given an object.
void speculate_object_conversion(Editor& edit, Node node) {
  if (node.failures().count || !overlaps(known_type(node.value()), TypeMask::Object)) return;
  if (!edit.rewrite(node, "expect-object")) return;
  Splice build(edit, node);
  build.finish(build.add(Op::CheckType, {node.value()}, {TypeMask::Object, DeoptReason::WrongType}));
}

// A method's receiver has had its shape checked, by the load that found the method.
void skip_receiver_conversion(Editor& edit, Node conversion) {
  constexpr int kMaxSteps = 32;
  Node node = conversion.control();
  for (int step = 0; step < kMaxSteps && node.control_count() == 1; ++step, node = node.control()) {
    if (!node.is(Op::CheckShape) && !node.is(Op::RefineShape)) continue;
    if (unrefined(node) != unrefined(conversion.value()) || !is_known(node, TypeMask::Object)) continue;
    edit.replace(conversion, node, "checked-receiver");
    return;
  }
}

void speculate_named_access(Editor& edit, Node node) {
  with_guess(edit, node, [&](const Guess& guess) { NamedAccess(edit, node).speculate(guess); });
}

}  // namespace

void speculate_properties(Editor& edit) {
  static constexpr OpSet kSubjects{Op::JSLoadGlobal,
                                   Op::JSStoreGlobal,
                                   Op::JSGetNamed,
                                   Op::JSGetKeyed,
                                   Op::JSSetNamed,
                                   Op::JSSetKeyed,
                                   Op::JSDefineNamed,
                                   Op::JSDefineKeyed,
                                   Op::JSIn,
                                   Op::JSGetNamedFromSuper,
                                   Op::JSGetSuperConstructor,
                                   Op::JSInstanceOf,
                                   Op::JSConvertReceiver,
                                   Op::JSToObject};
  for_each_fixed_node(edit.graph, kSubjects, [&](Node node) {
    switch (node.op()) {
      case Op::JSLoadGlobal:
      case Op::JSStoreGlobal: speculate_global(edit, node); break;
      case Op::JSGetNamed:
        if (!fold_prototype_property(edit, node)) speculate_named_access(edit, node);
        break;
      case Op::JSGetKeyed:
      case Op::JSSetNamed:
      case Op::JSSetKeyed:
      case Op::JSDefineNamed:
      case Op::JSDefineKeyed:
      case Op::JSIn: speculate_named_access(edit, node); break;
      case Op::JSGetNamedFromSuper: NamedAccess(edit, node).speculate_super(); break;
      case Op::JSGetSuperConstructor: speculate_super_constructor(edit, node); break;
      case Op::JSInstanceOf:
        with_guess(edit, node, [&](const Guess& guess) { speculate_instance_of(edit, guess); });
        break;
      case Op::JSConvertReceiver: skip_receiver_conversion(edit, node); break;
      case Op::JSToObject: speculate_object_conversion(edit, node); break;
      default: break;
    }
  });
}

}  // namespace seafan
