"""Chains of iterator helpers, which are inlined with their callbacks and must survive an exit at any stage."""

from .theme import Theme

TEMPLATES: dict[str, str] = {}

TEMPLATES["source"] = """
    4* [$int, $var_int, $num, 3].values()
    new Set([$var_int, 1, $any]).values()
    Iterator.from([$var_int, $small])
    (function* () { yield 1; hook(); yield 2; })()
"""
TEMPLATES["stage"] = """
    4* .map(($X:int) => $fn$+$X + $int)
    3* .filter(($X:int) => $fn$+$X > 1 || $bool)
    .map(($X:int, $I:INDEX) => $fn$+(hook(), $X * $I))
    .take($small)
    .drop($small)
    .flatMap(($X:int) => $fn$+[$X, $int])
"""
TEMPLATES["chain"] = "$source$stage\n2* $source$stage$stage\n$source$stage$stage$stage"
TEMPLATES["statement"] = """
    6* $mut_int += $chain.reduce(($A:int, $X:int) => $fn$+$A + $X, 0);
    3* $mut_int += $chain.toArray().length;
    2* $mut_int += $chain.some(($X:int) => $fn$+$X === $int);
    2* $mut_int += $chain.find(($X:int) => $fn$+$X > $small) ?? 0;
    3* for (const $X:INT of $chain) { $+$mut_int += $X; if ($bool) break; }
"""

THEME = Theme(share=1, templates=TEMPLATES, parameters=("int",), statement_counts=(1, 2), is_default=False)
