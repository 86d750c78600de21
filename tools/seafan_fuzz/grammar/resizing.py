"""Typed arrays whose buffers shrink, grow or are detached, between calls or in the middle of a loop over them."""

from .theme import Theme

TEMPLATES: dict[str, str] = {}

TEMPLATES["view_class"] = "Int32Array\nFloat64Array\nUint8Array\nFloat16Array"
TEMPLATES["buffer"] = "2* new ArrayBuffer(128, { maxByteLength: 256 })\nnew ArrayBuffer(128)"
TEMPLATES["window"] = "2* 0\n8\n0, 8\n16, 8"
TEMPLATES["new_size"] = "0\n16\n24\n64\n256"
TEMPLATES["view_definition"] = "const $T@:VIEW = new $view_class($buffer, $window).fill($small);$+"
TEMPLATES["moment_definition"] = "let $M@:moment = -1;$+"

# A buffer refuses if it has a fixed size, or is detached already.
TEMPLATES["resize"] = """
    3* try { $var_view.buffer.resize($new_size); } catch {}
    try { $var_view.buffer.transfer(); } catch {}
"""
TEMPLATES["interruption"] = """
    3* if ($it === $var_moment) { $resize }
    hook();
    ;
"""
TEMPLATES["statement"] = """
    6* $W=var_view for (let $I:INDEX = 0; $I < $W.length; $I++) { $+$V=var_index$interruption $mut_int += $W[$I]; }
    6* for (let $I:INDEX = 0; $I < 8; $I++) { $+$V=var_index$interruption $mut_int += $var_view[$I]; }
    3* for (let $I:INDEX = 0; $I < 8; $I++) { $+$V=var_index$interruption $var_view[$I] = $int; }
    2* $mut_int += $var_view.length + $var_view.byteOffset + $var_view[$small];
"""
TEMPLATES["surprise"] = """
    6* $resize
    6* $mut_moment = $small;
"""

THEME = Theme(
    share=1,
    templates=TEMPLATES,
    definitions=("view_definition", "moment_definition"),
    parameters=("int",),
    statement_counts=(1, 3),
    is_default=False,
)
