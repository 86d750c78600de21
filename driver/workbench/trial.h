// One run of a program for --bisect, in a process of its own, and what became of it.
#pragma once

#include <string>

#include "driver/engine.h"
#include "driver/workbench/child_process.h"

namespace seafan {

struct Trial {
  enum class Stage : uint8_t { Program, Passes, BackEnd };

  ChildResult child;
  Stage stage = Stage::Program;  // where it ended
  std::string compilation;       // the latest
  std::string finished_pass;     // the latest of that compilation
  int64_t rewrite_count = 0;     // that passes asked for, up to the limit
  double last_rewrite_seconds = 0;

  // Only if a rewrite is watched: what it is, and the graph as its pass leaves it.
  std::string rewrite;
  std::string graph;
};

// Given a rewrite to watch, by its number, the run ends with that rewrite's pass. The limit may forbid the rewrite.
Trial run_trial(const Flags& flags, const MainProgram& program, double most_seconds, int64_t watched_rewrite = 0);

enum class Verdict : uint8_t {
  Right,
  WrongAnswer,
  ProgramCrash,
  ProgramHang,
  BrokenGraph,
  CompilerCrash,
  CompilerHang,
};

Verdict judge(const Trial& trial, const Trial& expected);
// Such as "crashes in the compiler".
const char* describe(Verdict verdict);

}  // namespace seafan
