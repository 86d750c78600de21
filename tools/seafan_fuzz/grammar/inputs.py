"""The tame values that a function warms up on, and the surprises that follow."""

TEMPLATES: dict[str, str] = {}

# What a parameter of each kind is given while the function warms up.
TAME = {
    "int": "2* 2\n3\n$small\n5\n$integer",
    "num": "$fraction",
    "bool": "true\nfalse",
    "str": "$text\n'hello'",
    "any": "$integer\n$fraction\n$text\nnull\nundefined\ntrue",
    "big": "2n\n-3n\n4294967296n",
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

# A change to what optimized code has relied on. V8 would not freeze an empty array that is sealed.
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
    [$var_arr].forEach((array) => array.length && Object.seal(array));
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
    $mut_big = $odd;
    $var_pattern.lastIndex = $odd_bound;
    $var_pattern.exec = () => null;
    $var_obj[Symbol.unscopables] = { i@: true };
    $var_obj.then = (resolve) => resolve(5);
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
    RegExp.prototype.exec = () => null;
    Map.prototype.get = () => 50;
"""
TEMPLATES["lasting_surprise"] = "$sabotage\nlater(0, () => { $sabotage });"
