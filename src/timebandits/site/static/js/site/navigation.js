// Addresses, and the way from the other pages to a table, which keeps Python running.

import { invitedTo } from "../friends/invitations.js";
import { ASSETS, ROOT } from "./release.js";
import { hasUnsaved, loadCarrying } from "./saving.js";

// Some hosts serve no folder by its own address.
export const frontLink = `${ROOT}index.html`;
export const workshopLink = `${ROOT}workshop.html`;

/** @param {string} code */
export const tableLink = (code) => `${ROOT}table.html?code=${encodeURIComponent(code)}`;

const codeIn = (/** @type {{search: string}} */ address) =>
  new URLSearchParams(address.search).get("code") ?? "";

export const tableCode = () => codeIn(location) || invitedTo || "";

/** This release's table page, which the host's table.html may no longer be. */
async function fetchTablePage() {
  const signal = AbortSignal.timeout(30000);
  const response = await fetch(new URL("table.txt", ASSETS), { signal });
  if (!response.ok) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  for (const link of page.querySelectorAll("[rel=modulepreload]"))
    document.head.append(link.cloneNode());
  return page;
}

const front = document.getElementById("front");
/** The page that was loaded, unless that was a table. */
const first = front ?? document.getElementById("workshop");
const tablePage = first && fetchTablePage().catch(() => null);

/** @param {string} code @param {string} hash */
export async function visit(code, hash = "") {
  const page = await tablePage;
  const [table, stalled] = ["main", "#stalled"].map((part) => page?.querySelector(part));
  if (!(first?.isConnected && table && stalled)) return loadCarrying(tableLink(code) + hash);
  history.pushState(null, "", tableLink(code) + hash);
  first.replaceWith(table);
  document.body.append(stalled); // which shows itself if the scripts are long in coming
  await import("../table.js").catch(() => location.reload());
  stalled.remove();
}

/** A new release waits until every page of the old one has closed, unless the old is let go. */
export async function loadLatestRelease() {
  await (await navigator.serviceWorker?.getRegistration(ROOT))?.unregister();
  location.reload();
}

export async function greetAgain() {
  if (!front?.isConnected) return;
  const { greet } = await import("../front.js");
  await greet().catch((error) => {
    if (front.isConnected) throw error;
  });
}

addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest?.("a");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const toTable = front?.isConnected && link.href.startsWith(tableLink(""));
  if (toTable) visit(codeIn(link), link.hash);
  else if ([frontLink, workshopLink].includes(link.href) && hasUnsaved()) loadCarrying(link.href);
  else return;
  event.preventDefault();
});

// The table's page follows the address from table to table, but cannot become another page.
addEventListener("popstate", () => {
  const other = location.href.startsWith(`${ROOT}workshop`) ? "workshop" : "front";
  const wanted = tableCode() ? "table" : other;
  if (wanted !== (first?.isConnected ? first.id : "table")) location.reload();
});

// The front page greets again on coming back, but not once a table has taken its place.
addEventListener("pageshow", (event) => {
  if (front && !front.isConnected) event.stopImmediatePropagation();
});
