"""Reads expressions with Jinja's own parser: where one ends, and which names it reads."""

from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from jinja2 import Environment, TemplateSyntaxError, nodes
from jinja2.parser import Parser

FUNCTIONS = ("max", "min", "range")

WHITESPACE: dict[str, Any] = {"trim_blocks": True, "lstrip_blocks": True}
"""A line with only a `{% … %}` leaves no trace. Environments that agree on this share a lexer."""

_PARSER = Environment(**WHITESPACE)


class Parsed(NamedTuple):
    tree: nodes.Node
    """The sandbox adds its checks to this, in place."""
    names: tuple[tuple[str, ...], ...]


@cache
def parse_expression(expression: str) -> Parsed:
    """Return an expression's tree and the names that it reads, or raise `TemplateSyntaxError`."""
    parser = Parser(_PARSER, f"{expression} }}}}", state="variable")
    tree = parser.parse_tuple()
    parser.stream.expect("variable_end")
    if not parser.stream.eos:
        raise TemplateSyntaxError("this is more than one expression", 1)
    return Parsed(tree, _names(tree))


def is_expression(text: str) -> bool:
    try:
        parse_expression(text)
    except (TemplateSyntaxError, RecursionError, ValueError):
        return False
    return True


def dotted_names(expression: str) -> list[tuple[str, ...]]:
    """Return the names that an expression reads, split at their dots. A faulty one reads none."""
    try:
        return list(parse_expression(expression).names)
    except (TemplateSyntaxError, RecursionError, ValueError):
        return []


def parse_document(source: str) -> Parsed:
    """Return a rule book's tree and the names that it reads, or raise `TemplateSyntaxError`."""
    tree = _PARSER.parse(source)
    return Parsed(tree, _names(tree))


def split_statements(text: str) -> list[str]:
    """Split text at each semicolon that is not in quotes."""
    try:
        tokens = [value for _, _, value in _PARSER.lex(f"{{{{ {text} }}}}")][1:-1]
    except TemplateSyntaxError:  # running the faulty part will say what is wrong with it
        return text.split(";")
    return ["".join(part) for ends, part in groupby(tokens, ";".__eq__) if not ends]


def is_function_call(node: nodes.Node) -> bool:
    """Return whether a node calls `min`, `max` or `range`, and so reads no column so named."""
    called = node.node if isinstance(node, nodes.Call) else None
    return isinstance(called, nodes.Name) and called.name in FUNCTIONS


def _names(tree: nodes.Node) -> tuple[tuple[str, ...], ...]:
    names, waiting = [], [tree]
    while waiting:
        node, steps = waiting.pop(), list[str]()
        while isinstance(node, nodes.Getattr):
            steps.insert(0, node.attr)
            node = node.node
        if isinstance(node, nodes.Name):
            names.append((node.name, *steps))
        elif not isinstance(node, (nodes.Const, nodes.TemplateData)):
            children = node.iter_child_nodes(exclude=("node",) if is_function_call(node) else None)
            waiting += reversed(list(children))
    return tuple(names)
