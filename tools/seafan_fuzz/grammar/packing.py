"""Values that are put together from pieces: integers from masked and shifted bits, strings from several parts."""

from .theme import Theme

TEMPLATES: dict[str, str] = {}

TEMPLATES["mask"] = "1\n3\n255\n255\n0xff00\n0xffff\n-4\n-256\n0x7fffffff\n-0x80000000\n0x55555555"
TEMPLATES["distance"] = "1\n2\n8\n8\n16\n24\n31\n32\n$var_int"
TEMPLATES["bit_field"] = """
    4* ($var_int & $mask)
    4* ($var_int << $distance)
    2* ($var_int | $mask)
    ($var_int >>> $distance)
    ($var_int >> $distance)
    $mask
"""
TEMPLATES["packed"] = """
    4* ($bit_field + $bit_field)
    2* ($bit_field - $bit_field)
    4* ($bit_field $bitop $bit_field)
    2* Math.imul($bit_field, $bit_field)
    2* ($bit_field / 4)
    ($bit_field / 256)
    ($bool ? $bit_field : $bit_field)
"""
TEMPLATES["piece"] = """
    4* $var_str
    3* $text
    2* $var_int
    ''
    '€'
    ($var_str + $text)
    $var_str.repeat(9).slice(0, 70)
    (hook(), $text)
    ($var_int + 1)
"""
TEMPLATES["statement"] = """
    6* $mut_int = $packed & $mask;
    4* $mut_int = $packed;
    2* $mut_int = ($packed $bitop $distance) | $mask;
    3* if (($packed | 0) === $bit_field) $mut_int++;
    3* { let $A:int = $bit_field; for (let $I:INDEX = 0; $I < $var_bound; $I++) { $+$A = $packed | 0; } $-$mut_int = $A & $mask; }
    5* note('<' + $piece + $piece + $piece);
    3* note(`${$piece}:${$piece}${$piece}`);
    2* { const start = $var_str + '(' + $piece; if ($bool) note(start + $piece + ')'); }
    2* { let all = ''; for (let $I:INDEX = 0; $I < $var_bound; $I++) $+all = all + $piece + ',' + $I; note(all); }
"""

THEME = Theme(
    share=1, templates=TEMPLATES, parameters=("bound", "int", "str"), statement_counts=(2, 4), is_default=False
)
