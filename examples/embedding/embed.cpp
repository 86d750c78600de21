// Runs a script, calls one of its functions, and prints the graph that the optimizer makes of it.
// The arguments are flags of `seafan`, such as --backend=graph.
#include <iostream>

#include "driver/embedding.h"

int main(int count, char** arguments) {
  try {
    seafan::Vm vm({arguments + 1, arguments + count});
    vm.run(R"(
      function triangle(n) {
        let sum = 0;
        for (let i = 1; i <= n; i++) sum += i;
        return sum;
      })");
    std::cout << "triangle(1000) = " << std::get<double>(vm.call("triangle", {1000.0})) << "\n\n";
    std::cout << vm.graph("triangle");
  } catch (const seafan::VmError& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
