// DisposableStack and AsyncDisposableStack.
#include "runtime/builtins/builtin.h"
#include "runtime/language/disposal.h"
#include "runtime/language/native_closure.h"
#include "runtime/language/promise.h"

namespace seafan {
namespace {

struct Resource : Cell {
  Ref<Resource> earlier;
  Slot value;
  Slot method;  // undefined for the null or undefined that an asynchronous stack awaits
};

// A stack is an ordinary object that keeps this under a private symbol.
struct Resources : Cell {
  void push(Runtime& rt, Value value, Value method) {
    auto* resource = rt.heap.allocate<Resource>(CellKind::Record);
    resource->earlier.init(latest.get_or_null());
    resource->value.init(value);
    resource->method.init(method);
    latest.set(this, resource);
  }

  Resource* pop() {
    Resource* resource = latest.get_or_null();
    if (resource) latest.set(this, resource->earlier.get_or_null());
    return resource;
  }

  // Calls the resource's method. A failure is kept, and gives the hole.
  Value dispose_of(Runtime& rt, const Resource& resource) {
    const Value result = call(rt, resource.method, resource.value);
    if (!result.is_exception()) return result;
    note_failure(rt, rt.take_exception());
    return Value::hole();
  }

  void note_failure(Runtime& rt, Value thrown) { error.set(this, combine_errors(rt, thrown, error)); }

  Ref<Resource> latest;
  Slot error;  // the hole until a disposal fails
  SmiField<bool> is_disposed;
  SmiField<bool> has_awaited;
  SmiField<bool> must_await;
};

template <Builtin type>
struct ResourcesKey final : RuntimeState, Root {
  explicit ResourcesKey(Runtime& rt) : Root(rt.heap) { symbol = Symbol::make(rt, nullptr, Symbol::kPrivateFlag); }
  void trace(Tracer& tracer) override { tracer.visit_cell(symbol); }

