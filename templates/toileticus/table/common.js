// What every screen shares. The scripts are joined into one, and this comes first.
"use strict";

const byId = (id) => document.getElementById(id);

/** The map's Lands and timers, and the kit's Monsters. */
const TABLE = JSON.parse(byId("table").textContent);

/** Strings among the children become text, so no name is ever read as markup. */
function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const counted = (count, one, many = `${one}s`) => `${count} ${count === 1 ? one : many}`;

/** Rewriting a live region with the same words would make a screen reader say them again. */
function say(id, words) {
  if (byId(id).textContent !== words) byId(id).textContent = words;
}

/** For a button that changes its job when pressed: a double tap must not do both. */
function onSingleTap(id, action) {
  byId(id).onclick = (event) => {
    if (event.detail < 2) action();
  };
}

/** A value that survives a reload. Each map keeps its own, and tabs of one map share them. */
function kept(name, initial) {
  const key = `pnp/${TABLE.id}/${name}`;
  let unsaved;
  return {
    get() {
      if (unsaved) return unsaved.value;
      try {
        return JSON.parse(localStorage.getItem(key)) ?? initial;
      } catch {
        return initial;
      }
    },
    set(value) {
      try {
        localStorage.setItem(key, JSON.stringify(value));
        unsaved = undefined;
      } catch {
        unsaved = { value };
        byId("unsaved").hidden = false;
      }
    },
  };
}
