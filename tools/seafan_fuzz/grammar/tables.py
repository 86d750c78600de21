"""Arrays of very different lengths, read at one place under bounds tests that the program makes itself.

A read that is moved above its test goes unnoticed near a short array. So some places lie far out, and pass the test of a huge one.
"""

from .theme import Theme

TEMPLATES: dict[str, str] = {}

TEMPLATES["short_table"] = """
    4* new $anyview($small + 6).fill($double)
    new $anyview(1000).fill($integer)
    [$double, $double, 3, 4, 5, 6]
    [$text, $integer, null, 4, 5, 6, 7, 8]
    'abcdefghij'
"""
TEMPLATES["tame_table"] = "$short_table"
TEMPLATES["tame_vast"] = "3* new Uint8Array(hugeBuffer())\nnew $anyview(hugeBuffer())"
TEMPLATES["far"] = "\n".join("16777215 33554431 100000007 134217727 134217728 999 1000 65536".split())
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
    $V=var_table if ($within) $read
"""
TEMPLATES["statement"] = """
    2* $tested_read
    6* $V=any_table if ($within) { $read $statement }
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

THEME = Theme(share=1, templates=TEMPLATES, parameters=("table", "table", "vast", "place", "bound"))
