// Work that waits for a retry, the end of a sleep, or its turn behind a breaker.

import { h } from "../dom.js";
import { badge, empty, facts, keyText, lines, listView, originLinks } from "./parts.js";

export function waitingView(card, list) {
  const { t, time, number } = card.locale;
  const { items, total } = list.page;
  if (!total) return empty("timer-sand-empty", t("waiting.none"));

  const head = (work) => [
    lines(
      work.title,
      work.due_at && t("waiting.due", { time: time(work.due_at) }),
      keyText(work.key),
    ),
    badge(t(work.queued ? "waiting.queued" : "waiting.timed"), "info"),
  ];
  const body = (work) => [
    facts(card, {
      error: work.error,
      key: keyText(work.key),
      attempts: number(work.attempt),
      deadline: work.deadline && time(work.deadline),
      breaker: card.status.breakers.find(({ name }) => name === work.breaker)?.title,
      checkpoints: work.checkpoints.join(", "),
    }),
    originLinks(card, work.origin),
  ];
  return [
    listView(card, list, head, body),
    !items.length && h("p", { class: "empty" }, t("waiting.starting")),
  ];
}
