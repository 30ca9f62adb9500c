// Moves between the screens, and draws them all when the page opens.

const openScreen = kept("screen", "voyage");

function showScreen(name) {
  for (const tab of document.querySelectorAll("nav button")) {
    tab.setAttribute("aria-current", tab.value === name);
    byId(tab.value).hidden = tab.value !== name;
  }
}

function showAll() {
  showVoyage();
  showMonsterBattle();
  showShipBattle();
  showLog();
  tell("");
}

for (const tab of document.querySelectorAll("nav button")) {
  tab.onclick = () => {
    openScreen.set(tab.value);
    showScreen(tab.value);
    byId(tab.value).focus({ preventScroll: true });
  };
}
window.addEventListener("storage", showAll); // another tab has changed something
showScreen(openScreen.get());
showAll();
