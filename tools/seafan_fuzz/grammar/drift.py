"""Variables, fields and elements that change type from branch to branch and from one iteration to the next."""

from .theme import Theme

TEMPLATES: dict[str, str] = {}

TEMPLATES["drifted"] = """
    2* $var_int
    2* ($double)
    3* $var_any
    $text
    null
    undefined
    (-0)
    ($large)
    $bool
    ({ i@: $var_int, d@: $double })
    [$double, $double]
    [$var_any, $var_int]
    ($var_any + 1)
    $big
"""
TEMPLATES["inspected"] = """
    3* (typeof $it === 'number' ? $it $arithmetic $num : $int)
    2* (typeof $it === 'string' ? $it.length : $int)
    2* (Array.isArray($it) ? $it[$index] : $int)
    2* (typeof $it === 'object' && $it !== null ? $it.i@ : $int)
    (Number.isInteger($it) ? $it $bitop $int : $int)
    ($it === $drifted ? $it : $int)
    ($it?.d@ ?? $int)
    ($it ? 1 : 0)
"""
TEMPLATES["statement"] = """
    6* $mut_any = $drifted;
    6* if ($bool) $mut_any = $drifted;
    6* $V=var_any$mut_num = $inspected;
    6* for (let $I:INDEX = 0; $I < $bound; $I++) { $+$statement $statement }
    2* $A=mut_any$B=mut_any[$A, $B] = [$B, $A];
    2* switch ($int & 3) { case 0: $mut_any = $drifted; case 1: break; case 2: $statement break; default: $mut_any = $drifted; }
    2* $var_obj.r@ = $drifted; $mut_any = $var_obj.r@;
    $var_arr[$index] = $drifted; $mut_any = $var_arr[$index];
    $mut_int = $drifted;
    try { $mut_any = $drifted; hook(); $statement } catch ($E:ERROR) { note($var_any); }
    note($var_any);
"""
TEMPLATES["declaration"] = "3* let $A:any = $drifted;$+\nlet $A:any;$+"

THEME = Theme(share=1, templates=TEMPLATES, parameters=("any", "num", "bound"), statement_counts=(3, 6))
