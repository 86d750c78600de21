"""What the programs are made of. Each kind has templates, one a line; the first is the simplest, for the shrinker.

    $int        something of that kind. A kind is what a value is on tame inputs; a surprise makes it anything
    $var_int    a variable of that kind; $mut_int, one that may be assigned
    $A:int      a new variable, which $A repeats. With a kind in capitals it is never assigned
    $+          brings the new variables into scope: to the template's end or, if it is that end, to the block's
    $-          takes them out again
    $fn         starts a function, out of which nothing can jump
    @           the program's own suffix, so that programs in one process share no global and no shape
    3* ...      three times as likely

Every loop must end and every array stay short whatever the values are, and no result may be left open by the language.
"""

TEMPLATES: dict[str, str] = {}

TEMPLATES["small"] = "\n".join("1 0 2 3 4 5 7".split())
TEMPLATES["integer"] = "\n".join("1 0 -1 2 3 5 8 -7 10 16 31 32 33 100 255 256 -128 1000 65535 65536".split())
TEMPLATES["large"] = "\n".join(
    "2147483647 -2147483648 2147483646 -2147483647 1073741824 -1073741824 1073741823 46341 32767 16777217".split()
)
TEMPLATES["fraction"] = "\n".join("0.5 1.5 -0.5 -2.5 0.1 3.25 -7.75 1e-3 255.5 1e10 0.49999999999999994".split())
TEMPLATES["edge"] = "\n".join(
    """-0 NaN Infinity -Infinity 2147483648 -2147483649 4294967295 4294967296 9007199254740991 -9007199254740992
    1e21 1e308 -1e308 5e-324 1e-200 4503599627370495.5 9223372036854775808""".split()
)
TEMPLATES["text"] = "\n".join("'a' '' 'abc' '7' '-0' '1.5' 'length' 'number' 'é' '€uro' 'abcdefghijklmnopq'".split())
TEMPLATES["view"] = "\n".join(f"{name}Array" for name in "Int32 Uint8 Int8 Uint8Clamped Int16 Uint16 Uint32".split())
TEMPLATES["anyview"] = "$view\nFloat64Array\nFloat32Array"
TEMPLATES["order"] = "\n".join("< <= > >= === !== == !=".split())
TEMPLATES["bitop"] = "\n".join("| & ^ << >> >>>".split())
TEMPLATES["plusminus"] = "+\n-"
TEMPLATES["step"] = "++\n--"
TEMPLATES["arithmetic"] = "+\n+\n-\n*\n/\n%"
TEMPLATES["rounding"] = "floor\nceil\nround\ntrunc"
TEMPLATES["extremum"] = "min\nmax"
TEMPLATES["curve"] = "\n".join("sin cos tan asin acos atan exp log".split())
TEMPLATES["typename"] = "\n".join(f"'{name}'" for name in "number string object undefined function boolean".split())
TEMPLATES["field"] = "i@\nd@\nr@\nextra@"

# Always an int32, so that the typer has something to work with.
TEMPLATES["ranged"] = """
    ($int & 255)
    ($int | 0)
    ($int >> $integer)
    ($int & $integer)
    (($int & 15) - 8)
    ($int >>> 28)
    (($int & 3) + $large | 0)
"""

