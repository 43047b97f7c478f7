// Runs the wheel on Pyodide, away from the page, so that a long game freezes nothing.

import { loadPyodide } from "./pyodide.mjs";

const fail = (error) => postMessage({ failure: error.message.trim().split("\n").at(-1) });

// Pyodide tells of neither its downloads' progress nor their failure, so they are watched here.
const unwatchedFetch = fetch;
let fetched = 0;
self.fetch = (...request) => {
  const fetching = unwatchedFetch(...request);
  fetching.then(watch).catch(fail);
  return fetching;
};

function watch(response) {
  if (!response.ok) throw new Error(`${response.url} could not be fetched`);
  const write = (bytes) => postMessage({ fetched: (fetched += bytes.length) });
  return response.clone().body.pipeTo(new WritableStream({ write }));
}

async function start() {
  const [python, wheel] = await Promise.all([loadPyodide(), fetch("beggar.whl")]);
  python.unpackArchive(await wheel.arrayBuffer(), "wheel");
  const { replies } = python.pyimport("beggar.pictures.playground");
  onmessage = ({ data }) => {
    for (const reply of replies.callKwargs(data)) postMessage(reply.toJs({ dict_converter: Object.fromEntries }));
    postMessage({ idle: true });
  };
  postMessage({ idle: true });
}

start().catch(fail);
