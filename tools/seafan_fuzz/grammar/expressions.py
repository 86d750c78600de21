"""Literals, operators and the expressions of each kind."""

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
TEMPLATES["width"] = "\n".join("Int32 Uint8 Int16 Uint32".split())
TEMPLATES["order"] = "\n".join("< <= > >= === !== == !=".split())
TEMPLATES["bitop"] = "\n".join("| & ^ << >> >>>".split())
TEMPLATES["shifts"] = "\n".join(f"{shift} $small {shift} ($integer)" for shift in "<< >> >>>".split())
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
    ($int $shifts)
    (($int >>> 24) & ($small * 32 + 127))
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
    Number(BigInt.asIntN(32, $big))
    $str.search($pattern)
    $str.indexOf($text)
    $str.codePointAt($index)
    $var_pattern.lastIndex
    $arr.at($int)
    $arr.lastIndexOf($int)
    $arr.find(($A:int) => $fn$+$bool)
    $arr.reduceRight(($A:int, $B:int) => $fn$+$int)
    Object.keys($obj).length
    $inst.m@?.($int)
    ($mut_int ||= $int)
    ($var_obj.i@ ??= $int)
    ($ranged $arithmetic ($ranged & 7) + 1 | 0)
    ($bool ? $var_int : $var_int)
    new DataView($var_typed.buffer).get$width($index, $bool)
    Reflect.apply($fun, $any, [$int, $int])
    eval('$var_int + 1')
    eval('$mut_int = $var_int * 2')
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
    ($big $order $big)
    ($big $order $num)
    $pattern.test($str)
    Object.prototype.hasOwnProperty.call($obj, '$field')
    $arr.every(($A:int) => $fn$+$bool)
    (!((value) => !value)($bool))
    Object.is($any, $any)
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
    $str.replace($pattern, ($A:str) => $fn$+$str).slice(0, 20)
    ($pattern.exec($str)?.[$small] ?? $text)
    $arr.join().slice(0, 20)
    String($num)
    String($big)
"""

TEMPLATES["big"] = """
    1n
    (-7n)
    9223372036854775807n
    6* $var_big
    2* BigInt($ranged)
    3* ($big $plusminus $big)
    2* BigInt.asIntN(64, $big $arithmetic $big)
    BigInt.asUintN(64, $big << ($big & 63n))
    ($big & $big)
    ($big >> 3n)
    (- $big)
    (~$big)
"""

TEMPLATES["pattern"] = r"""
    /a/
    6* $var_pattern
    /\d+|(b)/g
    /(.)(.)?/y
    /(?<=[a-z]+)(c|\W)/gi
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
    $big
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
    ({ get i@() { return $var_int + hook(); }, d@: $num })
    ({ __proto__: $var_obj, d@: $num })
    Object.assign({}, $obj)
"""

TEMPLATES["inst"] = """
    new $var_class($int, $num)
    4* $var_inst
    new $var_class(...[$int, $num])
    Reflect.construct($var_class, [$int, $num], $var_class)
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
    $arr.concat($int).slice(0, 8)
    Array.from($arr, ($A:int) => $fn$+$int)
    Object.values($obj)
"""

TEMPLATES["fun"] = """
    (($A:int, $B:int) => $fn$+$int)
    3* $var_fun
    (function ($A:int, $B:int) { $fn$+$statement return $int; })
    $var_fun.bind(null, $int)
    ($bool ? $var_fun : $var_fun)
"""
