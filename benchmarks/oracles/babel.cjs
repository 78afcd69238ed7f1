const { isUtf8 } = require("node:buffer");
const fs = require("node:fs");
const { parse } = require(process.argv[2]);

function offsets(path) {
  const stored = fs.readFileSync(path);
  const encoding = isUtf8(stored) ? "utf8" : "latin1";
  const text = stored.toString(encoding);
  const { program, comments } = parse(text, {
    sourceType: "unambiguous",
    allowReturnOutsideFunction: true,
    attachComment: false,
    plugins: path.endsWith(".ts")
      ? [["typescript", { dts: path.endsWith(".d.ts") }], "decorators-legacy"]
      : ["jsx"],
  });
  // Babel counts UTF-16 code units.
  let index = 0;
  let bytes = 0;
  return (program.interpreter ? [program.interpreter, ...comments] : comments)
    .flatMap(({ start, end }) => [start, end])
    .map((next) => {
      bytes += Buffer.byteLength(text.slice(index, next), encoding);
      index = next;
      return bytes;
    });
}

for (const path of fs.readFileSync(0, "utf8").split("\n").filter(Boolean)) {
  try {
    console.log(offsets(path).join(" "));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    console.log(`!${error.message.split("\n")[0]}`);
  }
}
