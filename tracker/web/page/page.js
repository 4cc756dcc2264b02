// Following the fight, holding a seat, and saying when it is this player's moment.

import { drawActions } from "./act.js";
import { drawBoard } from "./board.js";
import { button, element, fill, guarded } from "./dom.js";
import { drawLastRoll, drawResult, drawRoll } from "./roll.js";

// The tracker ends each stream after 30 seconds. Opening the next one early also shows that the
// network is still there, which a silent stream doesn't.
const RENEW_MS = 15000;
const PATIENCE_MS = 4000;
const RETRY_MS = 1500;
const REFUSAL_MS = 30000;
const SMALLEST_TYPE = 12;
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
let refused = "";
let refusedTimer = null;
let lastTap = "";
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
  for (const part of document.querySelectorAll("section, footer, #clock, #pools, #next")) fill(part.id, null);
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
  sayRefused("");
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
  const refusal = new Error((answer && answer.error) || "The GM's tracker didn't answer. Try again.");
  refusal.unsure = !answer;
  refusal.late = Boolean(answer) && reply.status === 409;
  throw refusal;
}

// A tap that comes too late loses its button too, so the reason has a place of its own.
function sayRefused(text) {
  clearTimeout(refusedTimer);
  if (text) refusedTimer = setTimeout(sayRefused, REFUSAL_MS, "");
  if (text === refused) return;
  refused = text;
  draw();
}

// For a button that is the whole request. A second tap, before the news of the first, is nothing.
async function tapOnce(label, path, body) {
  const tap = JSON.stringify([path, body]);
  if (tap === lastTap) return;
  lastTap = tap;
  try {
    await send(path, body);
  } catch (refusal) {
    lastTap = "";
    sayRefused(`${label}: ${refusal.message}`);
    connect();
  }
}

function sendRoll(path, body) {
  return send(path, body).catch((refusal) => {
    if (!refusal.late) throw refusal;
    sayRefused(refusal.message);
    throw new Error();
  });
}

// A stream belongs to the seat that it was opened with, so a change of seat needs a new one.
async function changeSeat(path, body) {
  try {
    await send(path, body);
    seatError = "";
    if (path === "leave") remember("");
    connect();
  } catch (refusal) {
    seatError = refusal.message;
    draw();
  }
}

// Whom this phone last played. A browser that keeps nothing only forgets it at a reload.
let played = "";
try {
  played = localStorage.getItem("played") || "";
} catch (forbidden) {}

function remember(name) {
  played = name;
  try {
    localStorage.setItem("played", name);
  } catch (forbidden) {}
}

function whyUnseated() {
  const seat = state.seats.find((each) => each.name === played);
  if (!seat) return played && `${played} isn't in the fight just now. Wait, or choose someone else.`;
  if (seat.taken) return `The GM freed ${played}'s seat, and another phone has it now.`;
  return `The GM freed ${played}'s seat, or shared anew. Tap the name to sit down again.`;
}

function watch(on) {
  watching = on;
  history.replaceState(null, "", on ? "#table" : location.pathname);
  draw();
}

function seats({ list, why, error }) {
  const seat = ({ name, taken }) =>
    button([name, taken && element("small", {}, " taken")], () => changeSeat("seat", { name }), {
      class: "main",
      disabled: taken,
    });
  return [
    element("h2", {}, "Who are you?"),
    why && element("p", { class: "caution" }, why),
    element("div", { class: "buttons" }, list.map(seat)),
    error && element("p", { class: "error", role: "alert" }, error),
    element("div", { class: "buttons" }, button("Just watch", () => watch(true), { class: "plain" })),
  ];
}

function offers({ list, waiting, ended, trusted, error }) {
  const ask = ({ label, asked }) =>
    button(asked ? `${label}: asked` : label, () => tapOnce(label, "ask", { label, id: state.sheet.step_id }), {
      disabled: asked,
    });
  const ending = ({ label, outcome }) =>
    element("p", { class: outcome === "granted" ? "good" : "caution" }, `${label}: ${OUTCOMES[outcome]}`);
  return (
    list.length + waiting.length + ended.length + error.length && [
      error && element("p", { class: "error", role: "alert" }, error),
      list.length && element("h2", {}, trusted ? "You may" : "Ask the GM"),
      list.length && guarded(element("div", { class: "chips" }, list.map(ask))),
      waiting.map((label) => element("p", { class: "asked" }, `${label}: waiting for the GM…`)),
      ended.map(ending),
    ]
  );
}

// Ending the turn would throw away a request that the GM has yet to answer.
function seatBar({ onTurn, asking, error }) {
  const leave = button("Give up seat", () => changeSeat("leave", {}), { class: "plain" });
  const endTurn = () => tapOnce("End turn", "done", { id: state.sheet.turn_id });
  const end = onTurn && guarded(button("End turn", endTurn, { class: "end", disabled: asking }));
  return [element("div", { class: "heading" }, leave, end), error && element("p", { class: "error", role: "alert" }, error)];
}

function footer({ you, canSit }) {
  if (you) return element("p", { class: "note" }, GRACE);
  return canSit && button("Take a seat", () => watch(false), { class: "plain" });
}

// Nobody can scroll a television, so its type shrinks until everyone is in view.
function fitTheTable() {
  const root = document.documentElement;
  const cast = document.getElementById("cast");
  root.style.fontSize = "";
  let size = parseFloat(getComputedStyle(root).fontSize);
  while (cast.scrollHeight > cast.clientHeight + 1 && size > SMALLEST_TYPE) {
    root.style.fontSize = `${(size *= 0.95)}px`;
  }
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
  const forTheTable = !state.you && !choosing;
  const sheet = state.sheet;
  if (state.you && state.you !== played) remember(state.you);
  document.body.classList.toggle("table-view", forTheTable);
  fill("seats", choosing && { list: state.seats, why: whyUnseated(), error: seatError }, seats);
  fill("you", sheet && !roll && { onTurn: Boolean(sheet.turn_id), asking: sheet.asked.length > 0, error: seatError }, seatBar);
  fill("missed", state.missed, () => MISSED);
  drawResult(state.result, Boolean(roll));
  drawRoll(roll, sendRoll);
  const requests = sheet && { list: sheet.offers, waiting: sheet.asked, ended: roll ? [] : sheet.ended };
  fill("offers", sheet && { ...requests, trusted: sheet.trusted, error: refused }, offers);
  drawActions(state, send);
  drawLastRoll(forTheTable && state.last_roll);
  drawBoard(state, forTheTable);
  fill("next", state.next && (state.next === state.you ? "You are next" : `Next: ${state.next}`), (text) => text);
  fill("footer", { you: state.you, canSit: canSit && watching }, footer);
  const call = roll ? "Your roll" : state.you !== null && state.turn === state.you ? "Your turn" : "";
  announce(call, call || (state.turn ? `${state.turn}'s turn` : ""), roll ? roll.id : call);
  fitTheTable();
}

document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("resize", fitTheTable);
addEventListener("online", connect);
addEventListener("offline", lost);
sayInstead("Reaching the GM's tracker…");
connect();
