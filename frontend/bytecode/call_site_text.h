// The source text that messages such as "a.b is not a function" quote.
#pragma once

#include <cstdint>
#include <string>

namespace seafan {

struct BytecodeArray;

// The callee of the call or construction at `offset`, as V8 words it: "f", "a.b", "f(...)", "(intermediate value).x".
std::string callee_text(const BytecodeArray& bytecode, uint32_t offset);

// What the bytecode at `offset` spreads, walks or destructures, in the same way. Both are empty if there is none.
std::string iterable_text(const BytecodeArray& bytecode, uint32_t offset);

// The first key of the object pattern whose value the bytecode at `offset` refuses.
std::string destructured_key_text(const BytecodeArray& bytecode, uint32_t offset);

}  // namespace seafan
