// Strings.
#include "passes/lower/lowering.h"

namespace seafan::lowering {

LOWER(StringLength) { return string_length(node.value()); }

LOWER(StringCodeAt) {
  const Node string = node.left(), index = node.right();
  // A rope has none.
  const Node characters = load(Width::Word, within(string, layout::kStringCharacters));
  const auto from_flat = [&] {
    return choose(
        has_any_of(flags_of(string), layout::kTwoByteFlag), Likelihood::Unlikely,
        [&] { return load(Width::Uint16, {characters}, index); },
        [&] { return load(Width::Uint8, {characters}, index); });
  };
  return choose(differs(characters, 0), Likelihood::Likely, from_flat,
                [&] { return call(Helper::string_code_at, {string, index}); });
}

Node Lowering::one_character_string(Node code) {
  return tagged(add(load(Width::Word, {address(Landmark::OneCharacterStrings)}, code), tagging::kStrongTag));
}

LOWER(StringFromCode) {
  const Node code = node.value();
  return choose(
      below(code, layout::kOneCharacterStringCount), Likelihood::Likely, [&] { return one_character_string(code); },
      [&] { return call(Helper::string_from_code, {code}); });
}

LOWER(StringConcat) {
  const Node joined = call(Helper::string_concat, node.values());
  check(differs(joined, tagging::kException));
  return joined;
}

// The helper gets the parts in a new list.
LOWER(StringJoin) {
  const auto count = static_cast<uint32_t>(node.value_count());
  const Node list = allocate(size_t{1 + count} * layout::kWord);
  store(Width::Word, {list}, word(layout::header_word(count, CellKind::FixedArray, 0)));
  int32_t offset = 0;
  for (Node part : node.values()) store(Width::Tagged, {list, offset += layout::kWord}, part);
  return call(Helper::string_join, {tagged(add(list, tagging::kStrongTag))});
}

LOWER(StringSlice) { return call(Helper::string_slice, node.values()); }
LOWER(StringCompare) { return call(Helper::string_compare, node.values()); }
LOWER(NumberToString) { return call(Helper::number_to_string, node.values()); }
LOWER(StringIndexOf) { return call(Helper::string_index_of, node.values()); }
LOWER(StringOccursAt) { return call(Helper::string_occurs_at, node.values()); }

}  // namespace seafan::lowering
