// The timer, and the tap that records how a voyage ended.

/**
 * The voyage under way: { from, to, crew, timer, started, stopped }, or null. Its moments are read
 * from the wall clock, the only one that goes on while a phone sleeps or the page reloads.
 */
const underWay = kept("voyage", null);
const course = byId("course").elements;
const HINT = "Start the timer, then tap how the voyage ended.";
/** For this many seconds after the horn, a press was meant as Stop, and starts nothing. */
const LATE_STOP = 2;

let nextTick;
let lastSecond;

function secondsSailed({ started, stopped, timer }) {
  return Math.min(timer, Math.max(0, ((stopped ?? Date.now()) - started) / 1000));
}

const secondsLeft = (voyage) => voyage.timer - secondsSailed(voyage);

function phaseOf(voyage) {
  if (!voyage) return "ready";
  if (!secondsLeft(voyage)) return "over";
  return voyage.stopped ? "stopped" : "running";
}

function chosenCourse() {
  const crew = Number(course.crew.value);
  return { from: course.from.value, to: course.to.value, crew, timer: TABLE.timers[crew - 1] };
}

function setVoyage(voyage) {
  underWay.set(voyage);
  if (phaseOf(voyage) === "running") queueSignals(secondsLeft(voyage));
  else stopSignals();
  showVoyage();
}

function pressTimer() {
  const voyage = underWay.get();
  const phase = phaseOf(voyage);
  if (phase === "running") {
    setVoyage({ ...voyage, stopped: Date.now() });
    tell("Tap how the voyage ended.");
  } else if (phase === "stopped") {
    // The pause does not count against the Captain.
    const started = voyage.started + Date.now() - voyage.stopped;
    setVoyage({ ...voyage, started, stopped: undefined });
  } else if (!voyage || Date.now() > voyage.started + 1000 * (voyage.timer + LATE_STOP)) {
    setVoyage({ ...chosenCourse(), started: Date.now() });
    play(TONES.start);
    tell("Tap how the voyage ends, as it ends.");
  }
}

function record(outcome) {
  // The clock stops first, so that no time is lost over a Land that has yet to be chosen.
  const voyage = { ...underWay.get(), stopped: underWay.get().stopped ?? Date.now() };
  const { from, to, crew, timer } = voyage;
  if (!from || !to || from === to) {
    setVoyage(voyage);
    tell("Choose two different Lands, then tap again.");
    course[from ? "to" : "from"].focus();
    return;
  }
  // A landing that is tapped after the horn took a time that nobody knows.
  const timed = outcome === "time out" || secondsLeft(voyage) > 0;
  const seconds = timed ? Math.round(10 * secondsSailed(voyage)) / 10 : null;
  setLog([...voyageLog.get(), { from, to, crew, seconds, outcome, timer }]);
  course.from.value = course.to.value = ""; // the next Captain's ship lies somewhere else
  setVoyage(null);
  tell(`Logged ${from} to ${to}: ${outcome}.`, { undo: true });
  byId("timer").focus();
}

/** Puts the last voyage back on the clock, ready for the right tap. */
function undoVoyage() {
  const { from, to, crew, timer, seconds } = removeLastVoyage();
  const stopped = Date.now();
  setVoyage({ from, to, crew, timer, started: stopped - 1000 * (seconds ?? timer), stopped });
  tell("Undone. Tap how it really ended, or Reset.");
  byId("timer").focus();
}

function tell(words, { undo = false } = {}) {
  say("voyage-news", words || HINT);
  byId("undo-voyage").hidden = !undo;
}

function showVoyage() {
  const voyage = underWay.get();
  const phase = phaseOf(voyage);
  if (voyage) for (const key of ["from", "to", "crew"]) course[key].value = voyage[key];
  const actions = { ready: "Start", running: "Stop", stopped: "Resume", over: "Start again" };
  say("timer-action", actions[phase]);
  byId("timer").className = phase;
  byId("reset").hidden = !voyage;
  byId("course").querySelector("fieldset").disabled = phase === "running" || phase === "stopped";
  for (const button of byId("outcomes").children) {
    button.disabled = !voyage || (button.value === "time out" && phase !== "over");
  }
  lastSecond = undefined;
  showClock(voyage);
}

function showClock(voyage) {
  clearTimeout(nextTick);
  const timer = voyage?.timer ?? chosenCourse().timer;
  const left = voyage ? secondsLeft(voyage) : timer;
  say("seconds", left ? String(Math.ceil(left)) : "Time!");
  byId("timer").style.setProperty("--left", left / timer);
  byId("timer").classList.toggle("late", left <= WARNING_SECONDS);
  if (phaseOf(voyage) === "running") nextTick = setTimeout(() => tick(voyage), 100);
}

function tick(voyage) {
  const second = Math.ceil(secondsLeft(voyage));
  if (second !== lastSecond) buzz(second);
  lastSecond = second;
  if (second) return showClock(voyage);
  showVoyage();
  tell("Time is up. Tap how the voyage ended.");
}

/** A sleeping phone halts the audio clock, and a reloaded page is mute until it is touched. */
function requeueSignals() {
  const voyage = underWay.get();
  if (phaseOf(voyage) === "running") queueSignals(secondsLeft(voyage));
}

onSingleTap("timer", pressTimer);
byId("undo-voyage").onclick = undoVoyage;
byId("reset").onclick = () => {
  setVoyage(null);
  tell("");
  byId("timer").focus();
};
for (const button of byId("outcomes").children) button.onclick = () => record(button.value);
byId("course").onchange = ({ target }) => {
  const voyage = underWay.get();
  // Another crew means another Captain, who does not want to record the last voyage.
  if (voyage) setVoyage(target.name === "crew" ? null : { ...voyage, ...chosenCourse() });
  else showVoyage();
};
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) setVoyage(underWay.get());
});
document.addEventListener("click", requeueSignals, { once: true, capture: true });
course.from.value = TABLE.lands[0];
