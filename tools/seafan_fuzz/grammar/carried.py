"""What loops and branches carry along: fields, captured variables and globals, and objects that are replaced each time."""

from .theme import Theme

TEMPLATES: dict[str, str] = {}

TEMPLATES["shared"] = "let $A@:int = $small;$+\nvar $A@:int = $small;$+"
TEMPLATES["amount"] = "3* $var_int\n3* $var_obj.i@\n2* $small\n$var_obj.d@"
# Two objects may be one, and a call may change either.
TEMPLATES["update"] = """
    5* $var_obj.i@ += $amount;
    2* $var_obj.d@ = $var_obj.d@ * 0.5 + $amount;
    5* $mut_int += $amount;
    2* $mut_int = ($mut_int + $amount) | 0;
    3* if ($bool) { $update }
    3* if ($bool) { $update } else { $update }
    2* $A=var_obj$B=var_obj{ $A.i@ = $amount; $B.i@ = $amount; $mut_int += $A.i@; }
    2* $A=var_obj$B=var_obj{ let o; if ($bool) { o = $A; o.i@ = $amount; } else { o = $B; o.i@++; } $mut_int += o.i@; }
    $mut_obj = $var_obj;
    hook();
    if ($amount > 5000) break;
    if ($amount > $small) continue;
"""
TEMPLATES["statement"] = """
    8* for (let $I:INDEX = 0; $I < $var_bound; $I++) { $+$update $update }
    3* for (let $J:INDEX = 0; $J < 2; $J++) { $+$statement $update }
    5* $A=mut_obj for (let $I:INDEX = 0; $I < $var_bound; $I++) { $+$A = { i@: $A.i@ + $amount, d@: $A.d@ * 0.5 }; }
    3* $A=mut_obj for (let $I:INDEX = 0; $I < $var_bound; $I++) { $+$update $A = { i@: $amount, d@: $A.d@ + 1 }; }
    2* do { $update $update } while (false);
    try { $statement } catch ($E:ERROR) { $mut_int++; }
"""

THEME = Theme(
    share=1,
    templates=TEMPLATES,
    definitions=("shared", "shared"),
    parameters=("bound", "obj", "obj", "bool"),
    statement_counts=(1, 3),
    is_default=False,
)
