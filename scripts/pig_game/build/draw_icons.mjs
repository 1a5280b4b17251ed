// Draws icon.svg inside frame.svg, as a PNG of each size. All of these are in the given folder.
// It also notes the pixels of swatches.svg, since only a renderer knows every way to write a colour.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [nodeModules, folder, ...sizes] = process.argv.slice(2);
const { initWasm, Resvg } = await import(pathToFileURL(join(nodeModules, "@resvg/resvg-wasm/index.mjs")));
await initWasm(readFileSync(join(nodeModules, "@resvg/resvg-wasm/index_bg.wasm")));

const lato = readFileSync(join(nodeModules, "@fontsource/lato/files/lato-latin-900-normal.woff2"));
const font = { fontBuffers: [lato], defaultFontFamily: "Lato" };
const draw = (svg, width) => new Resvg(svg, { font, fitTo: { mode: "width", value: Number(width) } }).render();

const source = readFileSync(join(folder, "icon.svg"), "utf8");
const letters = [...source.matchAll(/<text\b[^]*?<\/text>/g)].join("").replace(/<[^>]*>/g, "");
if (/[^\0-\xff]|&#/.test(letters)) throw new Error("it has an emoji or other text that only a font could show: draw it with shapes");
const icon = draw(source, 1024);
if (!icon.pixels.some(Boolean)) throw new Error("it comes out blank");

const address = `data:image/png;base64,${Buffer.from(icon.asPng()).toString("base64")}`;
const framed = readFileSync(join(folder, "frame.svg"), "utf8").replace("{icon}", address);
for (const size of sizes) writeFileSync(join(folder, `${size}.png`), draw(framed, size).asPng());
writeFileSync(join(folder, "swatches"), draw(readFileSync(join(folder, "swatches.svg"), "utf8"), 2).pixels);
