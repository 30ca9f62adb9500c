"""Runs a kit's expressions, so that one from a stranger can compute but do no harm."""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, wraps
from typing import Any

from jinja2 import (
    Environment,
    StrictUndefined,
    TemplateError,
    TemplateSyntaxError,
    Undefined,
    UndefinedError,
    nodes,
)
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment
from jinja2.visitor import NodeTransformer

from pnp.errors import InputError, suggest
from pnp.templating.jinja.costs import GROWTH, LARGEST_NUMBER, MAX_LENGTH, bounded, charge, size
from pnp.templating.jinja.filters import FILTERS
from pnp.templating.jinja.interpreter import Interpreter
from pnp.templating.jinja.syntax import FUNCTIONS, WHITESPACE, is_function_call, parse_expression
from pnp.templating.work_limit import WorkLimit, spend

MAX_STEPS = 200_000
"""Turns of a book's loops, and calls of its macros."""

_STEPS: ContextVar[int] = ContextVar("steps")
_JINJAS_OWN = Environment, Context, nodes.EvalContext
"""What Jinja passes to some filters ahead of the value."""
_INSTANT = frozenset(["count", "d", "default", "first", "last", "length"])
"""Filters that take no longer for a long table than for a short one."""
_LOOKS_LIKE_A_NUMBER = re.compile(r"\s*(?:[-+−]?[.,]?\d[\d.,]*)?\s*")


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(["+", "*", "**", "%"])

    def getattr(self, obj: Any, attribute: str) -> Any:
        """Return a value's key or attribute.

        A column called `items` or `values` is that column, not the method of a dict.
        """
        if isinstance(obj, Mapping) and attribute in obj:
            return obj[attribute]
        return super().getattr(obj, attribute)

    def call(self, context: Context, function: Any, /, *args: Any, **kwargs: Any) -> Any:
        # Jinja wraps `str.format`, and adds keywords of its own that start with an underscore.
        owner = getattr(getattr(function, "__wrapped__", function), "__self__", None)
        args = tuple(bounded(arg) if isinstance(arg, Iterator) else arg for arg in args)
        given = [*args, *(value for key, value in kwargs.items() if key[:1] != "_")]
        charge(getattr(function, "__name__", ""), owner, given)
        return bounded(super().call(context, function, *args, **kwargs))

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if operator == "**":
            return _power(left, right)
        if operator == "*":
            return _product(left, right)
        charge(operator, left, [right])
        return bounded(left + right if operator == "+" else left % right)


def _power(base: Any, exponent: Any) -> Any:
    """Whole numbers stay whole, as far as the largest that is allowed."""
    rough = math.pow(base, exponent)
    whole = isinstance(base, int) and isinstance(exponent, int) and exponent >= 0
    return base**exponent if whole and abs(rough) <= float(LARGEST_NUMBER) else rough


def _product(left: Any, right: Any, quoted: bool = False) -> Any:
    """Multiply two values, reading cells as numbers.

    A cell of 3, times 2, is never meant to be 33. Text that is `quoted` is no cell.
    """
    for many, times in ((left, right), (right, left)):
        if isinstance(many, str) and (
            isinstance(times, str | float) or (not quoted and _LOOKS_LIKE_A_NUMBER.fullmatch(many))
        ):
            raise TypeError("a cell is text, so write (cell | int) to reckon with it")
        if isinstance(many, Sized) and isinstance(times, int):
            spend(size(many) * max(times, 0))
    return bounded(left * right)


def _charging(name: str, function: Callable[..., Any]) -> Callable[..., Any]:
    """Return a filter or test that counts its work first."""
    if name in _INSTANT:
        return function

    @wraps(function)
    def charged(*args: Any, **kwargs: Any) -> Any:
        first = int(isinstance(args[0], _JINJAS_OWN))
        if name in GROWTH and isinstance(args[first], Iterator):
            args = (*args[:first], bounded(args[first]), *args[first + 1 :])
        charge(name, args[first], [*args[first + 1 :], *kwargs.values()])
        result = function(*args, **kwargs)
        return result if isinstance(result, Iterator) else bounded(result)

    return charged


