// The pieces that several views are made of.

import { h } from "../dom.js";
import { lastOffset } from "../lists.js";

const MAX_CELL = 300;

export function icon(name, tone = "") {
  return h("ha-icon", { key: "icon", class: tone, icon: `mdi:${name}`, "aria-hidden": "true" });
}

/** A button. It is never `disabled`, since a disabled button loses the focus. */
export function button(content, press, { off = false, ...props } = {}) {
  const onclick = off ? null : press;
  return h("button", { type: "button", "aria-disabled": String(off), onclick, ...props }, content);
}

export function iconButton(name, label, press, props) {
  const naming = { key: name, class: "round", title: label, "aria-label": label };
  return button(icon(name), press, { ...naming, ...props });
}

/** A drop-down list of `[value, text]`. The empty value stands for all. */
export function select(label, options, chosen, choose) {
  return h(
    "select",
    { "aria-label": label, onchange: (event) => choose(event.target.value || undefined) },
    options.map(([value, text]) =>
      h("option", { key: value, value, selected: value === (chosen ?? "") }, text),
    ),
  );
}

export function empty(name, text) {
  return h("p", { class: "empty" }, icon(name), text);
}

export function keyText(key) {
  return Array.isArray(key) ? key.join(" · ") : key;
}

export function entityName(card, entityId) {
  return card.hass.states[entityId]?.attributes.friendly_name ?? entityId;
}

export function lines(first, ...parts) {
  const second = parts.filter(Boolean).join(" · ");
  return h("span", { class: "lines" }, h("span", {}, first), h("small", {}, second));
}

export function badge(text, tone) {
  return h("span", { key: "badge", class: `badge ${tone}` }, text);
}

/** A row that unfolds. `body` is called only while it is open. */
export function foldingRow({ id, open, toggle, head, body }) {
  const chevron = icon(open ? "chevron-up" : "chevron-down");
  return h(
    "li",
    { key: id, class: open && "open" },
    button([head, chevron], toggle, { class: "row", "aria-expanded": String(open) }),
    open && h("div", { class: "body" }, body()),
  );
}

/** The rows of a list's page, and its pager. */
export function listView(card, list, head, body) {
  const rows = list.page.items.map((item) => {
    const open = list.open === item.id;
    const toggle = () => list.unfold(open ? undefined : item.id);
    return foldingRow({ id: item.id, open, toggle, head: head(item), body: () => body(item) });
  });
  const { offset, size, page } = list;
  return [h("ul", {}, rows), pager(card, offset, size, page.total, (to) => list.turnTo(to))];
}

export function pager(card, offset, size, total, turnTo) {
  if (total <= size) return null;
  const { t } = card.locale;
  const last = lastOffset(total, size);
  const turn = (name, label, to) =>
    iconButton(name, t(label), () => turnTo(to), { off: to === offset || to < 0 || to > last });
  return h(
    "div",
    { class: "pager" },
    h(
      "small",
      {},
      t("page.range", { from: offset + 1, to: Math.min(offset + size, total), total }),
    ),
    turn("page-first", "page.first", 0),
    turn("chevron-left", "page.previous", offset - size),
    turn("chevron-right", "page.next", offset + size),
    turn("page-last", "page.last", last),
  );
}

/** Labelled values, given by the keys of their labels. Those that are unset are left out. */
export function facts(card, values) {
  const given = Object.entries(values).filter(([, value]) => value != null && value !== "");
  return h(
    "dl",
    {},
    given.map(([label, value]) => [h("dt", {}, card.locale.t(label)), h("dd", {}, value)]),
  );
}

function shorten(text) {
  return text.length > MAX_CELL ? `${text.slice(0, MAX_CELL)}…` : text;
}

/** Runs side by side, as `facts` has them. The rows in which they differ are marked. */
export function comparison(card, headings, sides) {
  const { t } = card.locale;
  const rows = Object.keys(sides[0]).map((label) => {
    const values = sides.map((side) => side[label] ?? null);
    if (values.every((value) => value === null)) return null;
    // The times always do.
    const differs = label !== "time" && new Set(values).size > 1;
    const mark = differs && h("span", { role: "img", "aria-label": t("differs") }, " ≠");
    return h(
      "tr",
      { key: label, class: differs && "differs" },
      h("th", { scope: "row" }, t(label), mark),
      values.map((value) => h("td", {}, shorten(String(value ?? "–")))),
    );
  });
  const columns = headings.map((heading) => h("th", { scope: "col" }, heading));
  return h("table", {}, h("thead", {}, h("tr", {}, h("td"), columns)), h("tbody", {}, rows));
}

/** Home Assistant follows a link to one of its own pages without a reload. */
export function link(text, href) {
  return h("a", { href }, text);
}

export function traceLink(text, { entity_id, item_id, run_id }) {
  if (!entity_id || !item_id || !run_id) return text;
  const page = `/config/${entity_id.split(".")[0]}/trace/${encodeURIComponent(item_id)}`;
  return link(text, `${page}?run_id=${encodeURIComponent(run_id)}`);
}

/** Links to the automation or script that made a claim, and to the trace of that run. */
export function originLinks(card, origin) {
  if (!origin) return null;
  const { t } = card.locale;
  const { domain, item_id, entity_id, run_id } = origin;
  const page = item_id ? `edit/${encodeURIComponent(item_id)}` : `show/${entity_id}`;
  return h(
    "p",
    { class: "links" },
    link(t(`open.${domain}`), `/config/${domain}/${page}`),
    item_id && run_id && traceLink(t("open.trace"), origin),
  );
}
