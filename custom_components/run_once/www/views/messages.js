// What the card says: an outage, the result of a button, and a question.

import { h } from "../dom.js";
import { button, icon, iconButton, link } from "./parts.js";

const ICONS = {
  success: "check-circle-outline",
  warning: "alert-outline",
  error: "alert-circle-outline",
};

function alert(tone, props, content, after) {
  const text = h("div", {}, content);
  return h(
    "div",
    { ...props, class: `alert ${tone} ${props.key}` },
    icon(ICONS[tone]),
    text,
    after,
  );
}

export function problemView(card) {
  const { t } = card.locale;
  const { problem } = card.status;
  const outage = problem !== "closed" && problem !== "disconnected";
  return alert(outage ? "error" : "warning", { key: "problem", role: "alert" }, [
    h("p", {}, t(`problem.${problem}`)),
    outage && h("p", {}, t("problem.effect")),
    outage && card.admin && h("p", {}, link(t("open.repairs"), "/config/repairs")),
  ]);
}

export function noticeView(card) {
  const { notice } = card;
  const line = ({ text, button: offer }) => [
    h("p", {}, text),
    offer && button(offer.label, offer.press, { key: text, class: "loud danger", off: card.busy }),
  ];
  // A screen reader announces changes only in a region that was there before.
  return h(
    "div",
    { class: "notices", role: "status" },
    notice &&
      alert(
        notice.tone,
        { key: "notice", tabindex: -1 },
        notice.lines.map(line),
        iconButton("close", card.locale.t("dismiss"), () => card.tell()),
      ),
  );
}

export function questionView(card, question) {
  if (!question) return null;
  const { title, text, warning, label, danger, answer } = question;
  return h(
    "dialog",
    {
      role: "alertdialog",
      "aria-labelledby": "question",
      "aria-describedby": "explanation",
      onclose: () => answer(false),
    },
    h("h2", { id: "question" }, title),
    h(
      "div",
      { id: "explanation" },
      text && h("p", {}, text),
      warning && alert("warning", { key: "risk" }, h("p", {}, warning)),
    ),
    h(
      "div",
      { class: "buttons" },
      button(card.locale.t("cancel"), () => answer(false), { autofocus: true }),
      button(label, () => answer(true), { class: danger ? "loud danger" : "loud" }),
    ),
  );
}
