"""Battles with Monsters and between ships, in table.html."""

import json
from itertools import product
from random import Random

from playwright.sync_api import expect

from pnp.games.toileticus.engine.dice import DoubleDie, clash, pairings, roll
from tests.games.toileticus.scenes import KIT
from tests.games.toileticus.table.phone import double_tap, fits_the_screen, load_dice, press, wait


def shown_dice(page, row):
    return [DoubleDie(*map(int, text)) for text in page.locator(f"{row} .die").all_text_contents()]


def test_the_rule_books_worked_battle_by_tapping(page):
    def pair(sailor, foe):
        wait(page)
        page.locator("#crew-dice .die").nth(sailor).click()
        page.locator("#monster-dice .die").nth(foe).click()

    def dice(rows, side):
        return [(int(r[f"{side}_attack"]), int(r[f"{side}_defence"])) for r in rows]

    example = KIT.tables["example"]
    page.click("nav [value=monster]")
    page.get_by_label("Minotaur").check()
    expect(page.locator("#monster-odds")).to_contain_text("92 %")
    load_dice(page, *dice(example[:3], "sailor"), *dice(example[:2], "monster"))
    press(page, "Roll")
    pair(2, 0)
    pair(0, 0)  # takes that die from the other Sailor
    expect(page.locator("#monster-next")).to_be_disabled()
    pair(1, 1)
    page.reload()
    load_dice(page, *dice(example[3:], "sailor"), *dice(example[3:4], "monster"))
    double_tap(page, "#monster-next")
    expect(page.locator("#monster-news")).to_contain_text("It is 3 against 1.")
    press(page, "Roll again")
    pair(0, 0)
    press(page, "Fight")
    expect(page.locator("#monster-news")).to_have_text("Minotaur is taken, with 2 Sailors left.")
    assert fits_the_screen(page)


def test_a_crew_that_falls_with_its_monster_has_lost(page):
    page.click("nav [value=monster]")
    page.check("#monster [name=crew][value='1']")
    load_dice(page, (6, 1), (6, 1))
    press(page, "Roll")
    page.click("#monster-dice .die")
    page.click("#crew-dice .die")
    press(page, "Fight")
    expect(page.locator("#monster-news")).to_contain_text("The crew is lost.")


def test_line_ups_are_secret_until_both_are_shown(page):
    attackers = [DoubleDie(1, 1), DoubleDie(6, 5), DoubleDie(4, 2)]
    defenders = [DoubleDie(5, 5), DoubleDie(3, 3)]
    page.click("nav [value=ships]")
    page.check("[name=defender][value='2']")
    load_dice(page, *attackers, *defenders)
    press(page, "Roll")
    press(page, "I am the attacker")
    assert shown_dice(page, "#ships") == attackers
    page.reload()
    assert shown_dice(page, "#ships") == []
    press(page, "I am the attacker")
    for place in (0, 1, 1, 2):
        wait(page)
        page.locator("#secret-dice .die").nth(place).click()
    press(page, "Hide and pass")
    assert shown_dice(page, "#ships") == []
    press(page, "I am the defender")
    assert shown_dice(page, "#ships") == defenders
    press(page, "Hide and pass")
    press(page, "Show both lines")
    line = shown_dice(page, "#attacker-dice")
    assert line == [*attackers[1:], attackers[0]]
    assert clash(line, defenders) == (1, 2)
    expect(page.locator("#ship-news")).to_contain_text("The attacker wins, with 2 Sailors left.")
    assert fits_the_screen(page)


def test_battles_agree_with_the_python_engine(page):
    every_die = [DoubleDie(*faces) for faces in product(range(1, 7), repeat=2)]
    rng = Random(1)
    cases = [([ours], [theirs]) for ours, theirs in product(every_die, repeat=2)]
    cases += [(roll(a, rng), roll(b, rng)) for a, b in [*product(range(1, 7), range(1, 5))] * 5]
    found = page.evaluate(
        """(text) => JSON.stringify(JSON.parse(text).map((sides) => {
          const [crew, foe] = sides.map((s) => s.map(([attack, defence]) => ({ attack, defence })));
          const { lost } = clashOf({ attacker: crew, defender: foe });
          const results = (pairs, next) => {
            if (!pairsToMake({ crew, foe, pairs })) {
              const { sailors, strength } = monsterSurvivors({ crew, foe, pairs });
              return [`${crew.length - sailors},${foe.length - strength}`];
            }
            if (next === crew.length) return [];
            const free = [...foe.keys()].filter((die) => pairs.every((pair) => pair[1] !== die));
            const ways = [pairs, ...free.map((die) => [...pairs, [next, die]])];
            return ways.flatMap((way) => results(way, next + 1));
          };
          return [[lost.ours.length, lost.theirs.length], [...new Set(results([], 0))].sort()];
        }))""",
        json.dumps(cases),
    )
    assert json.loads(found) == [
        [list(clash(*case)), sorted(f"{a},{b}" for a, b in pairings(*case))] for case in cases
    ]