TEMPLATES["int"] = """
    3* $small
    2* ($integer)
    ($large)
    16* $var_int
    6* $var_index
    4* ($int $plusminus $int)
    2* ($int $plusminus ($integer))
    2* ($int * $int)
    ($int * ($integer))
    ($int % $int)
    ($int % ($integer))
    ($ranged $arithmetic $ranged)
    2* $ranged
    3* ($int $bitop $int)
    ($num $bitop $integer)
    2* (($int $arithmetic $int) | 0)
    (($int * ($large) + $int) | 0)
    ((($int >>> 0) $arithmetic ($int >>> 0)) >>> 0)
    (($int >>> 0) % ($integer))
    ($int >>> 0)
    (- $int)
    (~$num)
    (+ $bool)
    ($int + $bool)
    ($mut_int$step)
    ($step$mut_int)
    ($mut_int = $int)
    2* ($bool ? $int : $int)
    ($int || $int)
    ($int && $int)
    ($any ?? $int)
    Math.imul($int, $int)
    Math.clz32($int)
    Math.abs($int)
    Math.sign($int)
    Math.$extremum($int, $int)
    Math.$rounding($num)
    4* $obj.i@
    $obj?.i@
    $obj['i@']
    4* $var_arr[$index]
    $arr[$index]
    $var_arr[$int]
    $arr.length
    $var_arr.pop()
    $arr.indexOf($int)
    $arr.reduce(($A:int, $B:int) => $fn$+$int$-, $int)
    $arr.findIndex(($A:int) => $fn$+$bool)
    Math.$extremum(...$arr)
    3* $var_typed[$index]
    $var_typed[$int]
    $var_typed.length
    $str.length
    $str.charCodeAt($index)
    ($var_map.get($key) ?? $small)
    $var_map.size
    3* $var_fun($int, $int)
    $fun($int, $int)
    $var_fun($int)
    (($F:FUN) => $F(1, 2) + $F(3, 4))(($A:int) => $A * 2)
    $var_fun($int, $int, $any)
    $var_fun.call($any, $int, $int)
    $var_fun.apply(undefined, [$int, $int])
    $var_fun(...[$int, $int])
    $var_fun(...$arr)
    $var_fun.apply(null, $arr)
    $var_class.prototype.m@.call($obj, $int)
    3* $var_reader($obj, $arr)
    2* $inst.m@($int)
    $inst.g@
    $var_generator($int).next().value
    (($A:int) => $fn$+$int$-)($int)
    ((parts, $A:int) => $fn$+parts.length + $int$-)`a${$int}b`
    2* hook()
"""

TEMPLATES["num"] = """
    2* ($fraction)
    ($edge)
    10* $var_num
    5* $int
    8* ($num $arithmetic $num)
    ($int / $int)
    ($int / ($integer))
    ($num * 0)
    ($num $arithmetic 1)
    (- $num)
    (+ $any)
    ($bool ? $num : $num)
    ($mut_num$step)
    Math.abs($num)
    Math.sqrt($num)
    Math.fround($num)
    Math.$rounding($num)
    Math.$extremum($num, $num)
    Math.$extremum($num, $int, $num)
    Math.fround(Math.$curve($num))
    Math.fround(($num) ** ($small / 2))
    3* $obj.d@
    3* $var_doubles[$index]
    $var_doubles.pop()
"""

TEMPLATES["bool"] = """
    true
    3* $var_bool
    6* ($int $order $int)
    2* ($var_int $order ($integer))
    2* ($var_index $order $small)
    ($ranged $order ($integer))
    (($int >>> 0) $order ($int >>> 0))
    3* ($num $order $num)
    ($var_num !== $var_num)
    ($str $order $str)
    ($str[$index] === $text)
    ($any $order $any)
    ($any === $any)
    ($any == null)
    ($any === undefined)
    ($obj === $obj)
    ($obj == $obj.r@)
    (!$any)
    (!$num)
    (!$bool)
    ($bool && $bool)
    ($bool || $bool)
    (!!($int & 1))
    (!!$bool)
    (($A:any, $B:any) => $A === $B)($any, $any)
    (($A:int) => { $fn$+if ($bool) return true; return $bool; }$-)($int)
    ((value, name) => typeof value === name)($any, $typename)
    (function () { return typeof this; }).call($any).startsWith('o')
    ($bool === true)
    (typeof $any === $typename)
    ($any instanceof $var_class)
    ($inst instanceof $var_class)
    ('$field' in $obj)
    ($index in $var_arr)
    Array.isArray($any)
    Object.is($num, -0)
    Number.isInteger($num)
    Number.isFinite($num)
    isNaN($num)
    ($str[$index] $order $str.charAt($index))
    $var_map.has($key)
    $arr.includes($num)
    $arr.some(($A:int) => $fn$+$bool)
"""

