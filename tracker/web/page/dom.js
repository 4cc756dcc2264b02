// Building the page from nodes. Strings become text nodes, so a name is never read as HTML.
// All of the page keeps to what Chromium 68 has, which is the browser of televisions from 2020.

export function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else if (value === true) node.setAttribute(name, "");
    else if (value !== false) node.setAttribute(name, value);
  }
  node.append(...nodes(children));
  return node;
}

export function button(label, click, attributes = {}) {
  return element("button", { type: "button", click, ...attributes }, label);
}

const SURE_AFTER_MS = 400;

// A tap meant for what was here a moment ago, such as the second of two, must not land on this.
export function guarded(node) {
  node.classList.add("new");
  setTimeout(() => node.classList.remove("new"), SURE_AFTER_MS);
  return node;
}

const drawn = new Map();

// A part is only drawn again when its data changes, so taps, focus and a screen reader's place
// in it outlast news about the others.
export function fill(id, data, draw) {
  const key = JSON.stringify(data);
  if (drawn.get(id) === key) return;
  drawn.set(id, key);
  const part = document.getElementById(id);
  const children = nodes([data && draw(data)]);
  const focused = part.contains(document.activeElement) && document.activeElement.dataset.key;
  part.textContent = "";
  part.append(...children);
  const again = [...part.querySelectorAll("[data-key]")].find((each) => each.dataset.key === focused);
  if (again) again.focus({ preventScroll: true });
}

function nodes(child) {
  return Array.isArray(child) ? [].concat(...child.map(nodes)) : child ? [child] : [];
}
