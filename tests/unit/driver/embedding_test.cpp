#include "driver/embedding.h"

#include <gtest/gtest.h>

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
