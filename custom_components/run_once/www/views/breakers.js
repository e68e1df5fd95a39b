// The breakers, with those that stop work on top.

import { h } from "../dom.js";
import { lastOffset } from "../lists.js";
import { button, icon, iconButton, lines, pager } from "./parts.js";

const PAGE = 5;
const LOOKS = {
  closed: ["electric-switch-closed", "success"],
  open: ["electric-switch", "error"],
  half_open: ["electric-switch", "warning"],
  paused: ["pause", "warning"],
};

export function breakersView(card) {
  const { t, compare } = card.locale;
  const passes = (breaker) => breaker.state === "closed" && !breaker.paused;
  const breakers = [...card.status.breakers].sort(
    (a, b) => passes(a) - passes(b) || compare(a.title, b.title),
  );
  const offset = Math.min(card.breakerOffset, lastOffset(breakers.length, PAGE));
  const turnTo = (to) => {
    card.breakerOffset = to;
    card.update();
  };
  return h(
    "section",
    { key: "breakers", tabindex: -1, "aria-labelledby": "breakers" },
    h("h3", { id: "breakers" }, t("breakers")),
    breakers.length
      ? h(
          "ul",
          {},
          breakers.slice(offset, offset + PAGE).map((breaker) => row(card, breaker)),
        )
      : h("p", { class: "hint" }, t("breakers.none")),
    pager(card, offset, PAGE, breakers.length, turnTo),
  );
}

function row(card, breaker) {
  const { t, time } = card.locale;
  const { name, title, state, paused, failures, next_probe } = breaker;
  return h(
    "li",
    { key: name, class: "row breaker" },
    icon(...LOOKS[paused ? "paused" : state]),
    lines(
      title,
      paused && t("state.paused"),
      !(paused && state === "closed") && t(`state.${state}`),
      failures > 0 && t("failures", { count: failures }),
      state === "open" && !paused && t("next_probe", { time: time(next_probe) }),
    ),
    card.admin && controls(card, breaker),
  );
}

function controls(card, { name, title, state, paused, failures }) {
  const { t } = card.locale;
  const reset = () => card.perform(() => card.callAction("reset_breaker", { breaker: name }));
  const pause = () => card.perform(() => card.ask("pause", { breaker: name, paused: !paused }));
  const off = card.busy;
  return [
    (state !== "closed" || failures > 0) &&
      button(t("reset"), reset, { key: "reset", off, "aria-label": t("reset.named", { title }) }),
    iconButton(paused ? "play" : "pause", t(paused ? "resume" : "pause", { title }), pause, {
      key: "pause",
      off,
    }),
  ];
}
