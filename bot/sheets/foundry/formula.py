"""The arithmetic in Foundry's formula fields, such as `max(1, @abilities.cha.mod)`. Nothing is executed."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping

LONGEST_FORMULA = 200
LARGEST_RESULT = 1e6
DICE = re.compile(r"(?<![\w@.])\d{0,4}d\d{1,4}\b", re.IGNORECASE)
_VARIABLE = re.compile(r"@([\w.]+(?:-[a-z][\w.]*)*)")
_LABEL = re.compile(r"\[[^]]*]")
_ARITHMETIC = re.compile(r"([\d.+\-*/(), ]|\b(floor|ceil|round|abs|min|max)\b)*", re.ASCII)
_OPERATIONS: dict[type | str, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda number: math.floor(number + 0.5),
    "abs": abs,
    "min": min,
    "max": max,
}


def evaluate(formula: str, variables: Mapping[str, float]) -> float | None:
    """The formula's value with any dice as 0, or None if it cannot be worked out."""
    if len(formula) > LONGEST_FORMULA:
        return None
    try:
        text = DICE.sub("0", _LABEL.sub("", formula.replace("Math.", "").replace("−", "-")))
        text = " ".join(_VARIABLE.sub(lambda match: f"({variables[match[1]]})", text).split())
        if not _ARITHMETIC.fullmatch(text):
            return None
        result = _value(ast.parse(text or "0", mode="eval").body)
    except (ArithmeticError, KeyError, RecursionError, SyntaxError, TypeError, ValueError):
        return None
    return result if abs(result) < LARGEST_RESULT else None


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int(number) | float(number)):
            return number
        case ast.UnaryOp(op=sign, operand=operand):
            return _OPERATIONS[type(sign)](_value(operand))
        case ast.BinOp(left=left, op=sign, right=right):
            return _OPERATIONS[type(sign)](_value(left), _value(right))
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
            return _OPERATIONS[name](*map(_value, arguments))
    raise ValueError("Not arithmetic")