TEMPLATES["str"] = """
    2* $text
    6* $var_str
    2* ($str + $text)
    ($text + $num)
    ($str + $str).slice(0, 20)
    `${$int},${$bool}`
    (typeof $any)
    $str.charAt($index)
    $var_str[$index]
    $str.slice($int)
    $str.substring($int, $index)
    $str.slice($index, $int)
    String.fromCharCode($int)
    ($bool ? $str : $str)
"""

TEMPLATES["any"] = """
    undefined
    null
    3* $var_any
    3* $int
    2* $num
    $bool
    $str
    2* $obj
    $arr
    $obj.$field
    $var_obj[$bool ? 'i@' : 'd@']
    2* ($bool ? $any : $any)
    ($any || $any)
"""

TEMPLATES["key"] = "$small\n$int\n$num\n$str\n$var_obj"

# Small or no number at all, so that a store there leaves an array short.
TEMPLATES["index"] = """
    3* 0
    2* 1
    2
    $small
    12* $var_index
    2* $var_index + 1
    $var_index - 1
    $var_index * 2
    $var_index + $var_index
    3 - $var_index
    ($var_index >> 1)
    2* ($int & 3)
    ($int % 4)
    $var_bound
"""

TEMPLATES["bound"] = """
    3
    $small
    4* $var_bound
    ($int & 3)
    $var_index
    $var_typed.length
"""

TEMPLATES["obj"] = """
    2* ({ i@: $int, d@: $num })
    14* $var_obj
    3* $inst
    ({ d@: $num, i@: $int })
    ({ [$str]: 1, i@: $int, d@: $num })
    ({ i@: $int, d@: $num, r@: $any })
    ({ ...$var_obj, i@: $int })
    ({ i@: $int, d@: $num, r@: $obj }).r@
    ($bool ? $obj : $obj)
    ($var_obj.r@ ?? $obj)
    $var_maker($int, $obj)
"""

TEMPLATES["inst"] = """
    new $var_class($int, $num)
    4* $var_inst
    new $var_class(...[$int, $num])
"""

TEMPLATES["arr"] = """
    [1, 2, 3, 4]
    16* $var_arr
    2* [$int, $int, $int]
    [$int, , $int]
    [...$var_arr]
    new Array()
    []
    new Array($small)
    new Array($int, $int)
    new Array($small).fill($int)
    $arr.map(($A:int, $I:INDEX) => $fn$+$int)
    $arr.filter(($A:int) => $fn$+$bool)
    $arr.slice($small)
    ($bool ? $arr : $arr)
    ((...$A:arr) => $A)($int, $int)
"""

TEMPLATES["fun"] = """
    (($A:int, $B:int) => $fn$+$int)
    3* $var_fun
    (function ($A:int, $B:int) { $fn$+$statement return $int; })
    $var_fun.bind(null, $int)
    ($bool ? $var_fun : $var_fun)
"""

TEMPLATES["declaration"] = """
    5* let $A:int = $int;$+
    2* const $A:INT = $int;$+
    6* const $A:INT = $int $arithmetic $int;$+
    var $A:int = $int;$+
    3* let $A:num = $num;$+
    let $A:bool = $bool;$+
    let $A:str = $str;$+
    let $A:any = $any;$+
    3* let $A:obj = $obj;$+
    2* let $A:obj = { i@: $int, d@: $num };$+
    const $A:OBJ = {}; $A.i@ = $int; $A.d@ = $num;$+
    const $A:INST = $inst;$+
    2* let $A:arr = $arr;$+
    const $A:DOUBLES = [$num, $num, 0.5];$+
    const $A:FUN = $fun;$+
    const $A:MAP = new Map().set($key, $int);$+
    let $A:int = $int; const $B:FUN = (a) => ($A += a & 7);$+
    let [$A:int, $B:int = $int] = $arr;$+
    let { i@: $A:int, d@: $B:num } = $obj;$+
"""

