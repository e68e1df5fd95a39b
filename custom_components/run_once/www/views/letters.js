// The dead letters, with their filter and buttons.

import { h } from "../dom.js";
import { actOnLetter, actOnSelection } from "../letter-actions.js";
import {
  badge,
  button,
  empty,
  facts,
  keyText,
  lines,
  listView,
  originLinks,
  select,
} from "./parts.js";

const REASONS = [
  "failed",
  "in_doubt",
  "expired",
  "rejected",
  "bad_key",
  "conflict",
  "undeliverable",
];
const ACTIONS = ["replay", "resolve", "discard"];

export function lettersView(card, list) {
  const { t } = card.locale;
  const { total, newer } = list.page;
  if (!card.status.letters && !total) return empty("check-circle-outline", t("letters.none"));
  return [
    filters(card, list),
    total
      ? listView(
          card,
          list,
          (it) => head(card, it),
          (it) => body(card, it),
        )
      : empty("filter-outline", t("letters.no_match")),
    newer > 0 &&
      button(t("letters.newer", { count: newer }), () => list.turnTo(0), { class: "newer" }),
    total > 1 && forAll(card, list),
  ];
}

function filters(card, list) {
  const { t, number, compare } = card.locale;
  const { scope, reason } = list.filter;
  const scopes = card.status.scopes
    .map((it) => [it.scope, `${it.title} (${number(it.letters)})`])
    .sort(([, a], [, b]) => compare(a, b));
  // Its last letter has gone, and the filter must still show that it is set.
  if (scope && !scopes.some(([value]) => value === scope)) {
    const title = card.status.breakers.find(({ name }) => name === scope)?.title ?? scope;
    scopes.push([scope, `${title} (0)`]);
  }
  const reasons = REASONS.map((name) => [name, t(`reason.${name}`)]);
  return h(
    "div",
    { class: "controls" },
    select(t("scope"), [["", t("scope.all")], ...scopes], scope, (value) =>
      list.filterBy({ scope: value }),
    ),
    select(t("reason"), [["", t("reason.all")], ...reasons], reason, (value) =>
      list.filterBy({ reason: value }),
    ),
  );
}

function head(card, letter) {
  const { t, time } = card.locale;
  return [
    lines(letter.title, time(letter.created_at), keyText(letter.key)),
    badge(t(`reason.${letter.reason}`), letter.reason === "in_doubt" ? "warning" : "error"),
  ];
}

function body(card, letter) {
  const { t, number, time } = card.locale;
  const act = (action) =>
    button(t(action), () => actOnLetter(card, action, letter), {
      key: action,
      class: { replay: "filled", discard: "danger" }[action],
      off: card.busy,
    });
  return [
    h("p", { class: "hint" }, t(`meaning.${letter.reason}`)),
    facts(card, {
      error: letter.error,
      key: keyText(letter.key),
      attempts: number(letter.attempts),
      updated: letter.updated_at === letter.created_at ? null : time(letter.updated_at),
      instance: letter.instance,
    }),
    letter.payload &&
      h("pre", { tabindex: 0, role: "group", "aria-label": t("payload") }, letter.payload),
    letter.payload_cut && h("p", { class: "hint" }, t("payload.cut")),
    !letter.replayable && h("p", { class: "hint" }, t("why.not_replayable")),
    originLinks(card, letter.origin),
    h(
      "div",
      { class: "buttons" },
      ACTIONS.filter((action) => action !== "replay" || letter.replayable).map(act),
    ),
  ];
}

function forAll(card, list) {
  const { t } = card.locale;
  const act = (action) =>
    button(t(`all.${action}`), () => actOnSelection(card, action, list.selection), {
      key: action,
      class: action === "discard" && "danger",
      off: card.busy,
    });
  return h("div", { class: "buttons all" }, ACTIONS.map(act));
}
