// The help page links to the program if whoever hosts the site has put an address in program-link.txt.
import { fill, find, html } from "./dom";

async function showLink(): Promise<void> {
  const response = await fetch("program-link.txt", { cache: "no-cache" });
  const address = response.ok ? (await response.text()).trim() : "";
  // Some hosts answer for a missing file with a page of their own.
  if (!/^\S+$/.test(address)) return;
  const { href, protocol } = new URL(address, location.href);
  if (/^https?:$/.test(protocol)) fill(find("program"), "It is at ", html("a", { href }, href), ".");
}

showLink().catch(() => undefined); // the page's own words then stand
