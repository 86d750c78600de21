"""Loops over doubles that LLVM may vectorize, NaNs with odd bits, and every Math function on many random doubles."""

from .theme import Theme

TEMPLATES: dict[str, str] = {}

TEMPLATES["tame_source"] = """
    6* samples(Float64Array, 36)
    samples(Float32Array, 36)
    samples(Array, 36)
"""
TEMPLATES["tame_sink"] = """
    3* new Float64Array(36)
    4* new Array(36).fill(0.5)
    samples(Array, 36)
    new $anyview(36)
"""

# One constant in several places is what makes LLVM see a minimum, a maximum or a clamp.
TEMPLATES["level"] = "3* 0.5\n0\n1\n(-1)\n(-0)\n($fraction)"
TEMPLATES["limit"] = "8* $same_level\n$level\n$var_num"
TEMPLATES["neutral"] = "6* 1\n2* 0\n(-0)\n(-1)"
TEMPLATES["scale"] = "3* (-1)\n0\n2\n2* $level"
TEMPLATES["inequality"] = "<\n>\n<=\n>="
TEMPLATES["float_operator"] = "3* *\n+\n-\n/"
TEMPLATES["factor"] = """
    $neutral
    6* ($it $inequality $limit ? $scale : $neutral)
    2* ($it $inequality $limit ? $neutral : $scale)
    $var_num
    $var_source[$var_lane]
"""
TEMPLATES["clamp"] = """
    6* $L=limit($it $inequality $L ? $L : $it)
    6* $L=limit($it $inequality $L ? $it : $L)
    $L=limit($L $order $it ? $it : $L)
"""
# One step of a computation on $it.
TEMPLATES["stage"] = """
    10* $clamp
    10* ($it $float_operator $factor)
    ($factor $float_operator $it)
    ($it !== $it ? $limit : $it)
    ($it $inequality 0 ? -$it : $it)
    (-$it)
    ($it || $limit)
    Math.$extremum($it, $limit)
    Math.$rounding($it)
    Math.abs($it)
    Math.sqrt($it)
    Math.fround($it)
"""
TEMPLATES["sample"] = "$var_source[$var_lane]"
TEMPLATES["pipeline"] = """
    6* $V=sample$var_sink[$var_lane] = $stage;
    6* $V=sample const $A:STAGED = $stage; $+$last_stage
    2* $V=sample const $A:STAGED = $stage; $+$middle_stage
    3* $V=sample const $A:STAGED = $clamp; $+$V=var_staged$var_sink[$var_lane] = $clamp;
    $V=sample$mut_num += $stage;
    $V=sample$A=mut_num$A = $V $inequality $A ? $V : $A;
    $V=sample if ($V $inequality $limit) $var_sink[$var_lane] = $stage;
"""
TEMPLATES["middle_stage"] = "$V=var_staged const $A:STAGED = $stage; $+$last_stage"
TEMPLATES["last_stage"] = "$V=var_staged$var_sink[$var_lane] = $stage;"

TEMPLATES["unary_math"] = "\n".join(
    """sqrt cbrt exp expm1 log log1p log2 log10 sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh
    abs sign floor ceil round trunc fround clz32""".split()
)
TEMPLATES["binary_math"] = "\n".join("pow atan2 hypot min max imul".split())
TEMPLATES["exponent"] = "\n".join("2 2 2 3 4 0.5 (-0.5) (-1) (-2) 1 0 (1/3) 10".split())
TEMPLATES["operand"] = "8* $it\nMath.abs($it)\n($it * $double)\n($double)\n$var_num\n($it | 0)"
TEMPLATES["formula"] = """
    6* Math.$unary_math($operand)
    2* Math.$binary_math($operand, $operand)
    6* ($operand ** $exponent)
    2* Math.pow($operand, $exponent)
    ($exponent ** $operand)
    ($operand $arithmetic $operand)
    ($operand / $exponent)
    ($operand * $operand + $operand)
"""
TEMPLATES["drawn"] = "drawn[i]"

TEMPLATES["statement"] = """
    10* for (let $I:LANE = 0; $I < $var_source.length; $I++) { $+$pipeline }
    for (let $I:LANE = 35; $I >= 0; $I--) { $+$pipeline }
    for (let $I:LANE = 0; $I < 30 + $var_bound; $I++) { $+$pipeline }
    6* $V=drawn{ const drawn = samples(Float64Array, 128); for (let i = 0; i < 128; i++) drawn[i] = $formula; noteDigits(drawn); }
    $V=constant noteDigits([$formula, $formula, $formula]);
"""
TEMPLATES["constant"] = "($double)\n($edge)"
TEMPLATES["declaration"] = "let $A:num = $level;$+"

# The high and low words of NaNs: the hole of double arrays, its neighbours, and some that look like tagged values.
TEMPLATES["nan_bits"] = """
    6* 0xfff7ffff, 0xfff7ffff
    0x7ff7ffff, 0xfff7ffff
    0xffffffff, 0xfff7ffff
    0x7ff00000, 1
    0xfff80000, 0
    0xffffffff, 0xffffffff
    0xfffe0000, 8
"""
TEMPLATES["surprise"] = """
    8* plantBits($var_source, $small * 5, $nan_bits);
    4* $var_source[$small * 5] = $edge;
    2* $var_source.fill(NaN, $small, 20);
    $mut_num = $edge;
    $V=mut_sink$V = $V.slice($small);
    $mut_sink = $var_source;
"""

THEME = Theme(share=3, templates=TEMPLATES, parameters=("source", "sink", "num", "bound"), statement_counts=(1, 3))
