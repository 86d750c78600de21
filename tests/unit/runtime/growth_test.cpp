// One small operation on a large string or table must not read all of it. The work is counted in pages of the heap.
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <csignal>

#include "runtime/builtins/builtin.h"
#include "runtime/collector/collector.h"
#include "runtime/language/scripts.h"
#include "support/flags.h"
#include "support/unicode.h"

namespace seafan {
namespace {

const uintptr_t kPageSize = getpagesize();
volatile sig_atomic_t opened_pages;

void open_page(int, siginfo_t* fault, void*) {
  const uintptr_t page = address_of(fault->si_addr) / kPageSize * kPageSize;
  if (page - Cell::region_base >= Region::size()) std::abort();
  mprotect(cell_at(page), kPageSize, PROT_READ | PROT_WRITE);
  opened_pages = opened_pages + 1;
}

void protect_heap(Runtime& rt, int protection) {
  for (const Chunk* chunk : rt.heap.collector().space().pool().chunks())
    mprotect(cell_at(chunk->begin()), kChunkSize, protection);
}

// Runs `setup`, and `step` once to warm it up. Returns how many pages the next `step` touches.
int pages_touched(const std::string& setup, const std::string& step) {
  const Flags flags;
  Runtime rt(flags);
  install_builtins(rt);
  const std::string text = setup + "; const step = () => {" + step + "}; step(); step";
  const Value function = run_script(rt, std::make_shared<const Source>("growth", to_utf16(text)));
  SEAFAN_CHECK(function.is_callable());
  rt.heap.collect(Collection::Full, "testing");

  struct sigaction counting = {}, usual = {};
  counting.sa_sigaction = open_page;
  counting.sa_flags = SA_SIGINFO;
  sigaction(SIGSEGV, &counting, &usual);
  opened_pages = 0;
  protect_heap(rt, PROT_NONE);
  const Value result = call(rt, function, Value::undefined());
  protect_heap(rt, PROT_READ | PROT_WRITE);
  sigaction(SIGSEGV, &usual, nullptr);
  EXPECT_FALSE(result.is_exception());
  return opened_pages;
}

// Each structure below fills several times as many.
constexpr int kFewPages = 60;
const std::string kTexts =
    "const text = 'ab cd '.repeat(3e5), other = 'ba cd '.repeat(3e5), wide = 'āb cd '.repeat(3e5)";
const std::string kKeys = "const keys = Array.from({ length: 1e5 }, () => ({})), visitor = {};";

TEST(Growth, TheCountSeesAScan) { EXPECT_GT(pages_touched(kTexts, "text.includes('!')"), kFewPages); }

TEST(Growth, AnAnchoredMatchReadsOnlyItsPlace) {
  for (const char* pattern : {"/[a-zā]+:/y", "/^[a-zā]+:/", "/[a-zā]+:/uy", "/(?<=^a*)[a-zā]+:/y"}) {
    const std::string setup = kTexts + ", short = text.slice(-48e4), pattern = " + pattern;
    EXPECT_LT(pages_touched(setup, "pattern.test(short); pattern.test(wide.slice(-48e4))"), kFewPages) << pattern;
  }
}

TEST(Growth, StringsAreReadOnlyAsFarAsTheAnswerNeeds) {
  for (const char* step : {"text.localeCompare(other)", "other.localeCompare(wide)", "/b/u.test(wide)", "+text",
                           "1n == text", "Date.parse(dated)", "JSON.stringify([], null, text)", "text.startsWith(wide)",
                           "new Int8Array(1)[dated]", "wide.indexOf('b cd ')"}) {
    EXPECT_LT(pages_touched(kTexts + ", dated = '1 x' + text", step), kFewPages) << step;
  }
}

TEST(Growth, AKeyThatComesAndGoesLeavesNoTrail) {
  for (const std::string table : {"WeakMap", "Map"}) {
    const std::string visit = "table.set(visitor, 1); table.delete(visitor);";
    const std::string fill = "const table = new " + table + "(); for (const key of keys) table.set(key, 0);";
    EXPECT_LT(pages_touched(kKeys + fill + "for (let i = 0; i < 8e4; i++) {" + visit + "}", visit), kFewPages) << table;
  }
}

TEST(Growth, UnregisteringLooksOnlyAtItsToken) {
  const std::string fill =
      "const registry = new FinalizationRegistry(() => {}); for (const key of keys) registry.register(key, 0, key)";
  EXPECT_LT(pages_touched(kKeys + fill, "registry.unregister(keys.pop()); registry.unregister(visitor)"), kFewPages);
}

TEST(Growth, AnEmptiedObjectListsItsKeysAtOnce) {
  for (const std::string key : {"'k' + i", "i * 1000"}) {
    const std::string each = "for (let i = 0; i < 1e5; i++) ";
    const std::string setup =
        "const object = {};" + each + "object[" + key + "] = i;" + each + "delete object[" + key + "]";
    EXPECT_LT(pages_touched(setup, "Object.keys(object)"), kFewPages) << key;
  }
}

}  // namespace
}  // namespace seafan
