// Async generators: a queue of requests, served one at a time by a suspended frame.
#include "runtime/builtins/builtin.h"
#include "runtime/language/suspendable.h"
#include "runtime/operations/iteration.h"

namespace seafan {
namespace {

// One call of next, return or throw. Its flags are the ResumeMode.
struct Request : Cell {
  Ref<Request> next;
  Slot value;
  Ref<JSPromise> promise;
};

class JSAsyncGenerator : public JSSuspendable {
 public:
  static constexpr CellKind kKind = CellKind::AsyncGenerator;

  void enqueue(Runtime& rt, ResumeMode mode, Value value, JSPromise* promise) {
    auto* request = rt.heap.allocate<Request>(CellKind::Record);
    request->flags = static_cast<uint16_t>(mode);
    request->value.init(value);
    request->promise.init(promise);
    first_ ? last_->next.set(last_.get(), request) : first_.set(this, request);
    last_.set(this, request);
    serve_requests(rt);
  }

  void continue_with(Runtime& rt, ResumeMode mode, Value value) {
    step(rt, mode, value);
    serve_requests(rt);
  }

  JSPromise* first_promise() const { return first_ ? first_->promise.get() : nullptr; }
  void note_await() { is_awaiting_.value = true; }

 private:
  void serve_requests(Runtime& rt) {
    while (first_ && !is_serving_.value) {
      is_serving_.value = true;
      const auto mode = static_cast<ResumeMode>(first_->flags);
      if (state.value == kSuspendedAtStart && mode != ResumeMode::Next) state.value = kFinished;
      if (mode != ResumeMode::Return) {
        step(rt, mode, first_->value);
      } else if (await(rt, this, first_->value, mode).is_exception()) {
        step(rt, ResumeMode::Throw, rt.take_exception());
      }
    }
  }

  // Answers the first request, unless the function awaits on the way.
  void step(Runtime& rt, ResumeMode mode, Value input) {
    if (state.value == kFinished) {
      return answer(rt, mode == ResumeMode::Next ? Value::undefined() : input, mode == ResumeMode::Throw);
    }
    is_awaiting_.value = false;
    const Value result = resume(rt, this, mode, input);
    if (result.is_exception()) return answer(rt, rt.take_exception(), /*is_error=*/true);
    if (!is_awaiting_.value) answer(rt, result, /*is_error=*/false);
  }

  void answer(Runtime& rt, Value value, bool is_error) {
    Request* request = first_.get();
    first_.set(this, request->next.get_or_null());
    request->next.init(nullptr);
    JSPromise* promise = request->promise.get();
    is_error ? promise->reject(rt, value)
             : promise->resolve(rt, make_iterator_result(rt, value, state.value == kFinished));
    is_serving_.value = false;
  }

  Ref<Request> first_;
  Ref<Request> last_;
  SmiField<bool> is_serving_;
  SmiField<bool> is_awaiting_;
};

template <ResumeMode mode>
Value request(Runtime& rt, const NativeCall& call) {
  JSPromise* promise = JSPromise::make(rt);
  Maybe<JSAsyncGenerator*> generator = receiver_as<JSAsyncGenerator>(rt, call);
  generator.is_exception() ? promise->reject(rt, rt.take_exception())
                           : (*generator)->enqueue(rt, mode, call[0], promise);
  return promise;
}

}  // namespace

JSObject* make_async_generator(Runtime& rt, JSObject* prototype, JSFunction* function) {
  return make_suspendable<JSAsyncGenerator>(rt, prototype, function);
}

void note_await(JSSuspendable* async_generator) { static_cast<JSAsyncGenerator*>(async_generator)->note_await(); }

void continue_async_generator(Runtime& rt, JSSuspendable* frame, ResumeMode mode, Value input) {
  static_cast<JSAsyncGenerator*>(frame)->continue_with(rt, mode, input);
}

JSPromise* promise_of_async_generator(JSSuspendable* frame) {
  return static_cast<JSAsyncGenerator*>(frame)->first_promise();
}

void install_async_generator(Runtime& rt) {
  Installer::for_prototype(rt, Builtin::AsyncIterator)
      .methods({{"@@asyncIterator", 0, [](Runtime&, const NativeCall& call) { return call.receiver; }}});
  Installer::for_prototype(rt, Builtin::AsyncGenerator)
      .methods({{"next", 1, request<ResumeMode::Next>},
                {"return", 1, request<ResumeMode::Return>},
                {"throw", 1, request<ResumeMode::Throw>}})
      .to_string_tag("AsyncGenerator");
}

}  // namespace seafan
