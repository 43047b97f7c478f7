// The pile and the hands, drawn as cards.

const MOST_CARDS_DRAWN = 156;
const MARK_WORDS = { reach: ", within reach", chosen: ", chosen", match: ", part of the pattern" };

const create = (tag, className, textContent = "") => Object.assign(document.createElement(tag), { className, textContent });

function addRow(place, title, kind) {
  const [row, role, cards] = [create("div", `place ${kind}`), create("span", "role"), create("div", "cards")];
  row.id = `place-${place}`;
  if (place < players) row.style.setProperty("--seat", `var(--seat-${place})`);
  row.append(create("b", "", `${title} `), role, cards);
  element("table").append(row);
  return { place, row, role, cards };
}

const rows = [
  addRow(PILE, "Pile", "pile"),
  ...(mostCards[BURNT] ? [addRow(BURNT, "Burnt, under the pile", "burnt")] : []),
  ...Array.from({ length: players }, (_, seat) => addRow(seat, `Player ${seat + 1}`, "hand")),
];

// Unseen, the longest words hold their room open, so that the table under them never moves.
const longest = (texts) => texts.reduce((most, text) => (text.length > most.length ? text : most));
const longestName = longest(Object.values(game.faces).map((face) => face.name));
element("room").textContent = longest(game.changes.map((change) => change.at(-1).replace("{card}", longestName)));

function drawnCard(code, mark) {
  const { rank, suit, name, pays } = game.faces[code];
  const kinds = ["card", pays && "pays", /[♥♦]/.test(suit) && "red", mark];
  // The selector keeps a phone from drawing the suit as an emoji.
  const card = create("span", kinds.filter(Boolean).join(" "), rank + (suit && `\n${suit}\ufe0e`));
  return Object.assign(card, { role: "img", ariaLabel: name + (MARK_WORDS[mark] ?? "") });
}

function showPlace({ place, row, role, cards }, state) {
  const codes = [...state.places[place]];
  const first = place === PILE ? Math.max(codes.length - MOST_CARDS_DRAWN, 0) : 0;
  const cut = codes.length > MOST_CARDS_DRAWN && `${MOST_CARDS_DRAWN} shown`;
  row.dataset.role = state.roles[place] ?? "";
  role.textContent = [counted(codes.length, "card"), cut, row.dataset.role].filter(Boolean).join(" · ");
  const marks = new Map(state.marks.filter(([where]) => where === place).map(([, at, kind]) => [at, kind]));
  const drawn = codes.slice(first, first + MOST_CARDS_DRAWN);
  cards.replaceChildren(...drawn.map((code, at) => drawnCard(code, marks.get(first + at))));
}

function showTable(step, state) {
  for (const row of rows) showPlace(row, state);
  element("words").textContent = state.words.replace("{card}", game.faces[state.places[PILE].at(-1)]?.name);
  element("words").classList.toggle("parting", step === game.parting);
  const lap = game.loop && step > entryStep ? `, lap ${(lapsBefore(step) + 1).toLocaleString("en")}` : "";
  element("counts").textContent = `${counted(state.cards, "card")} laid, ${counted(state.tricks, "trick")}${lap}`;
}
