"""Expressions give what Python would, and are refused before they take much time or memory."""

import tracemalloc

import jinja2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pnp.drawing.markup import styled, unstyled
from pnp.errors import InputError
from pnp.tables.cells import rich
from pnp.tables.model import Row
from pnp.templating.expressions import evaluate, fill, names_in
from pnp.templating.jinja.sandbox import explained, run_document
from pnp.templating.jinja.syntax import parse_document
from tests.paper import printed, run, svg, write

SCOPE = {"cost": "3", "empty": "", "star": "*", "rows": [{"n": "1"}, {"n": "2"}]}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{{ range(2**3) | list | length }}", "8"),
        ("{{ 10**23 }}", "1" + "0" * 23),
        ("{{ 2**-1 }} {{ 9**0.5 }}", "0.5 3"),
        ("{{ '*' * 3 }} {{ 2 * '0' }} {{ star * cost | int }}", "*** 00 ***"),
        ("{{ '}}' }}|{{ {'a': {'b': 1}}['a'].b }}|{{ 'x' }}", "}}|1|x"),
        (
            "{{-1}} {{ '%03d of 9000000000' % 7 }} {{ '{:>3}'.format(cost) }}",
            "-1 007 of 9000000000   3",
        ),
        ("{{ rows | map(attribute='n') | join(', ') }} {{ 7 % 4 }}", "1, 2 3"),
        (
            "{{ 'a' | center(5) }}|{{ 'a b' | wordwrap(1) }}|{{ 2.567 | round(2) }}",
            "  a  |a\nb|2.57",
        ),
    ],
)
def test_it_gives_the_value_that_was_meant(text, expected):
    assert fill(text, SCOPE) == expected


@pytest.mark.parametrize("expression", ["cost * 2", "empty * 2", "'*' * cost", "cost * 1.5"])
def test_a_cell_is_never_repeated_by_mistake(expression):
    with pytest.raises(InputError, match="a cell is text"):
        evaluate(expression, SCOPE)


@pytest.mark.parametrize(
    "expression",
    [
        "'a' | center(2000000000)",
        "'a' | center(width=2000000000)",
        "'a'.ljust(2000000000)",
        "'%2000000000s' % 'a'",
        "'%.*f' % (2000000000, 1)",
        "'%(a)2000000000s' | format(a=1)",
        "'{:2000000000}'.format(1)",
        "'{:{}}'.format(1, 2000000000)",
        "('{0}' * 99999).format('a' * 99999)",
        "[1] | slice(1000000000) | list",
        "[1] | batch(1000000000, 0) | list",
        "'a\nb' | indent(2000000000)",
        "'\t'.expandtabs(2000000000)",
        "('a' * 99999) | replace('a', 'b' * 99999)",
        "range(999) | map('string') | join('b' * 99999)",
        "('b' * 99999).join(range(999) | map('string'))",
        "range(99999) | map('center', 999999) | list",
        "range(99999) | select('in', range(99999) | list) | list",
        "([[1] * 99999] * 99999) | string",
        "([[1]] * 9999) | sum(start=[])",
        "('a' * 999999) | wordwrap(1)",
        "5 | round(-1000000000)",
        "(1).to_bytes(2000000000, 'big')",
        "'a' * 2000000000",
        "9 ** 999999999",
    ],
)
def test_it_is_refused_before_it_takes_memory(expression):
    evaluate("1 + 1", {})  # Jinja's own import is not the expression's doing
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=r"too much time or memory|too large"):
            evaluate(expression, {})
        assert tracemalloc.get_traced_memory()[1] < 80_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("body", ["{% if -1 in a %}{% endif %}", "{% set b = a[1:] %}"])
def test_a_books_loop_cannot_repeat_costly_work(body):
    source = f"{{% set a = range(99999) | list %}}{{% for n in a %}}{body}{{% endfor %}}"
    with pytest.raises(InputError, match="too much time"), explained("rules.md", {}):
        run_document(parse_document(source).tree, {}, str)


@pytest.mark.parametrize(
    ("expression", "names"),
    [
        ("a.b | tint(c) if d is odd else 'e'", {"a.b", "c", "d"}),
        ("max(min, 1) ~ f[g.h].i", {"min", "f", "g.h"}),
        ("x | round(precision=y) in z", {"x", "y", "z"}),
    ],
)
def test_the_names_that_it_reads(expression, names):
    assert {".".join(name) for name in names_in(expression)} == names


