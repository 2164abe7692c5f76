// Building elements. Strings only ever become text nodes, so nobody's words can become markup.

const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== undefined && value !== null && value !== false) node.setAttribute(name, value);
  }
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

const el = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const button = (label, onclick, attributes = {}) =>
  el("button", { type: "button", onclick, ...attributes }, label);

const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value));

const figure = (number) => String(Number(number.toPrecision(3)));

const isTyping = (event) =>
  event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select");

const known = (number) => typeof number === "number";

const seconds = (time) => `${time.toFixed(2)} s`;

const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

const option = (value, words = value) => el("option", { value }, words);

const folded = (title, content) => content && el("details", {}, el("summary", {}, title), content);

function table(values = {}) {
  const rows = Object.entries(values).map(([name, value]) => [el("dt", {}, name), el("dd", {}, asText(value))]);
  return rows.length > 0 && el("dl", {}, rows);
}

/** Like `replaceChildren`, for children as `el` takes them. */
function refill(node, ...children) {
  node.replaceChildren();
  return fill(node, {}, children);
}

byId("theme").addEventListener("click", () => {
  const { style } = document.documentElement;
  const dark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  style.colorScheme = dark ? "light" : "dark";
});
