// --emit=csv and --emit=jsonl: a row for each compilation and pass, so that a corpus can be queried without its graphs.
#pragma once

#include <map>
#include <string>

#include "driver/observer.h"

namespace seafan {

class PassRows {
 public:
  static bool is_form(std::string_view form) { return form == "csv" || form == "jsonl"; }
  // Once, ahead of the rows of all files.
  static void print_header(std::string_view form);

  PassRows(std::string form, std::string file) : form_(std::move(form)), file_(std::move(file)) {}

  // It counts for the next row.
  void add_rewrite(const Rewrite& rewrite) { ++rules_[std::string(rewrite.rule)]; }
  void print_row(const Compilation& compilation, bool is_quick, std::string_view pass, double milliseconds);

 private:
  std::string form_;
  std::string file_;
  uint32_t step_ = 0;
  std::map<std::string, uint64_t> rules_;
};

}  // namespace seafan