def _counted(items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        _STEPS.set(_STEPS.get() + 1)
        if _STEPS.get() > MAX_STEPS:
            raise ValueError(f"its loops and macros take more than {MAX_STEPS:,} steps")
        yield item


class _Guards(NodeTransformer):
    """Adds checks to the parts of a tree for which Jinja's sandbox has no hook."""

    def visit(self, node: nodes.Node, *args: Any, **kwargs: Any) -> Any:
        if isinstance(node, (nodes.Name, nodes.TemplateData)):
            return node
        match node := self.generic_visit(node):
            case nodes.Call(node=nodes.Name() as called) if is_function_call(node):
                called.name = f"_{called.name}"  # or a column called Max would hide the function
            case nodes.Const(value=math.inf):
                raise OverflowError
            case nodes.Macro():
                once = nodes.For(nodes.Name("_", "store"), nodes.Const((0,)), [], [], None, False)
                once.iter = _filtered("_counted", once.iter)
                node.body.insert(0, once.set_lineno(node.lineno))
            case nodes.For():
                node.iter = _filtered("_counted", node.iter)
            case nodes.Concat():
                node.nodes = [_filtered("~", part) for part in node.nodes]
            case nodes.Compare() | nodes.Operand():
                node.expr = _filtered("_measured", node.expr)
            case nodes.AssignBlock():
                node.filter = _filtered("_measured", node.filter)
            case (
                nodes.List()
                | nodes.Dict()
                | nodes.Tuple(ctx="load")
                | nodes.Getitem(arg=nodes.Slice())
            ):
                return _filtered("_measured", node)
            case (
                nodes.Mul(left=nodes.Const(value=str())) | nodes.Mul(right=nodes.Const(value=str()))
            ):
                return _filtered("_product", node.left, node.right, nodes.Const(True))
        return node


def _filtered(name: str, node: Any, *arguments: nodes.Expr) -> nodes.Filter:
    line = getattr(node, "lineno", 1)
    return nodes.Filter(node, name, list(arguments), [], None, None, lineno=line)


def _environment() -> _Sandbox:
    jinja = _Sandbox(undefined=StrictUndefined, optimized=False, **WHITESPACE)
    del jinja.filters["random"]  # the same inputs give the same bytes
    filters = jinja.filters | FILTERS | dict.fromkeys(["~", "_measured"], lambda value: value)
    jinja.filters = {name: _charging(name, function) for name, function in filters.items()}
    jinja.filters.update(_counted=_counted, _product=_product)
    tests: dict[str, Any] = jinja.tests
    jinja.tests = {name: _charging(name, function) for name, function in tests.items()}
    functions = {"range": jinja.globals["range"], "min": min, "max": max}
    jinja.globals = functions | {f"_{name}": functions[name] for name in FUNCTIONS}
    return jinja


_JINJA = _environment()
_INTERPRETER = Interpreter(_JINJA)


def run_expression(expression: str, scope: Mapping[str, Any]) -> Any:
    with WorkLimit():
        value = bounded(_INTERPRETER.value(_guarded(expression), scope))
    for part in value if isinstance(value, (list, tuple)) else [value]:
        if isinstance(part, Undefined):
            str(part)  # raises the error that names it
    return value


def run_document(tree: nodes.Node, scope: Mapping[str, Any], show: Callable[[Any], str]) -> str:
    def shown(value: Any) -> str:
        charge("string", value, [])
        return show(value)

    parts, length = [], 0
    _STEPS.set(0)
    jinja = _JINJA.overlay(finalize=shown)
    with WorkLimit():
        for part in jinja.from_string(_Guards().visit(tree)).generate(scope):
            parts.append(part)
            if (length := length + len(part)) > MAX_LENGTH:
                raise ValueError(f"the text is longer than {MAX_LENGTH:,} characters")
    return "".join(parts)


@contextmanager
def explained(where: str, scope: Mapping[str, Any]) -> Iterator[None]:
    """Turn whatever a user's expression raises into a message that starts with `where`."""
    try:
        yield
    except UndefinedError as error:
        name = re.findall(r"'(.*?)'", str(error))[-1:] or [str(error)]
        inner = (key for value in scope.values() if isinstance(value, dict) for key in value)
        known = list(scope) if str(error).endswith("is undefined") else sorted(set(map(str, inner)))
        raise InputError(f"{where}: there is no '{name[0]}'. {suggest(name[0], known)}") from None
    except TemplateSyntaxError as error:
        line = "" if where.startswith("{{") else f", line {error.lineno}"
        raise InputError(f"{where}{line}: {str(error.message).rstrip('.')}.") from None
    except RecursionError:
        raise InputError(f"{where}: it calls itself without end, or nests too deep.") from None
    except OverflowError:
        raise InputError(f"{where}: a number is too large.") from None
    except MemoryError:
        raise InputError(f"{where}: the result is too large for the memory.") from None
    except (
        InputError,
        TemplateError,
        ArithmeticError,
        AssertionError,
        AttributeError,
        LookupError,
        SyntaxError,
        TypeError,
        ValueError,
    ) as error:
        raise InputError(f"{where}: {str(error).rstrip('.')}.") from None


@cache
def _guarded(expression: str) -> nodes.Expr:
    tree: nodes.Expr = _Guards().visit(parse_expression(expression).tree)
    return tree
