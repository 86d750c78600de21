#undef SEAFAN_HIDE_FEEDBACK

#include "passes/speculation/guess.h"

#include <utility>

namespace seafan {
namespace {

Site without_feedback(const Site& site) {
  return {.function = site.function, .slot = site.slot, .is_strict = site.is_strict, .frequency = site.frequency};
}

}  // namespace

Guess::Guess(Node node) : node(node), seen(node.site()) {}

void with_guess(Editor& edit, Node node, FunctionRef<void(const Guess&)> speculate) {
  SEAFAN_CHECK(!edit.is_guessing);
  const size_t changes = edit.change_count(), tests = edit.test_count;
  edit.is_guessing = true;
  speculate(Guess(node));
  edit.is_guessing = false;
  const bool every_guess_has_its_check = edit.change_count() == changes || edit.test_count > tests;
  SEAFAN_CHECK(every_guess_has_its_check);
}

double frequency_of(Node node) { return node.site().frequency; }

const Site& literal_of(Node creation) {
  SEAFAN_CHECK(creation.is(Op::JSCreateObject) || creation.is(Op::JSCreateArray) ||
               creation.is(Op::JSCreateConstantArray) || creation.is(Op::JSGetTemplateObject));
  return creation.site();
}

ConstantId site_copy_of(Node call, ConstantId closure) {
  return call.site().value == closure ? call.site().site_copy : ConstantId::None;
}

std::optional<NewArrays> new_arrays_of(Node call) {
  const Site& site = call.site();
  if (site.state != Site::State::Specific) return std::nullopt;
  return NewArrays{site.elements, site.array_flags};
}

SiteId site_without_feedback(Node node, double share) {
  Site site = without_feedback(node.site());
  site.frequency *= share;
  return node.facts().add(std::move(site));
}

SiteId site_of_inner_call(Node call) {
  Site site = without_feedback(call.site());
  site.value = call.is(Op::JSCall) ? call.site().applied : call.site().value;
  if (site.value != ConstantId::None) site.state = Site::State::Specific;
  return call.facts().add(std::move(site));
}

}  // namespace seafan
