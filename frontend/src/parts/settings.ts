/** The fields for the settings of `run_once.protect`, and what is typed in them. */

import { html } from "lit";
import { live } from "lit/directives/live.js";

import type { Locale } from "../locale";
import type { Settings } from "../types";

// The server's number for a time that never comes.
const FOREVER = 1e12;
const UNITS = { seconds: 1, minutes: 60, hours: 3600, days: 86400 };
const PERIODS = ["hour", "day", "week", "month"] as const;

/** A unit stands for a duration, and is the unit that its empty field offers. */
export type Kind = "key" | "period" | "script" | "count" | "flag" | "name" | keyof typeof UNITS;
export type Fields = Record<string, Kind>;

export const FIRST_FIELDS: Fields = {
  cooldown: "minutes",
  period: "period",
  window: "seconds",
  fallback: "script",
  ignore_dropouts: "flag",
};
export const ADVANCED_FIELDS: Record<string, Fields> = {
  duplicates: { key: "key", ttl: "hours" },
  recovery: {
    retries: "count",
    give_up_after: "minutes",
    verify_timeout: "seconds",
    breaker: "name",
    safe_to_repeat: "flag",
  },
  timing: { min_interval: "seconds", catch_up: "minutes", expect_every: "hours", in_order: "flag" },
};

/** What a field shows. The server reads the text, so that nothing typed is lost on the way. */
export interface Typed {
  text: string;
  unit?: string;
}

/** Show a stored setting. A duration gets the largest unit that leaves its number whole. */
export function asTyped(kind: Kind, value: Settings[string]): Typed {
  if (!(kind in UNITS)) {
    return {
      text: Array.isArray(value) ? value.join("\n") : String(value === false ? "" : (value ?? "")),
    };
  }
  if (typeof value !== "number") return { text: "", unit: kind };
  if (value === FOREVER) return { text: "", unit: "forever" };
  const fitting = Object.entries(UNITS).findLast(([, size]) => value && value % size === 0);
  const [unit, size] = fitting ?? ["seconds", 1];
  return { text: String(value / size), unit };
}

/** The text for the server. A unit that was typed after the number wins over the list's. */
export function asWritten({ text, unit }: Typed): string {
  const typed = text.trim();
  const needsUnit = unit === "forever" || (unit && /[^a-z]$/i.test(typed));
  return needsUnit ? `${typed} ${unit}`.trim() : typed;
}

export interface Control {
  name: string;
  kind: Kind;
  typed: Typed;
  invalid: boolean;
  /** The names of the scripts, by entity id. */
  scripts: Record<string, string>;
  change: (typed: Typed) => void;
}

type Choice = [value: string, text: string];
type Change = (event: { target: HTMLInputElement }) => void;

function options(choices: Choice[], chosen?: string) {
  return choices.map(
    ([value, text]) =>
      html`<option value=${value} .selected=${live(value === chosen)}>${text}</option>`,
  );
}

function choicesOf({ t, compare }: Locale, { kind, typed, scripts }: Control): Choice[] {
  if (kind === "period") {
    return [["", t("period.none")], ...PERIODS.map((it): Choice => [it, t(`period.${it}`)])];
  }
  // A script that has been deleted must still show, with its error.
  const all = typed.text ? { [typed.text]: typed.text, ...scripts } : scripts;
  return [["", t("script.none")], ...Object.entries(all).sort(([, a], [, b]) => compare(a, b))];
}

export function control(locale: Locale, field: Control) {
  const { name, kind, typed, invalid, change } = field;
  const notes = `${name}-notes`;
  const onText: Change = ({ target }) => change({ ...typed, text: target.value });
  switch (kind) {
    case "key":
      return html`<textarea
        id=${name}
        class="code"
        rows="2"
        spellcheck="false"
        autocapitalize="off"
        aria-describedby=${notes}
        aria-invalid=${invalid}
        .value=${live(typed.text)}
        @input=${onText}
      ></textarea>`;
    case "period":
    case "script":
      return html`<select
        id=${name}
        aria-describedby=${notes}
        aria-invalid=${invalid}
        @change=${onText}
      >
        ${options(choicesOf(locale, field), typed.text)}
      </select>`;
    case "flag": {
      const onTick: Change = ({ target }) => change({ text: target.checked ? "true" : "" });
      return html`<input
        id=${name}
        type="checkbox"
        aria-describedby=${notes}
        aria-invalid=${invalid}
        .checked=${live(!!typed.text)}
        @change=${onTick}
      />`;
    }
    default:
      // Not of the type `number`, which drops a decimal comma and so reads 1,5 as 15.
      return html`<div class="inline">
        <input
          id=${name}
          inputmode=${kind === "name" ? "text" : "decimal"}
          autocomplete="off"
          aria-describedby=${notes}
          aria-invalid=${invalid}
          .value=${live(typed.text)}
          @input=${onText}
        />
        ${typed.unit && unitList(locale, field)}
      </div>`;
  }
}

function unitList({ t, word }: Locale, { name, typed, change }: Control) {
  const units = [...Object.keys(UNITS), ...(name === "ttl" ? ["forever"] : [])];
  const choices = units.map((unit): Choice => [unit, word("unit", unit)]);
  const onUnit: Change = ({ target }) => change({ ...typed, unit: target.value });
  return html`<select name="${name}-unit" aria-label=${t("unit")} @change=${onUnit}>
    ${options(choices, typed.unit)}
  </select>`;
}
