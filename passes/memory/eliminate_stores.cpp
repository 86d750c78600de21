// Removes a store to a field that a later one in the same block overwrites.
//
//   StoreField<@x> %p, 1
//   StoreField<@x> %p, 2       =>    StoreField<@x> %p, 2
//
// Sound because nothing in between reads the field's alias class or can exit, so no one sees the first value. It does
// best once checks have been removed.
#include <algorithm>

#include "ir/control_flow.h"
#include "ir/values.h"
#include "passes/pipeline.h"

namespace seafan {

void eliminate_stores(Editor& edit) {
  const ControlFlow& flow = edit.control_flow();
  const auto is_effect = [](const Use& use) { return use.kind == EdgeKind::Effect; };
  for (const Block* block : flow.blocks()) {
    std::vector<Node> later_stores;
    for (auto at = block->nodes.rbegin(); at != block->nodes.rend(); ++at) {
      const Node node = *at;
      if (!node.is(Op::StoreField)) {
        const AliasSet seen = node.state_count() ? alias::All : node.reads();
        std::erase_if(later_stores, [&](Node store) { return store.writes() & seen; });
        continue;
      }
      const bool is_overwritten = std::ranges::any_of(later_stores, [&](Node later) {
        return unrefined(later.left()) == unrefined(node.left()) && later.field() == node.field();
      });
      if (is_overwritten && std::ranges::none_of(node.uses(), is_effect) && edit.remove(node, "overwritten-store"))
        continue;
      later_stores.push_back(node);
    }
  }
}

}  // namespace seafan
