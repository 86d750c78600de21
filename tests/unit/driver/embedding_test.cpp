#include "driver/embedding.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

#include "ir/text/parser.h"

using namespace seafan;

static std::string error_of(auto work) {
  try {
    work();
  } catch (const VmError& error) {
    return error.what();
  }
  return "no error";
}

#define EXPECT_ERROR(statement, words) EXPECT_PRED_FORMAT2(testing::IsSubstring, words, error_of([&] { statement; }))

TEST(Embedding, ValuesCrossBothWays) {
  Vm vm;
  for (const HostValue& value : {HostValue(), HostValue(true), HostValue(-1.5), HostValue(std::string("é\0😀", 7))})
    EXPECT_EQ(vm.call("x => x", {value}), value);
  EXPECT_EQ(vm.run("[1, [2, 3]]"), HostValue("1,2,3"));
  EXPECT_EQ(vm.run("Symbol('s')"), HostValue("Symbol(s)"));
  EXPECT_EQ(vm.call("Math.max", {1.0, 7.0}), HostValue(7.0));
}

TEST(Embedding, AMethodGetsItsReceiver) {
  Vm vm;
  vm.run(R"(
    'use strict';
    let reads = 0;
    const counter = {total: 0, add(a, b) { return this.total += a + b; }};
    const app = {get counter() { reads++; return counter; }};
    function receiver() { return this; })");
  EXPECT_EQ(vm.call("counter.add", {1.0, 2.0}), HostValue(3.0));
  EXPECT_EQ(vm.call("app.counter['add'] // a comment", {1.0, 2.0}), HostValue(6.0));
  EXPECT_EQ(vm.call("app?.counter.add", {1.0, 2.0}), HostValue(9.0));
  EXPECT_EQ(vm.run("reads"), HostValue(2.0));
  EXPECT_EQ(vm.call("'a-b'.split", {"-"}), HostValue("a,b"));
  EXPECT_EQ(vm.call("receiver"), HostValue());
  EXPECT_EQ(vm.call("(counter.total, receiver)"), HostValue());
  EXPECT_ERROR(vm.call("counter.missing"), "counter.missing is not a function");
}

TEST(Embedding, FlagsMeanWhatTheyDoForTheCommand) {
  const std::string counts = testing::TempDir() + "embedded-counts.json";
  Vm predictable({"--predictable"}), counting({"--count-ops=" + counts});
  EXPECT_EQ(counting.run("Math.random()"), predictable.run("Math.random()"));
  EXPECT_ERROR(Vm({""}), "'' is not a flag");
  EXPECT_ERROR(Vm({"xopt"}), "'xopt' is not a flag");
  EXPECT_ERROR(Vm({"--bisect"}), "only for the seafan command");
  EXPECT_ERROR(Vm({"--run"}), "flags of seafan-opt");
  EXPECT_ERROR(Vm({"--explain=yaml"}), "takes \"json\"");
  EXPECT_ERROR(Vm({"--html=" + counts + "/page.html"}), "cannot write");
  const Vm explained({"--explain=" + counts});
  EXPECT_ERROR(Vm({"--explain"}), "only one engine on a thread");
}

TEST(Embedding, JobsAndTimersRunButTheProgramDoesNotEnd) {
  Vm vm;
  vm.run("var log = ''; process.on('exit', () => log += 'exit')");
  vm.run("setTimeout(() => log += 'timer'); Promise.resolve().then(() => log += 'job ')");
  EXPECT_EQ(vm.run("log"), HostValue("job timer"));
}

TEST(Embedding, ErrorsLeaveItWorking) {
  EXPECT_ERROR(Vm({"--bakend=graph"}), "bakend");
  EXPECT_ERROR(Vm({"--passes=folt"}), "unknown pass 'folt'");
  Vm vm;
  vm.run("function idle() {}");
  EXPECT_ERROR(vm.run("\nlet = = 1", "mine.js"), "mine.js:2");
  EXPECT_ERROR(vm.call("() => null.x"), "TypeError");
  EXPECT_ERROR(vm.call("Math.PI"), "Math.PI is not a function");
  EXPECT_ERROR(vm.graph("idle"), "it has never run");
  EXPECT_ERROR(vm.graph("Math.max"), "it is native");
  EXPECT_EQ(vm.run("6 * 7"), HostValue(42.0));
}

