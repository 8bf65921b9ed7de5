"""Rewrites a user's one-line expression so that integers do not overflow, and built-ins take any mix of types."""

from __future__ import annotations

import re
from collections.abc import Iterator

_TOKEN = re.compile(r"0[xX][\w.]+(?:(?<=[pP])[+-]\w+)?|\.?\d(?:[eE][+-]|[\w.])*|\w+|<<|\S")
_TYPE = re.compile(r"u?(char|short|int|long)|float|double|bool|unsigned|size_t")
#: The results of these depend on the width of their arguments, so their arguments are never widened.
_BY_WIDTH = re.compile(r"as_\w+|(add|sub|mad)_sat|(mad|mul)(24|_hi)|r?hadd|(bit)?select|rotate|clz|popcount|upsample"
                       r"|pown|rootn|ldexp")  # fmt: skip

# The built-ins that take any mix of types here, with their parameters.
_OF_ANY_NUMBERS = {"min": "x, y", "max": "x, y", "clamp": "x, y, z"}
_OF_FLOATS = {
    "x": "sqrt rsqrt cbrt exp exp2 exp10 expm1 log log2 log10 log1p fabs sign erf floor ceil round rint trunc "
    "sin cos tan asin acos atan sinh cosh tanh",
    "x, y": "fmin fmax fmod pow powr hypot atan2 step copysign",
    "x, y, z": "mix smoothstep fma mad",
}
_PARAMETERS = _OF_ANY_NUMBERS | {name: own for own, names in _OF_FLOATS.items() for name in names.split()}
# OpenCL's own give unsigned results, which wrap around as soon as something is subtracted from them.
# For each: its parameters, and the two values whose distance it gives.
_DISTANCES = {"abs": ("x", "(x)", "0"), "abs_diff": ("x, y", "(x)", "(y)")}


def with_safe_arithmetic(code: str, *, has_wide_integers: bool) -> tuple[str, str]:
    """The macros that an expression needs, and the expression with them and with its integers widened to `long`.

    `int` holds any sum of 16-bit operands, so sums are only widened beside wider ones.
    """
    widened = ("*", "<<", "+", "-") if has_wide_integers else ("*", "<<")
    macros: dict[str, str] = {}
    parts: list[str] = []
    copied = 0
    for token, is_after_operand, following, calls in _tokens(code):
        text, insertion = token[0], ""
        if text in widened and is_after_operand and not any(map(_BY_WIDTH.fullmatch, calls)):
            insertion = "* 1L "  # this widens the left operand whatever it is, and leaves a float alone
        elif following == "(" and (macro := _macro(text, "long" if has_wide_integers else "int")):
            insertion, macros[text] = macro
        parts += code[copied : token.start()], insertion
        copied = token.start()
    return "".join(macros.values()), "".join(parts) + code[copied:]


def names_in_value(code: str) -> set[str]:
    """The names in an expression, less those that occur only in the condition of a `?:`."""
    groups: list[list[str]] = [[]]  # for each open parenthesis, the names since its last comma, `?` or `:`
    kept: list[list[str]] = [[]]
    for text in _TOKEN.findall(code):
        if text == "(":
            groups.append([])
            kept.append([])
        elif text == ")":
            inner = kept.pop() + groups.pop()
            groups[-1] += inner
        elif text in (",", ":", "?"):
            kept[-1] += groups[-1] if text != "?" else []
            groups[-1] = []
        else:
            groups[-1].append(text)
    return {*kept[0], *groups[0]}


def _tokens(code: str) -> Iterator[tuple[re.Match[str], bool, str, list[str]]]:
    """Each token, whether an operand ends before it, the text of the next, and the calls that it stands within."""
    tokens = [*_TOKEN.finditer(code)]
    texts = ["", "", *(token[0] for token in tokens), ""]
    calls: list[str] = []
    for place, token in enumerate(tokens):
        earlier, previous, text, following = texts[place : place + 4]
        is_cast = previous == ")" and _TYPE.fullmatch(earlier)
        yield token, bool(re.match(r"[\w.)]", previous)) and not is_cast, following, calls
        if text == "(":
            calls.append(previous)
        elif text == ")":
            calls.pop()


def _macro(function: str, integer: str) -> tuple[str, str] | None:
    """The prefix and the definition of a built-in's stand-in. Both sides of a `?:` take their common type."""
    prefix, zero = f"{integer}_or_float_", f"({integer})0"
    if function in _DISTANCES:
        parameters, one, other = _DISTANCES[function]
        body = f"max({zero} + {one} - {other}, {zero} + {other} - {one})"
    elif parameters := _PARAMETERS.get(function, ""):
        names = [f"({name})" for name in parameters.split(", ")]
        common = " + ".join([zero if function in _OF_ANY_NUMBERS else "0.0f", *names])
        body = f"{function}({', '.join(f'1 ? {name} : {common}' for name in names)})"
    else:
        return None
    return prefix, f"#define {prefix}{function}({parameters}) {body}\n"