TEMPLATES["loop"] = """
    5* $L:LABEL: for (let $I:INDEX = 0; $I < $bound; $I++) $+$block
    $L:LABEL: for (let $I:INDEX = $small; $I <= $bound; $I += 2) $+$block
    $L:LABEL: for (var $I:INDEX = $bound - 1; $I >= 0; $I--) $+$block
    $L:LABEL: for (let $I:INDEX = 4; $I > $bound; $I -= 3) $+$block
    2* $L:LABEL: for (let $I:INDEX = 0; $I < $var_arr.length && $I < 8; $I++) $+$block
    $L:LABEL: for (let $I:INT = 2147483645, $K:INDEX = 0; $I <= 2147483644 + ($int & 3) + $small; $I++, $K++) $+$block
    $L:LABEL: for (let $I:INT = -2147483646; $I > -2147483645 - $bound; $I--) $+$block
    $L:LABEL: for (let $I:int = $int, $K:INDEX = 0; $I $order $int && $K < 5; $I $plusminus= $int, $K++) $+$block
    $L:LABEL: for (let $I:NUM = 0; $I < $bound; $I += 0.75) $+$block
    { let $K:INDEX = 0; $L:LABEL: while ($bool && $K++ < 4) $+$block }
    { let $K:INDEX = 0; $L:LABEL: do $+$block while (++$K < $bound); }
    2* { let $K:INDEX = 0; $L:LABEL: for (const $A:INT of $arr) { if (++$K > 6) break; $+$block } }
    $L:LABEL: for (const $A:STR in $obj) $+$block
    $L:LABEL: for (const $A:INT of $var_generator($int)) $+$block
    for (let $I:INDEX = 0; $I < $bound; $I++) $+$mut_int += $var_arr[$I];
    for (let $I:INDEX = 0; $I < $bound; $I++) $+$mut_num += $var_doubles[$index] * $var_typed[$index];
    for (let $I:INDEX = 0; $I < $var_typed.length; $I++) $+$var_typed[$I] = $var_typed[$index] $arithmetic $var_int;
    for (let $I:INDEX = 0; $I < 2; $I++) for (let $J:INDEX = 0; $J < $bound; $J++) $+$var_typed[$I * 2 + $J] += $int;
    3* for (let $I:LANE = 0; $I < $var_long.length; $I++) $+$var_long[$I] = $lane;
    2* for (let $I:LANE = 1; $I < 30 + $bound; $I++) $+$var_long[$lane_index] $arithmetic= $lane;
    for (let $I:LANE = $var_long.length - 2; $I > 0; $I--) $+$var_long[$I] = $lane;
    2* for (let $I:LANE = 0; $I < $var_long.length; $I++) $+$mut_int = ($lane $plusminus $var_int) | 0;
    for (let $I:LANE = 0; $I < $var_long.length; $I++) $+$mut_num += $lane;
"""

# What a loop that LLVM may vectorize computes.
TEMPLATES["lane_index"] = "4* $var_lane\n$var_lane + 1\n$var_lane - 1\n$var_lane + $small"
TEMPLATES["lane"] = """
    $var_lane
    8* $var_long[$lane_index]
    $var_int
    $var_num
    ($integer)
    ($fraction)
    4* ($lane $arithmetic $lane)
    2* ($lane $bitop $lane)
    Math.imul($lane, $lane)
    Math.$extremum($lane, $lane)
    Math.$rounding($lane)
    Math.abs($lane)
    Math.fround($lane)
    ($lane $order $lane ? $lane : $lane)
"""

