"""Works out an expression straight from Jinja's tree of it.

A kit has hundreds of short expressions, and Jinja takes far longer to compile one than to run it.
Attributes, calls, filters, tests and the costly operators still go through Jinja's sandbox.
"""

import operator
from collections.abc import Callable, Mapping
from typing import Any

from jinja2 import Undefined, nodes
from jinja2.sandbox import SandboxedEnvironment

_COMPARISONS: dict[str, Callable[[Any, Any], Any]] = {
    **{"eq": operator.eq, "ne": operator.ne, "gt": operator.gt, "lt": operator.lt},
    **{"gteq": operator.ge, "lteq": operator.le},
    "in": lambda part, whole: part in whole,
    "notin": lambda part, whole: part not in whole,
}
_Scope = Mapping[str, Any]


class Interpreter:
    def __init__(self, jinja: SandboxedEnvironment) -> None:
        self._jinja = jinja
        self._context = jinja.from_string("").new_context()
        value = self.value
        self._rules: dict[type, Callable[[Any, _Scope], Any]] = {
            nodes.Const: lambda node, _: node.value,
            nodes.Name: self._name,
            nodes.Getattr: lambda node, scope: jinja.getattr(value(node.node, scope), node.attr),
            nodes.Getitem: self._item,
            nodes.List: lambda node, scope: self._values(node.items, scope),
            nodes.Tuple: lambda node, scope: tuple(self._values(node.items, scope)),
            nodes.Dict: lambda node, scope: {
                value(pair.key, scope): value(pair.value, scope) for pair in node.items
            },
            nodes.Concat: lambda node, scope: "".join(map(str, self._values(node.nodes, scope))),
            nodes.And: lambda node, scope: value(node.left, scope) and value(node.right, scope),
            nodes.Or: lambda node, scope: value(node.left, scope) or value(node.right, scope),
            nodes.Not: lambda node, scope: not value(node.node, scope),
            nodes.Neg: lambda node, scope: -value(node.node, scope),
            nodes.Pos: lambda node, scope: +value(node.node, scope),
            nodes.Compare: self._comparison,
            nodes.CondExpr: self._choice,
            **dict.fromkeys([nodes.Call, nodes.Filter, nodes.Test], self._call),
            **dict.fromkeys([nodes.Add, nodes.Sub, nodes.Mul, nodes.Div], self._arithmetic),
            **dict.fromkeys([nodes.FloorDiv, nodes.Mod, nodes.Pow], self._arithmetic),
        }

    def value(self, node: nodes.Expr, scope: _Scope) -> Any:
        return self._rules[type(node)](node, scope)

    def _values(self, parts: list[nodes.Expr], scope: _Scope) -> list[Any]:
        return [self.value(part, scope) for part in parts]

    def _name(self, node: nodes.Name, scope: _Scope) -> Any:
        return scope[node.name] if node.name in scope else self._context.resolve(node.name)

    def _item(self, node: nodes.Getitem, scope: _Scope) -> Any:
        whole, key = self.value(node.node, scope), node.arg
        if not isinstance(key, nodes.Slice):
            return self._jinja.getitem(whole, self.value(key, scope))
        ends = (end and self.value(end, scope) for end in (key.start, key.stop, key.step))
        return whole[slice(*ends)]

    def _arithmetic(self, node: nodes.BinExpr, scope: _Scope) -> Any:
        left, right = self.value(node.left, scope), self.value(node.right, scope)
        if node.operator in self._jinja.intercepted_binops:
            return self._jinja.call_binop(self._context, node.operator, left, right)
        return self._jinja.binop_table[node.operator](left, right)

    def _comparison(self, node: nodes.Compare, scope: _Scope) -> Any:
        left, holds = self.value(node.expr, scope), True
        for step in node.ops:
            right = self.value(step.expr, scope)
            if not (holds := _COMPARISONS[step.op](left, right)):
                break
            left = right
        return holds

    def _choice(self, node: nodes.CondExpr, scope: _Scope) -> Any:
        chosen = node.expr1 if self.value(node.test, scope) else node.expr2
        return self.value(chosen, scope) if chosen else Undefined()

    def _call(self, node: Any, scope: _Scope) -> Any:
        """Call a function, a filter or a test."""
        subject, args = self.value(node.node, scope), self._values(node.args, scope)
        if node.dyn_args:
            args += self.value(node.dyn_args, scope)
        kwargs = {keyword.key: self.value(keyword.value, scope) for keyword in node.kwargs}
        if node.dyn_kwargs:
            kwargs.update(self.value(node.dyn_kwargs, scope))
        if isinstance(node, nodes.Call):
            return self._jinja.call(self._context, subject, *args, **kwargs)
        call = self._jinja.call_filter if isinstance(node, nodes.Filter) else self._jinja.call_test
        return call(node.name, subject, args, kwargs, self._context, self._context.eval_ctx)
