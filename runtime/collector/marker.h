// Marks what is reachable, without recursion. A minor collection stops at marked cells, and takes weak references for
// strong ones; a full one starts with no marks and honours them. Both honour ephemerons.
#pragma once

#include <unordered_map>
#include <vector>

#include "runtime/heap/heap.h"
#include "runtime/heap/region.h"

namespace seafan {

struct Ephemeron;

// Values of Cell::barrier_state.
inline constexpr uint8_t kBarrierOff = 0;  // young, or already remembered
inline constexpr uint8_t kBarrierOn = 1;

class Marker final : public Tracer {
 public:
  // `keeps_feedback`: a feedback vector's weak references count as strong.
  explicit Marker(bool keeps_feedback);
  ~Marker();

  // `common_root` is a root that most cells refer to, which is quicker to recognize than to find marked.
  void start(Collection kind, const Cell* common_root) {
    common_root_ = common_root;
    is_full_ = kind == Collection::Full;
    visit_count_ = 0;
  }
  void visit(Value& value) override;
  size_t visit_count() const { return visit_count_; }
  // Trace a cell that is marked already, or one of its slots.
  void revisit(Cell* cell);
  void revisit_slot(Cell* host, Value& slot);
  // Marks all that the visited cells reach, then clears the weak references and ephemerons whose cells have died.
  void finish();

 private:
  template <bool is_full>
  struct Worker;
  enum class Mode : uint8_t { Minor, Full, FullWatchingKeys };

  void mark(Cell* cell_or_null);
  void drain();
  template <Mode mode>
  void drain_as();
  void defer_weak(Value& slot);
  bool trace_specially(Cell* cell);
  bool settle(const Ephemeron& entry);
  void visit_ephemeron(Ephemeron& entry);
  void mark_ephemerons();
  void mark_ephemeron_chains();
  void keep_unsettled_ephemerons();
  void clear_dead_references();

  const bool keeps_feedback_;
  bool is_full_ = false;
  Value common_root_ = Value::smi(0);
  size_t visit_count_ = 0;
  Cell** const stack_;
  Cell** top_;
  std::vector<Value*> weak_references_;
  std::vector<Ephemeron*> unsettled_;  // their keys were not marked when last seen
  std::unordered_multimap<const Cell*, Cell*> waiting_for_key_;
};

}  // namespace seafan
