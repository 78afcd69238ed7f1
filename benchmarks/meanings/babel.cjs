const { createHash } = require("node:crypto");
const fs = require("node:fs");
const { parse } = require(process.argv[2]);

const POSITIONS = new Set(["start", "end", "loc", "parenStart", "trailingComma"]);

function digest(path) {
  const { program } = parse(fs.readFileSync(path, "utf8"), {
    sourceType: "unambiguous",
    allowReturnOutsideFunction: true,
    attachComment: false,
    plugins: path.endsWith(".ts")
      ? [["typescript", { dts: path.endsWith(".d.ts") }], "decorators-legacy"]
      : ["jsx"],
  });
  const tree = JSON.stringify(program, (key, value) => (POSITIONS.has(key) ? undefined : value));
  return createHash("sha1").update(tree).digest("hex");
}

for (const path of fs.readFileSync(0, "utf8").split("\n").filter(Boolean)) {
  try {
    console.log(digest(path));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    console.log("!");
  }
}
