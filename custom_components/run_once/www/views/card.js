// The card as a whole: the counts, which are also its tabs, and the sections.

import { h } from "../dom.js";
import { breakersView } from "./breakers.js";
import { diagnoseView } from "./diagnose.js";
import { duplicatesView } from "./duplicates.js";
import { lettersView } from "./letters.js";
import { noticeView, problemView } from "./messages.js";
import { button } from "./parts.js";
import { waitingView } from "./waiting.js";

const PANELS = { letters: lettersView, waiting: waitingView, duplicates: duplicatesView };
const TABS = Object.keys(PANELS);

export function cardView(card) {
  const { status, config } = card;
  const title = config.title ?? "Run Once";
  return h(
    "ha-card",
    { tabindex: -1 },
    title && h("h2", {}, title),
    status ? content(card) : h("p", { class: "empty" }, card.locale.t("loading")),
    noticeView(card),
  );
}

function content(card) {
  if (card.status.problem) return problemView(card);
  if (!card.admin) return [counts(card), breakersView(card)];
  return [tabs(card), panel(card), breakersView(card), diagnoseView(card)];
}

function count(card, name) {
  const { t, number } = card.locale;
  const alarming = name === "letters" && card.status.letters > 0;
  return [h("b", { class: alarming && "alarming" }, number(card.status[name])), " ", t(name)];
}

function counts(card) {
  const tiles = TABS.map((name) => h("div", { class: "count" }, count(card, name)));
  return h("div", { class: "counts" }, tiles);
}

function tabs(card) {
  function onkeydown(event) {
    const at = TABS.indexOf(card.tab);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    card.showTab(TABS.at(to % TABS.length));
    card.shadowRoot.getElementById(card.tab).focus();
  }
  const tab = (name) =>
    button(count(card, name), () => card.showTab(name), {
      id: name,
      class: "count",
      role: "tab",
      tabindex: name === card.tab ? 0 : -1,
      "aria-selected": String(name === card.tab),
      "aria-controls": "panel",
    });
  return h("div", { class: "counts", role: "tablist", onkeydown }, TABS.map(tab));
}

function panel(card) {
  const list = card.lists[card.tab];
  return h(
    "section",
    { key: card.tab, id: "panel", role: "tabpanel", tabindex: -1, "aria-labelledby": card.tab },
    list.page ? PANELS[card.tab](card, list) : h("p", { class: "empty" }, card.locale.t("loading")),
  );
}
