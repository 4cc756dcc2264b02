// Following the fight, holding a seat, and saying when it is this player's moment.

import { drawBoard } from "./board.js";
import { button, element, fill } from "./dom.js";
import { drawResult, drawRoll } from "./roll.js";

// The tracker ends each stream after 30 seconds. Opening the next one early also shows that the
// network is still there, which a silent stream doesn't.
const RENEW_MS = 15000;
const PATIENCE_MS = 4000;
const RETRY_MS = 1500;
const OUT_OF_DATE = "Out of date. Trying to reach the GM's tracker, which may have stopped sharing…";
const PREPARING = "The GM is preparing…";
const ENDINGS = {
  off: "The GM has stopped sharing. This page comes back if they share again.",
  new: "This link has ended. Scan the GM's new code.",
};
const OUTCOMES = {
  granted: "the GM granted it.",
  denied: "the GM said no.",
  overtaken: "play moved on before the GM answered.",
};
const MISSED = "This phone was away for over two minutes, so the tracker rolled for you. See the log.";
const GRACE = "If this phone is locked or away for two minutes, the tracker rolls for you.";

let state = null;
let stream = null;
let opening = null;
let timer = null;
let watching = location.hash === "#table";
let seatError = "";
let lastCall = "";

function connect() {
  clearTimeout(timer);
  close(opening);
  const source = (opening = new EventSource("events?lease"));
  timer = setTimeout(lost, PATIENCE_MS);
  source.onerror = lost;
  source.addEventListener("end", (event) => putAway(ENDINGS[event.data]));
  source.onmessage = (event) => {
    if (source === opening) {
      close(stream);
      [stream, opening] = [source, null];
      clearTimeout(timer);
      timer = setTimeout(connect, RENEW_MS);
      sayTrouble("");
    }
    state = JSON.parse(event.data);
    if (state.preparing) putAway(PREPARING);
    else draw();
  };
}

function close(source) {
  if (source) source.close();
}

async function lost() {
  close(stream);
  close(opening);
  stream = opening = null;
  clearTimeout(timer);
  timer = setTimeout(connect, RETRY_MS);
  if (state) sayTrouble(OUT_OF_DATE);
  const reply = await fetch("icon.svg").catch(() => null);
  if (reply && reply.status === 404 && !stream) putAway(ENDINGS.new);
}

// One sentence in place of the fight, none of which stays on the page.
function putAway(text) {
  state = null;
  sayTrouble("");
  for (const part of document.querySelectorAll("section, footer, #clock, #pools")) fill(part.id, null);
  fill("round", "Hazard Tracker", (title) => title);
  announce("", "");
  sayInstead(text);
}

function sayInstead(text) {
  fill("instead", text, () => text);
}

function sayTrouble(text) {
  fill("trouble", text, () => text);
  document.body.classList.toggle("stale", Boolean(text));
}

async function send(path, body) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 2 * PATIENCE_MS);
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: patience.signal,
  };
  const reply = await fetch(path, request).catch(() => null);
  const answer = reply && (await reply.json().catch(() => null));
  if (answer && reply.ok) return answer;
  throw new Error((answer && answer.error) || "That didn't reach the GM's tracker. Try again.");
}

// A stream belongs to the seat that it was opened with, so a change of seat needs a new one.
async function changeSeat(path, body) {
  try {
    await send(path, body);
    seatError = "";
    connect();
  } catch (refusal) {
    seatError = refusal.message;
    draw();
  }
}

function watch(on) {
  watching = on;
  history.replaceState(null, "", on ? "#table" : location.pathname);
  draw();
}

function seats({ list, error }) {
  const seat = ({ name, taken }) =>
    button([name, taken && element("small", {}, " taken")], () => changeSeat("seat", { name }), {
      class: "main",
      disabled: taken,
    });
  return [
    element("h2", {}, "Who are you?"),
    element("div", { class: "buttons" }, list.map(seat)),
    error && element("p", { class: "error", role: "alert" }, error),
    element("div", { class: "buttons" }, button("Just watch", () => watch(true), { class: "plain" })),
  ];
}

function offers({ list, ended }) {
  const ask = ({ label, asked }) =>
    button(asked ? `${label}: asked` : label, () => send("ask", { label }).catch(connect), {
      disabled: asked,
    });
  const ending = ({ label, outcome }) =>
    element("p", { class: outcome === "granted" ? "good" : "caution" }, `${label}: ${OUTCOMES[outcome]}`);
  return (
    list.length + ended.length && [
      element("h2", {}, "Ask the GM"),
      ended.map(ending),
      list.length && element("div", { class: "buttons" }, list.map(ask)),
    ]
  );
}

function footer({ you, canSit }) {
  const leave = button(`Give up ${you}'s seat`, () => changeSeat("leave", {}), { class: "plain" });
  if (you) return [element("p", { class: "note" }, GRACE), leave];
  return canSit && button("Take a seat", () => watch(false), { class: "plain" });
}

// `call` is what is wanted of this player, and `id` tells one such call from the next.
function announce(call, text, id = call) {
  fill("turn", text, () => text);
  document.body.classList.toggle("called", Boolean(call));
  document.title = call ? `${call} · Hazard Tracker` : "Hazard Tracker";
  if (id === lastCall) return;
  const { userActivation: touched, vibrate } = navigator;
  if (call && vibrate && touched && touched.hasBeenActive) navigator.vibrate([120, 60, 120]);
  if (call || (state && state.result)) scrollTo(0, 0);
  lastCall = id;
}

function draw() {
  if (!state) return;
  sayInstead("");
  const roll = state.pending.find((each) => each.id);
  const canSit = !state.you && state.seats.length > 0;
  const choosing = canSit && !watching;
  document.body.classList.toggle("table-view", !state.you && !choosing);
  fill("seats", choosing && { list: state.seats, error: seatError }, seats);
  fill("missed", state.missed, () => MISSED);
  drawResult(state.result);
  drawRoll(roll, send);
  fill("offers", state.sheet && { list: state.sheet.offers, ended: state.sheet.ended }, offers);
  drawBoard(state);
  fill("footer", { you: state.you, canSit: canSit && watching }, footer);
  const call = roll ? "Your roll" : state.you !== null && state.turn === state.you ? "Your turn" : "";
  announce(call, call || (state.turn ? `${state.turn}'s turn` : ""), roll ? roll.id : call);
}

document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
addEventListener("offline", lost);
sayInstead("Reaching the GM's tracker…");
connect();