TEMPLATES["statement"] = """
    4* $mut_int = $int;
    4* $mut_int $arithmetic= $int;
    2* $mut_int $bitop= $int;
    3* $mut_num $arithmetic= $num;
    $mut_num = $num;
    $mut_bool = $bool;
    $mut_str = $str;
    $mut_any = $any;
    2* $mut_obj = $obj;
    $mut_arr = $arr;
    [$mut_int, $mut_int] = [$int, $int];
    3* $var_obj.i@ = $int;
    2* $var_obj.i@ $arithmetic= $int;
    2* $var_obj.d@ = $num;
    $var_obj.r@ = $obj;
    $var_obj.extra@ = $any;
    { const $A:OBJ = $obj; $A.a@ = 1; $A.b@ = $num; $A.c@ = $any; $A.e@ = $A.a@; $A.f@ = $int; $mut_any = $A; }
    delete $var_obj.extra@;
    delete $var_obj.d@;
    $inst.g@ = $int;
    3* $var_arr[$index] = $int;
    $var_arr[$index] = $any;
    $var_arr[$index]$step;
    2* $var_doubles[$index] = $num;
    { const $A:ARR = $var_arr; if ($A.length < 12) $A.push($int); }
    { const $A:ARR = $var_doubles; if ($A.length < 12) $A.push($num); }
    $var_arr.length = $small;
    $arr.forEach(($A:int, $I:INDEX) => { $fn$+$statement });
    3* $var_typed[$index] = $num;
    $var_typed[$int] = $any;
    $var_map.set($key, $int);
    { const $A:SET = new Set().add($key); $A.add($key); if ($A.has($key)) $block }
    try { if ($bool) $mut_int = $A:INT; let $A = $int; $+$statement } catch ($E:ERROR) { note($E); }
    { const $A:OBJ = { i@: $int, d@: $num }; $+$A.r@ = $obj; $statement $mut_int = $A.i@; }
    { let $A:obj = { i@: $int, d@: $num }; $+for (let i = 0; i < $bound; i++) { $A = { i@: $A.i@ + $int, d@: $num }; $statement } $mut_num = $A.d@; }
    6* if ($bool) $block
    4* if ($bool) $block else $block
    if ($any) $block
    10* $loop
    switch ($int) { case 0: $block case 1: $block break; case $integer: break; default: $block }
    2* try $block catch ($E:ERROR) { note($E); $statement }
    try { $statement if ($bool) throw $int; $statement } catch ($E:any) $+$block
    try $block finally $block
    2* if ($bool) break $var_label;
    if ($bool) continue $var_label;
    if ($bool) return $int;
    if ($var_int > 5000) throw new RangeError('large');
    if ($var_int > 5000) return [$any, $obj];
    2* hook();
    note($any);
    $int;
"""

TEMPLATES["definition"] = """
    2* var $A@:int = $integer;$+
    let $A@:int = $integer;$+
    let $A@:num = $fraction;$+
    const $A@:INT = $integer;$+
    const $A@:OBJ = { i@: $integer, d@: $fraction };$+
    var $A@:obj = { i@: $integer, d@: $fraction };$+
    const $A@:ARR = [$integer, $small, $small, $integer];$+
    const $A@:TYPED = new $anyview(6);$+
    const $A@:MAP = new Map([[1, 2], ['a', 3]]);$+
    4* function $F@:fun($A:int, $B:int) { $fn$+$statements return $int; }$+
    2* function $F@:fun($A:int, $B:int = $small) { $fn$+return $int; }$+
    function $F@:FUN($A:int) { $fn$+$statement return arguments[$index] + arguments.length + $A; }$+
    function $F@:FUN($A:int, $B:int) { $fn$+arguments[0] = $int; $B = $int; return $A - arguments[1]; }$+
    function $F@:FUN(...$A:arr) { $fn$+$statement return $A[0] - $int; }$+
    function $F@:FUN() { return $var_fun.apply(this, arguments); }$+
    function $F@:FUN(...$A:arr) { return $var_fun(...$A); }$+
    const $F@:FUN = $var_fun.bind(undefined, $integer);$+
    const $F@:FUN = (($C:int) => ($A:int, $B:int) => { $fn$+$C = ($C + $int) | 0; return $C; })($small);$+
    function $F@:FUN($A:int, $N:INT) { $fn$+return ($N & 3) > 0 ? $F($int, ($N & 3) - 1) + 1 : $A; }$+
    2* function $F@:READER($A:obj, $B:arr) { $fn$+$statements return $int; }$+
    2* function $F@:READER($A:obj, $B:arr) { $fn$+const i = $A.i@; $statement return $A.i@ - i + $int; } train($F, 'i@');$+
    2* function $F@:MAKER($A:int, $B:obj) { $fn$+$statement return $obj; }$+
    function* $F@:GENERATOR($A:int) { $fn$+yield $int; $statement for (let i = 0; i < 2; i++) yield $int; }$+
    function* $F@:GENERATOR($A:int) { $fn$+try { yield $int; $statement yield* $arr.slice(0, 3); } finally { $statement } }$+
    4* $class_definition$+
"""

