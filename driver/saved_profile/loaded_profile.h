// The file of --load-profile, matched to the functions of this run as they are first called.
#pragma once

#include <unordered_set>

#include "driver/saved_profile/format.h"
#include "driver/saved_profile/known_shapes.h"
#include "driver/saved_profile/naming.h"
#include "frontend/bytecode/bytecodes.h"

namespace seafan {

class LoadedProfile {
 public:
  struct Site : SavedSite {
    Instruction instruction;
  };

  struct Function : SavedFunction {
    bool is_matched = false;
    std::optional<std::vector<Site>> sites;  // by slot; read when first needed
  };

  // Throws a UsageError if the file cannot be read. Whatever is wrong inside it is left out, and reported at the end.
  LoadedProfile(Runtime& rt, std::string path);

  FunctionNames names;

  // For a function that has just got its bytecode. Null if the profile has none like it.
  Function* match(JSFunction* closure);
  // What that gave.
  Function* find(const FunctionInfo* function);
  // Those that fit the bytecode.
  const std::vector<Site>& sites_of(Function& saved, const BytecodeArray& bytecode);
  // Empty from the second time that it is asked about one shape.
  SavedFields take_fields(const Shape* shape, const std::string& name);
  // Null unless it has been called and is alive.
  FunctionInfo* function_at(const std::string& key) const;
  JSFunction* first_closure_at(const std::string& key) const;

  // Prints what did not match to standard error.
  void report(KnownShapes& shapes);

 private:
  void check_site(const Site& site, KnownShapes& shapes);
  void check_fields(KnownShapes& shapes);
  void note_unmatched(const Function& saved);
  void print_problems() const;

  Runtime& rt_;
  const std::string path_;
  std::string text_;
  std::vector<InputError> problems_;
  std::vector<Function> functions_;
  std::unordered_map<std::string_view, uint32_t> by_key_;
  std::unordered_map<std::string_view, std::map<uint32_t, uint32_t>> by_checksum_;  // and then by offset
  // An address may have passed to another function, which is why `match` hears of all that get bytecode.
  std::unordered_map<const FunctionInfo*, Function*> matches_;
  std::unordered_map<std::string, size_t> fields_places_;
  std::unordered_set<uint32_t> widened_shapes_;
  WeakCells infos_;  // by index in functions_
  WeakCells closures_;
  std::unordered_set<std::string> strangers_;  // the file and name of each function that matched none
};

}  // namespace seafan
