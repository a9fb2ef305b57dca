// The ways to a draft, and the address, which follows what is on show so that Back works.

import { causeOf } from "../common/api.js";
import { $, button, cross, h, list, onFile } from "../common/dom.js";
import { confirmFirst, toast } from "../common/overlays.js";
import { allDrafts, draftCalled, dropDraft } from "../site/drafts.js";
import { arrivalOf } from "../site/files.js";
import { askToKeepStorage } from "../site/saving.js";
import {
  begin,
  close,
  draftId,
  edit,
  invent,
  onceKept,
  onScreen,
  ready,
  resume,
  screen,
} from "./editor.js";

const page = $("workshop");

function inAddress() {
  const query = new URLSearchParams(location.search);
  return { draft: query.get("draft") ?? "", place: query.get("card") ?? "" };
}

/** @param {string} draft @param {string} card */
const addressOf = (draft = "", card = "") =>
  location.pathname + (draft && `?${new URLSearchParams(card ? { draft, card } : { draft })}`);

/** @param {string} address */
const stepIn = (address) => history.pushState({ steppedIn: true }, "", address);

/** From a card to its deck, and from there to the drafts. */
function stepOut() {
  if (history.state?.steppedIn) return history.back();
  const { draft, place } = inAddress();
  history.replaceState(null, "", addressOf(place && draft));
  route();
}

/** @param {"drafts" | "deck" | "form"} view */
function turnTo(view) {
  if (page.dataset.view === view) return;
  page.dataset.view = view;
  scrollTo(0, 0);
  $(view === "drafts" ? "workshop-title" : "draft-name").focus();
}

onScreen(({ form }, isLatest) => {
  if (!isLatest) return;
  turnTo(form ? "form" : "deck");
  if (!inAddress().draft) stepIn(addressOf(draftId()));
  const { place } = inAddress();
  if (!form && place) stepOut();
  else if (form && !place) stepIn(addressOf(draftId(), form.place));
  else if (form && form.place !== place)
    history.replaceState(history.state, "", addressOf(draftId(), form.place));
});

/** Ids that the open draft has given up to another tab. The history still has them. */
const formerIds = new Set();

addEventListener("draftparted", () => {
  formerIds.add(inAddress().draft);
  toast("Another tab has changed this draft. Both ways are kept.");
  followId();
});

function followId() {
  if (screen) history.replaceState(history.state, "", addressOf(draftId(), inAddress().place));
}

/** @param {DraftRow} row */
function draftRow(row) {
  const remove = () =>
    confirmFirst({
      title: `Delete ${row.name}?`,
      text: "Games that you have played with it are kept.",
      yes: "Delete",
      act: () => dropDraft(row.id).then(showDrafts),
    });
  const day = new Date(row.updated).toLocaleDateString("en-GB", { day: "numeric", month: "short" });
  const words = [h("b", { dir: "auto" }, row.name), h("span.small", {}, `${row.summary} · ${day}`)];
  const open = () => {
    stepIn(addressOf(row.id));
    return route();
  };
  return h("li", {}, button(words, open, ".draft"), cross(`Delete ${row.name}`, remove));
}

async function showDrafts() {
  close();
  formerIds.clear();
  turnTo("drafts");
  await onceKept();
  const rows = await allDrafts();
  $("your-drafts").hidden = !rows.length;
  list(
    $("drafts"),
    rows.map((row) => ({ ...row, text: "", pictures: {} })),
    draftRow,
  );
}

/** @param {() => Promise<unknown>} open */
async function opening(open) {
  const controls = $("drafts-view").querySelectorAll("button");
  for (const control of controls) control.disabled = true;
  $("opening-fault").textContent = "";
  try {
    await open();
  } catch (error) {
    history.replaceState(null, "", addressOf());
    await showDrafts();
    $("opening-fault").textContent = causeOf(error);
  }
  for (const control of controls) control.disabled = false;
}

/** @param {Arrival} arrival */
const openFile = ({ name, bytes }) => begin("open_file", name, bytes);

export async function route() {
  if (!page.isConnected) return;
  if (formerIds.has(inAddress().draft)) followId();
  const { draft, place } = inAddress();
  const fragment = location.hash.slice(1);
  /** @type {Arrival | undefined} */
  const arrival = history.state?.arrival;
  if (fragment || arrival) {
    await showDrafts();
    return opening(async () => {
      $("arriving").hidden = !fragment;
      await ready; // until then, a reload opens it again
      $("arriving").hidden = true;
      history.replaceState(null, "", addressOf());
      await (arrival ? openFile(arrival) : begin("open_link", fragment));
    });
  }
  if (draft && draft === draftId())
    return (screen?.form?.place ?? "") === place || edit("show", place);
  const row = draft && (await draftCalled(draft).catch(() => null));
  if (row) return opening(() => resume(row, place));
  if (draft) {
    history.replaceState(null, "", addressOf());
    $("opening-fault").textContent =
      "That draft is not in this browser. To open a friend’s, ask for the link that Send gives.";
  }
  return showDrafts();
}

addEventListener("popstate", route);
$("beginnings").addEventListener("click", askToKeepStorage);
$("from-classic").onclick = () => opening(() => invent("published"));
$("from-legends").onclick = () => opening(() => invent("legends"));
$("from-file").onclick = () => $("expansion-file").click();
onFile($("expansion-file"), (file) => opening(() => arrivalOf(file).then(openFile)));
$("step-out").onclick = stepOut;
$("form-done").onclick = stepOut;
