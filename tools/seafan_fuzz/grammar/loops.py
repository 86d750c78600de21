"""Small loops whose first iteration differs from the rest, or that branch on what no iteration changes."""

from .theme import Theme

TEMPLATES: dict[str, str] = {}

TEMPLATES["invariant"] = """
    5* $var_bool
    2* !$var_bool
    2* $var_int > $small
    typeof $var_any === 'number'
    $var_any === null
    $var_obj.i@ > $small
"""
TEMPLATES["loop_term"] = """
    3* $var_index
    2* $var_int
    3* $var_arr[$var_index]
    2* $var_obj.i@
    ($var_index $bitop $var_int)
"""
TEMPLATES["loop_step"] = """
    6* $mut_int += $loop_term;
    2* $mut_int = ($var_int $arithmetic $loop_term) | 0;
    2* $var_arr[$var_index] = $loop_term;
    $var_obj.i@ = $loop_term;
    $A=mut_int$B=mut_int{ const t = $A; $A = $B; $B = t; }
    if ($loop_term > $small) break;
    if ($loop_term > $small) continue;
    if ($loop_term === $small) return $loop_term;
    4* if ($invariant) { $loop_step } else { $loop_step }
    2* if ($invariant) { $loop_step }
    if ($invariant) break;
"""
TEMPLATES["trips"] = "3* $var_bound\n2* $var_arr.length && $var_index < 12\n4"
TEMPLATES["statement"] = """
    6* for (let $I:INDEX = 0; $I < $var_bound; $I++) { $+$loop_step if ($invariant) { $loop_step } else { $loop_step } }
    6* { let $B:BOOL = true; for (let $I:INDEX = 0; $I < $var_bound; $I++) { $+if ($B) { $mut_int += $loop_term; } $B = false; $loop_step } }
    6* { let $A:ANY = null; for (let $I:INDEX = 0; $I < $var_bound; $I++) { $+$loop_step $A = $A === null ? 1 : 2; $A = $I * $A; } $-$mut_any = $A; }
    2* { let $K:INDEX = 0, $B:BOOL = false; do { $+$loop_step $mut_int += $B ? 1 : $loop_term; $B = true; } while (++$K < $trips); }
    3* for (let $I:INDEX = 0; $I < $var_bound; $I++) { $+$loop_step $loop_step }
    2* for (let $J:INDEX = 0; $J < 2; $J++) { $+$statement }
    try { $statement } catch ($E:ERROR) { $mut_int++; }
"""
# A check that fails ahead of a loop that does not run is not hoisted again.
TEMPLATES["surprise"] = """
    6* $mut_bool = !$var_bool;
    6* $mut_bound = 0; $mut_obj = null;
"""

THEME = Theme(share=1, templates=TEMPLATES, parameters=("bool", "bound", "arr", "obj", "any"), statement_counts=(1, 3))