TEMPLATES["class_definition"] = """
    class $F@:CLASS { constructor(i, d) { this.i@ = i; this.d@ = d; } $members }$+
    class $F@:CLASS { #i = 0; d@ = 0.5; constructor(i) { this.#i = i; } get i@() { return this.#i; } set i@(i) { this.#i = i; } $members }$+
    class $F@:CLASS { constructor($A:int, $B:num) { $fn$+this.d@ = $B; $statement this.i@ = $int; }$- $members }$+
    2* class $F@:CLASS extends $var_class { constructor($A:int, d) { $fn$+super($int, d); this.r@ = $any; } m@(a) { return super.m@(a) + this.i@; } }$+
    class $F@:CLASS extends $var_class {}$+
    class $F@:CLASS { constructor(i, d) { this.i@ = i; this.d@ = d; if (i > 100) return { i@: 1, d@: d, m@: (a) => a }; } $members }$+
    function $F@:CLASS(i, d) { this.i@ = i; this.d@ = d; } $F.prototype = { m@(a) { return this.i@ - a; }, g@: 4 };$+
"""

TEMPLATES["members"] = """
    m@($A:int) { const $T:OBJ = this; $fn$+return $int; }$- get g@() { return this.i@ + $small; } set g@(i) { this.i@ = i - $int; }
"""

# What a parameter of each kind is given while the function warms up.
TAME = {
    "int": "2* 2\n3\n$small\n5\n$integer",
    "num": "$fraction",
    "bool": "true\nfalse",
    "str": "$text\n'hello'",
    "any": "$integer\n$fraction\n$text\nnull\nundefined\ntrue",
    "bound": "2\n3\n4",
    "obj": "4* { i@: $integer, d@: $fraction }\n{ d@: $fraction, i@: $small }\nnew $var_class($small, $fraction)",
    "inst": "new $var_class($small, $fraction)",
    "arr": "6* [$small, $integer, $small, $integer, $small, 6, 7, 8, 9]\n[1, , 3, 4, 5]",
    "doubles": "6* [$fraction, $fraction, $integer, 4, 5, 6, 7, 8.5, 9]\n[1.5, , 3, 4, 5]",
    "typed": "new $anyview([$integer, $integer, $large, $fraction, 5, 6, 7, 8])",
    "long": "$anyview.from({ length: 37 }, (_, i) => i * ($integer) - 40.5)\nArray.from({ length: 37 }, (_, i) => i + $fraction)",
    "map": "new Map([[$small, 1], [$text, 2], [$fraction, 3]])",
    "fun": "3* $var_fun\n(a, b) => a - b",
}
TEMPLATES.update({f"tame_{kind}": templates for kind, templates in TAME.items()})

TEMPLATES["odd"] = """
    0
    4* $large
    4* $edge
    2* -0
    2* $fraction
    $integer
    -1
    undefined
    null
    true
    $text
    1n
    Symbol.iterator
    [2]
    {}
    2* sneak($small, () => { $effect })
"""

# These pass a check for int32, and so reach the checks behind it.
TEMPLATES["odd_int"] = "3* 0\n2* -1\n-7\n3* $large"

TEMPLATES["odd_bound"] = "\n".join(
    [*"0 -1 -0 1 9 10 2.5 NaN undefined null '3'".split(), "sneak(3, () => { $effect })"]
)

