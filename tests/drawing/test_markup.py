import pytest

from pnp.drawing.markup import parse_markup
from pnp.drawing.spans import Run

COIN = object()


def parsed(text):
    return parse_markup(Run(text), {"coin": COIN}.get)


@pytest.mark.parametrize(
    "text",
    [
        "+1/+1 or 2/3 * 4 * 5",
        "2*3*4",
        "*/*",
        "*+1/*+1",
        "a ** b ** c",
        "<i>x</i> {{ title }} [sword] C:\\games",
        "footnote* and another*",
    ],
)
def test_what_is_not_markup_stays_as_typed(text):
    assert parsed(text) == [Run(text)]


def test_stars_that_hug_words_nest():
    assert parsed("**Draw *two* cards**, *now*") == [
        Run("Draw ", bold=True),
        Run("two", bold=True, italic=True),
        Run(" cards", bold=True),
        Run(", "),
        Run("now", italic=True),
    ]


def test_only_an_icon_that_the_kit_has_is_an_icon():
    assert parsed("[coin][gem]") == [COIN, Run("[gem]")]


def test_a_backslash_escapes_stars_and_icons():
    assert parsed(r"\*a\* \[coin]") == [Run("*a* [coin]")]
