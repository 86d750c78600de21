"""Values of two variants, "yes" and "no", with a flag that tells which, and accesses that only the flag makes safe.

A variable `v` of the kind `either` has its flag in `vIs`. The compiler cannot know what the flag means, so an access must
stay behind its own checks, even in a helper that has seen one variant and is inlined where the other is known.
"""

import random

from .theme import Theme

TEMPLATES: dict[str, str] = {}

# Each variant has a `new` value, an `item` that is read from $it, a `store` to it, and a `peek` that suits other variants too.
# Beside each stand those that are most easily taken for it; any other may be its partner as well.
LOOKALIKES = {
    "twin": ["twin"],
    "record": ["stump", "stump", "stump", "record"],
    "literal": ["literal", "stump"],
    "array": ["doubles", "doubles", "array"],
    "doubles": ["array", "view"],
    "view": ["literal", "literal", "primitive", "view"],
    "closure": ["function", "function", "closure"],
    "function": ["closure", "primitive"],
    "string": ["primitive", "array"],
    "collection": ["collection", "literal"],
}
ODDS = (5, 5, 1, 4, 1, 3, 3, 1, 1, 1)


def cast(chance: random.Random) -> dict[str, str]:
    yes = chance.choices(list(LOOKALIKES), ODDS)[0]
    no = chance.choice(LOOKALIKES[yes] if chance.random() < 0.8 else [*LOOKALIKES, "primitive"])
    # What is wrapped becomes known only late, once its wrapper has been taken apart.
    wrap = chance.choices(("bare", "field", "element"), (2, 4, 1) if yes == "closure" else (12, 2, 1))[0]
    return {"yes": yes, "no": no, "wrap": wrap}


def used_like(model: str, *variants: str) -> dict[str, str]:
    return {f"{variant}_{use}": f"${model}_{use}" for variant in variants for use in ("item", "store", "peek")}


TEMPLATES |= {
    "bare_around": "$it",
    "bare_inside": "$it",
    "field_around": "({ held@: $it })",
    "field_inside": "$it.held@",
    "element_around": "[$it]",
    "element_inside": "$it[0]",
}

TEMPLATES["content"] = "4* $integer\n2* $double\n$cell\n3* $text\nnull\ntrue"
TEMPLATES["cell"] = "$text\n({ i@: 1 })\n[1]"
TEMPLATES["computed"] = "3* unit@ * $double\n$double\nunit@ + $small"


def fillers(prefix: str, counts: tuple[int, ...]) -> str:
    return "\n".join("".join(f"o.{prefix}{i}@ = $content; " for i in range(count)) or ";" for count in counts)


# Records start alike, and outgrow the room in the object itself. Twins differ in shape, but have their fields in the same places.
TEMPLATES["record_head"] = fillers("h", (1, 4, 4, 5, 7, 8))
TEMPLATES["record_tail"] = fillers("t", (0, 3, 7, 9, 11, 13))
TEMPLATES["stump_new"] = "((o) => { $same_record_head o.shared@ = 1; return o; })({})"
TEMPLATES["record_new"] = """
    ((o) => { $same_record_head o.shared@ = 1; $record_tail o.own@ = $content; return o; })({})
    ((o) => { $same_record_head o.shared@ = 1; $record_tail o.own@ = $cell; return o; })({})
"""
TEMPLATES["twin_new"] = "((o) => { o.$T@:tag = 0; $same_record_head o.shared@ = 1; $same_record_tail o.own@ = $content; return o; })({})"
TEMPLATES["record_item"] = "16* $it.own@\n$it.shared@\n$it.t0@\n$it.h3@\n$it.own@?.length"
TEMPLATES["record_store"] = "6* $it.shared@ = $var_int;\n$it.own@ = $it.own@;\n$it.own@ = $content;\n$it.late@ = $content;"
TEMPLATES["record_peek"] = "10* $it.shared@\n$it.h3@\n$it.own@"

TEMPLATES["literal_new"] = """
    ({ shared@: $content, own@: $content })
    6* ({ shared@: $computed, own@: $computed, t0@: $computed })
    ({ own@: $content, shared@: $content, t0@: $content, h3@: $content })
    ({ 0: $content, 1: $content, length: 2, own@: $content })
    new (class { shared@ = $content; get own@() { return this.shared@; } })()
"""
TEMPLATES |= used_like("record", "stump", "twin", "literal")