# A change to what optimized code has relied on.
TEMPLATES["effect"] = """
    4* $mut_int = $odd;
    2* $mut_num = $odd;
    3* $var_obj.i@ = $odd;
    2* $var_obj.d@ = $odd;
    $var_obj.other@ = 1;
    delete $var_obj.$field;
    Object.freeze($var_obj);
    Object.preventExtensions($var_obj);
    Object.defineProperty($var_obj, '$field', { get() { return note($small); }, set(value) { note(value); }, configurable: true });
    Object.defineProperty($var_obj, '$field', { writable: false });
    Object.setPrototypeOf($var_obj, { i@: 9, extra@: 8, r@: null, m@() { return 0.5; } });
    $var_inst.i@ = $odd;
    $var_inst.m@ = () => $large;
    Object.setPrototypeOf($var_inst, $var_class.prototype);
    2* $var_class.prototype.m@ = function () { return ($odd); };
    delete $var_class.prototype.g@;
    Object.defineProperty($var_class.prototype, '$field', { get() { return 6; }, set(value) { note(value); }, configurable: true });
    Object.setPrototypeOf($var_class.prototype, { m@() { return -1; }, extra@: 3 });
    Object.defineProperty($var_class, Symbol.hasInstance, { value: () => true, configurable: true });
    $var_class.prototype = { m@() { return 2; } };
    2* $var_arr.length = $small;
    3* $var_arr[$small] = $odd;
    2* delete $var_arr[$small];
    $var_arr[20] = 1;
    $var_arr.shift();
    $var_arr.other@ = 1;
    Object.freeze($var_arr);
    Object.seal($var_arr);
    Object.defineProperty($var_arr, 'length', { writable: false });
    Object.defineProperty($var_arr, $small, { get() { return note(4); }, configurable: true });
    Object.setPrototypeOf($var_arr, [9, 8, 7, 6, 5, 4]);
    $var_arr[Symbol.iterator] = function* () { yield 0.5; };
    2* $var_doubles[$small] = $odd;
    delete $var_doubles[$small];
    $var_doubles.length = $small;
    $var_typed.fill($large);
    $var_map.clear();
    $mut_fun = () => ($odd);
    $mut_fun = () => { throw new Error('callee'); };
    throw new Error('effect');
"""

TEMPLATES["surprise"] = """
    8* $mut_int = $odd;
    4* $mut_int = $odd_int;
    2* $var_obj.i@ = $odd_int;
    2* $var_arr.fill($odd_int);
    4* $mut_num = $edge;
    2* $mut_num = $odd;
    2* $mut_any = $odd;
    $mut_bool = $odd;
    $mut_str = $odd;
    2* $mut_str = $var_str + $text + 'a rope is long enough';
    6* $mut_bound = $odd_bound;
    3* $mut_obj = $var_obj;
    $mut_obj = $odd;
    $mut_obj = new Proxy($var_obj, {});
    $mut_obj = Object.create($var_obj);
    $mut_obj = { r@: null, d@: 1, i@: $odd };
    $mut_inst = new $var_class($odd, $odd);
    2* $mut_arr = $var_arr;
    $mut_arr = $var_doubles;
    $mut_doubles = $var_arr;
    $mut_arr = [];
    $mut_arr = [$large, $large, $edge, $large];
    $mut_arr = { 0: 1, 1: 2, length: 3 };
    $mut_arr = $var_typed;
    $mut_arr = 'abc';
    $mut_typed = new $anyview($small);
    $mut_typed = $var_typed.subarray(1);
    3* $mut_long = $var_long.subarray($small);
    3* $var_long[$small * 5] = $edge;
    2* $mut_long = $var_long;
    $mut_fun = (a, b) => a * b;
    $mut_fun = Math.max;
    14* $effect
    10* later($small >> 1, () => { $effect });
"""

# These slow down every later program of the process for good.
TEMPLATES["sabotage"] = """
    Array.prototype[$small] = 42;
    Object.prototype[$small] = 43;
    Object.prototype.$field = 44;
    Math.$rounding = Math.abs = Math.$extremum = () => 45;
    Array.prototype.push = Array.prototype.pop = () => 46;
    Array.prototype[Symbol.iterator] = function* () { yield 47; yield 48; };
    Object.getPrototypeOf([].values()).next = () => ({ done: true });
    String.prototype.charCodeAt = () => 49;
    Object.defineProperty(Array, Symbol.species, { value: Object });
"""
TEMPLATES["lasting_surprise"] = "$sabotage\nlater(0, () => { $sabotage });"
