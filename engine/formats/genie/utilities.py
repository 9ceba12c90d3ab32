"""How GeNIe combines utilities: by `weights`, or by an `expression` that may be a weighted sum."""

import ast
import re
from collections.abc import Sequence

import numpy as np

from engine.formats.policy import tables
from engine.formats.policy.draft import Family
from engine.model import Floats

_LONGEST_EXPRESSION = 100_000
_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*")


def listed_weights(text: str, family: Family) -> Floats:
    """One set for each combination of the parents that are decisions. Without any, they add up."""
    if not text.strip():
        return np.ones((family.height, family.width))
    return tables.standard_order(text, family)


def expression_weights(expressions: Sequence[str], family: Family) -> Floats:
    """There is one expression for each combination of the parents that are decisions."""
    found = [weights_in(expression, family.terms) for expression in expressions]
    rows = [weights for weights in found if weights is not None]
    if len(rows) == len(found) and len(rows) in (1, family.height):
        return np.broadcast_to(rows, (family.height, family.width))
    family.node.is_weighted_sum = False
    return np.ones((family.height, family.width))


def weights_in(expression: str, terms: Sequence[str]) -> Floats | None:
    """The weight of each term, or None if the expression is no weighted sum of them.

    >>> weights_in("Total = (2 * Fun - Cost) / 4", ["Cost", "Fun"]).tolist()
    [-0.25, 0.5]
    >>> weights_in("Cost * Fun", ["Cost", "Fun"]) is None
    True
    """
    if len(expression) > _LONGEST_EXPRESSION:
        return None
    right_side = re.sub(r"\A\s*\w+\s*=(?!=)", "", expression)
    # Python's parser reads the arithmetic, once no name can be one of its keywords.
    aliases = {term: f"term{index}" for index, term in enumerate(terms)}
    spelled = _NAME.sub(lambda name: aliases.get(name[0], f"other_{name[0].lower()}"), right_side)
    if not re.fullmatch(r"[\w\s.,+*/()-]*", spelled) or re.search(r"\d[a-df-z_]", spelled):
        return None
    try:
        with np.errstate(all="ignore"):
            form = _linear_form(ast.parse(" ".join(spelled.split()), mode="eval").body, len(terms))
    except SyntaxError, ValueError, OverflowError, RecursionError, MemoryError:
        return None
    return form[:-1] if form[-1] == 0 and np.isfinite(form).all() else None


def _linear_form(part: ast.expr, count: int) -> Floats:
    """The weights of `count` terms, then a constant. Raises ValueError if there are none."""
    form = np.zeros(count + 1)
    match part:
        case ast.Constant(value=int(number) | float(number)):
            form[-1] = number
        case ast.Name(id=name):
            form[int(name.removeprefix("term"))] = 1
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            form -= _linear_form(operand, count)
        case ast.UnaryOp(op=ast.UAdd(), operand=operand):
            form += _linear_form(operand, count)
        case ast.Call(func=ast.Name(id="other_sum"), args=arguments):
            for argument in arguments:
                form += _linear_form(argument, count)
        case ast.BinOp(left=left, op=operator, right=right):
            return _combined(_linear_form(left, count), operator, _linear_form(right, count))
        case _:
            raise ValueError("not linear")
    return form


def _combined(left: Floats, operator: ast.operator, right: Floats) -> Floats:
    left_is_constant, right_is_constant = not left[:-1].any(), not right[:-1].any()
    match operator:
        case ast.Add():
            return left + right
        case ast.Sub():
            return left - right
        case ast.Mult() if left_is_constant:
            return right * float(left[-1])
        case ast.Mult() if right_is_constant:
            return left * float(right[-1])
        case ast.Div() if right_is_constant:
            return left / float(right[-1])
    raise ValueError("not linear")
