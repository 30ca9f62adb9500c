"""What a player does to table.html."""

AWKWARD = [
    "=1+1",
    '@SUM(A1), "Ōros"',
    "a;-2+3",
    "</script><img src=x onerror=alert(1)>",
    "Twin",
    "twin",
    "Llanfair" * 8,
]


def wait(page, seconds=0.5):
    """By default, for so long that the next tap is not the second half of a double tap."""
    page.clock.fast_forward(round(1000 * seconds))


def press(page, name):
    wait(page)
    page.get_by_role("button", name=name).click()


def sail(page, start, end, seconds, outcome):
    page.select_option("#from", start)
    page.select_option("#to", end)
    page.click("#timer")
    wait(page, seconds - 0.5)
    press(page, outcome)


def double_tap(page, selector):
    """Two taps that each count as a first click, as they do in some phones' browsers."""
    wait(page)
    box = page.locator(selector).bounding_box()
    for drift in (0, 4):
        page.mouse.click(box["x"] + box["width"] / 2 + drift, box["y"] + box["height"] / 2)
        wait(page, 0.15)


def load_dice(page, *dice):
    faces = [face for die in dice for face in die]
    page.evaluate("(faces) => { Math.random = () => (faces.shift() - 0.5) / 6 }", faces)


def fits_the_screen(page):
    return page.evaluate(
        """[document.documentElement, document.querySelector("main")].every((box) =>
            box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight)"""
    )
