// Builds the page into the folder that the Go program embeds. The output depends only
// on the source and the lock file, so a rebuild that differs means a stale bundle.
import { build } from "esbuild";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

const outdir = "../internal/web/dist";

rmSync(outdir, { recursive: true, force: true });
const common = {
  outdir,
  bundle: true,
  minify: true,
  target: ["chrome123", "firefox121", "safari17.5"],
  legalComments: "none",
  logLevel: "warning",
  metafile: true,
};
const page = await build({
  ...common,
  entryPoints: { main: "src/main.ts", style: "styles/all.css", index: "index.html", icon: "icon.svg" },
  loader: { ".html": "copy", ".svg": "copy" },
  splitting: true,
  format: "esm",
});
await build({
  ...common,
  entryPoints: ["help.html", "program-link.txt", "src/help.ts"],
  entryNames: "[name]",
  loader: { ".html": "copy", ".txt": "copy" },
  format: "esm",
});
// The static site's workers.
await build({
  ...common,
  entryPoints: ["src/site/engine.ts", "src/site/python.ts"],
  loader: { ".py": "text" },
  format: "esm",
});
const node = await build({ ...common, entryPoints: ["src/site/node.ts"], format: "iife" });

const bundled = Object.keys({ ...page.metafile.inputs, ...node.metafile.inputs }).flatMap(
  (file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [],
);
const licences = [...new Set(bundled)].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} has no licence file`);
  return `${name} ${version}\n\n${readFileSync(`${folder}/${file}`, "utf8").trim()}\n`;
});
const preamble = "The web page of queens includes these packages, under these licences.\n";
writeFileSync(`${outdir}/licences.txt`, [preamble, ...licences].join(`\n${"-".repeat(79)}\n\n`));
