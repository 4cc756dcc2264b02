// The fight: the header, the player's own sheet, everyone else, and the log.

import { element, fill } from "./dom.js";

const MOST_SEGMENTS = 20;

export function drawBoard(state, forTheTable) {
  const you = state.combatants.find((each) => each.name === state.you);
  const rest = state.combatants.filter((each) => each !== you);
  const turn = state.turn;
  const crowd = forTheTable ? 12 : 6;
  fill("round", state.time || `Round ${state.round}`, (heading) => heading);
  fill("clock", !state.time && state.clock, (clock) => clock);
  fill("pools", state.pools, pools);
  const { pools: own, conditions, hazards, gear, actions, turn_id: turnId } = state.sheet || {};
  fill("sheet", you && { you, own, conditions, hazards, gear, actions: turnId ? [] : actions }, sheet);
  fill("waiting", state.pending.filter((each) => !each.id), waiting);
  fill("party", { turn, list: rest.filter((each) => each.pc) }, party);
  fill("others", { turn, crowd, list: rest.filter((each) => !each.pc) }, others);
  fill("log", state.log, log);
}

function pools(numbers) {
  return Object.entries(numbers).map(([label, number]) =>
    element("span", { class: "pool" }, `${label} `, element("b", {}, `${number}`)),
  );
}

function track({ label, taken, max, left, harm }) {
  const countsDown = left !== undefined;
  const number = [element("b", {}, `${countsDown ? left : taken}`), max !== null && `/${max}`];
  const unit = countsDown ? " left" : harm === false ? "" : " taken";
  return element(
    "div",
    { class: "track" },
    element("span", { class: "label" }, label),
    max === null ? element("span", {}) : bar(taken, max, countsDown, harm !== false),
    element("span", { class: "number" }, number, element("span", { class: "unit" }, unit)),
  );
}

// Empty only when nothing is taken, and full only when all is.
function bar(taken, max, countsDown, harm) {
  const share = max ? taken / max : 1;
  const segments = Math.max(1, Math.min(max, MOST_SEGMENTS));
  const partly = Math.min(segments - 1, Math.max(Math.sign(taken), Math.round(share * segments)));
  const lost = share >= 1 ? segments : partly;
  const filled = countsDown ? segments - lost : lost;
  const tone = !harm ? "muted" : share > 0.74 ? "bad" : share > 0.4 ? "caution" : "good";
  const cells = Array.from({ length: segments }, (_, n) => element("i", { class: n < filled && "on" }));
  return element("span", { class: `bar ${tone}`, "aria-hidden": "true" }, cells);
}

// On their turn, the weapons and abilities are buttons instead.
function sheet({ you, own, conditions, hazards, gear, actions }) {
  const kit = actions.map(({ name, detail }) =>
    element("li", {}, element("b", {}, name), element("span", { class: "muted" }, ` ${detail}`)),
  );
  const effects = [
    ...conditions.map(({ name, effect }) =>
      element("li", { class: "bad" }, element("b", {}, name), effect && element("span", {}, effect)),
    ),
    ...hazards.map((status) => element("li", { class: "caution" }, element("b", {}, status))),
    ...gear.map((status) => element("li", { class: "good" }, element("b", {}, status))),
  ];
  return [
    element("div", { class: "heading" }, element("h2", {}, you.name), pools(own)),
    element("div", { class: "tracks" }, you.tracks.map(track)),
    effects.length && element("ul", { class: "effects" }, effects),
    kit.length && element("ul", { class: "kit" }, kit),
  ];
}

function waiting(rolls) {
  const item = ({ who, roll }) =>
    element("li", {}, element("b", {}, who), " · ", element("span", {}, roll));
  return rolls.length && [element("h2", {}, "Waiting for"), element("ul", {}, rolls.map(item))];
}

function marks({ conditions, hazards }) {
  const all = [
    ...conditions.map((each) => element("span", { class: "mark bad" }, each)),
    ...hazards.map((each) => element("span", { class: "mark caution" }, each)),
  ];
  return all.length && element("div", { class: "marks" }, all);
}

function row(who, names, turn, ...details) {
  const dead = who.conditions.includes("dead");
  const word = dead ? "dead" : who.word;
  const acting = names.includes(turn);
  const note = acting ? "their turn" : who.acted && !dead ? "acted" : "";
  return element(
    "li",
    { class: acting ? "acting" : dead || word === "down" ? "out" : false },
    element(
      "div",
      { class: "heading" },
      element("h3", {}, names.join(", ")),
      note && element("span", { class: "note" }, note),
      word && element("span", { class: "word", "data-word": word }, word),
    ),
    details,
    !dead && marks(who),
  );
}

function party({ list, turn }) {
  const rows = list.map((who) =>
    row(who, [who.name], turn, element("div", { class: "tracks" }, who.tracks.map(track))),
  );
  return rows.length && [element("h2", {}, "The party"), element("ul", { class: "cast" }, rows)];
}

// In a crowd, those who look the same share a row.
function others({ list, turn, crowd }) {
  const groups = new Map();
  for (const who of list) {
    const alone = list.length <= crowd || who.name === turn;
    const key = JSON.stringify(alone ? who.name : [who.word, who.acted, who.conditions, who.hazards]);
    groups.set(key, [...(groups.get(key) || []), who]);
  }
  const rows = [...groups.values()].map((alike) => row(alike[0], alike.map((each) => each.name), turn));
  return rows.length && [element("h2", {}, "The others"), element("ul", { class: "cast" }, rows)];
}

export function logEntry({ name, text, tone }) {
  const joint = ["news", "warning", "turn"].includes(tone) ? " " : " · ";
  return element("li", { "data-tone": tone }, element("b", {}, name), joint, text);
}

// The newest is at the top, where a phone shows it without scrolling.
function log(entries) {
  const moments = [];
  for (const entry of [...entries].reverse()) {
    const last = moments[moments.length - 1];
    if (last && last[0].moment === entry.moment) last.push(entry);
    else moments.push([entry]);
  }
  return [
    element("h2", {}, "Log"),
    moments.map((each) => [element("h3", {}, each[0].moment), element("ul", {}, each.map(logEntry))]),
    !moments.length && element("p", { class: "muted" }, "Nothing has happened yet."),
  ];
}
