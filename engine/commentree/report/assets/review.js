"use strict";
const STEP = 15;
const cards = [...document.querySelectorAll("article")];
const footer = document.querySelector("footer");

// The style sheet hangs a wrapped line under its start, and on a phone drops the shared indent.
function measureIndents(code) {
  const indents = [];
  for (const row of code.querySelectorAll(":scope > :not(.gap)")) {
    const indent = row.textContent.match(/^[ \t]*/)[0];
    const tabs = indent.split("\t").length - 1;
    row.style.setProperty("--tabs", tabs);
    row.style.setProperty("--spaces", indent.length - tabs);
    if (row.textContent.trim()) indents.push([tabs, indent.length - tabs]);
  }
  const least = (at) => indents.reduce((low, each) => Math.min(low, each[at]), indents[0]?.[at] ?? 0);
  code.style.setProperty("--least-tabs", least(0));
  code.style.setProperty("--least-spaces", least(1));
}

const commentOf = (card) => card.querySelector(".lost, .held") ?? card;

function move(by) {
  const current = document.activeElement.closest("article");
  const box = current?.getBoundingClientRect();
  const inView = box && box.bottom > 0 && box.top < innerHeight;
  const below = cards.findIndex((card) => card.getBoundingClientRect().top >= 0);
  const index = inView ? cards.indexOf(current) + by : (below < 0 ? cards.length : below) - (by < 0);
  if (!cards[index]) return;
  cards[index].focus({ preventScroll: true });
  cards[index].scrollIntoView();
  commentOf(cards[index]).scrollIntoView({ block: "nearest" });
}

function widen(card) {
  const file = document.getElementById(card.dataset.file)?.content.children;
  if (!file || !card.querySelector(".more")) return;
  const code = card.querySelector(".code");
  const rows = new Map([...code.querySelectorAll("[data-n]")].map((row) => [+row.dataset.n, row]));
  const first = Math.max(Math.min(...rows.keys()) - STEP, 1);
  const last = Math.min(Math.max(...rows.keys()) + STEP, file.length);
  const comment = commentOf(card);
  const top = comment.getBoundingClientRect().top;
  code.replaceChildren();
  for (let n = first; n <= last; n++) code.append(rows.get(n) ?? file[n - 1].cloneNode(true));
  measureIndents(code);
  scrollBy(0, comment.getBoundingClientRect().top - top);
  comment.scrollIntoView({ block: "nearest" });
  if (first === 1 && last === file.length) {
    card.focus({ preventScroll: true });
    card.querySelector(".more").hidden = true;
  }
}

const fieldOf = (card) => card.querySelector("input");
const rejectable = cards.filter(fieldOf);
const copies = new Map();
for (const { dataset } of rejectable) copies.set(dataset.words, (copies.get(dataset.words) ?? 0) + 1);
const unsaved = new Map();

// Each reason is stored by itself, so that two tabs on one pass do not overwrite each other.
// A rebase over a renamed file changes the id, so words that no other card has are a key too.
function keysOf(card, suffix) {
  const { unit, words } = card.dataset;
  const names = copies.get(words) === 1 ? [unit, words] : [unit];
  return names.map((name) => `commentree:${footer.dataset.pass}:${name}${suffix}`);
}

function save(card, text, suffix = "") {
  for (const key of keysOf(card, suffix)) {
    try {
      localStorage.setItem(key, text);
    } catch {
      unsaved.set(key, text);
    }
  }
}

function load(card, suffix = "") {
  const read = (key) => {
    try {
      return unsaved.get(key) ?? localStorage.getItem(key);
    } catch {
      return null;
    }
  };
  return keysOf(card, suffix).map(read).find((text) => text !== null) ?? "";
}

function setReason(card, reason) {
  if (fieldOf(card).value !== reason) fieldOf(card).value = reason;
  save(card, reason);
  listRejections();
}

function restore() {
  for (const card of rejectable) fieldOf(card).value = load(card);
  listRejections();
}

// A withdrawn reason comes back when the removal is rejected again.
function withdraw(card) {
  save(card, fieldOf(card).value, ":withdrawn");
  setReason(card, "");
}

function askWhy(card) {
  if (!fieldOf(card)) return;
  fieldOf(card).hidden = false;
  fieldOf(card).focus();
  setReason(card, fieldOf(card).value || load(card, ":withdrawn"));
}

function listRejections() {
  const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;
  const commands = rejectable.flatMap((card) => {
    const reason = fieldOf(card).value.trim();
    card.classList.toggle("rejected", Boolean(reason));
    card.querySelector(".reject").textContent = reason ? "Withdraw" : "Reject";
    fieldOf(card).hidden = !reason && fieldOf(card) !== document.activeElement;
    return reason ? [`${footer.dataset.command} ${card.dataset.unit} --reason ${quoted(reason)}`] : [];
  });
  footer.querySelector("b").textContent = `${commands.length} ${commands.length === 1 ? "rejection" : "rejections"} to send`;
  footer.querySelector("pre").textContent = commands.join("\n");
  footer.querySelector("button").textContent = "Copy";
  footer.hidden = !commands.length;
  keepClear();
}

// The browser takes a field behind the footer for visible, unless the page is padded for it.
function keepClear() {
  document.documentElement.style.setProperty("--footer", `${footer.offsetHeight + 32}px`);
  if (document.activeElement.matches("input")) document.activeElement.scrollIntoView({ block: "nearest" });
}

async function copy() {
  if (footer.hidden) return;
  const [commands, button] = [footer.querySelector("pre"), footer.querySelector("button")];
  getSelection().selectAllChildren(commands);
  try {
    await navigator.clipboard.writeText(commands.textContent);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected: copy it yourself";
  }
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const card = document.activeElement.closest("article");
  const leave = () => {
    card.focus({ preventScroll: true });
    listRejections();
  };
  const actions = event.target.matches("input")
    ? { Enter: leave, Escape: leave }
    : { j: () => move(1), k: () => move(-1), m: () => card && widen(card), r: () => card && askWhy(card), c: copy };
  if (!actions[event.key]) return;
  event.preventDefault();
  actions[event.key]();
}

document.querySelectorAll(".code").forEach(measureIndents);
for (const control of document.querySelectorAll("article button, .keys")) control.hidden = false;
for (const card of cards) card.querySelector(".more")?.addEventListener("click", () => widen(card));
for (const card of rejectable) {
  const field = fieldOf(card);
  card.querySelector(".reject").addEventListener("click", () => (field.value.trim() ? withdraw(card) : askWhy(card)));
  field.addEventListener("input", () => setReason(card, field.value));
  field.addEventListener("focus", keepClear);
}
footer.querySelector("button").addEventListener("click", copy);
addEventListener("keydown", onKey);
addEventListener("resize", keepClear);
addEventListener("pageshow", restore);
addEventListener("storage", restore);
addEventListener("beforeunload", (event) => !unsaved.size || footer.hidden || event.preventDefault());
