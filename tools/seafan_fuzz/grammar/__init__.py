"""What the programs are made of. Each kind has templates, one a line; the first is the simplest, for the shrinker.

    $int        something of that kind. A kind is what a value is on tame inputs; a surprise makes it anything
    $var_int    a variable of that kind; $mut_int, one that may be assigned
    $same_int   the same text throughout the program
    $double     a literal with random digits
    $A:int      a new variable, which $A repeats. With a kind in capitals it is never assigned
    $A=int      writes nothing, but makes something of that kind for $A to repeat
    $it         the $V of the nearest template around this one that has a $V=
    $+          brings the new variables into scope: to the template's end or, if it is that end, to the block's
    $-          takes them out again
    $fn         starts a function, out of which nothing can jump
    @           the program's own suffix, so that programs in one process share no global and no shape
    3* ...      three times as likely

Every loop must end and every array stay short whatever the values are, and no result may be left open by the language.
"""

from . import (
    carried,
    drift,
    expressions,
    forwarding,
    generators,
    inputs,
    iteration,
    library,
    loops,
    numerics,
    packing,
    resizing,
    statements,
    tables,
    variants,
    words,
)
from .theme import Theme

TEMPLATES = expressions.TEMPLATES | statements.TEMPLATES | inputs.TEMPLATES

THEMES = {
    "general": Theme(share=8, statement_counts=(2, 6)),
    "variants": variants.THEME,
    "tables": tables.THEME,
    "forwarding": forwarding.THEME,
    "numerics": numerics.THEME,
    "drift": drift.THEME,
    "loops": loops.THEME,
    "iteration": iteration.THEME,
    "resizing": resizing.THEME,
    "words": words.THEME,
    "library": library.THEME,
    "generators": generators.THEME,
    "carried": carried.THEME,
    "packing": packing.THEME,
}
