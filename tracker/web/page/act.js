// Choosing what to do: an action, its targets and modifiers, and Roll.

import { button, element, fill } from "./dom.js";

const DICE = [4, 6, 8, 10, 12, 20, 100];
const TEST = { name: "Test", kind: "tests", ready: true };
const PLAIN_DICE = { name: "Dice", kind: "dice", ready: true };

// What has been tapped so far. It outlasts news of the others, and a lost connection.
let draft = blank();
let state = null;
let send = null;

function blank() {
  return { name: "", kind: "", test: "", targets: [], several: false, with: [], dice: [], error: "" };
}

function change(values) {
  draft = { ...draft, error: "", ...values };
  drawActions(state, send);
}

function toggled(list, item) {
  return list.includes(item) ? list.filter((each) => each !== item) : [...list, item];
}

// `sender(path, body)` gives the reply, or throws an Error whose message is for the player.
export function drawActions(latest, sender) {
  [state, send] = [latest, sender];
  const sheet = state.sheet;
  // After a request that got no reply, another id means that it did arrive, or is too late now.
  if (!sheet || (draft.unsure && draft.unsure !== idOf(sheet))) draft = blank();
  if (!sheet || state.pending.some((each) => each.id)) return fill("act", null);
  const onTurn = Boolean(sheet.turn_id);
  const actions = [...[...sheet.own, ...sheet.actions].filter((each) => onTurn || each.any_time), TEST, PLAIN_DICE];
  const chosen = actions.find((each) => each.ready && each.name === draft.name && each.kind === draft.kind);
  if (!chosen) draft = { ...blank(), error: draft.error };
  const move = chosen === TEST ? sheet.tests.find((each) => each.name === draft.test) : chosen;
  const targets = move && move.aimed ? targetsOf(move) : [];
  draft.targets = draft.targets.filter((name) => targets.some((each) => each.name === name));
  draft.with = draft.with.filter((each) => move && move.modifiers.includes(each));
  const goNext = sheet.may_go_next && !sheet.asked.includes("Go next");
  const tests = chosen === TEST ? sheet.tests : [];
  fill("act", { onTurn, actions, move, targets, tests, goNext, draft }, panel);
}

function idOf(sheet) {
  return sheet.turn_id || sheet.step_id;
}

function targetsOf({ kind }) {
  const living = (who) => !who.conditions.includes("dead");
  // An ability may raise a dead friend.
  const fits = (who) => (kind === "weapon" ? living(who) && who.name !== state.you : living(who) || who.pc);
  const rank = (who) => 2 * who.pc + (who.word === "down");
  const all = state.combatants.filter(fits);
  const inOrder = [0, 1, 2].map((n) => all.filter((who) => rank(who) === n));
  return [].concat(...inOrder).map(({ name, word }) => ({ name, word }));
}

function choice(label, detail, pressed, click, attributes = {}) {
  const shown = [label, detail && element("small", {}, ` ${detail}`)];
  return button(shown, click, { "aria-pressed": `${pressed}`, "data-key": label, ...attributes });
}

function group(label, buttons) {
  return (
    buttons.length &&
    element("fieldset", { class: "field" }, element("legend", {}, label), element("div", { class: "chips" }, buttons))
  );
}

function panel({ onTurn, actions, move, targets, tests, goNext }) {
  const action = ({ name, kind, ready, detail }) => {
    const pressed = name === draft.name && kind === draft.kind;
    const pick = () => change(pressed ? blank() : { ...blank(), name, kind, targets: draft.targets });
    return choice(name, detail, pressed, pick, { disabled: !ready });
  };
  const test = ({ name, ready }) =>
    choice(name, "", name === draft.test, () => change({ test: name }), { disabled: !ready });
  const next = () => submit({ kind: "next", action: "Go next" });
  return [
    element("h2", { class: onTurn && "unseen" }, onTurn ? "Your action" : "Out of turn"),
    element("div", { class: "chips" }, actions.map(action), goNext && button("Go next", next)),
    group("Test of", tests.map(test)),
    group("Target", targetButtons(targets)),
    draft.kind === "dice" ? diceButtons() : move && group("Modifiers", move.modifiers.map(modifier)),
    (draft.name || draft.error) && rollButtons(move),
  ];
}

function targetButtons(targets) {
  const target = ({ name, word }) => {
    const pick = () => change({ targets: draft.several ? toggled(draft.targets, name) : [name] });
    return choice(name, word === "unhurt" ? "" : word, draft.targets.includes(name), pick);
  };
  const more = () => change({ several: !draft.several, targets: draft.targets.slice(0, 1) });
  const several = choice("Several", "", draft.several, more, { class: "chip" });
  return [...targets.map(target), ...(targets.length > 1 ? [several] : [])];
}

// `called=1` takes the place of `called=2`.
function modifier(word) {
  const key = (each) => each.split("=")[0];
  const others = draft.with.filter((each) => each === word || key(each) !== key(word));
  const pick = () => change({ with: toggled(others, word) });
  return choice(word.replace("=", " "), "", draft.with.includes(word), pick, { class: "chip" });
}

function notation(dice) {
  const count = (size) => dice.filter((each) => each === size).length;
  return DICE.filter(count).map((size) => `${count(size)}d${size}`).join("+");
}

function diceButtons() {
  const add = (size) => button(`d${size}`, () => change({ dice: [...draft.dice, size] }), { "data-key": size });
  const clear = button("Clear", () => change({ dice: [] }), { class: "chip", "data-key": "clear" });
  return group(notation(draft.dice) || "Tap a die for each that you roll", [...DICE.map(add), clear]);
}

function rollButtons(move) {
  const action = draft.kind === "dice" ? notation(draft.dice) : move && move.name;
  const disabled = !action || Boolean(move.aimed && !draft.targets.length);
  const go = (roll) => () => submit({ kind: move.kind, action, targets: draft.targets, with: draft.with, roll });
  return element(
    "div",
    { class: "send" },
    element("p", { class: "error", role: "alert" }, draft.error),
    draft.name &&
      element(
        "div",
        { class: "buttons" },
        button("Roll", go(true), { class: "main", disabled, "data-key": "roll" }),
        button("Own dice", go(false), { disabled, "data-key": "own" }),
      ),
  );
}

let sending = false;

async function submit(body) {
  if (sending) return;
  sending = true;
  const id = idOf(state.sheet);
  try {
    await send("act", { id, ...body });
    draft = blank();
    scrollTo(0, 0);
  } catch (refusal) {
    draft = { ...draft, error: refusal.message, unsure: refusal.unsure ? id : draft.unsure };
  }
  sending = false;
  if (document.getElementById("act").firstChild) drawActions(state, send);
}
