// Moving through the game: buttons, keys, the chart and the address.

const furthestStep = game.loop ? 1e12 : lastStep;
const SIDEWAYS_PIXELS = 10;

// Browsers refuse to change the address many times a second.
const ADDRESS_MILLISECONDS = 400;

let shown = 0;
let frame = null;
let addressTimer = null;

function show(step) {
  shown = Math.min(Math.max(step, 0), furthestStep);
  const state = stateAt(shown);
  showTable(shown, state);
  if (game.loop) showLoop(shown, state);
  element("scrubber").value = recorded(shown);
  element("cursor").style.left = `${100 * share(recorded(shown))}%`;
  addressTimer ??= setTimeout(keepPlace, ADDRESS_MILLISECONDS);
}

function keepPlace() {
  addressTimer = null;
  // In the playground's frame, the page has no address of its own.
  if (window !== top || (!shown && !location.hash)) return;
  const trick = stateAt(shown).tricks;
  history.replaceState(null, "", shown === endOfTrick(trick) ? `#trick=${trick}` : `#step=${shown}`);
}

function followAddress() {
  const [, unit, number] = location.hash.match(/^#(trick|step)=(\d{1,12})$/) ?? [, "step", 0];
  goTo(unit === "trick" ? endOfTrick(Number(number)) : Number(number));
}

function setPlaying(playing) {
  cancelAnimationFrame(frame);
  frame = null;
  element("play").textContent = playing ? "Pause" : "Play";
  element("words").setAttribute("aria-live", playing ? "off" : "polite");
  if (!playing) return;
  if (shown === furthestStep) show(0);
  if (element("table").getBoundingClientRect().bottom > innerHeight) element("replay").scrollIntoView();
  let before = performance.now();
  let due = 1;
  frame = requestAnimationFrame(function tick() {
    const now = performance.now();
    due += (Math.min(now - before, 250) / 1000) * element("speed").value;
    before = now;
    if (due >= 1) show(shown + Math.floor(due));
    due %= 1;
    if (shown === furthestStep) setPlaying(false);
    else frame = requestAnimationFrame(tick);
  });
}

function goTo(step) {
  setPlaying(false);
  show(step);
}

function nearestTrickEnd(direction) {
  let step = shown + direction;
  while (step > 0 && step < furthestStep && !isBetweenTricks(recorded(step))) step += direction;
  return step;
}

const ACTIONS = {
  first: () => goTo(0),
  "previous-trick": () => goTo(nearestTrickEnd(-1)),
  previous: () => goTo(shown - 1),
  play: () => setPlaying(frame === null),
  next: () => goTo(shown + 1),
  "next-trick": () => goTo(nearestTrickEnd(1)),
  last: () => goTo(lastStep),
};

const KEYS = {
  Home: "first",
  ShiftArrowLeft: "previous-trick",
  ArrowLeft: "previous",
  " ": "play",
  ArrowRight: "next",
  ShiftArrowRight: "next-trick",
  End: "last",
};

for (const [id, action] of Object.entries(ACTIONS)) element(id).addEventListener("click", action);

addEventListener("keydown", (event) => {
  const action = ACTIONS[KEYS[(event.shiftKey ? "Shift" : "") + event.key]];
  const keepsKey = event.target.matches?.(event.key === " " ? "button, summary" : "#trick");
  if (!action || keepsKey || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  // Firefox would still move a focused list to its next item.
  if (event.target === element("speed")) event.target.blur();
  action();
});

element("go").addEventListener("submit", (event) => {
  event.preventDefault();
  goTo(endOfTrick(element("trick").valueAsNumber));
  element("trick").blur();
});

function scrubChart(event) {
  const { left, width } = element("lines").getBoundingClientRect();
  goTo(Math.round(lastStep * Math.min((event.clientX - left) / width, 1)));
}

// A finger that lands on the chart may be starting to scroll, so only a tap or a sideways drag moves the game.
let pressed = null;
element("chart").addEventListener("pointerdown", (event) => {
  pressed = event;
  element("chart").setPointerCapture(event.pointerId);
});
element("chart").addEventListener("pointermove", (event) => {
  if (!pressed || event.buttons !== 1) return;
  const [across, down] = [event.clientX - pressed.clientX, event.clientY - pressed.clientY].map(Math.abs);
  if (event.pointerType === "mouse" || across > Math.max(down, SIDEWAYS_PIXELS)) scrubChart(event);
});
element("chart").addEventListener("click", scrubChart);

element("scrubber").addEventListener("input", (event) => goTo(Number(event.target.value)));
element("scrubber").max = lastStep;
element("trick").max = game.loop ? 1e9 : lastTrick;
addEventListener("hashchange", followAddress);

drawChart();
if (game.loop) drawLoop();
if (game.parting !== null) drawParting();
followAddress();
