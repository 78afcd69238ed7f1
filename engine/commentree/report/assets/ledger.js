const toJudge = (node) => node.units - node.examined;
const covered = (node) => `${Math.floor((100 * node.examined) / node.units)}%`;

// The command takes the units that the table has as "To judge", and no others.
function offerPass(node) {
  const named = data.paths.filter((path) => path !== node.path && isUnder(path, node.path));
  const scope = [...(node.isPart ? [] : [node.path]), ...named].map(shellWord).join(" ");
  find("#start code").textContent = `${data.start}${node.examined ? " --unexamined" : ""} --scope ${scope}`;
  find("#start b").textContent = number(toJudge(node));
  find("#start").hidden = !toJudge(node);
}

const leaves = data.leaves.map(([path, units, examined, stale, last]) => (
  { path, named: data.paths, figures: { units, examined, stale, last: last ?? "" } }
));
if (leaves.length) explore({
  trees: [newTree("folder", leaves)],
  rest: "(files here)",
  size: (node) => node.units,
  share: (node) => node.examined / node.units,
  mark: (node) => node.stale / node.units,
  caption: (node) => `${covered(node)} of ${number(node.units)}`,
  columns: [
    { label: "Units", value: (node) => node.units, key: true },
    { label: "Examined", value: (node) => node.examined },
    { label: "Stale", value: (node) => node.stale },
    { label: "To judge", value: toJudge, key: true, first: true },
    { label: "Covered", value: (node) => node.examined / node.units, cell: covered, key: true },
    { label: "Last pass", value: (node) => node.last, cell: (node) => node.last || "never" },
  ],
  onOpen: offerPass,
});
