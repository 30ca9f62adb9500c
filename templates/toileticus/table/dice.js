// Double-Dice: rolling them, the rule by which they fall, and drawing them.

const rollFace = () => 1 + Math.floor(6 * Math.random());

const rollDice = (count) =>
  Array.from({ length: count }, () => ({ attack: rollFace(), defence: rollFace() }));

const falls = (die, opponent) => die.defence < opponent.attack;

/** The places of the dice that fall on each side. A pair is [our place, their place]. */
function fallen(ours, theirs, pairs) {
  return {
    ours: pairs.filter(([a, b]) => falls(ours[a], theirs[b])).map(([a]) => a),
    theirs: pairs.filter(([a, b]) => falls(theirs[b], ours[a])).map(([, b]) => b),
  };
}

/** Fills a row with dice. They can be pressed only if there is an `onTap`. */
function showDice(id, dice, { lost = [], chosen, note = () => "", onTap } = {}) {
  const row = byId(id);
  const focused = [...row.children].indexOf(document.activeElement);
  const buttons = dice.map(({ attack, defence }, place) => {
    const fate = lost.includes(place) ? ", falls" : "";
    const button = element(
      "button",
      { className: fate ? "die falls" : "die", disabled: !onTap, onclick: () => onTap(place) },
      element("b", {}, attack),
      element("i", {}, defence),
    );
    button.setAttribute("aria-label", `Attack ${attack}, defence ${defence}${note(place)}${fate}`);
    if (onTap) button.setAttribute("aria-pressed", place === chosen);
    return button;
  });
  row.replaceChildren(...buttons);
  buttons[focused]?.focus();
}

/** Draws a line across the water for each pair, between rows that are `slots` dice wide. */
function showPairs(id, pairs, slots) {
  const water = byId(id);
  const across = (place) => `${(100 * (place + 0.5)) / slots}%`;
  const lines = pairs.map(([ours, theirs]) => {
    const line = document.createElementNS(water.namespaceURI, "line");
    const ends = { x1: across(theirs), y1: "0", x2: across(ours), y2: "100%" };
    for (const [name, value] of Object.entries(ends)) line.setAttribute(name, value);
    return line;
  });
  water.replaceChildren(...lines);
  water.parentElement.style.setProperty("--slots", slots);
}
