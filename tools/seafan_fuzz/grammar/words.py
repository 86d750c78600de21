"""BigInts around the edges of int64 and uint64, which optimized code keeps in machine words while they fit."""

from .theme import Theme

TEMPLATES: dict[str, str] = {}

TEMPLATES["word_edge"] = """
    0n
    (-1n)
    63n
    64n
    0x7fffffffn
    0x100000000n
    2* 0x7fffffffffffffffn
    2* (-0x8000000000000000n)
    2* 0x8000000000000000n
    2* 0xffffffffffffffffn
    (-0x8000000000000001n)
    0x10000000000000000n
    0x9e3779b97f4a7c15n
    (-0xfedcba9876543210fedcba9876543210fn)
"""
TEMPLATES["word_width"] = "6* 64\n32\n63\n1\n65"
TEMPLATES["word_mask"] = "4* 0xffffffffffffffffn\n0xffffffffn\n0x7fffffffffffffffn\n0x1ffffffffffffffffn\n(-256n)"
TEMPLATES["word_count"] = "1n\n31n\n63n\n64n\n70n\n(-3n)\n3* ($big & 63n)\n($big % 100n)"
TEMPLATES["word_operator"] = "2* +\n2* -\n2* *\n2* ^\n|\n&\n/\n%"
TEMPLATES["word_comparison"] = "<\n<=\n>\n>=\n===\n==\n!=="
TEMPLATES["word_cut"] = """
    BigInt.asUintN($word_width, $big)
    BigInt.asIntN($word_width, $big)
    ($big & $word_mask)
"""

TEMPLATES["big"] = """
    3n
    8* $var_big
    3* $word_edge
    8* ($big $word_operator $big)
    2* ($big << $word_count)
    3* ($big >> $word_count)
    3* BigInt.asUintN($word_width, $big)
    3* BigInt.asIntN($word_width, $big)
    3* ($big & $word_mask)
    (- $big)
    (~$big)
    BigInt($int)
    ($bool ? $big : $big)
    (hook(), $big)
"""
TEMPLATES["bool"] = "4* ($big $word_comparison $big)\n(!$big)"
TEMPLATES["declaration"] = "let $A:big = $word_cut;$+"
# A variable gets only what has been cut, so that no loop makes one huge.
TEMPLATES["statement"] = """
    6* $mut_big = $word_cut;
    4* for (let $I:INDEX = 0; $I < 5; $I++) { $+$mut_big = $word_cut; $mut_big = $word_cut; }
    2* for (let $I:INDEX = 0; $I < 5; $I++) { $+$mut_big += $var_big % $word_edge; }
    4* note(String($big));
    2* note(Number($word_cut));
    2* note($bool);
    $mut_big++;
    --$mut_big;
"""
TEMPLATES["tame_big"] = "2* 2n\n2* 1000003n\n-3n\n$word_edge"
TEMPLATES["surprise"] = "12* $mut_big = $word_edge;\n$mut_big = $odd;\n$mut_big = 1n << 20000n;"

THEME = Theme(share=1, templates=TEMPLATES, parameters=("big", "big"), statement_counts=(2, 4), is_default=False)