def kit_with(folder, body):
    kit = 'format = 1\ntitle = "T"\n[[component]]\nname = "a"\nkind = "card"\n'
    kit += 'table = "a.csv"\nfront = "a.svg"'
    return write(folder, {"kit.toml": kit, "a.csv": "n\n2\n2\n1\n", "a.svg": svg(body)})


def test_a_tables_rows_are_a_loop(tmp_path):
    inner = '<tspan data-repeat="n">+{{ loop.index }}</tspan>'
    body = (
        f'<text x="9" y="20" font-size="4">{{{{ loop.index }}}}/{{{{ loop.length }}}}{inner}</text>'
    )
    out = printed("build", kit_with(tmp_path, body), out=tmp_path / "out")
    assert out.text().startswith("1/3+1+2 2/3+1+2 3/3+1")


def test_a_semicolon_in_quotes_ends_no_let(tmp_path):
    body = (
        """<text x="9" y="20" font-size="4" data-let="a = 'it\\'s; '; b = a ~ n">{{ b }}</text>"""
    )
    assert "it's; 2" in printed("build", kit_with(tmp_path, body), out=tmp_path / "out").text()


def test_a_templates_repeats_share_one_limit(tmp_path):
    body = """<g data-repeat="9999" id="{{ turn }}{{ 'a' * 999999 }}"/>"""
    result = run("build", kit_with(tmp_path, body), "--out", tmp_path / "out")
    assert result.exit_code == 2
    assert "too much time or memory" in result.stderr


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("{{ text }}", f"pay {styled('3', struck=True)}2"),
        ("{{ text | upper }}", f"PAY {styled('3', struck=True)}2"),
        ("{{ row.text.strip() ~ '!' }}", f"pay {styled('3', struck=True)}2!"),
        ("{{ text | length }} {{ text == 'pay 32' }}", "6 True"),
    ],
)
def test_a_styled_cell_keeps_its_marks_in_text_and_is_plain_to_reckon_with(text, expected):
    cell = rich([("pay ", frozenset()), ("3", frozenset(["struck"])), ("2", frozenset())])
    scope = {"text": cell, "row": Row({"text": cell}, {}, "")}
    assert fill(text, scope, styles=True) == expected
    assert fill(text, scope) == unstyled(expected)


_FORMS = [
    *(f"(@ {sign} @)" for sign in [*"+-/%~<>", "//", "==", "!=", "<=", ">=", "in", "and", "or"]),
    *("(@ not in @)", "(@ < @ <= @)", "(not @)", "(-@)", "(+@)", "(@ if @ else @)", "(@ * 2.5)"),
    *("[@, @]", "(@, @)", "{'k': @}.k", "@[@]", "@[@:]", "@[:@]", "@[::-1]", "max(@, @)"),
    *("(@ | int)", "(@ | default(@, boolean=true))", "(@ | join(@))", "(@ | length)"),
    *("(@ is odd)", "(@ is defined)", "(@ is not eq(@))", "min(*@)", "@.upper()", "(@ ** 2)"),
    *("(@ | map('string') | list)", "(@ | select | list)", "(@ | round(**{'precision': 1}))"),
    "('' ~ (@ if @))",
]
_EXPRESSIONS = st.recursive(
    st.sampled_from(["(0)", "(2)", "(1.5)", "'ab'", "none", "cost", "empty", "rows", "missing"]),
    lambda inner: st.builds(
        lambda form, parts: form.replace("%", "%%").replace("@", "%s") % parts[: form.count("@")],
        st.sampled_from(_FORMS),
        st.tuples(inner, inner, inner),
    ),
    max_leaves=9,
)


@settings(max_examples=400, derandomize=True, deadline=None)
@given(_EXPRESSIONS)
def test_it_gives_what_jinja_s_own_compiler_gives(expression):
    jinja = jinja2.Environment(undefined=jinja2.StrictUndefined, optimized=False)
    try:
        source = f"{{{{ ({expression}) | string }}}}"
        expected = jinja.from_string(source).render(SCOPE, min=min, max=max)
    except Exception:
        with pytest.raises(InputError):
            evaluate(f"({expression}) | string", SCOPE)
    else:
        assert evaluate(f"({expression}) | string", SCOPE) == expected
