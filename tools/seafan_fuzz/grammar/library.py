"""Builtins that become ops: collections and their iterators, DataView, string searches, lookups by any key, stores to prototypes, and eval."""

from .theme import Theme

TEMPLATES: dict[str, str] = {}

TEMPLATES["store_definition"] = """
    const $S@:STORE = new Map([[1, $small], ['a', 0.5], [$text, 2], [3, 4]]);$+
    const $S@:STORE = new Set([1, $small, 'a', $text, 3]);$+
"""
TEMPLATES["bytes_definition"] = "const $B@:BYTES = new DataView(new ArrayBuffer(24), 1);$+"
TEMPLATES["heir_definition"] = "const $H@:HEIR = Object.create({ count: 0, method: () => 0 });$+"
TEMPLATES["weak_definition"] = "const $W@:WEAK = new WeakMap();$+"

TEMPLATES["walked"] = """
    3* $var_store
    2* $var_store.keys()
    2* $var_store.entries()
    2* [$int, $num, $any].entries()
    $var_arr.slice(0, 4).values()
    2* `${$str}`.slice(0, 5)
"""
# Nothing is added during a walk, which therefore ends.
TEMPLATES["removal"] = "3* ;\n$var_store.delete($small);\nhook();"
TEMPLATES["number_type"] = "Int8\nUint8\nInt16\nUint16\nInt32\nUint32"
TEMPLATES["offset"] = "6* $small\n3* $var_index\n$int"
TEMPLATES["search"] = "indexOf\nincludes\nstartsWith\nendsWith"
TEMPLATES["name"] = "2* 'i@'\n2* 'd@'\n'length'\n$var_str\n$small\n4* ['i@', 'd@', 'r@', 0][$int & 3]"
TEMPLATES["holder"] = "4* $var_obj\n2* $obj\n$var_arr\n$any"
TEMPLATES["own_change"] = "3* ;\ndelete $var_obj.d@;\nhook();"
TEMPLATES["statement"] = """
    5* for (const $X:ANY of $walked) { $+$mut_int += `${$X}`.length; $removal if ($bool) break; }
    2* $var_store.forEach(($X:ANY, $K:ANY) => { $fn$+$mut_int += `${$K}${$X}`.length; $removal });
    2* $mut_any = $var_store.values().next().value;
    2* $mut_int += $var_store.size + $var_store.has($key);
    2* $V=var_store if ($V.size < 9) $V.add ? $V.add($small) : $V.set($small, $num);
    4* $var_bytes.set$number_type($offset, $num, $bool);
    4* $mut_int += $var_bytes.get$number_type($offset, $bool) + $var_bytes.byteLength;
    2* $V=var_bytes $V.setFloat64(3, +$num || 0.5, $bool); $mut_num = $V.getFloat64(3, $bool);
    2* $V=var_bytes $V.setFloat32(5, +$num || 0.5); $mut_num = $V.getFloat32(5, $bool);
    3* $mut_int += $str.$search($text) + $var_str.$search($var_str.charAt($index), $index);
    2* $mut_int += $str.codePointAt($index) ?? 0;
    4* $mut_any = $holder[$name];
    3* $mut_int += $name in $holder;
    3* $mut_int += Object.hasOwn($holder, $name) + Object.prototype.hasOwnProperty.call($holder, $name);
    3* $V=var_obj for (const $K:ANY in $V) { $mut_int += Object.hasOwn($V, $K) + 2 * Object.hasOwn($obj, $K); $own_change }
    3* $mut_int += Object.is($any, $any) + Object.is($num, $num) + Number.isSafeInteger($num);
    2* $mut_num = Math.sign($num); $mut_any = $var_arr.at($int);
    2* $mut_any = $str.substr($int, $int) + $var_str.substr($index) + String.fromCodePoint($int & 0x1ffff);
    3* $V=var_arr if ($V.length < 20) $mut_int += $V.push($int, $num) + $V.push($small, $int, $any);
    3* $V=var_heir if ($bool) Object.getPrototypeOf($V).count = $any; $mut_any = $V.count;
    2* $V=var_heir if ($bool) Object.getPrototypeOf($V).method = [() => 1, () => 2][$int & 1]; $mut_int += $V.method();
    2* $mut_int += Object.freeze([$int, , $num]).concat($any).slice($small).indexOf($num);
    2* $mut_int += [...$walked].length;
    2* $mut_any = ((...rest) => new Array(...rest).length + Math.max(...rest) - Math.min(...rest))($int, $num);
    2* $mut_any = ((a) => eval('() => a + 1'))($num)() + Function('a', 'return a * 2')($int);
    2* $mut_int += Array.isArray($any) + Boolean($any);
    2* $var_weak.set($var_obj, $int); $mut_any = $var_weak.get($obj) ?? $var_weak.has($any);
"""
TEMPLATES["surprise"] = """
    2* $var_store.clear();
    $mut_obj = new Proxy($var_obj, {});
"""

THEME = Theme(
    share=1,
    templates=TEMPLATES,
    definitions=("store_definition", "bytes_definition", "weak_definition", "heir_definition"),
    parameters=("int",),
    is_default=False,
)
