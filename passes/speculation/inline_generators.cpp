// Turns the making and resuming of generators and async functions into allocations, loads and stores.
//
//   %g = JSCallRuntime<"CreateGenerator"> @range             %g = Allocate<Generator> ..., (Allocate<FixedArray> ...)
//   %live = JSCallRuntime<"BeginResumption"> %g, %x    =>    CheckTrue (its state is not "running")
//                                                            StoreField<@input> %g, %x
//
// A generator's function is inlined twice: where it is called, and within `next`
// (runtime/builtins/iterator/generator.js), where it is resumed. Once nothing but loads and stores touch the generator,
// escape analysis keeps its registers in Phis. Sound because each rule does what its intrinsic does. Runs after
// inlining, and leaves `return`, `throw` and `await` to the runtime.
#include "ir/generator_fields.h"
#include "passes/pipeline.h"
#include "passes/speculation/speculation.h"
#include "support/intrinsics.h"

namespace seafan {
namespace {

// A larger frame is quicker to compile, and no slower to make, as a call.
constexpr uint32_t kMostRegisters = 32;

Node checked_generator(Builder& build, Node value) { return build.add(Op::CheckKind, {value}, {CellKind::Generator}); }

Node holds(Builder& build, Node generator, const Field& field, int32_t integer) {
  return build.add(Op::Int32Equal,
                   {build.add(Op::UnboxInt32, {build.load(generator, field)}), build.edit.int32(integer)});
}

bool can_allocate_frame(Editor& edit, Node creation, ShapeId shape) {
  return can_allocate(edit.facts, shape) && edit.facts[creation.function()].register_count <= kMostRegisters;
}

// The words of a JSSuspendable. An async function's promise follows them.
Node allocate_frame(Builder& build, Node creation, ShapeId shape, Node promise = {}) {
  Editor& edit = build.edit;
  const std::vector<Node> registers(edit.facts[creation.function()].register_count, edit.undefined());
  const Node nothing = edit.number(0), saved = allocate_elements(build, ElementsKind::Packed, registers);
  std::vector<Node> words{nothing, saved, edit.number(layout::kGeneratorRunning), nothing, nothing, creation.value()};
  if (promise) words.push_back(promise);
  return allocate_object(build, shape, {}, words);
}

void create_generator(Editor& edit, Node creation) {
  const std::optional<ConstantId> closure = as_constant(creation.value());
  if (!closure) return;
  const ConstructorFact& generators = edit.facts.constructor(*closure);
  if (!can_allocate_frame(edit, creation, generators.initial_shape) || !edit.rewrite(creation, "allocate-generator"))
    return;
  edit.assume(generators.assumptions);
  Splice build(edit, creation);
  build.finish(allocate_frame(build, creation, generators.initial_shape));
}

bool is_new_generator(Node value) {
  const Node origin = unrefined(value);
  return origin.is(Op::Allocate) && origin.cell_kind() == CellKind::Generator;
}

// The start of a `for…of`, which would hand the generator to the runtime.
void find_iterator_method(Editor& edit, Node lookup) {
  if (!is_new_generator(lookup.value()) || lookup.failures().count > 0) return;
  const ShapeId shape = unrefined(lookup.value()).shape();
  const ConstantId name = edit.facts.root("Symbol.iterator").value;
  if (name == ConstantId::None) return;
  const PropertyFact& method = edit.facts.property(shape, name, Access::Get);
  if (method.kind != PropertyFact::Kind::Constant || edit.facts[method.value].type != TypeMask::Callable) return;
  if (!edit.rewrite(lookup, "known-iterator-method")) return;
  edit.assume(method.assumptions);
  Splice build(edit, lookup);
  check_shapes(build, lookup.value(), std::span(&shape, 1));
  build.finish(edit.constant(method.value));
}

void begin_resumption(Editor& edit, Node begin) {
  if (begin.failures().count > 0) return void(edit.missed(begin, "it has met a running generator, or another object"));
  if (!edit.rewrite(begin, "begin-resumption")) return;
  Splice build(edit, begin);
  const Node generator = checked_generator(build, begin.left());
  const auto is_not_in = [&](int32_t state) {
    return build.add(Op::Not, {holds(build, generator, fields::generator_state(), state)});
  };
  build.add(Op::CheckTrue, {is_not_in(layout::kGeneratorRunning)}, {DeoptReason::WrongValue});
  const Node can_go_on = is_not_in(layout::kGeneratorFinished);
  build.store(generator, fields::generator_input(), begin.right());
  build.store(generator, fields::resume_mode(), edit.number(layout::kResumedByNext));
  build.finish(edit.box(can_go_on));
}

void end_resumption(Editor& edit, Node end) {
  if (!edit.rewrite(end, "end-resumption")) return;
  Splice build(edit, end);
  const auto outcome = [&](ResumptionOutcome which) { return edit.int32(static_cast<int32_t>(which)); };
  const Node generator = checked_generator(build, end.value());
  Join done;
  const Node suspended =
      build.branch(holds(build, generator, fields::generator_state(), layout::kGeneratorRunning), Likelihood::Unlikely);
  build.store(generator, fields::generator_state(), edit.number(layout::kGeneratorFinished));
  // This only helps the collector, and would force the registers of a new generator into memory.
  if (!is_new_generator(generator)) {
    build.store(generator, fields::generator_context(), edit.number(0));
    build.store(generator, fields::generator_registers(), edit.number(0));
  }
  build.jump(done, {edit.box(outcome(ResumptionOutcome::Finished))});
  build.set_control(suspended);
  const Node delegates = holds(build, generator, fields::resume_mode(), layout::kDelegating);
  const Node chosen =
      build.add(Op::Select, {delegates, outcome(ResumptionOutcome::Delegated), outcome(ResumptionOutcome::Yielded)},
                {Rep::Int32});
  build.jump(done, {edit.box(chosen)});
  build.finish(done);
}

void mark_delegation(Editor& edit, Node mark) {
  if (!edit.rewrite(mark, "mark-delegation")) return;
  Splice build(edit, mark);
  build.store(mark.right(), fields::resume_mode(), edit.number(layout::kDelegating));
  build.finish(mark.left());
}

Node call_intrinsic(Builder& build, Intrinsic intrinsic, Nodes arguments) {
  return build.add(Op::JSCallRuntime, arguments, {build.edit.facts.text(info(intrinsic).name)});
}

// With resolve_promise, this leaves the frame to the paths that await or throw.
void enter_async_function(Editor& edit, Node entry) {
  const ShapeId shape = edit.facts.root_shape("async_frame");
  if (!can_allocate_frame(edit, entry, shape) || !edit.rewrite(entry, "allocate-async-frame")) return;
  Splice build(edit, entry);
  // The promise is not the bytecode's result. Nobody has seen it yet, so an exit may as well start again.
  build.state_after = build.state_before;
  build.finish(allocate_frame(build, entry, shape, call_intrinsic(build, Intrinsic::CreatePromise, {})));
}

void resolve_promise(Editor& edit, Node resolution) {
  if (!edit.rewrite(resolution, "resolve-own-promise")) return;
  Splice build(edit, resolution);
  const Node promise = build.load(resolution.right(), fields::async_promise());
  build.finish(call_intrinsic(build, Intrinsic::ResolvePromise, {resolution.left(), promise}));
}

}  // namespace

// The function is checked, and not the closure: a resumption finds its context in the generator.
void speculate_resumption(Editor& edit, Node entry) {
  with_guess(edit, entry, [&](const Guess& guess) {
    const Site& site = guess.seen;
    const FunctionId function = site.value == ConstantId::None ? site.callee : edit.facts[site.value].function;
    if (site.state != Site::State::Specific || function == FunctionId::None || entry.failures().count >= 2)
      return void(edit.missed(entry, "it has resumed several functions"));
    if (!edit.rewrite(entry, "resume-directly")) return;
    Splice build(edit, entry);
    const Node generator = checked_generator(build, entry.value());
    const Node closure =
        build.add(Op::CheckFunction, {build.load_immutable(generator, fields::generator_function())}, {function});
    build.finish(build.add(Op::CallFunction, {closure, edit.undefined(), generator}, {function, entry.site_id()}));
  });
}

void inline_generators(Editor& edit) {
  for_each_fixed_node(edit.graph, {Op::JSCallRuntime}, [&](Node node) {
    const auto intrinsic = find_intrinsic(edit.facts[node.text()]);
    if (!intrinsic) return;
    switch (*intrinsic) {
      case Intrinsic::CreateGenerator: return create_generator(edit, node);
      case Intrinsic::GetIteratorMethod: return find_iterator_method(edit, node);
      case Intrinsic::BeginResumption: return begin_resumption(edit, node);
      case Intrinsic::EndResumption: return end_resumption(edit, node);
      case Intrinsic::MarkDelegation: return mark_delegation(edit, node);
      case Intrinsic::AsyncFunctionEnter: return enter_async_function(edit, node);
      case Intrinsic::AsyncFunctionResolve: return resolve_promise(edit, node);
      default: return;
    }
  });
}

}  // namespace seafan
