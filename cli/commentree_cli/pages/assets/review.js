"use strict";
const STEP = 15;
const cards = [...document.querySelectorAll("article")];

function hangWrappedLines(within) {
  for (const row of within.querySelectorAll(".code > div")) {
    const indent = row.textContent.match(/^[ \t]*/)[0];
    const tabs = indent.split("\t").length - 1;
    row.style.setProperty("--tabs", tabs);
    row.style.setProperty("--spaces", indent.length - tabs);
  }
}

function move(by) {
  const current = document.activeElement.closest("article");
  const box = current?.getBoundingClientRect();
  const inView = box && box.bottom > 0 && box.top < innerHeight;
  const below = cards.findIndex((card) => card.getBoundingClientRect().top >= 0);
  const index = inView ? cards.indexOf(current) + by : (below < 0 ? cards.length : below) - (by < 0);
  cards[index]?.focus({ preventScroll: true });
  cards[index]?.scrollIntoView();
}

function widen(card) {
  const file = document.getElementById(card.dataset.file)?.content.children;
  if (!file) return;
  const code = card.querySelector(".code");
  const rows = new Map([...code.querySelectorAll("[data-n]")].map((row) => [+row.dataset.n, row]));
  const first = Math.max(Math.min(...rows.keys()) - STEP, 1);
  const last = Math.min(Math.max(...rows.keys()) + STEP, file.length);
  code.replaceChildren();
  for (let n = first; n <= last; n++) code.append(rows.get(n) ?? file[n - 1].cloneNode(true));
  hangWrappedLines(card);
  if (first === 1 && last === file.length) {
    card.focus({ preventScroll: true });
    card.querySelector("button").hidden = true;
  }
}

hangWrappedLines(document);
for (const card of cards) {
  const button = card.querySelector("button");
  if (!button) continue;
  button.hidden = false;
  button.addEventListener("click", () => widen(card));
}

addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const card = document.activeElement.closest("article");
  if (event.key === "j") move(1);
  if (event.key === "k") move(-1);
  if (event.key === "m" && card) widen(card);
});
