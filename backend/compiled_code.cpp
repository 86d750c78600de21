#include "backend/compiled_code.h"

#include "backend/call_stubs.h"
#include "backend/frame_record.h"
#include "ir/values.h"
#include "runtime/interpreter/caches/inline_cache.h"
#include "runtime/runtime.h"
#include "support/code_layout.h"

namespace seafan {

Foreign* CompiledCode::link(std::unique_ptr<CompiledCode> owned, Graph& graph, Linkage& linkage) {
  // An estimate of the machine code and the tables, so that dead code brings on a collection.
  constexpr size_t kBytesForEachNode = 64;
  CompiledCode& code = *owned;
  const std::vector<Node> nodes = graph.nodes();
  Foreign* cell = code.environment.rt.heap.allocate_foreign(std::move(owned), nodes.size() * kBytesForEachNode);
  code.cell = cell;
  code.is_loop = graph.osr_offset.has_value();
  code.constants_.resize(graph.facts.constants.size());
  code.shapes_.resize(graph.facts.shapes.size());
  code.functions_.resize(graph.facts.functions.size());
  // Lowering uses these.
  for (ConstantId oddball : {ConstantId::Undefined, ConstantId::False, ConstantId::True, ConstantId::Hole})
    code.constants_[static_cast<size_t>(oddball)] = {linkage.value(oddball)};
  code.link_function(graph.function, linkage);
  code.function = code.function_info(graph.function);
  for (const Inlining& inlining : graph.inlinings) {
    code.link_function(inlining.function, linkage);
    code.inlinings_.push_back({code.function_info(inlining.function), inlining.call, inlining.is_construct_call});
  }
  for (Node node : nodes) {
    code.link_parameters(node, linkage);
    code.add_operation(node);
    code.prepare_runtime_for(node);
    if (node.is(Op::LoadImmutable) && node.field() == fields::view_data() && as_constant(node.value())) {
      const Value view = linkage.value(*as_constant(node.value()));
      if (view.has_kind(CellKind::TypedArray))
        code.known_words_[node.id()] = view.as<const uint64_t>()[layout::kViewData / layout::kWord];
    }
    cell->write_barrier_for_all();
  }
  return cell;
}

CompiledCode::Linked CompiledCode::linked(Value value) const {
  return {value, value.is_cell() && environment.rt.heap.is_young(value.as_cell())};
}

void CompiledCode::link_function(FunctionId id, Linkage& linkage) {
  if (id == FunctionId::None) return;
  functions_[static_cast<size_t>(id)] = linkage.function(id);
  cell->write_barrier_for_all();
}

void CompiledCode::link_parameters(Node node, Linkage& linkage) {
  const auto link_shape = [&](ShapeId id) {
    if (id != ShapeId::None) shapes_[static_cast<size_t>(id)] = linked(linkage.shape(id));
    cell->write_barrier_for_all();
  };
  for (size_t i = 0; i < node.info().parameters.size; ++i) {
    switch (node.info().parameters[i]) {
      case ParameterKind::Constant:
        constants_[node.parameter<size_t>(i)] = linked(linkage.value(node.parameter<ConstantId>(i)));
        cell->write_barrier_for_all();
        break;
      case ParameterKind::Shape: link_shape(node.parameter<ShapeId>(i)); break;
      case ParameterKind::Shapes: std::ranges::for_each(node.shapes(), link_shape); break;
      case ParameterKind::Function: link_function(node.parameter<FunctionId>(i), linkage); break;
      case ParameterKind::Site: link_function(node.site().function, linkage); break;
      default: break;
    }
  }
}

void CompiledCode::prepare_runtime_for(Node node) {
  const bool probes_cache =
      node.is(Op::LoadProperty) || (node.is(Op::Address) && node.landmark() == Landmark::MegamorphicCache);
  if (probes_cache && !environment.megamorphic_entries)
    environment.megamorphic_entries = environment.rt.state<MegamorphicCache>().entries();
  FunctionInfo* callee =
      node.is(Op::CallFunction) || node.is(Op::FunctionCell) ? function_info(node.function_id()) : nullptr;
  if (callee && !callee->register_entry) callee->register_entry = reinterpret_cast<intptr_t>(register_adaptor());
}

// A graph written by hand has sites that belong to no bytecode, so the code keeps their caches.
FeedbackSite CompiledCode::feedback_site(const Site& site) {
  const FunctionInfo* owner = site.function == FunctionId::None ? nullptr : function_info(site.function);
  if (owner && owner->feedback) return {owner->feedback.get(), site.slot};
  own_feedback_.push_back(FeedbackVector::make(environment.rt, feedback_words(FeedbackKind::Property)));
  return {own_feedback_.back(), 0};
}

void CompiledCode::add_operation(Node node) {
  if (node.info().level != Level::Generic) return;
  Operation operation = select_operation(node);
  operation.rt = &environment.rt;
  for (size_t i = 0; i < node.info().parameters.size; ++i) {
    switch (node.info().parameters[i]) {
      case ParameterKind::Constant: operation.name = PropertyKey::name(value(node.parameter<ConstantId>(i))); break;
      case ParameterKind::Function: operation.function = function_info(node.parameter<FunctionId>(i)); break;
      case ParameterKind::Int: operation.number = node.parameter<uint32_t>(i); break;
      case ParameterKind::Ints: {
        const std::span<const int32_t> numbers = node.facts()[node.parameter<ListId>(i)];
        operation.numbers.assign(numbers.begin(), numbers.end());
        break;
      }
      case ParameterKind::Site:
        operation.site = feedback_site(node.site());
        operation.is_strict = node.site().is_strict;
        if (node.site().function != FunctionId::None) operation.function = function_info(node.site().function);
        break;
      default: break;
    }
  }
  operations_.emplace(node.id(), std::move(operation));
}

const uint64_t* CompiledCode::known_word(Node load) const {
  const auto found = known_words_.find(load.id());
  return found == known_words_.end() ? nullptr : &found->second;
}

uint64_t CompiledCode::header_of(Node allocation) const {
  const auto kind = allocation.cell_kind();
  const auto shape_id = allocation.shape();
  const auto length = static_cast<uint32_t>(allocation.value_count() - (kind == CellKind::Context));
  return layout::header_word(shape_id == ShapeId::None ? length : shape(shape_id)->id(), kind,
                             allocation.header_flags());
}

uint32_t CompiledCode::add_call_site(Node node) {
  if (call_sites_.back() != node.position()) call_sites_.push_back(node.position());
  return call_sites_.size() - 1;
}

void CompiledCode::visit_activations(uint32_t call_site, bool is_construct_call,
                                     FunctionRef<void(const OptimizedActivation&)> visit) const {
  if (call_site == FrameRecord::kNotEntered) return;
  // Before a frame's first call its slot holds whatever the stack did.
  Position position = call_sites_[call_site < call_sites_.size() ? call_site : 0];
  const auto show = [&](FunctionInfo* active, bool is_constructing) {
    if (active)
      visit({active, position.bytecode_offset == Position::kUnknown ? 0 : position.bytecode_offset, is_constructing,
             position.inlining != Position::kNotInlined, is_loop && position.inlining == Position::kNotInlined});
  };
  for (; position.inlining != Position::kNotInlined; position = inlinings_[position.inlining].call) {
    show(inlinings_[position.inlining].function, inlinings_[position.inlining].is_construct_call);
  }
  show(function, is_construct_call);
}

// The compiler thread reads these tables meanwhile, so the tracer is shown copies.
void CompiledCode::trace(Tracer& tracer) {
  for (const std::vector<Linked>* table : {&constants_, &shapes_}) {
    for (Linked copy : *table) tracer.visit(copy.value);
  }
  for (const FunctionInfo* info : functions_) tracer.visit_cell(info);
  for (const FeedbackVector* vector : own_feedback_) tracer.visit_cell(vector);
}

}  // namespace seafan
