"""Arrays of very different lengths, read at one place under bounds tests that the program makes itself.

A read that is moved above its test goes unnoticed near a short array. So some places lie far out, and pass the test of a huge one.
"""

from .theme import Theme

TEMPLATES: dict[str, str] = {}

TEMPLATES["short_table"] = """
    2* new $anyview($small + 6).fill($double)
    3* new $anyview(5000).fill($integer)
    6* new Float64Array(1000).fill($double)
    [$double, $double, 3, 4, 5, 6]
    [$text, $integer, null, 4, 5, 6, 7, 8]
    'abcdefghij'
"""
TEMPLATES["tame_table"] = "$short_table"
TEMPLATES["tame_vast"] = "3* new Uint8Array(hugeBuffer())\nnew $anyview(hugeBuffer())"
TEMPLATES["far"] = "\n".join("16777215 33554431 67108864 100000007 134217727 134217728 1000 65536".split())
TEMPLATES["tame_place"] = "6* $small\n$far"

TEMPLATES["any_table"] = "$var_table\n$var_vast"
TEMPLATES["at"] = "12* $var_place\n($var_place + 1)\n($var_place >> 1)\n($var_place + $var_index)"
TEMPLATES["within"] = """
    6* $P=same_at$P >= 0 && $P < $it.length
    6* $same_at < $it.length
    $it.length > $same_at
    $same_at <= $it.length - 1
    ($same_at >>> 0) < $it.length
    !($same_at >= $it.length)
    $same_at <= $it.length
"""
TEMPLATES["read"] = """
    6* $mut_int += $it[$same_at];
    $mut_int = $it[$same_at];
    if ($it[$same_at]) $mut_int++;
    $mut_int += $it[$same_at + 1];
    $mut_int += $it[$at];
"""
TEMPLATES["tested_read"] = """
    $V=any_table if ($within) $read
    2* $V=var_table if ($within) $read
"""
TEMPLATES["statement"] = """
    2* $tested_read
    2* $V=any_table if ($within) { $read $statement }
    8* $V=var_vast if ($within) { $read $statement }
    6* for (let $I:INDEX = 0; $I < $var_bound; $I++) { $+$tested_read }
    for (let $I:INDEX = 0; $I < $var_bound; $I++) { $+$statement }
    $V=any_table if (!($within)) return $var_int; $read
    $V=any_table if ($within) { $statement } else { $statement }
    $V=var_table if ($within && typeof $V === 'object') $V[$same_at] = $var_int;
"""
TEMPLATES["declaration"] = "let $A:int = 0;$+"
TEMPLATES["surprise"] = """
    8* $mut_place = $far;
    2* $mut_place = $odd_int;
    $mut_place = $odd;
    $V=mut_table$V = $V.slice($small);
    $mut_table = $short_table;
"""

THEME = Theme(share=2, templates=TEMPLATES, parameters=("table", "table", "vast", "place", "bound"))
