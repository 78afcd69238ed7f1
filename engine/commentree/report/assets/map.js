"use strict";
// A tree of places to walk through, as a map and a table. A page calls `newTree`, then `explore`.
const data = JSON.parse(document.getElementById("data").textContent);
const SMALLEST_DIVIDED = 900; // square pixels
const FIRST_ROWS = 15;

const find = (selector) => document.querySelector(selector);
const number = new Intl.NumberFormat("en").format;
const isUnder = (path, folder) => !folder || path === folder || path.startsWith(`${folder}/`);
// Control characters, and those that reorder text, are spelled out.
const plain = (text) => text.replace(/[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]/gu, (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);

function shellWord(path) {
  const word = (path || ".").replace(/^-/, "./-");
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'"'"'`)}'`;
}

function make(tag, className, ...content) {
  const element = Object.assign(document.createElement(tag), className && { className });
  element.append(...content);
  return element;
}

/**
 * A leaf has a `path`, which stands for some files of a folder if it ends in a slash. Numbers among
 * its `figures` add up, and of dates the latest counts. If it has `named` paths, only they are whole.
 * `groupsOf` gives each list of names, such as an owner's, under which the leaf's path stands.
 */
function newTree(view, leaves, groupsOf = () => [[]]) {
  const newNode = (name, parent, path, isGroup) => ({ view, name, parent, path, isGroup, children: new Map(), leaves: new Set() });
  const root = newNode(data.name, null, "", true);

  function add(node, leaf) {
    if (node.leaves.has(leaf)) return;
    node.leaves.add(leaf);
    node.isPart ||= leaf.named.length > 0 && !leaf.named.some((path) => isUnder(node.path, path));
    for (const [key, value] of Object.entries(leaf.figures)) {
      node[key] = typeof value === "number" ? (node[key] ?? 0) + value : node[key] > value ? node[key] : value;
    }
  }

  for (const leaf of leaves) {
    add(root, leaf);
    for (const groups of groupsOf(leaf)) {
      let node = root;
      for (const [depth, name] of [...groups, ...leaf.path.split("/")].entries()) {
        const isGroup = depth < groups.length;
        const path = isGroup ? "" : [node.path, name].filter(Boolean).join("/");
        if (!node.children.has(name)) node.children.set(name, newNode(name, node, path, isGroup));
        node = node.children.get(name);
        add(node, leaf);
      }
    }
  }
  return root;
}

const childrenOf = (node) => (node.children.size === 1 && node.children.has("") ? [] : [...node.children.values()]);
const trailOf = (node) => (node ? [...trailOf(node.parent), node] : []);
const hashOf = (node) => `#${[node.view, ...trailOf(node).slice(1).map((each) => encodeURIComponent(plain(each.name)))].join("/")}`;

// The squarified layout: a strip grows for as long as its worst tile gets squarer.
function squarify(nodes, width, height, size) {
  const scale = (width * height) / nodes.reduce((sum, node) => sum + size(node), 0);
  const boxes = [];
  let x = 0, y = 0;
  for (let start = 0, end; start < nodes.length; start = end) {
    const upright = width - x >= height - y;
    const side = upright ? height - y : width - x;
    let area = 0, worst = Infinity;
    for (end = start; end < nodes.length; end++) {
      const own = size(nodes[end]) * scale;
      const square = ((area + own) / side) ** 2;
      const ratio = Math.max((size(nodes[start]) * scale) / square, square / own);
      if (ratio > worst) break;
      [area, worst] = [area + own, ratio];
    }
    const thickness = area / side;
    let along = 0;
    for (const node of nodes.slice(start, end)) {
      const length = (size(node) * scale) / thickness;
      boxes.push(upright ? [node, x, y + along, thickness, length] : [node, x + along, y, length, thickness]);
      along += length;
    }
    if (upright) x += thickness;
    else y += thickness;
  }
  return boxes;
}

/**
 * `page` has the `trees`, of which the first opens. `size` is a node's area, `share` its colour,
 * `mark` the length of a bar along its foot, and `caption` its figures. `rest` names a folder's
 * unnamed files. A column has a `label`, a `value` to sort by, and perhaps its own `cell`; a phone
 * shows only those that are `key`. `onOpen` draws what else belongs to the open place.
 */
function explore(page) {
  const [map, more] = [find("#map"), find("#more")];
  const columns = [{ label: "Name", key: true, value: nameOf, cell: (node) => linkTo(node, nameOf(node)) }, ...page.columns];
  const largestFirst = (node) => childrenOf(node).sort((a, b) => page.size(b) - page.size(a));
  const boxesOf = (node, width, height) => squarify(largestFirst(node).filter(page.size), width, height, page.size);
  let order = { column: columns.find((column) => column.first), sign: -1 };
  let open, rowsShown;

  function nameOf(node) {
    const name = node.name ? plain(node.name) + (node.children.size && !node.isGroup ? "/" : "") : page.rest;
    return node.isPart ? `${name} (part)` : name;
  }

  function linkTo(node, ...content) {
    return node.name ? Object.assign(make("a", "", ...content), { href: hashOf(node) }) : make("span", "", ...content);
  }

  function place(element, [node, left, top, width, height]) {
    for (const [key, value] of Object.entries({ left, top, width, height })) element.style[key] = `${value}px`;
    element.style.setProperty("--share", page.share(node));
    element.style.setProperty("--mark-share", page.mark?.(node) ?? 0);
    element.title = `${plain(node.path || node.name)}${node.isPart ? " (part)" : ""}: ${page.caption(node)}`;
    return element;
  }

  // The innermost boxes that are large enough to see, so that a single file shows.
  function parts(node, left, top, width, height) {
    if (!childrenOf(node).length || width * height < SMALLEST_DIVIDED) return [[node, left, top, width, height]];
    return boxesOf(node, width, height).flatMap(([child, x, y, ...size]) => parts(child, left + x, top + y, ...size));
  }

  function tile(box) {
    const [node, , , width, height] = box;
    const element = Object.assign(place(linkTo(node), box), { className: "tile", tabIndex: -1 });
    if (childrenOf(node).length && width > 30 && height > 30) {
      for (const part of parts(node, 0, 0, width - 4, height - 4)) element.append(place(make("i", "part"), part));
    }
    if (width > 60 && height > 34) {
      const figures = height > 56 ? [make("span", "", page.caption(node))] : [];
      element.append(make("span", "label", make("b", "", nameOf(node)), ...figures));
    }
    return element;
  }

  function drawMap() {
    map.hidden = find(".legend").hidden = !childrenOf(open).some(page.size);
    const boxes = boxesOf(open, map.clientWidth, map.clientHeight);
    map.replaceChildren(...boxes.filter(([, , , width, height]) => width * height > 16).map(tile));
  }

  function tableRow(node, name) {
    const content = (column) => column.cell?.(node) ?? number(column.value(node));
    return make("tr", "", ...columns.map((column, index) => make("td", column.key ? "" : "wide", (!index && name) || content(column))));
  }

  function drawTable() {
    const { column, sign } = order;
    const compare = (a, b) => (typeof a === "string" ? a.localeCompare(b, "en", { numeric: true }) : a - b);
    const nodes = largestFirst(open).sort((a, b) => sign * compare(column.value(a), column.value(b)));
    find("#places tbody").replaceChildren(...nodes.slice(0, rowsShown).map((node) => tableRow(node)));
    find("#places tfoot").replaceChildren(tableRow(open, "total"));
    more.hidden = nodes.length <= rowsShown;
    more.textContent = `Show ${number(nodes.length - rowsShown)} more`;
    for (const each of columns) each.heading.removeAttribute("aria-sort");
    column.heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  }

  // With no place in the address, a tree opens where it first branches.
  function addressed() {
    const wanted = `${location.hash}/`;
    const leadsThere = (node) => node.name && wanted.startsWith(`${hashOf(node)}/`);
    const onlyFolder = (node) => node.children.size === 1 && childrenOf(node).find((child) => childrenOf(child).length && !child.isGroup);
    const tree = page.trees.find(leadsThere);
    const below = tree ? (node) => childrenOf(node).find(leadsThere) : onlyFolder;
    let node = tree ?? page.trees[0];
    while (below(node)) node = below(node);
    return node;
  }

  function draw() {
    [open, rowsShown] = [addressed(), FIRST_ROWS];
    const [root, ...below] = trailOf(open);
    const here = Object.assign(make("b", "", plain(open.name) + (open.isPart ? " (part)" : "")), { tabIndex: -1 });
    const byKeyboard = document.activeElement.matches("a:focus-visible");
    find("#trail").replaceChildren(...[root, ...below].slice(0, -1).map((node) => linkTo(node, plain(node.name))), here);
    for (const link of find("#views").children) link.setAttribute("aria-current", link.hash === hashOf(root));
    drawTable();
    drawMap();
    page.onOpen(open);
    if (byKeyboard) here.focus();
    else if (here.getBoundingClientRect().top < 0) here.scrollIntoView();
  }

  for (const column of columns) {
    column.heading = make("th", column.key ? "" : "wide", Object.assign(make("button", "", column.label), { type: "button" }));
    column.heading.addEventListener("click", () => {
      order = { column, sign: column === order.column ? -order.sign : column === columns[0] ? 1 : -1 };
      drawTable();
    });
  }
  find("#places thead").append(make("tr", "", ...columns.map((column) => column.heading)));
  if (page.trees.length > 1) find("#views").append(...page.trees.map((tree) => linkTo(tree, `By ${tree.view}`)));
  more.addEventListener("click", () => {
    rowsShown = Infinity;
    drawTable();
    find("#places tbody").children[FIRST_ROWS].querySelector("a")?.focus();
  });
  addEventListener("hashchange", draw);
  addEventListener("resize", drawMap);
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && open.parent && !event.target.matches("input")) location.hash = hashOf(open.parent);
  });
  find("#explorer").hidden = false;
  draw();
}
