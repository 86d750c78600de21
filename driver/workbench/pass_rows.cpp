#include "driver/workbench/pass_rows.h"

#include <fmt/format.h>

#include <cmath>

#include "passes/check_kinds.h"
#include "viz/json.h"

namespace seafan {
namespace {

constexpr int kVersion = 1;

struct Row {
  std::string_view file;
  std::string_view function;
  uint32_t compilation = 0;
  bool is_loop = false;
  bool is_quick = false;
  uint32_t step = 0;
  std::string_view pass;
  double milliseconds = 0;
  size_t nodes = 0;
  std::array<size_t, std::size(kCheckKindNames)> checks{};
  std::map<std::string, uint64_t> rules;
};

// Both forms have these columns, in this order.
Json columns_of(const Row& row) {
  Json json = {{"version", kVersion},
               {"file", row.file},
               {"function", row.function},
               {"compilation", row.compilation},
               {"osr", row.is_loop},
               {"pipeline", row.is_quick ? "fast" : "full"},
               {"step", row.step},
               {"pass", row.pass},
               {"milliseconds", std::round(row.milliseconds * 1e4) / 1e4},
               {"nodes", row.nodes},
               {"checks", std::reduce(row.checks.begin(), row.checks.end())}};
  for (size_t kind = 0; kind < row.checks.size(); ++kind)
    json[fmt::format("checks_{}", kCheckKindNames[kind])] = row.checks[kind];
  uint64_t rewrites = 0;
  for (const auto& [rule, count] : row.rules) rewrites += count;
  json["rewrites"] = rewrites;
  json["rules"] = row.rules;
  return json;
}

// An apostrophe keeps a spreadsheet from taking a name for a formula or a number; so a name that starts with one gets
// one too. Quotes also keep it whole in a spreadsheet that splits at semicolons or tabs.
std::string csv_text(std::string_view text) {
  constexpr std::string_view kRiskyStarts = "=+-@0123456789 \t\r\n'";
  std::string cell = text.find_first_of(kRiskyStarts) == 0 ? "'" : "";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell.find_first_of(",;\t\"\r\n") == cell.npos ? cell : '"' + cell + '"';
}

std::string csv_cell(const Json& value) {
  if (value.is_string()) return csv_text(value.get<std::string>());
  if (!value.is_object()) return json_text(value);
  std::vector<std::string> counts;
  for (const auto& item : value.items()) counts.push_back(item.key() + '=' + json_text(item.value()));
  return csv_text(fmt::to_string(fmt::join(counts, ";")));
}

}  // namespace

void PassRows::print_header(std::string_view form) {
  if (form != "csv") return;
  const Json columns = columns_of({});
  std::vector<std::string> names;
  for (const auto& column : columns.items()) names.push_back(column.key());
  fmt::print("{}\n", fmt::join(names, ","));
}

void PassRows::print_row(const Compilation& compilation, bool is_quick, std::string_view pass, double milliseconds) {
  Graph& graph = *compilation.graph;
  if (pass == "lift") step_ = 0;
  Row row{file_,          graph.facts[graph.function].name,
          compilation.id, graph.osr_offset.has_value(),
          is_quick,       step_++,
          pass,           milliseconds};
  row.rules = std::exchange(rules_, {});
  for (Node node : graph.nodes()) {
    ++row.nodes;
    if (const std::optional<CheckKind> kind = check_kind(node)) ++row.checks[static_cast<size_t>(*kind)];
  }
  const Json columns = columns_of(row);
  if (form_ == "jsonl") return fmt::print("{}\n", json_text(columns));
  std::vector<std::string> cells;
  for (const Json& value : columns) cells.push_back(csv_cell(value));
  fmt::print("{}\n", fmt::join(cells, ","));
}

}  // namespace seafan
