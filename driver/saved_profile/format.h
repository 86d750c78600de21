// What a saved profile holds. docs/profiles.md describes the file.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "ir/facts.h"
#include "ir/text/datum.h"

namespace seafan {

inline constexpr std::string_view kProfileFormat = "seafan-profile";
inline constexpr uint64_t kProfileVersion = 1;

// A site that has run. It names shapes and functions in words, so it can point to nothing in the heap.
struct SavedSite {
  enum class State : uint8_t { Specific, Megamorphic, Unseen };

  size_t place = 0;  // in the file
  uint32_t at = 0;
  std::string what;  // for people, and never read back
  State state = State::Specific;
  uint8_t hints = 0;
  std::vector<std::string> shapes;
  uint8_t keys = 0;    // key_flag bits
  std::string callee;  // a function's key; empty for a builtin
  bool has_many_closures = false;
  uint32_t calls = 0;
  std::optional<ElementsKind> elements;
};

struct SavedFunction {
  enum class Tier : uint8_t { Interpreter, Baseline, Fast, Llvm };

  size_t place = 0;
  std::string key;  // "file:line:column"
  std::string name;
  uint32_t offset = 0;
  std::string checksum;
  uint32_t calls = 0;
  uint64_t work = 0;  // bytes of bytecode that it ran, below LLVM's code
  Tier tier = Tier::Interpreter;
  bool has_hot_loop = false;
  bool has_many_closures = false;
  std::vector<uint32_t> caught;  // the offsets of the handlers that have run
  std::map<uint32_t, Failures> failures;
  size_t sites_place = 0;  // 0 if it has none
};

// How the fields of the shapes of one name ended up.
struct SavedFields {
  std::set<std::string> overwritten;
  std::set<std::string> mixed;  // they have held values of several representations
};

struct SavedProfile {
  std::vector<SavedFunction> functions;
  std::unordered_map<std::string, size_t> fields_places;  // by a shape's name
};

// Each reader adds what is malformed to `problems`, and leaves it out.
SavedProfile read_profile(std::string_view text, std::vector<InputError>& problems);
SavedFields read_fields(std::string_view text, size_t place, std::vector<InputError>& problems);
std::vector<SavedSite> read_sites(std::string_view text, const SavedFunction& function,
                                  std::vector<InputError>& problems);

class ProfileWriter {
 public:
  void add(const SavedFunction& function, std::span<const SavedSite> sites);
  std::string text(const std::map<std::string, SavedFields>& shapes) const;

 private:
  std::string functions_;
};

}  // namespace seafan
