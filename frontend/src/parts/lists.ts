/** The search box, filters and pager of a list. Each keeps its value in the address. */

import { html, nothing } from "lit";
import { ifDefined } from "lit/directives/if-defined.js";

import type { App } from "../pages/page";
import { currentRoute, filterBy, listUrl, offsetOf } from "../route";
import { icon } from "./basics";

export const PAGE_SIZE = 20;
const TYPING_PAUSE_MS = 250;
let typing: number | undefined;

export function searchBox({ route }: App, label: string) {
  function onInput({ target }: { target: HTMLInputElement }) {
    clearTimeout(typing);
    typing = setTimeout(() => {
      if (target.isConnected) filterBy(currentRoute(), { q: target.value });
    }, TYPING_PAUSE_MS);
  }
  return html`<label class="search">
    ${icon("magnify")}
    <input
      type="search"
      maxlength="255"
      aria-label=${label}
      placeholder=${label}
      .value=${route.params.q ?? ""}
      @input=${onInput}
    />
  </label>`;
}

export type Option = readonly [value: string, text: string];

/** A drop-down list. The first option stands for all. */
export function filter({ route }: App, param: string, label: string, options: Option[]) {
  const chosen = route.params[param] ?? "";
  // A filter that matches nothing any more must still show that it is set.
  const known = options.some(([value]) => value === chosen);
  const shown: Option[] = known ? options : [...options, [chosen, chosen]];
  const choose = ({ target }: { target: HTMLSelectElement }) =>
    filterBy(route, { [param]: target.value });
  return html`<select aria-label=${label} @change=${choose}>
    ${shown.map(
      ([value, text]) =>
        html`<option value=${value} .selected=${value === chosen}>${text}</option>`,
    )}
  </select>`;
}

/** Chooses an automation, a script or another scope, by its present name. */
export function scopeFilter(app: App, scopes: { scope: string; title: string }[]) {
  const { t, compare } = app.locale;
  const options = scopes.map((it): Option => [it.scope, it.title]);
  options.sort(([, a], [, b]) => compare(a, b));
  return filter(app, "scope", t("automation"), [["", t("scope.all")], ...options]);
}

/** One end of a range of days. */
export function dateFilter({ route }: App, param: string, label: string) {
  function choose({ target }: { target: HTMLInputElement }) {
    // A year is out of range while it is being typed.
    if (target.validity.valid) filterBy(route, { [param]: target.value });
  }
  return html`<label class="inline date">
    <small>${label}</small>
    <input
      type="date"
      min="2000-01-01"
      max="2999-12-31"
      .value=${route.params[param] ?? ""}
      @change=${choose}
    />
  </label>`;
}

/** Later pages carry `asOf`, so that new rows do not push theirs along. */
function placeOf(page: number, asOf?: number) {
  return page > 1 ? { page: String(page), as_of: asOf?.toString() } : {};
}

export function pager({ route, locale }: App, total: number, asOf?: number, size = PAGE_SIZE) {
  const offset = offsetOf(route, size);
  if (total <= size && !offset) return nothing;
  const [page, last] = [offset / size + 1, Math.max(Math.ceil(total / size), 1)];
  // Its rows have been settled or removed since the page was opened.
  if (page > last) queueMicrotask(() => filterBy(route, placeOf(last, asOf)));
  const turn = (iconName: string, name: string, to: number) => {
    const url = listUrl(route.tab, { ...route.params, page: "", as_of: "", ...placeOf(to, asOf) });
    const off = to === page || to < 1 || to > last;
    return html`<a
      class="round"
      role="link"
      tabindex="0"
      href=${ifDefined(off ? undefined : url)}
      aria-disabled=${off}
      aria-label=${name}
      title=${name}
      >${icon(iconName)}</a
    >`;
  };
  const { t } = locale;
  const [from, to] = [Math.min(offset + 1, total), Math.min(offset + size, total)];
  return html`<div class="pager">
    <small>${t("page.range", { from, to, total })}</small>
    ${turn("page-first", t("page.first"), 1)} ${turn("chevron-left", t("page.previous"), page - 1)}
    ${turn("chevron-right", t("page.next"), page + 1)} ${turn("page-last", t("page.last"), last)}
  </div>`;
}
