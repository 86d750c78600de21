// flags: --allow-natives-syntax
// Which numbers are small integers held in the tagged word itself.
const edge = 2 ** 31;
for (const [label, value] of [["0", 0], ["-0", -0], ["10", 10], ["2^31 - 1", 2147483647], ["2^31", edge], ["-2^31", -2147483648], ["-2^31 - 1", -edge - 1], ["0.5", 0.5], ["NaN", NaN], ["'1'", "1"], ["{}", {}]]) {
  console.log(label + " " + %IsSmi(value));
}
