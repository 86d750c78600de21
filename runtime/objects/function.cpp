// Makes functions.
#include "runtime/objects/function.h"

#include "frontend/bytecode/function_template.h"
#include "runtime/objects/tables.h"
#include "runtime/objects/upcalls.h"

namespace seafan {
namespace {

static_assert(offsetof(JSFunction, info) == layout::kFunctionInfo);
static_assert(offsetof(JSFunction, context) == layout::kFunctionContext);
static_assert(offsetof(JSFunction, prototype_data) == layout::kFunctionPrototype);
static_assert(offsetof(JSSuspendable, context) == layout::kGeneratorContext);
static_assert(offsetof(JSSuspendable, registers) == layout::kGeneratorRegisters);
static_assert(offsetof(JSSuspendable, state) == layout::kGeneratorState);
static_assert(offsetof(JSSuspendable, input) == layout::kGeneratorInput);
static_assert(offsetof(JSSuspendable, resume_mode) == layout::kGeneratorResumeMode);

struct CodeOwner final : Payload {
  CodeOwner(std::shared_ptr<FunctionTemplate> code, const Foreign* outer) : code(std::move(code)), outer(outer) {}
  void trace(Tracer& tracer) override { tracer.visit_cell(outer); }

  std::shared_ptr<FunctionTemplate> code;
  const Foreign* outer;  // the outermost counts for the syntax tree, which lives as long as any of its functions
};

// Roughly what the parser keeps of a source.
size_t syntax_tree_bytes(const FunctionTemplate& code) {
  constexpr size_t kFixedBytes = 12000;
  constexpr size_t kBytesPerCharacter = 8;
  return code.is_builtin ? 0 : kFixedBytes + code.source->text().size() * kBytesPerCharacter;
}

ConstructorKind constructor_kind_of(FunctionKind kind) {
  if (kind == FunctionKind::DerivedConstructor) return ConstructorKind::Derived;
  return kind == FunctionKind::Normal || kind == FunctionKind::BaseConstructor ? ConstructorKind::Base
                                                                               : ConstructorKind::None;
}

ClosureFamily family_of(const FunctionTemplate* code) {
  switch (code->kind) {
    case FunctionKind::Normal: return code->is_strict ? ClosureFamily::Strict : ClosureFamily::Sloppy;
    case FunctionKind::BaseConstructor:
    case FunctionKind::DerivedConstructor: return ClosureFamily::Class;
    case FunctionKind::Generator: return ClosureFamily::Generator;
    case FunctionKind::Async:
    case FunctionKind::AsyncArrow: return ClosureFamily::Async;
    case FunctionKind::AsyncGenerator: return ClosureFamily::AsyncGenerator;
    default: return ClosureFamily::Method;
  }
}

Shape* make_closure_shape(Runtime& rt, ClosureFamily family) {
  const Builtin parent = family == ClosureFamily::Generator        ? Builtin::GeneratorFunction
                         : family == ClosureFamily::Async          ? Builtin::AsyncFunction
                         : family == ClosureFamily::AsyncGenerator ? Builtin::AsyncGeneratorFunction
                                                                   : Builtin::Function;
  Shape* shape = Shape::make_root(rt, rt.prototype(parent), ObjectLayout::of<JSFunction>(CellKind::Function), 0);
  const auto add = [&](PropertyKey name, Attributes attributes) {
    shape = shape->follow(rt, {Transition::Type::Add, PropertyKind::Computed, attributes, name.as_name()});
  };
  add(rt.name<"length">(), kConfigurable);
  add(rt.name<"name">(), kConfigurable);
  if (family == ClosureFamily::Sloppy) {
    add(rt.name<"arguments">(), kReadOnly);
    add(rt.name<"caller">(), kReadOnly);
  }
  if (family != ClosureFamily::Method && family != ClosureFamily::Async)
    add(rt.name<"prototype">(), family == ClosureFamily::Class ? kReadOnly : kWritable);
  return shape;
}

}  // namespace

FunctionInfo* FunctionInfo::make(Runtime& rt, std::shared_ptr<FunctionTemplate> code, const FunctionInfo* outer) {
  FunctionTemplate* literal = code.get();
  Foreign* owner =
      rt.heap.allocate_foreign(std::make_unique<CodeOwner>(std::move(code), outer ? outer->code_owner.get() : nullptr),
                               sizeof(FunctionTemplate) + (outer ? 0 : syntax_tree_bytes(*literal)));
  FunctionInfo* info =
      make_native(rt, nullptr, String::intern(rt, literal->name), literal->length, constructor_kind_of(literal->kind));
  info->entry = enter_unprepared;
  info->code = literal;
  info->family = family_of(literal);
  info->code_owner.init(owner);
  return info;
}

FunctionInfo* FunctionInfo::make_native(Runtime& rt, NativeFunction native, String* name, uint32_t length,
                                        ConstructorKind constructor) {
  auto* info = rt.heap.allocate<FunctionInfo>(kKind);
  info->entry = enter_native;
  info->native = native;
  info->length = length;
  info->constructor_kind = constructor;
  info->name.init(name);
  return info;
}

Shape* JSFunction::closure_shape(Runtime& rt, FunctionInfo* info) {
  const ClosureFamily family = info->family;
  Shape*& shape = rt.state<ObjectTables>().closure_shapes[static_cast<size_t>(family)];
  if (!shape) [[unlikely]]
    shape = make_closure_shape(rt, family);
  return shape;
}

JSFunction* JSFunction::make(Runtime& rt, FunctionInfo* info, Context* context) {
  if (info->closure_count < 2 && ++info->closure_count == 2 && info->single_closure)
    info->single_closure->revoke(rt, "a function got a second closure");
  const uint32_t shape_id = closure_shape(rt, info)->id();
  auto* function = static_cast<JSFunction*>(rt.heap.allocate_uninitialized(sizeof(JSFunction)));
  *static_cast<Cell*>(function) = {shape_id, CellKind::Function};
  function->properties.init(rt.empty_fixed_array);
  function->elements.init(rt.empty_fixed_array);
  function->info.init(info);
  function->context.init(context);
  function->prototype_data.init(Value::smi(0));
  return function;
}

JSFunction* JSFunction::make_native(Runtime& rt, NativeFunction native, std::string_view name, uint32_t length,
                                    Arguments captured) {
  Context* context = rt.global_context;
  if (captured.size()) {
    context = Context::make(rt, context, captured.size(), 0);
    for (size_t i = 0; i < captured.size(); ++i) context->slots()[i].init(captured[i]);
  }
  String* text = name.empty() ? rt.empty_string : String::intern(rt, name);
  return make(rt, FunctionInfo::make_native(rt, native, text, length), context);
}

}  // namespace seafan