TEST(Embedding, AGraphFollowsTheFeedback) {
  Vm vm;
  vm.run("function add(a, b) { return a + b; } add(1, 2)");
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "CheckedInt32Add", vm.graph("add"));
  vm.call("add", {0.5, 2.0});
  EXPECT_PRED_FORMAT2(testing::IsSubstring, "Float64Add", vm.graph("add"));
  EXPECT_EQ(parse_ir(vm.graph("add"))[0]->graphs.size(), 1U);
}

TEST(Embedding, ThreadsEachHaveTheirOwn) {
  const auto work = [] {
    Vm vm({"--predictable"});
    vm.run(R"(
      function count(n) {
        let list = null, sum = 0;
        for (let i = 0; i < n; i++) list = {i, next: i % 100 ? list : null}, sum += list.i;
        return sum;
      })");
    EXPECT_EQ(vm.call("count", {1e6}), HostValue(499999500000.0));
  };
  std::thread first(work), second(work);
  first.join();
  second.join();
  work();
}

using Values = std::vector<JsValue>;

TEST(Embedding, ValuesOutliveCollections) {
  Vm vm({"--expose-gc", "--stress-gc=7"});
  JsValue kept = vm.object({{"name", "fan"}, {"sizes", vm.array({1, 2.5, nullptr, 1e300})}});
  vm.evaluate("target => { globalThis.weak = new WeakRef(target); }").call({kept});
  vm.run_pending_work();
  vm.run("gc()");
  EXPECT_EQ(vm.evaluate("weak.deref()"), kept);
  EXPECT_EQ(kept.keys(), (std::vector<std::string>{"name", "sizes"}));
  EXPECT_EQ(kept.get("sizes").items(), (Values{1, 2.5, nullptr, 1e300}));
  kept.get("sizes").set(4, true);
  EXPECT_EQ(vm.evaluate("JSON.stringify").call({kept}).as_string(),
            R"({"name":"fan","sizes":[1,2.5,null,1e+300,true]})");
}

TEST(Embedding, ValuesThatAreDroppedDie) {
  Vm vm({"--expose-gc"});
  const JsValue watch = vm.evaluate("var weak = []; target => { weak.push(new WeakRef(target)); }");
  for (int i = 0; i < 100; ++i) watch.call({vm.object()});
  vm.run_pending_work();
  // The stack is scanned conservatively, and may keep a few.
  EXPECT_LT(vm.evaluate("gc(); weak.filter(ref => ref.deref()).length").as_number(), 10);
}

TEST(Embedding, ValuesKeepTheirTypes) {
  using enum JsValue::Type;
  Vm vm;
  std::vector<JsValue::Type> types;
  const Values all = vm.evaluate("[undefined, null, true, -0, '\\ud800', Symbol(), 1n, {}, [], class {}]").items();
  for (const JsValue& value : all) types.push_back(value.type());
  EXPECT_EQ(types, (std::vector{Undefined, Null, Boolean, Number, String, Symbol, BigInt, Object, Array, Function}));
  EXPECT_EQ(vm.evaluate("(zero, text) => Object.is(zero, -0) && text.charCodeAt(0)").call({all[3], all[4]}), 0xd800);
  EXPECT_EQ(vm.global().get("Date").construct({7}).get(vm.evaluate("Symbol.toPrimitive")).type(), Function);
  EXPECT_EQ(vm.object({{"__proto__", 1}}).keys(), std::vector<std::string>{"__proto__"});
  EXPECT_ERROR(all[4].as_number(), "expected a number, but got a string");
  EXPECT_ERROR(all[1].get("x"), "expected an object, but got null");
  EXPECT_ERROR(all[7].call(), "expected a function, but got an object");
  EXPECT_ERROR(vm.evaluate("Object.freeze({})").set("x", 1), "TypeError");
  EXPECT_ERROR(vm.evaluate("new Array(4e9)").items(), "read them with get");
}

