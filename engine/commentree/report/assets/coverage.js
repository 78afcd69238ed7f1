const [FIRST_FILES, MORE_FILES, FIRST_DEFINITIONS] = [6, 120, 6];

// Each figure of a node has a twin, such as `units+`, with its growth since the merge base.
const now = (node) => (key) => node[key];
const before = (node) => (key) => node[key] - node[`${key}+`];
const undocumented = (get) => get("definitions") - get("documented");
const permille = (get) => (get("definitions") ? Math.floor((1000 * get("documented")) / get("definitions")) : NaN);
const tenths = (value) => (value / 10).toFixed(1);
const percent = (value) => (Number.isNaN(value) ? "-" : `${tenths(value)}%`);
const growth = (node, measure) => measure(now(node)) - measure(before(node));

// `better` is the sign of a change that is welcome.
function withChange(content, grown, better = 0, write = number) {
  if (!grown) return make("span", "", ...content);
  const kind = !better ? "" : grown * better > 0 ? "good" : "bad";
  return make("span", "", make("small", `change ${kind}`, `${grown > 0 ? "+" : ""}${write(grown)}`), " ", ...content);
}

function column(label, figure, { better, ...others } = {}) {
  const measure = typeof figure === "string" ? (get) => get(figure) : figure;
  const value = (node) => measure(now(node));
  return { label, value, cell: (node) => withChange([number(value(node))], growth(node, measure), better), ...others };
}

function shareCell(node) {
  const share = permille(now(node));
  const gauge = make("i", "gauge");
  gauge.style.setProperty("--share", percent(share));
  const text = make("span", "", percent(share));
  return withChange(node.definitions && !data.isCompared ? [gauge, text] : [text], growth(node, permille), 1, tenths);
}

const breakable = (text) => plain(text).split(/(?<=[./])/).flatMap((piece) => [piece, make("wbr")]);

function fileCard(file, shown) {
  const rows = file.definitions.slice(0, shown).map(([line, name]) => make("li", "", make("code", "soft", line), make("code", "", ...breakable(name))));
  const heading = make("h3", "", make("span", "", ...breakable(file.path)), make("span", "soft", number(file.total)));
  const card = Object.assign(make("div", "card", heading, make("ul", "", ...rows)), { tabIndex: -1 });
  const showAll = () => {
    const whole = fileCard(file, Infinity);
    card.replaceWith(whole);
    whole.focus({ preventScroll: true });
  };
  const rest = file.definitions.length - rows.length;
  if (rest) card.append(Object.assign(make("button", "", `Show ${number(rest)} more`), { type: "button", onclick: showAll }));
  return card;
}

function listGaps(node, shown = FIRST_FILES) {
  const [field, more] = [find("#gaps input"), find("#gaps > button")];
  const has = (text) => text.toLowerCase().includes(field.value.trim().toLowerCase());
  const all = [...node.leaves].flatMap((leaf) => leaf.gaps).sort((a, b) => b.total - a.total);
  const files = all
    .map((file) => (has(file.path) ? file : { ...file, definitions: file.definitions.filter(([, name]) => has(name)) }))
    .filter((file) => file.definitions.length);
  const total = undocumented(now(node));
  const unlisted = all.reduce((left, file) => left - file.definitions.length, total);
  const where = node.parent ? ` ${node.isGroup && node.view === "owner" ? "of" : "in"} ${plain(node.path || node.name)}` : "";
  find("#gaps h2").textContent = `${total ? number(total) : "No"} undocumented definition${total === 1 ? "" : "s"}${where}`;
  const cards = files.slice(0, shown).map((file) => fileCard(file, files.length === 1 ? Infinity : FIRST_DEFINITIONS));
  find("#gaps .files").replaceChildren(...cards, all.length && !files.length ? make("p", "soft", "None matches the filter.") : "");
  find(".unlisted span").textContent = number(unlisted);
  find(".unlisted code").textContent = `commentree audit --lanes undocumented ${shellWord(node.path)}`;
  find(".unlisted").hidden = !unlisted;
  field.hidden = !total;
  field.oninput = () => listGaps(node);
  more.hidden = files.length <= shown;
  more.textContent = `Show more files (${number(files.length - shown)})`;
  more.onclick = () => {
    listGaps(node, shown + MORE_FILES);
    find("#gaps .files").children[shown].focus({ preventScroll: true });
  };
}

const leaves = data.leaves.map(([tree, owners, path, figures, changes, gaps]) => {
  const roots = data.trees.length > 1 ? [data.trees[tree].name] : [];
  return {
    path,
    roots,
    owners: data.owners[owners],
    named: data.trees[tree].paths,
    figures: Object.fromEntries(data.figures.flatMap((key, at) => [[key, figures[at] ?? 0], [`${key}+`, changes[at] ?? 0]])),
    gaps: gaps.map(([rest, total, definitions]) => ({ path: [...roots, path + rest].join("/"), total, definitions })),
  };
});
const trees = [newTree("folder", leaves, (leaf) => [leaf.roots])];
if (data.owners.some((owners) => owners.length)) {
  const ownersOf = (leaf) => (leaf.owners.length ? leaf.owners : [data.unowned]);
  const byOwner = newTree("owner", leaves, (leaf) => ownersOf(leaf).map((owner) => [owner, ...leaf.roots]));
  trees.splice(data.ownersFirst ? 0 : 1, 0, byOwner);
}

const ofDefinitions = {
  size: (node) => node.definitions,
  share: (node) => node.documented / node.definitions,
  mark: (node) => Number(growth(node, undocumented) > 0),
  caption: (node) => `${percent(permille(now(node)))} of ${number(node.definitions)}`,
  columns: [
    column("Files", "files"),
    column("Units", "units"),
    column("Definitions", "definitions"),
    column("Documented", "documented"),
    column("Undocumented", undocumented, { better: -1, key: true, first: true }),
    { label: "Share", value: (node) => (node.definitions ? permille(now(node)) : -1), cell: shareCell, key: true },
  ],
};
const ofLines = {
  size: (node) => node.lines,
  share: (node) => Math.min((2 * node.comment_lines) / node.lines, 1),
  caption: (node) => `${number(node.comment_lines)} of ${number(node.lines)} lines`,
  columns: [
    column("Files", "files"),
    column("Units", "units", { key: true, first: true }),
    column("Lines", "lines"),
    column("Comment lines", "comment_lines", { key: true }),
  ],
};
// Few comments are no fault, so without definitions the map has no warning colour.
document.documentElement.classList.toggle("neutral", !data.hasDefinitions);

function onOpen(node) {
  const isShared = childrenOf(node).reduce((files, child) => files + child.files, 0) > node.files;
  find("#shared").hidden = !isShared;
  if (data.hasDefinitions) listGaps(node);
}

if (leaves.length) explore({ trees, rest: "(other files)", onOpen, ...(data.hasDefinitions ? ofDefinitions : ofLines) });
