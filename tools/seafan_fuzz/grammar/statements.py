"""The statements of a function, and what is defined around it."""

TEMPLATES: dict[str, str] = {}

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
    let $A:big = $big;$+
    const $A:PATTERN = $pattern;$+
    let [$A:int, ...$B:arr] = $arr;$+
    let { d@: $A:num = $num, ...$B:obj } = $obj;$+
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
    { let $K:INDEX = 0; $L:LABEL: for (const [$A:ANY, $B:INT] of $var_map) { if (++$K > 6) break; $+$block } }
    { let $K:INDEX = 0; $L:LABEL: for (const $A:NUM of $var_typed) { if (++$K > 6) break; $+$block } }
    { let $K:INDEX = 0; $L:LABEL: for (const $A:STR of $str) { if (++$K > 6) break; $+$block } }
    { const late = []; for (let $I:INDEX = 0; $I < $bound; $I++) $+late.push(() => $fn$int); $-$mut_arr = late.map((f) => f()); }
    { const $S:INT = $large - ($int & 7); for (let $I:INDEX = 0; $I < $bound; $I++) $+$mut_int = $I + $S; }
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

# V8 converts the key of a[k]++ twice, so that key is a number already.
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
    $var_arr[+$index]$step;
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
    $mut_big $plusminus= $big;
    $mut_big$step;
    $var_map.delete($key);
    $var_arr.shift();
    $var_arr.reverse();
    $var_pattern.lastIndex = $index;
    new DataView($var_typed.buffer).set$width($index, $num, $bool);
    4* start($var_task, $int, $obj);
    start(async ($A:int) => { $fn$+$statement $A = await $int; $statement return $int; }$-, $int);
"""

# V8 looks a name up in a `with` object only after it has the value to assign, so that value is ready.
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
    let $A@:big = 3n;$+
    const $A@:PATTERN = $pattern;$+
    function $F@:READER($A:obj, $B:arr) { $fn$+with ($A) { $statement const sum = i@ + $int; i@ = sum; return i@; } }$+
    function $F@:FUN($A:int, $B:int) { $fn$+eval('var $B = $A - 1, $C:int = 2'); $+$statement return $int; }$+
    async function $F@:TASK($A:int, $B:obj) { $fn$+$statement for (let i = 0; i < 2; i++) { $A += await $int; $statement } return $any; }$+
    async function $F@:TASK($A:int, $B:obj) { $fn$+try { $statement await $obj; $statement } finally { $statement } return $int; }$+
    async function $F@:TASK($A:int, $B:obj) { $fn$+for await (const item of $var_generator($A)) { $A += item; $statement } return $A; }$+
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