TEMPLATES["array_new"] = """
    [$integer, $integer, $integer, $integer]
    6* [$text, $content, $content, $text]
    [$content, , $content, $content, $content]
    (function () { return arguments; })($content, $content)
"""
TEMPLATES["doubles_new"] = "6* [$double, $double, $double, $double]\n[$computed, $computed]\n[$double, , $double]"
TEMPLATES["spot"] = "6* 0\n2* 1\n2* ($var_int & 1)\n$var_index\n$var_bound"
TEMPLATES["array_item"] = "10* $it[$spot]\n$it.length\n$it.at($spot)\n$it[$it.length - 1]"
TEMPLATES["array_store"] = "$it[0] = $it[1];\n$it[$spot] = $content;\n$it[$spot] = $var_int;"
TEMPLATES["array_peek"] = "6* $it[$spot]\n$it.length"

TEMPLATES["view_new"] = "new $anyview([$integer, $double, 3, 4, 5])\nnew $anyview(40).fill($double)"
TEMPLATES |= used_like("array", "doubles", "view")

TEMPLATES["function_new"] = "6* plain@\n((x) => x + 1)\nplain@.bind(null, $integer)\nMath.abs"
TEMPLATES["closure_new"] = """
    ((a) => (x) => x + a)($integer)
    ((a) => (b) => (x) => x * a + b)($double)($integer)
    2* ((a) => (b) => (c) => (x) => (a = (a + x) | 0) + b + c)($integer)($double)($small)
    3* ((a) => (b) => (c) => (d) => (x) => x * a + b + c + d)($integer)($small)($content)($small)
    ((a) => (b) => (c) => (d) => (e) => (f) => (x) => x * a + b + c + d + e + f)($small)(1)(2)(3)($double)(5)
"""
TEMPLATES["closure_item"] = "8* $it($var_int)\n$it.call(null, $var_int)\n$it(...[$var_int])"
TEMPLATES["closure_store"] = ";"
TEMPLATES["closure_peek"] = "(typeof $it).length"
TEMPLATES |= used_like("closure", "function")

TEMPLATES["string_new"] = "$text\n($text + 'a rope is long enough')"
TEMPLATES["string_item"] = "$it[$spot]\n$it.charCodeAt($spot)\n$it.length"
TEMPLATES["string_store"] = ";"
TEMPLATES["string_peek"] = "$it.length"

TEMPLATES["collection_new"] = "new Map([[0, $content], [1, $content]])\nnew Set([0, $content])"
TEMPLATES["collection_item"] = "$it.has($spot)\n$it.get?.($spot)\n$it.size"
TEMPLATES["collection_store"] = "$it.delete?.($spot);"
TEMPLATES["collection_peek"] = "$it.size"

TEMPLATES["primitive_new"] = "3* null\n2* undefined\n($integer)\n($double)\ntrue"
TEMPLATES["primitive_item"] = "$it\n$it?.own@"
TEMPLATES["primitive_store"] = ";"
TEMPLATES["primitive_peek"] = "($it == null)"

for side in ("yes", "no"):
    TEMPLATES[f"made_{side}"] = f"$V=same_{side}_new$wrap_around"
    TEMPLATES[f"a_{side}"] = f"3* {side}@()\n2* $made_{side}\n2* {side}Constant@\n8* $var_{side}"
    TEMPLATES[f"tame_{side}"] = f"littered({side}@())"
    TEMPLATES[f"item_of_{side}"] = f"$V=wrap_inside${side}_item"
    TEMPLATES[f"store_to_{side}"] = f"$V=wrap_inside${side}_store"
    TEMPLATES[f"peek_at_{side}"] = f"$V=wrap_inside${side}_peek"
    TEMPLATES[f"use_{side}"] = f"$V=item_of_{side}$use"

# Each of these trusts what it believes of the value in its own way.
TEMPLATES["use"] = """
    3* $it
    6* ($it ? 1 : 2)
    2* (typeof $it === $typename ? 100 : 1)
    6* (typeof $it === 'number' ? $it : 100)
    2* (typeof $it).length
    ($it === $content ? 3 : 4)
    ($it == null ? 5 : 6)
    ($it | 0)
    ($it * 0.5)
    Array.isArray($it)
"""

