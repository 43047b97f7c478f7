// The form, the address that holds it, and the worker that answers it. The page holds no rules.

const element = (id) => document.getElementById(id);
const form = element("form");
const FIELDS = { deal: "", split: "", notation: "", rules: "classic" };

let worker;
let phase; // "loading", "idle", "playing" or "failed"
let waiting = null;

function startWorker() {
  worker?.terminate();
  phase = "loading";
  element("loading").hidden = false;
  worker = new Worker("worker.js", { type: "module" });
  worker.onmessage = ({ data }) => receive(data);
  worker.onerror = (event) => receive({ failure: event.message ?? "worker.js could not be fetched" });
}

// Only the latest request counts. Python cannot be interrupted, so a game in progress goes with its worker.
function ask(request) {
  waiting = request;
  if (request) say(phase === "idle" ? "Playing…" : "Your game will start when Python has loaded.");
  element("replay").inert = Boolean(request);
  if (phase === "idle" && request) {
    worker.postMessage(request);
    [phase, waiting] = ["playing", null];
  } else if (phase !== "idle" && phase !== "loading") startWorker();
}

function receive({ fetched, idle, dealt, outcome, page, note, error, failure }) {
  if (fetched) element("progress").value = fetched;
  if (dealt) keep({ deal: dealt, rules: form.rules.value });
  if (outcome) say(`${outcome} Drawing the replay…`);
  if (page) show({ srcdoc: page }, note);
  if (error) say(error, "error");
  if (failure) say(`Python has stopped or could not load: ${failure}`, "error");
  if (idle || failure) [phase, element("loading").hidden] = [idle ? "idle" : "failed", true];
  if (idle && waiting) ask(waiting);
}

function say(text, className = "") {
  Object.assign(element("status"), { textContent: text, className });
  if (className === "error") element("toggle").ariaExpanded = "true";
  element("status").parentNode.scrollTop = 0;
}

// A new frame, unlike a new page in the old one, adds nothing to the browser's history.
function show(source, note = "") {
  const frame = element("replay").cloneNode();
  frame.removeAttribute("srcdoc");
  element("replay").replaceWith(Object.assign(frame, source, { inert: false }));
  element("toggle").ariaExpanded = "false";
  say(note);
}

function fill(fields) {
  const request = Object.fromEntries(Object.entries(FIELDS).map(([name, usual]) => [name, fields[name] ?? usual]));
  for (const [name, value] of Object.entries(request)) form[name].value = value;
  element("record").value = `${request.rules} ${request.deal}`;
  element("record").value ||= "";
  return request;
}

function keep(fields) {
  const request = fill(fields);
  history.pushState(null, "", `#${new URLSearchParams(Object.entries(request).filter(([, value]) => value))}`);
  return request;
}

function followAddress() {
  const request = fill(Object.fromEntries(new URLSearchParams(location.hash.slice(1))));
  if (!request.deal) show({ src: "casella.html" });
  ask(request.deal ? request : null);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  ask(keep(Object.fromEntries(new FormData(form))));
});
element("shuffle").addEventListener("click", () => ask({ rules: form.rules.value, shuffle: element("players").value }));
element("record").addEventListener("change", ({ target }) => {
  const [rules, deal] = target.value.split(" ");
  ask(keep({ rules, deal }));
});
element("toggle").addEventListener("click", ({ target }) => (target.ariaExpanded = target.ariaExpanded === "false"));
addEventListener("hashchange", followAddress);

if (location.protocol === "file:") receive({ failure: "open this page through a web server, and not as a file." });
else followAddress();
