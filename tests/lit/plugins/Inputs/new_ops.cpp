// Ops and a probe of a plugin's own, and with --plugin-option=fault=N definitions that must be refused.
#include "driver/hooks.h"
#include "passes/op_definition.h"
#include "passes/plugin.h"

using namespace seafan;

namespace {

Node lower_average(MachineBuilder& build, Node node) {
  const Node both = build.bit_and(node.left(), node.right()), either = build.bit_xor(node.left(), node.right());
  return build.add(both, build.emit(Op::Int32ShiftRight, {either, build.int32(1)}));
}

Node lower_check_multiple(MachineBuilder& build, Node node) {
  const Node remainder = build.emit(Op::Int32Mod, {node.value(), build.int32(node.integer())});
  build.exit_unless(build.equal(remainder, 0), node.reason());
  return node.value();
}

Node lower_bit_count(MachineBuilder& build, Node node) {
  Label done;
  build.loop(build.widen(node.value()), [&](Node bits_and_count) {
    const Node bits = build.narrow(bits_and_count);
    build.continue_if(build.differs(bits, 0), done, Likelihood::Unknown, bits_and_count);
    return build.add(build.bit_and(bits_and_count, build.subtract(bits_and_count, 1)), uint64_t{1} << 32);
  });
  return build.narrow(build.shift_right(build.bind(done), 32));
}

Node lower_smi_bits(MachineBuilder& build, Node node) { return build.narrow(build.shift_right(node.value(), 32)); }
Node lower_to_typed_op(MachineBuilder& build, Node node) { return build.emit(Op::BoxInt32, {node.value()}); }

void use_bit_count(Editor& edit, Op bit_count) {
  for (Node node : edit.graph.nodes()) {
    if (node.is(Op::Int32CountLeadingZeros)) edit.replace(node, edit.make(bit_count, {node.value()}), "count-ones");
  }
}

void probe_results(Editor& edit) {
  for (Node node : edit.graph.nodes()) {
    if (node.is(Op::Return) && edit.rewrite(node, "probe-result"))
      edit.graph.link_before(edit.graph.add(Op::Probe, {node.value()}, {edit.facts.text("show"), 1}), node);
  }
}

void show(int32_t index, std::span<const LiveValue> values) {
  std::string line = fmt::format("probe {}:", index);
  for (const LiveValue& value : values) line += fmt::format(" {}{}", value.text(), value.shape ? " (has a shape)" : "");
  fmt::print("{}\n", line);
}

}  // namespace

SEAFAN_PLUGIN(registry) {
  using enum Rep;
  registry.add_op({.name = "Int32Average",
                   .meaning = "(a + b) >> 1, without overflow",
                   .result = Int32,
                   .inputs = {Int32, Int32},
                   .lower = lower_average});
  registry.add_op({.name = "CheckMultiple",
                   .meaning = "a, if the integer divides it",
                   .placement = Placement::Fixed,
                   .result = Int32,
                   .inputs = {Int32},
                   .parameters = {ParameterName::integer, ParameterName::reason},
                   .is_check = true,
                   .lower = lower_check_multiple});
  registry.add_op({.name = "SmiBits",
                   .meaning = "its int32",
                   .result = Int32,
                   .inputs = {Tagged},
                   .needs = {Need::Smi},
                   .lower = lower_smi_bits});
  registry.add_op(
      {.name = "HalfLowered", .meaning = "a mistake", .result = Tagged, .inputs = {Int32}, .lower = lower_to_typed_op});
  const Op bit_count = registry.add_op({.name = "Int32BitCount",
                                        .meaning = "how many bits are set",
                                        .result = Int32,
                                        .inputs = {Int32},
                                        .lower = lower_bit_count});
  registry.add({"use-bit-count", "makes Math.clz32 count ones", [=](Editor& edit) { use_bit_count(edit, bit_count); }});
  registry.add({"probe-results", "shows what is returned", probe_results});
  registry.add_probe("show", show);

  const OpDefinition faulty[] = {
      {.name = "Int32Add", .result = Int32, .lower = lower_average},
      {.name = "Meaningless", .result = Int32},
      {.name = "Impure", .result = Int32, .writes = alias::Other, .lower = lower_average},
      {.name = "not a name", .result = Int32, .lower = lower_average},
  };
  if (const int64_t fault = registry.option("fault", 0, "which faulty op to define"))
    registry.add_op(faulty[fault - 1]);
}
