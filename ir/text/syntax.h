// A file of text IR or of bytecode assembly, split into its parts. Nothing has been looked up yet.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "ir/text/datum.h"

namespace seafan {

struct OperandSyntax {
  Datum value;  // in a frame state, its key is the register
  std::optional<Datum> rep;
};

// `%result = Op<parameters> operands attributes`
struct StatementSyntax {
  std::optional<Datum> result;
  Datum op;
  std::vector<Datum> parameters;
  std::vector<OperandSyntax> operands;
  Datum attributes = Datum::record();  // a position has the key "position"
};

struct BlockSyntax {
  Datum label;
  // What follows the colon: `Merge a, b`, `Loop a, b` or no op at all, and a position.
  StatementSyntax head;
  std::vector<StatementSyntax> statements;
};

struct GraphSyntax {
  Datum function;
  std::vector<Datum> arguments;
  Datum fields = Datum::record();
  std::vector<Declaration> inlinings;
  std::vector<BlockSyntax> blocks;
};

// A function in bytecode assembly. Each line is a word, its operands and its fields, as a declaration is.
struct ListingSyntax {
  Datum function;
  std::vector<Datum> arguments;
  Datum fields = Datum::record();
  std::vector<Declaration> lines;
  std::vector<std::pair<Datum, size_t>> labels;  // with the index of the line that follows
};

// What lies between one version line and the next.
struct UnitSyntax {
  std::string title;  // the comment on the version line
  std::vector<Declaration> declarations;
  std::vector<GraphSyntax> graphs;
  std::vector<ListingSyntax> listings;
};

// Throws an InputError. Each unit has at least one graph, and each graph a block.
std::vector<UnitSyntax> parse_syntax(std::string_view text);

inline constexpr int kAssemblyVersion = 1;
// The same with listings in place of graphs.
std::vector<UnitSyntax> parse_assembly_syntax(std::string_view text);

}  // namespace seafan