TEST(Embedding, AValueBelongsToItsVm) {
  JsValue orphan;
  {
    Vm first, second;
    orphan = first.object();
    orphan.set("self", first.function("self", 0, [orphan](const Values&, const JsValue&) { return orphan; }));
    EXPECT_ERROR(second.global().set("stolen", orphan), "belongs to another Vm");
  }
  EXPECT_ERROR(orphan.get("self"), "has been destroyed");
}

TEST(Embedding, HostFunctionsAreCalledFromEveryTier) {
  Vm vm({"--always-opt", "--stress-gc=101"});
  vm.global().set("scale", vm.function("scalé", 2, [](const Values& arguments, const JsValue& receiver) -> JsValue {
    if (arguments[1].type() == JsValue::Type::Undefined)
      return receiver.get("factor").as_number() * arguments[0].as_number();
    return arguments[1].call({arguments[0]});
  }));
  EXPECT_EQ(vm.evaluate("scale.name + scale.length"), "scalé2");
  EXPECT_EQ(vm.evaluate(R"(
    const unit = {factor: 3, scale};
    let sum = 0;
    for (let i = 0; i < 100; i++) sum += unit.scale(i) + scale(i, n => -n);
    sum)"),
            9900);
  EXPECT_ERROR(vm.run("(function down() { scale(0, down); })()"), "Maximum call stack size exceeded");
}

TEST(Embedding, ExceptionsCrossBothWays) {
  Vm vm;
  const JsValue fail = vm.function("fail", 1, [](const Values& arguments, const JsValue&) -> JsValue {
    if (arguments[0] == "c++") throw std::runtime_error("the disk is full");
    if (arguments[0] == "value") throw JsError(42);
    return arguments[0].call();
  });
  const JsValue caught = vm.evaluate("(f, x) => { try { f(x); } catch (error) { return String(error); } }");
  EXPECT_EQ(caught.call({fail, "c++"}), "Error: the disk is full");
  EXPECT_EQ(caught.call({fail, "value"}), "42");
  EXPECT_EQ(caught.call({fail, 1}), "TypeError: expected a function, but got a number");

  vm.global().set("fail", fail);
  vm.run("function inner() { throw globalThis.thrown = new RangeError('far'); }\nfunction outer() { fail(inner); }",
         "lib.js");
  try {
    vm.global().get("outer").call();
    FAIL();
  } catch (const JsError& error) {
    EXPECT_EQ(error.value, vm.global().get("thrown"));
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "RangeError: far\n    at inner (lib.js:1:", error.stack);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "at outer (lib.js:2:", error.stack);
  }
}

TEST(Embedding, JobsWaitWhileJavaScriptRuns) {
  Vm vm;
  vm.global().set("nested", vm.function("nested", 0, [&](const Values&, const JsValue&) {
    return vm.evaluate("log += 'nested '");
  }));
  vm.run("var log = ''; Promise.resolve().then(() => log += 'job'); nested(); log += 'end '");
  EXPECT_EQ(vm.evaluate("log"), "nested end job");
}

TEST(Embedding, CompilingInstallsTheCodeAndGivesItsGraph) {
  Vm::Compiled compiled;
  {
    Vm vm({"--allow-natives-syntax"});
    const JsValue add = vm.evaluate("function add(a, b) { return a + b; } add");
    add.call({1, 2});
    compiled = vm.compile(add);
    EXPECT_EQ(vm.evaluate("%ActiveTierIsTurbofan(add)"), true);
    EXPECT_EQ(add.call({"a", 1}), "a1");

    const JsValue fresh = vm.evaluate("a => a * 2");
    EXPECT_PRED_FORMAT2(testing::IsSubstring, "JSMul", vm.compile(fresh).text);
    EXPECT_EQ(fresh.call({"4"}), 8);
    EXPECT_ERROR(vm.compile(vm.evaluate("Math.max")), "no function written in JavaScript");
  }
  EXPECT_EQ(std::ranges::count(compiled.graph->nodes(), Op::CheckedInt32Add, &Node::op), 1);
  Vm interpreter({"--no-opt"});
  EXPECT_ERROR(interpreter.compile(interpreter.evaluate("() => 1")), "--no-opt");
}
