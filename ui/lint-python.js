// Lints the page's Python with Ruff. Its build for Node is pinned by the lock file, and needs no Python.
import { PositionEncoding, Workspace } from "@astral-sh/ruff-wasm-nodejs";
import { readdirSync, readFileSync } from "node:fs";
import process from "node:process";

const settings = { "line-length": 120, lint: { select: ["E", "F", "W", "B", "ANN"] } };
const ruff = new Workspace(settings, PositionEncoding.Utf16);
for (const name of readdirSync("src", { recursive: true }).filter((name) => name.endsWith(".py"))) {
  for (const { start_location, code, message } of ruff.check(readFileSync(`src/${name}`, "utf8"))) {
    process.stderr.write(`src/${name}:${start_location.row}: ${code} ${message}\n`);
    process.exitCode = 1;
  }
}
