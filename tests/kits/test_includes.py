"""Templates share what they draw of an included file, but only where it means the same in each."""

import pytest

from tests.paper import printed, run, svg, write

KIT = """format = 1
title = "Test"
[[component]]
name = "card"
kind = "card"
front = "front.svg"
back = "{back}"
"""
INCLUDE = '<g data-include="part.svg"/>'
WHOLE = 'width="63.5" height="88.9"'
RED, BLUE = (255, 0, 0), (0, 0, 255)


def kit_of(folder, part, front="", back="", back_name="back.svg"):
    files = {"front.svg": svg(front + INCLUDE), back_name: svg(back + INCLUDE)}
    return write(folder, {"kit.toml": KIT.format(back=back_name), "part.svg": svg(part), **files})


def middles(kit):
    printout = printed("build", kit, out=kit / "out")
    sides = (printout.pieces(side=side)[0] for side in ("front", "back"))
    return [printout.cut_out(side, 1).getpixel((30, 44)) for side in sides]


def definitions(colour):
    gradient = f'<linearGradient id="tint"><stop stop-color="{colour}"/></linearGradient>'
    return f'<defs>{gradient}<rect id="ground" {WHOLE} fill="{colour}"/></defs>'


@pytest.mark.parametrize(
    "part",
    [
        '<g><use href="#ground"/></g>',
        f'<g><rect {WHOLE} fill="url(#tint)"/></g>',
        f"<g><rect {WHOLE} fill=\"{{{{ 'url' ~ '(#tint)' }}}}\"/></g>",
    ],
)
def test_an_id_is_that_of_the_template_which_includes_it(part, tmp_path):
    assert middles(kit_of(tmp_path, part, definitions("red"), definitions("blue"))) == [RED, BLUE]


def test_a_picture_is_found_beside_the_template_which_includes_it(tmp_path):
    kit = kit_of(tmp_path, f'<image href="art.svg" {WHOLE}/>', back_name="b/back.svg")
    for folder, colour in (("a", "red"), ("b", "blue")):
        write(kit / folder, {"art.svg": svg(f'<rect {WHOLE} fill="{colour}"/>')})
    write(kit, {"a/front.svg": svg(INCLUDE)})
    write(kit, {"kit.toml": KIT.format(back="b/back.svg").replace('"front', '"a/front')})
    assert middles(kit) == [RED, BLUE]


def test_a_fault_is_reported_for_each_template_which_includes_it(tmp_path):
    kit = kit_of(tmp_path, f'<g><rect {WHOLE} fill="bluish"/></g>')
    result = run("build", kit, "--out", kit / "out")
    assert result.exit_code == 1
    assert "front.svg, <rect>" in result.output and "back.svg, <rect>" in result.output
