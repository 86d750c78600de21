"""Generators and async functions that are small enough to be inlined, where they are made and where they are resumed."""

from .theme import Theme

TEMPLATES: dict[str, str] = {}

TEMPLATES["yielded"] = "4* $var_int\n2* $int\n$num\n$any\n({ i@: $var_int })"
# Each yield has registers and contexts of its own, which another's resumption must not take for its.
TEMPLATES["pause"] = """
    6* yield $yielded;
    2* $mut_int += (yield $yielded) ?? 1;
    3* hook(); yield $yielded;
    3* if ($bool) { $pause } else { $pause }
    if ($var_int > 5000) { $pause }
    if ($var_int > 5000) return $yielded;
    if ($var_int > 5000) throw new RangeError('large');
    4* for (let $I:INDEX = 0; $I < 3; $I++) { $+$pause }
    2* { let $A:int = $int; const read = () => $A++; $+$pause $mut_int += read(); }
    2* { const $A:OBJ = { i@: $var_int, d@: 0.5 }; $+$pause $mut_int += $A.i@; }
    2* try { $pause } finally { note($var_int); $pause }
    try { $pause } catch ($E:ERROR) { $pause }
    for (const key in { a: 1, b: 2 }) { $pause }
    yield* [$var_int, 2];
    2* $mut_int += (yield* $var_generator($var_int)) ?? 1;
    3* for (const $X:INT of $var_generator($var_int)) { $+yield $X + $var_int; }
"""
TEMPLATES["producer"] = "function* $F@:GENERATOR($A:int) { $fn$+$pause $pause }$+"
TEMPLATES["prompt_task"] = """
    async function $F@:TASK($A:int) { $fn$+if ($A > $small) return $yielded; $A += await $int; return $A; }$+
    async function $F@:TASK($A:int) { $fn$+hook(); if ($A > 5000) throw $A; return $yielded; }$+
"""
TEMPLATES["request"] = """
    6* note($it.next($var_int));
    4* $mut_any = $it.next().value;
    2* if ($it.next().done) $mut_int++;
    note($it.return($var_int));
    try { note($it.throw($var_int)); } catch (error) { note(error); }
    if ($bool) $mut_any = [...$it];
"""
TEMPLATES["statement"] = """
    8* for (const $X:INT of $var_generator($int)) { $+$mut_int += $X; }
    4* for (const $X:INT of $var_generator($int)) { $+$mut_any = $X; hook(); if ($bool) break; }
    2* for (const $X:INT of ($bool ? $var_generator : $var_generator)($int)) { $+$mut_int += $X; }
    4* { const $G:RUNNING = $var_generator($int); $+$V=var_running$request $request $request }
    2* { const $G:RUNNING = $var_generator($int); $+$V=var_running for (let i = 0; i < 4; i++) { $request } }
    2* start(() => $var_task($var_int), 0, 0);
    2* note($var_task($int).catch(() => 0));
    try { $statement } catch ($E:ERROR) { note($E); }
"""
TEMPLATES["surprise"] = """
    6* $mut_int = $odd_int;
    3* $mut_int = 6000;
    3* later($small, () => { $effect });
    $var_generator.prototype = Object.create($var_generator.prototype);
    $var_generator.prototype[Symbol.iterator] = () => [7, 8].values();
    $var_generator.prototype.next = () => ({ done: true });
"""

THEME = Theme(
    share=1,
    templates=TEMPLATES,
    definitions=("producer", "producer", "prompt_task"),
    parameters=("int", "any"),
    statement_counts=(1, 2),
    is_default=False,
)
