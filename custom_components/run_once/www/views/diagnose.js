// Runs the diagnosis, and shows each finding with its evidence and its cure.

import { h } from "../dom.js";
import { button, comparison, entityName, foldingRow, lines, select, traceLink } from "./parts.js";

export function diagnoseView(card) {
  const { t, compare } = card.locale;
  const { diagnosis } = card;
  const automations = Object.keys(card.hass.states)
    .filter((id) => id.startsWith("automation."))
    .map((id) => [id, entityName(card, id)])
    .sort(([, a], [, b]) => compare(a, b));
  const choose = (entityId) => {
    card.diagnosis = { entityId };
    card.update();
  };
  return h(
    "section",
    { key: "diagnose", tabindex: -1, "aria-labelledby": "diagnose" },
    h("h3", { id: "diagnose" }, t("diagnose.title")),
    h(
      "div",
      // The card does not follow states, and an automation may be new.
      { class: "controls", onpointerenter: () => card.update() },
      select(
        t("automation"),
        [["", t("diagnose.all")], ...automations],
        diagnosis.entityId,
        choose,
      ),
      button(t("diagnose"), () => run(card), { class: "filled", off: card.busy }),
    ),
    h("div", { role: "status" }, diagnosis.answer && verdict(card, diagnosis.answer)),
    diagnosis.answer && rows(card, diagnosis),
  );
}

function run(card) {
  const { diagnosis } = card;
  return card.perform(async () => {
    const data = { entity_id: diagnosis.entityId };
    const { response } = await card.callAction("diagnose", data, { return_response: true });
    Object.assign(diagnosis, { answer: response, open: response.findings.length ? 0 : undefined });
  });
}

function verdict(card, { findings, checked }) {
  const { t } = card.locale;
  const count = findings.length;
  const found = count ? t("diagnose.found", { count }) : t("diagnose.nothing");
  return h("p", { class: "hint" }, `${t("diagnose.checked", { count: checked })} ${found}`);
}

function rows(card, diagnosis) {
  const { t } = card.locale;
  const { findings, inconclusive } = diagnosis.answer;
  const row = (id, head, body) => {
    const open = diagnosis.open === id;
    const toggle = () => {
      diagnosis.open = open ? undefined : id;
      card.update();
    };
    return foldingRow({ id, open, toggle, head, body });
  };
  const unproven = ({ entity_id, why }) => h("p", {}, lines(entityName(card, entity_id), why));
  return h(
    "ul",
    {},
    findings.map((it, index) => {
      const times = t("diagnose.times", { count: it.count });
      const head = lines(t(`cause.${it.cause}`), entityName(card, it.entity_id), times);
      return row(index, head, () => finding(card, it));
    }),
    inconclusive.length > 0 &&
      row("inconclusive", lines(t("diagnose.inconclusive", { count: inconclusive.length })), () =>
        inconclusive.map(unproven),
      ),
  );
}

function finding(card, { summary, cure, evidence }) {
  const { t, exactTime } = card.locale;
  const side = (it) => ({
    time: it.time && exactTime(it.time),
    automation: it.entity_id && entityName(card, it.entity_id),
    trigger: it.trigger_platform,
    trigger_id: it.trigger_id,
    context: it.context_id,
    data: dataText(it.data),
    mode: it.mode,
    attempt: it.attempt,
    instance: it.instance,
  });
  const headings = evidence.map((it, index) => traceLink(t("run", { number: index + 1 }), it));
  return [
    h("p", {}, summary),
    h("p", {}, h("b", {}, t("cure")), " ", cure),
    evidence.length > 0 && comparison(card, headings, evidence.map(side)),
  ];
}

function dataText(data) {
  return data == null || typeof data === "string" ? data : JSON.stringify(data);
}