# What holds, though the compiler cannot tell.
TEMPLATES["never"] = "$var_bound > 10\n$var_bound < -5"
TEMPLATES["always"] = "3* $var_bound <= 10\ntrue"
TEMPLATES["pair"] = """
    6* $a_no, $never
    $a_yes, $always
    4* $V=var_either$V, $VIs
"""
TEMPLATES["tame_either"] = "$tame_yes, true\n$tame_no, false"

TEMPLATES["guarded"] = """
    3* if ($itIs) $mut_int += $use_yes;
    3* if ($itIs && $item_of_yes) $mut_int++;
    6* if ($itIs) $mut_int += $use_yes; else $mut_int += $use_no;
    $mut_int += $itIs ? $use_yes : $use_no;
    if (!$itIs) $mut_int += $use_no;
    if ($itIs) { $store_to_yes } else { $store_to_no }
    if ($itIs) { $mut_int += $use_yes; $statement }
"""
TEMPLATES["unguarded"] = "3* $mut_int += $peek_at_no;\n2* $store_to_no\n$mut_int += $peek_at_no ? 1 : 2;"
TEMPLATES["visit"] = """
    $guarded
    6* for (let $I:INDEX = 0; $I < $var_bound; $I++) { $+$guarded }
    12* $unguarded for (let $I:INDEX = 0; $I < $var_bound; $I++) { $+$guarded }
    $unguarded $guarded $guarded
    for (let $I:INDEX = 0; $I < $var_bound; $I++) { $+$guarded $statement }
"""

TEMPLATES["makers"] = """
    let unit@ = 0; unit@++; function plain@(x) { return -x; } const yes@ = () => $made_yes, no@ = () => $made_no, yesConstant@ = yes@(), noConstant@ = no@();
"""
TEMPLATES["rehearsal"] = """
    6* () => [yes@(), true, 2, 1]
    2* () => [yes@(), true, 2, 1], () => [no@(), false, 3, 2]
    () => [yesConstant@, true, 2, 1]
"""
TEMPLATES["probe_body"] = """
    3* $V=var_either return $VIs ? $use_yes : $var_int;
    $V=var_either return $VIs ? $use_yes : $use_no;
    5* $V=var_either let $S:int = 0; $+$visit return $S;
    let $S:int = 0; $+$statements return $S;
"""
TEMPLATES["probe_definition"] = """
    function $F@:PROBE($A:EITHER, $AIs, $N:BOUND, $K:INT) { $fn$+$probe_body } rehearse($F, $rehearsal);$+
"""

TEMPLATES["statement"] = """
    12* $V=var_either$visit
    8* $mut_int += $var_probe($pair, $bound, $var_int);
    8* $V=var_no$mut_int += $use_no + $var_probe($V, $never, $bound, $var_int);
    2* { const $A:NO = $a_no; $+$mut_int += $var_probe($A, $never, $bound, $var_int); $statement }
    2* for (let $I:INDEX = 0; $I < $var_bound; $I++) $+$mut_int += $var_probe($pair, $bound, $I);
    $V=mut_either if ($bool) { $V = $a_no; $VIs = false; }
    $V=mut_either if ($bool) { $V = $a_yes; $VIs = $always; }
"""
TEMPLATES["declaration"] = """
    let $A:int = 0;$+
    let $A:either, $AIs = $var_bound > 2; $A = $AIs ? $a_yes : $a_no;$+
"""
TEMPLATES["surprise"] = """
    4* $V=mut_either$V = no@(); $VIs = false;
    4* $V=mut_either$V = yes@(); $VIs = true;
    $V=mut_either$VIs = !$VIs;
    $V=var_either$store_to_yes
    $V=var_no$store_to_no
    $mut_no = yes@();
    $mut_bound = 11;
"""

THEME = Theme(
    share=9,
    templates=TEMPLATES,
    definitions=("makers", "probe_definition", "probe_definition"),
    parameters=("either", "no", "bound"),
    cast=cast,
)
