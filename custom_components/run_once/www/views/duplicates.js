// Refused deliveries, each beside the one that had the key.

import { h } from "../dom.js";
import { badge, comparison, empty, entityName, facts, keyText, lines, listView } from "./parts.js";

export function duplicatesView(card, list) {
  const { t, time, exactTime } = card.locale;
  if (!list.page.total) return empty("content-duplicate", t("duplicates.none"));

  const head = (it) => [
    lines(it.title, time(it.refused.at), keyText(it.key)),
    badge(t(`outcome.${it.outcome}`), it.outcome === "conflict" ? "error" : "neutral"),
  ];
  const side = (delivery) => ({
    time: delivery.at && exactTime(delivery.at),
    automation: delivery.entity_id && entityName(card, delivery.entity_id),
    trigger: delivery.trigger,
    trigger_id: delivery.trigger_id,
    context: delivery.context_id,
    digest: delivery.data_digest,
    mode: delivery.mode,
    instance: delivery.instance,
  });
  const body = (it) => [
    it.refused.data_digest &&
      h("p", { class: "hint" }, t(it.same_data ? "duplicates.same" : "duplicates.different")),
    facts(card, { key: keyText(it.key) }),
    comparison(card, [t("winner"), t("refused")], [it.winner, it.refused].map(side)),
  ];
  return listView(card, list, head, body);
}
