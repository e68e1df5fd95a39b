/** The panel's addresses. All that says where the user is, is in the address. */

import type { Origin } from "./types";

const ROOT = "/run-once";

export const TABS = [
  "house",
  "automations",
  "history",
  "waiting",
  "letters",
  "breakers",
  "webhooks",
] as const;
export type Tab = (typeof TABS)[number];
export type Params = Record<string, string | undefined>;

export interface Route {
  tab: Tab;
  /** The automation, operation or letter that is open. */
  id?: string;
  params: Params;
}

export function isInPanel(): boolean {
  return `${location.pathname}/`.startsWith(`${ROOT}/`);
}

export function currentRoute(): Route {
  const [name, id] = location.pathname.slice(ROOT.length + 1).split("/");
  const given = [...new URLSearchParams(location.search)].filter(([, value]) => value);
  const params = Object.fromEntries(given);
  const tab = TABS.find((it) => it === name);
  return tab ? { tab, id: id || undefined, params } : { tab: "house", params };
}

export function listUrl(tab: Tab, params: Params = {}): string {
  const given = Object.entries(params).filter((entry): entry is [string, string] => !!entry[1]);
  return `${ROOT}/${tab}${given.length ? "?" : ""}${new URLSearchParams(given).toString()}`;
}

/** The ids of entities, operations and letters need no escaping. */
export function itemUrl(tab: Tab, id: string): string {
  return `${ROOT}/${tab}/${id}`;
}

/** Change the filter of a list, and start at its first page. Back skips such changes. */
export function filterBy({ tab, params }: Route, change: Params): void {
  const url = listUrl(tab, { ...params, page: undefined, as_of: undefined, ...change });
  history.replaceState(history.state, "", url);
  window.dispatchEvent(new CustomEvent("location-changed", { detail: { replace: true } }));
}

/** How many rows come before the page that the address names. */
export function offsetOf({ params }: Route, size: number): number {
  return /^[1-9]\d{0,6}$/.test(params.page ?? "") ? (Number(params.page) - 1) * size : 0;
}

export function editorUrl({ entity_id, item_id }: Pick<Origin, "entity_id" | "item_id">): string {
  const page = item_id ? `edit/${encodeURIComponent(item_id)}` : `show/${entity_id}`;
  return `/config/${domainOf(entity_id)}/${page}`;
}

export function traceUrl({ entity_id, item_id, run_id }: Partial<Origin>): string | undefined {
  if (!entity_id || !item_id || !run_id) return undefined;
  const page = `/config/${domainOf(entity_id)}/trace/${encodeURIComponent(item_id)}`;
  return `${page}?run_id=${encodeURIComponent(run_id)}`;
}

export function domainOf(entityId: string): "automation" | "script" {
  return entityId.startsWith("script.") ? "script" : "automation";
}
