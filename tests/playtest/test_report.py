import re
from xml.etree import ElementTree

import pytest

from pnp.playtest.measures import Kind, Measure
from pnp.playtest.report import report_html
from pnp.playtest.results import CAVEAT, Findings, Outcome
from pnp.playtest.summary import summary_text
from pnp.playtest.tally import Estimate

HOSTILE = '<script>alert("&amp;")</script> {{ 7 * 7 }}'


def findings(values, variants=1, game="toileticus", text="Text", **more):
    measure = Measure("m", text, more.pop("kind", Kind.RATE), text, headline=True, **more)
    estimates = {label: Estimate(v, (v - 0.05, v + 0.05)) for label, v in values.items()}
    outcomes = tuple(
        Outcome({"rule": f"{text} {n}"}, (text,), {"m": measure}, {"m": estimates})
        for n in range(variants)
    )
    return Findings(text, game, 100, 1, outcomes, (text,))


def plot(found):
    (svg,) = re.findall(r"<svg.*?</svg>", report_html(found), re.DOTALL)
    return ElementTree.fromstring(svg)


def numbers(svg, path, *names):
    return [tuple(float(mark.get(name)) for name in names) for mark in svg.findall(path)]


@pytest.mark.parametrize("game", ["toileticus", "odin"])
def test_the_report_needs_no_other_file_and_says_whose_results_these_are(game):
    page = report_html(findings({"a": 0.5}, game=game))
    addresses = re.findall(r"""(?:url\(|href="|src=")(.{5})""", page)
    assert len(addresses) >= 4
    assert set(addresses) == {"data:"}
    assert CAVEAT.replace("'", "&#39;") in page
    assert len(page) < 200_000


@pytest.mark.parametrize("variants", [1, 2, 7])
def test_a_users_text_stays_text(variants):
    page = report_html(findings({HOSTILE: 0.5}, variants, text=HOSTILE))
    assert "<script" not in page
    assert "&lt;script&gt;alert(&#34;&amp;amp;&#34;)&lt;/script&gt; {{ 7 * 7 }}" in page


def test_bars_and_their_intervals_are_drawn_to_the_scale_of_the_axis():
    svg = plot(findings({"a": 0.2, "b": 0.4}))
    ticks = {text.text: float(text.get("x")) for text in svg.findall("text[@class='tick']")}
    (x, short), (_, long) = numbers(svg, "rect", "x", "width")
    assert (x, x + short, x + long) == pytest.approx(
        (ticks["0%"], ticks["20%"], ticks["40%"]), abs=0.2
    )
    low, high = numbers(svg, "line[@class='interval']", "x1", "x2")[0]
    assert (low - x, high - x) == pytest.approx((0.75 * short, 1.25 * short), abs=0.3)


def test_numbers_stand_in_columns_with_their_gaps_and_a_line_at_par():
    svg = plot(findings({1: 0.25, 2: 0.5, 4: 0.5}, axis="Seat", par=0.25))
    one, two, four = numbers(svg, "rect", "x", "y", "height")
    assert four[0] - two[0] == pytest.approx(2 * (two[0] - one[0]), abs=0.3)
    assert two[2] == pytest.approx(2 * one[2], abs=0.2)
    assert numbers(svg, "line[@class='par']", "y1") == [(one[1],)]


def test_rounded_numbers_stand_as_close_as_any_others():
    fives, ones = (plot(findings({n: 0.5, 2 * n: 0.5}, axis="Turns")) for n in (5, 1))
    assert numbers(fives, "rect", "x", "width") == numbers(ones, "rect", "x", "width")


def test_a_negative_mean_hangs_below_the_axis():
    svg = plot(findings({1: 4, 2: -2}, axis="Seat", kind=Kind.MEAN))
    (top, up), (axis, down) = numbers(svg, "rect", "y", "height")
    assert (top + up, up) == pytest.approx((axis, 2 * down), abs=0.2)


def test_variants_stand_side_by_side_each_in_its_colour():
    found = findings({"a": 0.2}, variants=3)
    assert [bar.get("class") for bar in plot(found).findall("rect")] == [
        f"series-{n}" for n in range(3)
    ]
    assert re.search(r"a( +20\.0% \(15\.0 to 25\.0\)){3}\n", summary_text(found))


def test_a_large_sweep_has_a_line_for_each_variant():
    found = findings({"a": 0.2, "b": 0.3}, variants=9)
    lines = [line for line in summary_text(found).splitlines() if "rule=" in line]
    assert len(lines) == 9
    assert all("20.0%" in line and "30.0%" in line for line in lines)
    assert report_html(found).count("<th>rule=") == 9
