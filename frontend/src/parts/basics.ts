/** The small pieces that the card and all pages are made of. */

import { html, nothing } from "lit";
import { ifDefined } from "lit/directives/if-defined.js";

import type { Locale } from "../locale";
import type { Key, Problem } from "../types";

export type Tone = "success" | "info" | "warning" | "error" | "neutral";

const RANDOM_KEY = /^([0-7][0-9A-HJKMNP-TV-Z]{25}|burst-[0-9a-f]{16}\S*)$/;
const ALERT_ICONS: Record<Tone, string> = {
  success: "check-circle-outline",
  info: "information-outline",
  warning: "alert-outline",
  error: "alert-circle-outline",
  neutral: "information-outline",
};

export function icon(name: string, tone: Tone | "" = "") {
  return html`<ha-icon class=${tone} icon="mdi:${name}" aria-hidden="true"></ha-icon>`;
}

interface ButtonOptions {
  look?: string;
  /** What a screen reader says, where the content is not enough. */
  name?: string;
  off?: boolean;
}

/** It is never `disabled`, since a disabled button loses the focus. */
export function button(content: unknown, press: () => void, options: ButtonOptions = {}) {
  const { look = "", name, off = false } = options;
  return html`<button
    type="button"
    class=${look}
    title=${ifDefined(name)}
    aria-label=${ifDefined(name)}
    aria-disabled=${off}
    @click=${off ? nothing : press}
  >
    ${content}
  </button>`;
}

export function iconButton(iconName: string, name: string, press: () => void) {
  return button(icon(iconName), press, { look: "round", name });
}

export function toggle(name: string, on: boolean, press: () => void, off = false) {
  return html`<button
    type="button"
    role="switch"
    aria-label=${name}
    aria-checked=${on}
    aria-disabled=${off}
    @click=${off ? nothing : press}
  ></button>`;
}

export function alert(tone: Tone, content: unknown, after: unknown = nothing) {
  return html`<div class="alert ${tone}">
    ${icon(ALERT_ICONS[tone])}
    <div>${content}</div>
    ${after}
  </div>`;
}

export function badge(text: string, tone: Tone) {
  return html`<span class="badge ${tone}">${text}</span>`;
}

export function empty(iconName: string, text: string, hint?: string) {
  return html`<div class="empty">
    ${icon(iconName)}
    <p>${text}</p>
    ${hint && html`<small>${hint}</small>`}
  </div>`;
}

type Part = string | false | null | undefined;

export function joined(...parts: Part[]): string {
  return parts.filter(Boolean).join(" · ");
}

/** A row's name, with its details below. */
export function lines(first: string, ...details: Part[]) {
  return html`<span class="lines"
    ><span>${first}</span> <small>${joined(...details)}</small></span
  >`;
}

export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length)}…` : text;
}

export function keyText(key: Key): string | undefined {
  return Array.isArray(key) ? joined(...key) : (key ?? undefined);
}

/** For a list. An event with no key gets a random id for one, which tells a reader nothing. */
export function readableKey(key: Key): string | undefined {
  const text = keyText(key);
  return text && RANDOM_KEY.test(text) ? undefined : text;
}

/** Why there is nothing to show. */
export function problemAlert({ t, word }: Locale, problem: Problem, admin: boolean) {
  const outage = problem !== "closed" && problem !== "disconnected";
  const repairs = html`<p><a href="/config/repairs">${t("open.repairs")}</a></p>`;
  const content = html`<p>${word("problem", problem)}</p>
    ${outage ? html`<p>${t("outage")}</p>` : nothing} ${outage && admin ? repairs : nothing}`;
  return html`<div role="alert">${alert(outage ? "error" : "warning", content)}</div>`;
}
