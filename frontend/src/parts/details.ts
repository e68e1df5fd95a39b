/** Labelled values, comparisons, and links to Home Assistant's own pages. */

import { html, nothing } from "lit";

import type { Locale } from "../locale";
import { domainOf, editorUrl, traceUrl } from "../route";
import type { Failure, Origin } from "../types";
import { badge, shorten, type Tone } from "./basics";

const MAX_CELL = 300;

type Value = string | null | undefined;

/** Why a dead letter was made. */
export const REASONS = [
  "failed",
  "in_doubt",
  "expired",
  "rejected",
  "bad_key",
  "conflict",
  "undeliverable",
] as const;

const TONES: Record<string, Tone | undefined> = {
  done: "success",
  resolved: "success",
  sent: "info",
  running: "info",
  waiting: "info",
  in_doubt: "warning",
  unavailable: "warning",
  ignored: "warning",
  failed: "error",
  expired: "error",
  rejected: "error",
  bad_key: "error",
  conflict: "error",
  undeliverable: "error",
};

/** The colour of an operation's outcome, a letter's reason or a step's result. */
export function toneOf(outcome: string): Tone {
  return TONES[outcome] ?? "neutral";
}

export function outcomeBadge({ word }: Locale, outcome: string) {
  return badge(word("outcome", outcome), toneOf(outcome));
}

/** An error from a device or a server stays in its own words. */
export function errorText({ word }: Locale, { error, obstacle }: Failure): string {
  return obstacle ? `${word("obstacle", obstacle)} ${error}`.trim() : error;
}

/** Steps are counted from 1, as the editor does: 0/then/1 is step 1.2. */
export function stepText({ t }: Locale, step: { place: string; action: string }): string {
  const numbers = step.place.split("/").filter((part) => /^\d+$/.test(part));
  const place = numbers.map((index) => Number(index) + 1).join(".");
  return place ? t("step.at", { action: step.action, place }) : step.action;
}

/** Those that are unset are left out. */
export function facts(values: [label: string, value: Value][]) {
  const given = values.filter(([, value]) => value);
  return html`<dl>
    ${given.map(
      ([label, value]) =>
        html`<dt>${label}</dt>
          <dd>${value}</dd>`,
    )}
  </dl>`;
}

export type Comparison<T> = [label: string, valueOf: (side: T) => Value][];

/** Runs side by side. The first row is their time; in the others, differences are marked. */
export function comparison<T>({ t }: Locale, headings: unknown[], sides: T[], rows: Comparison<T>) {
  const cell = (text: string) => html`<td>${shorten(text, MAX_CELL)}</td>`;
  const row = ([label, valueOf]: Comparison<T>[number], index: number) => {
    const values = sides.map((side) => valueOf(side) ?? "–");
    if (values.every((value) => value === "–")) return nothing;
    const differs = index > 0 && new Set(values).size > 1;
    const mark = html`<span role="img" aria-label=${t("differs")}>≠</span>`;
    return html`<tr class=${differs ? "differs" : ""}>
      <th scope="row">${label} ${differs ? mark : nothing}</th>
      ${values.map(cell)}
    </tr>`;
  };
  return html`<table>
    <thead>
      <tr>
        <td></td>
        ${headings.map((heading) => html`<th scope="col">${heading}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows.map(row)}
    </tbody>
  </table>`;
}

/** It loads the page anew: reached from within the app, a trace page keeps its earlier run. */
export function traceLink(text: string, run: Partial<Origin>) {
  const url = traceUrl(run);
  return url && html`<a href=${url} rel="external">${text}</a>`;
}

export function editorLink({ t }: Locale, origin: Pick<Origin, "entity_id" | "item_id">) {
  return html`<a href=${editorUrl(origin)}>${t(`open.${domainOf(origin.entity_id)}`)}</a>`;
}
