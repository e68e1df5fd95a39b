/** The form for the settings of `run_once.protect`. Its labels are those of that action. */

import { html } from "lit";

import type { Localize } from "../home-assistant";
import type { Locale } from "../locale";
import type { Settings } from "../types";

type Kind = "key" | "period" | "duration" | "count" | "flag" | "name";
type Value = Settings[string];

const SECTIONS: Record<string, Record<string, Kind>> = {
  duplicates: {
    key: "key",
    period: "period",
    window: "duration",
    ttl: "duration",
    ignore_dropouts: "flag",
  },
  recovery: {
    retries: "count",
    give_up_after: "duration",
    verify_timeout: "duration",
    breaker: "name",
    safe_to_repeat: "flag",
  },
  timing: { min_interval: "duration", catch_up: "duration", in_order: "flag" },
};
const PERIODS = ["hour", "day", "week", "month"] as const;
const UNITS = { seconds: 1, minutes: 60, hours: 3600, days: 86400 };
// The server's number for a time that never comes.
const FOREVER = 1e12;

export function settingsFields(locale: Locale, text: Localize, settings: Settings) {
  const field = ([name, kind]: [string, Kind]) =>
    html`<div class="field ${kind === "flag" ? kind : ""}">
      <label for=${name}>${text(`protect.fields.${name}.name`)}</label>
      ${control(locale, name, kind, settings[name])}
      <small id="${name}-hint">
        ${kind === "key" ? locale.t("key.hint", { example: "{{ trigger.json.id }}" }) : text(`protect.fields.${name}.description`)}
      </small>
    </div>`;
  return Object.entries(SECTIONS).map(
    ([section, fields]) =>
      html`<fieldset>
        <legend>${text(`protect.sections.${section}.name`)}</legend>
        ${Object.entries(fields).map(field)}
      </fieldset>`,
  );
}

function options(texts: [value: string | number, text: string][], chosen: Value) {
  return texts.map(
    ([value, text]) => html`<option value=${value} ?selected=${value === chosen}>${text}</option>`,
  );
}

function control(locale: Locale, name: string, kind: Kind, value: Value) {
  const { t } = locale;
  const hint = `${name}-hint`;
  switch (kind) {
    case "key":
      return html`<textarea
        id=${name}
        name=${name}
        class="code"
        rows="2"
        spellcheck="false"
        autocapitalize="off"
        aria-describedby=${hint}
        .defaultValue=${keyAsText(value)}
      ></textarea>`;
    case "period":
      return html`<select id=${name} name=${name} aria-describedby=${hint}>
        <option value="">${t("period.none")}</option>
        ${options(
          PERIODS.map((it) => [it, t(`period.${it}`)]),
          value,
        )}
      </select>`;
    case "duration":
      return duration(locale, name, value);
    case "flag":
      return html`<input
        id=${name}
        name=${name}
        type="checkbox"
        aria-describedby=${hint}
        ?checked=${value === true}
      />`;
    default:
      return html`<input
        id=${name}
        name=${name}
        type=${kind === "count" ? "number" : "text"}
        min="0"
        aria-describedby=${hint}
        .defaultValue=${String(value ?? "")}
      />`;
  }
}

/** A number and its unit, which is the largest that leaves the number whole. */
function duration({ t, word }: Locale, name: string, value: Value) {
  const units = Object.entries(UNITS).map(([unit, size]): [number, string] => [
    size,
    word("unit", unit),
  ]);
  if (name === "ttl") units.push([FOREVER, t("unit.forever")]);
  const seconds = typeof value === "number" ? value : undefined;
  const unit = units.findLast(([size]) => seconds && seconds % size === 0)?.[0] ?? 1;
  return html`<div class="inline">
    <input
      id=${name}
      name=${name}
      type="number"
      min="0"
      step="any"
      aria-describedby="${name}-hint"
      .defaultValue=${seconds === undefined || unit === FOREVER ? "" : String(seconds / unit)}
    />
    <select name="${name}-unit" aria-label=${t("unit")}>
      ${options(units, unit)}
    </select>
  </div>`;
}

function keyAsText(key: Value): string {
  return Array.isArray(key) ? key.join("\n") : String(key ?? "");
}

/** Return the settings that the form holds. Those that are empty are left out. */
export function readSettings(form: HTMLFormElement, before: Settings): Settings {
  const data = new FormData(form);
  const typed = (name: string) => ((data.get(name) as string | null) ?? "").trim();
  const read = (name: string, kind: Kind): Value => {
    const text = typed(name);
    const unit = Number(typed(`${name}-unit`));
    if (unit === FOREVER) return FOREVER;
    if (!text) return undefined;
    // A key of several parts stays one. As a single text it would match no earlier event.
    if (kind === "key") return text === keyAsText(before.key).trim() ? before.key : text;
    if (kind === "duration") return Number(text) * unit;
    if (kind === "count") return Number(text);
    return kind === "flag" ? true : text;
  };
  const fields = Object.values(SECTIONS).flatMap((section) => Object.entries(section));
  return Object.fromEntries(fields.map(([name, kind]) => [name, read(name, kind)]));
}
