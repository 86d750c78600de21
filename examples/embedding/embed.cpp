// Runs a script that calls back into C++, reads what it builds, catches its exception, and prints the graph that the
// optimizer makes of one function. The arguments are flags of `seafan`, such as --backend=graph.
#include <iostream>

#include "driver/embedding.h"

using seafan::JsValue;

namespace {

constexpr const char* kScript = R"(
  function triangle(n) {
    let sum = 0;
    for (let i = 1; i <= n; i++) sum += i;
    return sum;
  }
  function table({ sizes }) {
    if (sizes.length === 0) throw new RangeError('no sizes');
    log(`${sizes.length} rows`);
    return sizes.map((size) => ({ size, sum: triangle(size) }));
  })";

JsValue print_line(const std::vector<JsValue>& arguments, const JsValue& /*receiver*/) {
  std::cout << "the script says: " << arguments[0].as_string() << '\n';
  return {};
}

void show_table(seafan::Vm& vm, const std::vector<JsValue>& sizes) {
  try {
    const JsValue rows = vm.global().get("table").call({vm.object({{"sizes", vm.array(sizes)}})});
    for (const JsValue& row : rows.items())
      std::cout << "triangle(" << row.get("size").as_number() << ") = " << row.get("sum").as_number() << '\n';
  } catch (const seafan::JsError& error) {
    std::cout << "caught " << error.stack << "\n\n";
  }
}

}  // namespace

int main(int count, char** arguments) {
  try {
    seafan::Vm vm({arguments + 1, arguments + count});
    vm.global().set("log", vm.function("log", 1, print_line));
    vm.run(kScript, "triangles.js");
    show_table(vm, {10, 1000});
    show_table(vm, {});
    std::cout << vm.compile(vm.global().get("triangle")).text;
  } catch (const seafan::VmError& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