  Symbol* symbol = nullptr;
};

template <Builtin type>
constexpr bool kIsAsync = type == Builtin::AsyncDisposableStack;

template <Builtin type>
JSObject* make_stack(Runtime& rt, JSObject* prototype, Resource* latest) {
  auto* resources = rt.heap.allocate<Resources>(CellKind::Record);
  resources->latest.init(latest);
  resources->error.init(Value::hole());
  auto* stack = JSObject::make<JSObject>(rt, prototype, CellKind::Object);
  stack->put(rt, rt.state<ResourcesKey<type>>().symbol, resources, kReadOnly);
  return stack;
}

template <Builtin type>
Maybe<Resources*> resources_of(Runtime& rt, const NativeCall& call) {
  if (!call.receiver.has_kind(CellKind::Object)) return throw_incompatible_receiver(rt, call);
  const Value resources = call.receiver.as<JSObject>()->peek(rt, rt.state<ResourcesKey<type>>().symbol);
  if (!resources.has_kind(CellKind::Record)) return throw_incompatible_receiver(rt, call);
  return resources.as<Resources>();
}

template <Builtin type>
Maybe<Resources*> open_resources_of(Runtime& rt, const NativeCall& call) {
  Resources* resources = JS_TRY(resources_of<type>(rt, call));
  if (!resources->is_disposed.value) return resources;
  return throw_error(rt, Builtin::ReferenceError, "Cannot call {} on an already-disposed DisposableStack",
                     call.callee->info->builtin_name);
}

template <Builtin type>
Value construct_stack(Runtime& rt, const NativeCall& call) {
  JS_TRY(require_new(rt, call));
  return make_stack<type>(rt, JS_TRY(prototype_from_constructor(rt, call.new_target, type)), nullptr);
}

template <Builtin type>
Value is_disposed(Runtime& rt, const NativeCall& call) {
  return Value::boolean(JS_TRY(resources_of<type>(rt, call))->is_disposed.value);
}

template <Builtin type>
Value use(Runtime& rt, const NativeCall& call) {
  Resources* resources = JS_TRY(open_resources_of<type>(rt, call));
  if (!call[0].is_nullish()) {
    resources->push(rt, call[0], JS_TRY(dispose_method_of(rt, call[0], kIsAsync<type>)));
  } else if (kIsAsync<type>) {
    resources->push(rt, Value::undefined(), Value::undefined());
  }
  return call[0];
}

// Captures a callback and its argument.
Value release_adopted(Runtime& rt, const NativeCall& request) {
  return call(rt, request.callee->captured(0).get(), Value::undefined(), {request.callee->captured(1).get()});
}

template <Builtin type>
Value adopt(Runtime& rt, const NativeCall& call) {
  Resources* resources = JS_TRY(open_resources_of<type>(rt, call));
  if (!call[1].is_callable()) return throw_not_a_function(rt, call[1]);
  resources->push(rt, Value::undefined(), make_closure<release_adopted, 0>(rt, capture(rt, {call[1], call[0]})));
  return call[0];
}

template <Builtin type>
Value defer(Runtime& rt, const NativeCall& call) {
  Resources* resources = JS_TRY(open_resources_of<type>(rt, call));
  if (!call[0].is_callable()) return throw_not_a_function(rt, call[0]);
  resources->push(rt, Value::undefined(), call[0]);
  return Value::undefined();
}

template <Builtin type>
Value move_resources(Runtime& rt, const NativeCall& call) {
  Resources* resources = JS_TRY(open_resources_of<type>(rt, call));
  JSObject* stack = make_stack<type>(rt, rt.prototype(type), resources->latest.get_or_null());
  resources->latest.init(nullptr);
  resources->is_disposed.value = true;
  return stack;
}

Value dispose(Runtime& rt, const NativeCall& call) {
  Resources* resources = JS_TRY(resources_of<Builtin::DisposableStack>(rt, call));
  if (std::exchange(resources->is_disposed.value, true)) return Value::undefined();
  while (const Resource* resource = resources->pop()) (void)resources->dispose_of(rt, *resource);
  if (resources->error->is_hole()) return Value::undefined();
  return throw_value(rt, resources->error);
}

void continue_disposal(Runtime& rt, Resources* resources, JSPromise* done);

// Captures the resources and the promise of disposeAsync.
template <bool is_rejection>
Value after_await(Runtime& rt, const NativeCall& call) {
  auto* resources = call.callee->captured(0)->as<Resources>();
  if (is_rejection) resources->note_failure(rt, call[0]);
  continue_disposal(rt, resources, call.callee->captured(1)->as<JSPromise>());
  return Value::undefined();
}

// False if the value failed at once, so that nothing will resume the disposal.
bool await_then_continue(Runtime& rt, Value value, Resources* resources, JSPromise* done) {
  resources->has_awaited.value = true;
  Maybe<JSPromise*> awaited = promise_resolve(rt, value);
  if (awaited.is_exception()) {
    resources->note_failure(rt, rt.take_exception());
    return false;
  }
  Context* shared = capture(rt, {resources, done});
  (*awaited)->then(rt, make_closure<after_await<false>>(rt, shared), make_closure<after_await<true>>(rt, shared));
  return true;
}

void continue_disposal(Runtime& rt, Resources* resources, JSPromise* done) {
  while (const Resource* resource = resources->pop()) {
    if (resource->method->is_undefined()) {
      resources->must_await.value = true;
    } else if (const Value result = resources->dispose_of(rt, *resource); !result.is_hole()) {
      if (await_then_continue(rt, result, resources, done)) return;
    }
  }
  const bool owes_await = resources->must_await.value && !resources->has_awaited.value;
  if (owes_await && await_then_continue(rt, Value::undefined(), resources, done)) return;
  resources->error->is_hole() ? done->resolve(rt, Value::undefined()) : done->reject(rt, resources->error);
}

Value dispose_async(Runtime& rt, const NativeCall& call) {
  JSPromise* done = JSPromise::make(rt);
  Maybe<Resources*> resources = resources_of<Builtin::AsyncDisposableStack>(rt, call);
  if (resources.is_exception()) {
    done->reject(rt, rt.take_exception());
  } else if (std::exchange((*resources)->is_disposed.value, true)) {
    done->resolve(rt, Value::undefined());
  } else {
    continue_disposal(rt, *resources, done);
  }
  return done;
}

template <Builtin type>
Installer install_stack(Runtime& rt) {
  Installer::for_constructor(rt, type, 0, construct_stack<type>);
  return Installer::for_prototype(rt, type)
      .methods({{"use", 1, use<type>},
                {"adopt", 2, adopt<type>},
                {"defer", 1, defer<type>},
                {"move", 0, move_resources<type>}})
      .accessors({{"disposed", is_disposed<type>}});
}

}  // namespace

void install_disposable_stacks(Runtime& rt) {
  install_stack<Builtin::DisposableStack>(rt)
      .methods({{"dispose", 0, dispose}})
      .alias("@@dispose", "dispose")
      .to_string_tag("DisposableStack");
  install_stack<Builtin::AsyncDisposableStack>(rt)
      .methods({{"disposeAsync", 0, dispose_async}})
      .alias("@@asyncDispose", "disposeAsync")
      .to_string_tag("AsyncDisposableStack");
}

}  // namespace seafan
