// The state at any step, from the recorded changes. In a loop the steps go on for ever.

const element = (id) => document.getElementById(id);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const game = JSON.parse(element("game").textContent);
const players = game.players;
const [PILE, BURNT] = [players, players + 1];
const lastStep = game.steps.length - 1;
const KEPT_EVERY = 200;

// `places` holds the hands, the laid cards and the burnt ones, each as a string of codes.
function changed(state, step) {
  const [edits, cards, tricks, roles, marks, words] = game.changes[game.steps[step]];
  const places = [...state.places];
  for (const [place, start, removed, added] of edits) {
    const at = start ?? places[place].length;
    places[place] = places[place].slice(0, at) + added + places[place].slice(at + removed);
  }
  return { places, cards: state.cards + cards, tricks: state.tricks + tricks, roles, marks, words };
}

// Under some house rules the pile stays, so an empty pile is no sign of a trick's end.
const isBetweenTricks = (step) => step === 0 || game.changes[game.steps[step]][2] > 0;

const keptStates = [];
const sizes = Array.from({ length: BURNT + 1 }, () => []);
const trickEnds = [];
for (let step = 0, state = { places: sizes.map(() => ""), cards: 0, tricks: 0 }; step <= lastStep; step++) {
  state = changed(state, step);
  if (step % KEPT_EVERY === 0) keptStates.push(state);
  state.places.forEach((cards, place) => sizes[place].push(cards.length));
  if (isBetweenTricks(step)) trickEnds.push({ step, cards: state.cards, tricks: state.tricks });
}

function recordedState(step) {
  const kept = Math.floor(step / KEPT_EVERY);
  let state = keptStates[kept];
  for (let at = kept * KEPT_EVERY + 1; at <= step; at++) state = changed(state, at);
  return state;
}

const mostCards = sizes.map((counts) => counts.reduce((most, count) => Math.max(most, count)));
const lastTrick = recordedState(lastStep).tricks;
const endOfRecordedTrick = (trick) => trickEnds.find((end) => end.tricks >= trick)?.step ?? lastStep;
const entryStep = game.loop && trickEnds.find((end) => end.cards >= game.loop.entry_cards).step;
const lapSteps = lastStep - entryStep;

// A step past the record is a recorded step, some whole laps later.
const lapsBefore = (step) => (game.loop && step > lastStep ? Math.ceil((step - lastStep) / lapSteps) : 0);
const recorded = (step) => step - lapsBefore(step) * lapSteps;

// Each lap moves the same places' cards to the same places, so a card's successor is always the same card.
const successors = new Map();
if (game.loop) {
  const [before, after] = [entryStep, lastStep].map((step) => [...recordedState(step).places.join("")]);
  before.forEach((code, at) => successors.set(code, after[at]));
}

function afterLaps(code, laps) {
  const ring = [code];
  while (ring.length <= laps && ring.length <= successors.size && successors.get(ring.at(-1)) !== code) {
    ring.push(successors.get(ring.at(-1)));
  }
  return ring[laps % ring.length];
}

function stateAt(step) {
  const [state, laps] = [recordedState(recorded(step)), lapsBefore(step)];
  if (!laps) return state;
  return {
    ...state,
    places: state.places.map((cards) => [...cards].map((code) => afterLaps(code, laps)).join("")),
    cards: state.cards + laps * game.loop.period_cards,
    tricks: state.tricks + laps * game.loop.period_tricks,
  };
}

function endOfTrick(trick) {
  const laps = game.loop && trick > lastTrick ? Math.ceil((trick - lastTrick) / game.loop.period_tricks) : 0;
  return laps ? endOfRecordedTrick(trick - laps * game.loop.period_tricks) + laps * lapSteps : endOfRecordedTrick(trick);
}
