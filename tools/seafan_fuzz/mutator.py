"""Makes small random changes to the text of a JavaScript program. It knows tokens and lines, but no grammar."""

import random
import re
from collections.abc import Callable

TOKEN = re.compile(
    r"""(?P<opaque>//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\.|[^`\\])*`|%[A-Z]\w*)
      | (?P<number>(?<![\w.])(?:0x[\da-fA-F]+|\d+\.?\d*(?:e[-+]?\d+)?)(?![\w.]))
      | (?P<property>(?<=[\w)\]]\.)[A-Za-z_]\w*)
      | (?P<name>[A-Za-z_$][\w$]*)
      | (?P<operator>=>|\.\.\.|[-+*/%&|^<>=!?]+)""",
    re.VERBOSE,
)
KEYWORDS = set(
    """async await break case catch class const continue default delete do else extends finally for function get if in
    instanceof let new of return set static super switch throw try typeof var void while with yield console""".split()
)
ODD_VALUES = """0 1 2 3 7 (-1) (-0) 0.5 (-1.5) 31 32 255 1073741824 2147483647 (-2147483648) 4294967295 9007199254740992 1e308
    NaN Infinity undefined null true '1' 'a' [] [0.5] ({})""".split()
# Any of a family may stand for another.
FAMILIES = [
    family.split()
    for family in (
        "+ - * / % ** & | ^ << >> >>>",
        "< <= > >= == != === !==",
        "= += -= *= /= %= |= &= ^= <<= >>= >>>= ||= ??=",
        "&& || ??",
        "++ --",
        "true false",
        "null undefined",
        "break continue",
        "let var",
        "floor ceil round trunc abs sqrt fround sign",
        "min max imul pow",
        "push unshift",
        "pop shift",
        "map filter forEach some every find findIndex",
        "Array Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float32Array Float64Array",
    )
]
FAMILY_OF = {word: family for family in FAMILIES for word in family}
# How many tokens away a name is likely to be in scope still.
NEIGHBOURHOOD = 12


def tokens(text: str, kind: str) -> list[re.Match[str]]:
    return [token for token in TOKEN.finditer(text) if token.lastgroup == kind and token[0] not in KEYWORDS]


def replaced(token: re.Match[str], replacement: str) -> str:
    return token.string[: token.start()] + replacement + token.string[token.end() :]


def change_number(text: str, chance: random.Random) -> str:
    if not (numbers := tokens(text, "number")):
        return text
    number = chance.choice(numbers)
    return replaced(number, chance.choice([f"({number[0]} + 1)", f"({number[0]} - 1)", *chance.sample(ODD_VALUES, 4)]))


def change_within_family(text: str, chance: random.Random) -> str:
    if not (members := [token for token in TOKEN.finditer(text) if token[0] in FAMILY_OF]):
        return text
    member = chance.choice(members)
    return replaced(member, chance.choice(FAMILY_OF[member[0]]))


def borrow_name(text: str, chance: random.Random) -> str:
    if not (names := tokens(text, chance.choice(("name", "name", "property")))):
        return text
    at = chance.randrange(len(names))
    return replaced(names[at], chance.choice(names[max(0, at - NEIGHBOURHOOD) : at + NEIGHBOURHOOD])[0])


def surprise_later(text: str, chance: random.Random) -> str:
    """Lets an operand turn odd only after it has been used so often that its code is likely to be optimized."""
    operands = [token for token in tokens(text, "name") + tokens(text, "number") if is_operand(token)]
    if not operands:
        return text
    operand = chance.choice(operands)
    counter = f"uses{operand.start()}"
    is_due = f"({counter} = -~{counter}) % {chance.choice((7, 101, 3001, 15013))} === 0"
    return replaced(operand, f"({is_due} ? {chance.choice(ODD_VALUES)} : {operand[0]})") + f"\nvar {counter};\n"


def is_operand(token: re.Match[str]) -> bool:
    before, after = token.string[max(0, token.start() - 8) : token.start()], token.string[token.end() : token.end() + 4]
    return bool(re.search(r"(?:[-+*/%&|^<>=] |return |\w\[)$", before)) and not after.startswith((" =>", " = "))


def move_line(text: str, chance: random.Random) -> str:
    """Drops, repeats or moves a line that holds whole statements."""
    lines = text.split("\n")
    whole = [i for i, line in enumerate(lines) if line.endswith(";") and all(line.count(a) == line.count(b) for a, b in zip("([{", ")]}"))]
    if not whole:
        return text
    source, target = chance.choice(whole), chance.choice(whole)
    line = lines[source]
    if chance.random() < 0.5:
        lines[source] = ""
    if chance.random() < 0.8:
        lines.insert(target, line)
    return "\n".join(lines)


MUTATIONS: list[Callable[[str, random.Random], str]] = [change_number, change_within_family, borrow_name, surprise_later, move_line]


def mutate(text: str, chance: random.Random) -> str:
    for mutation in chance.choices(MUTATIONS, (3, 3, 1, 3, 1), k=chance.choice((1, 2, 3, 5))):
        text = mutation(text, chance)
    return text
