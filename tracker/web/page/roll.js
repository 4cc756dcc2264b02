// The roll that waits for this player, and what came of the last one.

import { logEntry } from "./board.js";
import { button, element, fill, guarded } from "./dom.js";

const MOST_BUTTONS = 42;
const MOST_DICE = 30;

// `send(path, body)` gives the reply, or throws an Error whose message is for the player.
export function drawRoll(roll, send) {
  fill("roll", roll || null, () => guarded(form(roll, send)));
}

function faceFields({ sides, names }) {
  return sides.map((size, n) => ({
    label: sides.length > 1 ? `Die ${n + 1} (${names[n]})` : `The d${size}`,
    options: Array.from({ length: size }, (_, face) => [`${face + 1}`, `${face + 1}`]),
  }));
}

// The dice stand out, and are added if the prompt doesn't name them.
function prompt({ roll, dice: notation }) {
  const dice = roll.includes(notation) ? notation : notation.split(" ")[0];
  const at = roll.indexOf(dice);
  const [before, after] = at < 0 ? [`${roll} `, ""] : [roll.slice(0, at), roll.slice(at + dice.length)];
  return [before, element("b", { class: "dice" }, dice), after];
}

function form(roll, send) {
  const byFaces = roll.faces_matter || !roll.fields.length;
  const fields = byFaces ? faceFields(roll) : roll.fields;
  // An option that adds nothing to the answer is the ordinary case, and starts out chosen.
  const chosen = fields.map(({ options }) => (options.some(([, text]) => text === "") ? "" : null));
  const error = element("p", { class: "error", role: "alert" });
  let sending = false;

  async function answer(path, body) {
    if (sending) return;
    sending = true;
    error.textContent = "";
    try {
      const reply = await send(path, { id: roll.id, ...body });
      if (reply.follow_up) askMore(reply.follow_up);
    } catch (refusal) {
      error.textContent = refusal.message;
      sending = false;
    }
  }

  // What the answer leaves out could change the result. One tap completes it.
  function askMore({ called, label, options }) {
    const taps = options.map(([shown, text]) => button(shown, () => answer("roll", { answer: text })));
    const field = element(
      "fieldset",
      { class: "field more" },
      element("legend", {}, `You called ${called}. ${label}?`),
      element("div", { class: "options" }, taps),
    );
    controls.textContent = "";
    controls.append(guarded(field), error);
    sending = false;
  }

  const sendChosen = () => answer("roll", { answer: chosen.join(byFaces ? " " : ""), follow_up: true });
  const submit = button("Send", sendChosen, { class: "main", disabled: chosen.includes(null) });
  const choosers = fields.map((field, n) =>
    chooser(field, `field-${n}`, chosen[n], (text) => {
      chosen[n] = text;
      submit.disabled = chosen.includes(null);
      error.textContent = "";
    }),
  );
  const controls = element(
    "div",
    { "aria-live": "polite" },
    button("Roll for me", () => answer("roll", { answer: "" }), { class: "main wide" }),
    element("p", { class: "or" }, "or tap in your own dice"),
    choosers,
    element(
      "div",
      { class: "send" },
      error,
      element("div", { class: "buttons" }, submit, button("Roll the rest", () => answer("rest", {}))),
    ),
  );
  return element(
    "div",
    {},
    element("h2", {}, prompt(roll)),
    roll.to_come > 0 && element("p", { class: "muted" }, `About ${roll.to_come} more to come.`),
    controls,
  );
}

function chooser({ label, options }, name, first, choose) {
  if (options.length > MOST_BUTTONS) {
    const list = element(
      "select",
      { change: () => choose(options[list.selectedIndex - 1][1]) },
      element("option", { disabled: true, selected: first === null }, "Choose"),
      options.map(([shown, text]) => element("option", { selected: text === first }, shown)),
    );
    return element("label", { class: "field" }, element("span", {}, label), list);
  }
  const radios = options.map(([shown, text]) =>
    element(
      "label",
      {},
      element("input", { type: "radio", name, checked: text === first, change: () => choose(text) }),
      element("span", {}, shown),
    ),
  );
  const wordy = options.some(([shown]) => shown.length > 3);
  return element(
    "fieldset",
    { class: "field" },
    element("legend", {}, label),
    element("div", { class: wordy ? "options wordy" : "options" }, radios),
  );
}

function verdict(passed) {
  return passed !== null && element("b", { class: passed ? "good" : "bad" }, passed ? "Passed" : "Failed");
}

// Where the dice are all alike, the roll's own line names them.
function thrown({ label, faces, names, passed, report }) {
  const alike = new Set(names).size === 1;
  const die = (face, n) =>
    element("li", { "data-die": !alike && names[n], "aria-label": `${names[n]}: ${face}` }, `${face}`);
  const heading = faces.length ? label + (alike ? ` ${faces.length}${names[0].replace(/^(?!d\d)/, " ")}` : "") : report;
  return element(
    "div",
    { class: "thrown" },
    element("p", {}, element("span", {}, heading, " "), verdict(passed)),
    faces.length && element("ul", { class: "faces" }, faces.slice(0, MOST_DICE).map(die)),
  );
}

// Above a roll that waits there is room for one line.
export function drawResult(result, brief) {
  fill("result", result && { result, brief }, () => {
    const { about, rolls, passed, log } = result;
    if (brief) return element("p", { class: "brief" }, verdict(passed), " ", rolls[rolls.length - 1].report);
    return [
      element("h2", {}, about),
      rolls.map(thrown),
      log.length && element("ul", { class: "entries" }, log.map(logEntry)),
    ];
  });
}

export function drawLastRoll(last) {
  fill("last", last, ({ who, about, rolls }) => [
    element("h2", {}, who, element("small", {}, ` ${about}`)),
    rolls.slice(-2).map((each) => [thrown(each), each.faces.length && element("p", {}, each.report)]),
  ]);
}
