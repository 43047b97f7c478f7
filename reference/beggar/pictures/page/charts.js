// Hand sizes: along the whole game, and round its loop.

const MOST_POINTS = 1500;

const share = (step) => step / Math.max(lastStep, 1);

function pathThrough(first, last, point) {
  const stride = Math.ceil((lastStep + 1) / MOST_POINTS);
  const points = [];
  for (let step = first; step < last; step += stride) points.push(point(step));
  return "M" + [...points, point(last)].join("L");
}

function drawChart() {
  // Under some house rules the cards multiply.
  const total = Math.max(stateAt(0).places.join("").length, ...mostCards, 1);
  for (let seat = 0; seat < players; seat++) {
    const line = document.createElementNS(element("lines").namespaceURI, "path");
    const point = (step) => [1000 * share(step), 99 - (98 * sizes[seat][step]) / total];
    line.setAttribute("d", pathThrough(0, lastStep, point));
    line.style.stroke = `var(--seat-${seat})`;
    element("lines").append(line);
    const key = create("b", "", `Player ${seat + 1}`);
    key.style.color = line.style.stroke;
    element("legend").append(key);
  }
  element("most").textContent = total.toLocaleString("en");
  element("length").textContent = counted(stateAt(lastStep).cards, "card");
}

function drawParting() {
  element("parting").hidden = element("go-to-parting").hidden = false;
  element("parting").style.left = `${100 * share(game.parting)}%`;
  element("go-to-parting").addEventListener("click", () => goTo(game.parting));
}

function ringPoint(step) {
  const angle = (2 * Math.PI * (step - entryStep)) / (lastStep - entryStep);
  const radius = 16 + (30 * sizes[0][step]) / Math.max(mostCards[0], 1);
  return [radius * Math.sin(angle), -radius * Math.cos(angle)];
}

function placeOnRing(id, step) {
  element(id).setAttribute("transform", `translate(${ringPoint(step)})`);
}

const entryName = () => (game.loop.entry_tricks ? `after trick ${game.loop.entry_tricks}` : "at the deal");

function drawLoop() {
  element("cycle").hidden = element("loop").hidden = false;
  element("cycle").style.left = `${100 * share(entryStep)}%`;
  element("cycle").firstChild.textContent = `Loop of ${counted(game.loop.period_tricks, "trick")}`;
  element("whole-ring").setAttribute("d", pathThrough(entryStep, lastStep, ringPoint));
  placeOnRing("ring-start", entryStep);
}

function showLoop(step, state) {
  const onLoop = Math.max(recorded(step), entryStep);
  element("ring-so-far").setAttribute("d", pathThrough(entryStep, onLoop, ringPoint));
  placeOnRing("ring-now", onLoop);
  element("loop").classList.toggle("closed", onLoop === lastStep);
  element("lap").textContent = loopWords(step, state);
}

function loopWords(step, state) {
  const { entry_tricks: entry, period_tricks: period } = game.loop;
  const laps = lapsBefore(step);
  if (step < entryStep) return `The loop starts ${entryName()}.`;
  if (recorded(step) === lastStep) return `Lap ${laps + 1} is complete, and the loop is back at its start.`;
  return `Lap ${laps + 1}: ${state.tricks - entry - laps * period} of its ${counted(period, "trick")} played.`;
}
