"""Lists of arguments that are touched on their way to `apply` or a spread, by accesses that may turn out to run code.

The harness gives every object the getters of `meddler`, which change their receiver.
"""

from .theme import Theme

TEMPLATES: dict[str, str] = {}

TEMPLATES["meddler"] = "'popped'\n'shifted'\n'grown'\n'bumped'"
TEMPLATES["tame_slot"] = "3* 0\n3* 1\n2"

TEMPLATES["toucher_body"] = """
    6* return list[key];
    return key in list ? list[key] : 0;
    return list[key] ?? list.length;
    return list.length > 1 ? list[key] : 0;
    list[key] = 9; return 1;
    return key === 'popped' ? list.popped : list[0];
    for (const item of list) if (item === key) return 1; return 0;
"""
TEMPLATES["toucher_definition"] = """
    function $F@:TOUCHER(list, key) { $toucher_body }$+
    3* function $F@:TOUCHER(list, key) { $toucher_body } trainOnLists($F);$+
"""
TEMPLATES["touch"] = """
    8* $var_toucher($it, $var_slot)
    2* $it[$var_slot]
    $it.length
    $it[$small]
    ($it[0] = $int)
    ($var_slot in $it)
    hook()
"""
TEMPLATES["receiver_definition"] = """
    3* function $F@:FUN(a, b, c) { return a + 10 * b + (c === undefined ? 1000 : 100 * c); }$+
    function $F@:FUN(...items) { return items.length + 10 * items[0]; }$+
    function $F@:FUN() { return arguments.length + 10 * arguments[arguments.length - 1]; }$+
"""
TEMPLATES["hand_on"] = """
    4* $var_fun.apply(null, $it)
    4* $var_fun(...$it)
    $var_fun($int, ...$it)
    Reflect.apply($var_fun, undefined, $it)
    Math.$extremum(...$it)
    Math.$extremum.apply(null, $it)
    new Array(0, 0, ...$it).length
    [...$it].length
"""
TEMPLATES["relay"] = """
    6* $touch + $hand_on
    $touch + $touch + $hand_on
    $hand_on + $touch + $hand_on
    ($bool ? $touch : 0) + $hand_on
"""
TEMPLATES["own_arguments"] = "arguments"
TEMPLATES["forwarder_definition"] = """
    4* function $F@:FORWARDER($K:SLOT, ...$A:ARR) { $fn$+$V=var_arr return $relay; }$+
    2* function $F@:FORWARDER($K:SLOT, $A:int) { $fn$+$V=own_arguments return $relay; }$+
    function $F@:FORWARDER($K:SLOT, $A:int, $B:int) { const $L:ARR = [$A, $B, 3]; $fn$+$V=var_arr return $relay; }$+
    function $F@:FORWARDER($K:SLOT, ...$A:ARR) { $fn$+$statement $V=var_arr return $relay; }$+
"""
TEMPLATES["statement"] = """
    8* $mut_int += $var_forwarder($var_slot, $var_int, $small, $integer);
    2* $mut_int += $var_forwarder($var_slot, $int, $num);
    for (let $I:INDEX = 0; $I < $bound; $I++) $+$mut_int += $var_forwarder($var_slot, $I, 2, 3);
    2* { const $A:ARR = [$var_int, $any, 3]; $+$V=var_arr$mut_int += $relay; }
"""
TEMPLATES["surprise"] = """
    8* $mut_slot = $meddler;
    $mut_slot = 'length';
    $mut_slot = $odd_bound;
"""

THEME = Theme(
    share=1,
    templates=TEMPLATES,
    definitions=("receiver_definition", "toucher_definition", "forwarder_definition"),
    parameters=("slot",),
    statement_counts=(1, 3),
)
