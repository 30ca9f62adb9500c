// Shows the catalogue that the server sends, and asks at once for the next.
// Whatever a kit says goes into the page through textContent, so it is only ever text.

const $ = (selector, within = document) => within.querySelector(selector);
const VIEWS = ["pieces", "sheets"];
const RETRY_MS = 1000;
const FLASH = [{ background: "gold", boxShadow: "0 0 0 0.5rem gold" }, {}];
const FLASH_MS = 1200;

// A picture is asked for only while its figure is near the window.
const nearby = new Set();
const lookout = new IntersectionObserver((sightings) => {
  for (const { target, isIntersecting } of sightings) {
    isIntersecting ? nearby.add(target) : nearby.delete(target);
    loadPicture(target);
  }
}, { rootMargin: "100px" });

function loadPicture(figure) {
  const image = $("img", figure);
  const wanted = figure.dataset.picture;
  if (nearby.has(figure) && image.getAttribute("src") !== wanted) image.src = wanted;
}

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// Elements are kept by key, so an old picture stays until its successor has loaded.
function reconcile(parent, items, template, update) {
  const keys = new Set(items.map((item) => item.key));
  const kept = new Map();
  for (const child of [...parent.children]) {
    keys.has(child.dataset.key) ? kept.set(child.dataset.key, child) : child.remove();
  }
  let next = parent.firstElementChild;
  for (const item of items) {
    const child = kept.get(item.key) ?? $(template).content.firstElementChild.cloneNode(true);
    child === next ? (next = next.nextElementSibling) : parent.insertBefore(child, next);
    child.dataset.key = item.key;
    update(child, item);
  }
}

const severity = (fatal) => ({ className: fatal ? "fatal" : "warning" });

function showFigure(figure, item, view) {
  const { picture, size, side, label, copies, cut, safe, problems } = item;
  const [width, height] = size;
  if (nearby.has(figure) && figure.dataset.picture !== picture) figure.animate(FLASH, FLASH_MS);
  figure.dataset.picture = picture;
  figure.classList.toggle("sheet", view === "sheets");
  figure.classList.toggle("back", side === "back");
  figure.style.setProperty("--width", width);
  figure.style.setProperty("--height", height);
  $("button", figure).ariaLabel = `Enlarge ${label}`;
  $("svg", figure).setAttribute("viewBox", `0 0 ${width} ${height}`);
  $(".cut", figure).setAttribute("d", cut);
  $(".safe", figure).setAttribute("d", safe);
  $(".label", figure).textContent = label;
  $("small", figure).textContent = [side === "back" && side, copies > 1 && `×${copies}`]
    .filter(Boolean).join(" ");
  $("ul", figure).replaceChildren(
    ...problems.map(([, message, fatal]) => element("li", severity(fatal), message)),
  );
  lookout.observe(figure);
  loadPicture(figure);
}

function showSection(section, { key, title, remark, count, figures }, view) {
  section.id = `${view}-${key}`;
  $(".title", section).textContent = title;
  $("small", section).textContent = `${count} · ${remark}`;
  reconcile($(".figures", section), figures, "#figure", (figure, item) => {
    showFigure(figure, item, view);
  });
}

function showCatalogue(catalogue) {
  $("#title").textContent = catalogue.title;
  document.title = `${catalogue.title} · pnp preview`;
  $("#advice").replaceChildren(...catalogue.advice.map((line) => element("li", {}, line)));
  $("#problems").replaceChildren(...catalogue.problems.map(([where, message, fatal]) =>
    element("li", severity(fatal), element("b", {}, where), message)));
  $("#contents").replaceChildren(...catalogue.pieces.map(({ key, title, count }) =>
    element("a", { href: `#pieces-${key}` }, title, element("small", {}, count))));
  for (const view of VIEWS) {
    reconcile($(`#${view}`), catalogue[view], "#section", (section, item) => {
      showSection(section, item, view);
    });
  }
  applyControls();
  if ($("#close-up").open) showCloseUp($("#close-up figure").dataset.key);
}

function showCloseUp(key) {
  const original = $(`main figure[data-key="${CSS.escape(key)}"]`);
  if (!original) return $("#close-up").close();
  const copy = original.cloneNode(true);
  copy.hidden = false;
  $("img", copy).src = copy.dataset.picture;
  $("#close-up").replaceChildren(copy);
  if (!$("#close-up").open) $("#close-up").showModal();
}

function applyControls() {
  const shown = $("#controls").elements.view.value;
  for (const view of VIEWS) $(`#${view}`).hidden = view !== shown;
  $("main").style.setProperty("--zoom", $("#zoom").value);
  $("#flawed").disabled = shown === "sheets";
  const sought = $("#find").value.trim().toLowerCase();
  const backs = $("#backs").checked;
  const flawedOnly = $("#flawed").checked && shown === "pieces";
  for (const section of document.querySelectorAll("section")) {
    const title = $(".title", section).textContent;
    for (const figure of $(".figures", section).children) {
      figure.hidden = !`${title} ${$(".label", figure).textContent}`.toLowerCase().includes(sought)
        || (!backs && figure.matches(".back"))
        || (flawedOnly && !$("li", figure));
    }
    section.hidden = !$("figure:not([hidden])", section);
  }
}

function showStatus(state, words) {
  $("#status").dataset.state = state;
  $("#status").textContent = words;
}

function showNews({ catalogue, error }) {
  if (catalogue) showCatalogue(catalogue);
  $("#error").hidden = !error;
  $("#error pre").textContent = error;
  if (!error) showStatus("live", `Up to date at ${new Date().toLocaleTimeString()}`);
  else showStatus("broken", catalogue ? "Showing the last good version" : "Nothing to show yet");
}

async function follow() {
  let version = "";
  while (true) {
    let news = null;
    try {
      news = await (await fetch(`/news?${version}`)).json();
    } catch {
      showStatus("broken", "pnp preview is not running");
      version = "";
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    }
    if (news) {
      version = news.version;
      showNews(news);
    }
  }
}

$("#controls").addEventListener("input", applyControls);
$("#controls").addEventListener("submit", (event) => event.preventDefault());
$(".tabs").addEventListener("input", () => scrollTo(0, 0));
$("#contents").addEventListener("click", () => {
  $("#controls").elements.view.value = "pieces";
  applyControls();
});
$("main").addEventListener("click", ({ target }) => {
  if (target.closest("figure button")) showCloseUp(target.closest("figure").dataset.key);
});
// An edit can withdraw a picture on its way here, and a later one can bring its address back.
$("main").addEventListener("error", ({ target }) => target.removeAttribute("src"), true);
$("#close-up").addEventListener("click", () => $("#close-up").close());
follow();
