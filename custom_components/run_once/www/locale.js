// Words, numbers and times as the user's profile asks for them.

import en from "./strings/en.js";
import es from "./strings/es.js";

const STRINGS = { en, es };

function hourCycle(format) {
  if (format === "system") {
    return new Intl.DateTimeFormat(undefined, { hour: "numeric" }).resolvedOptions().hourCycle;
  }
  return { 12: "h12", 24: "h23" }[format];
}

export function localeOf(hass) {
  const { language = "en", time_format, time_zone } = hass?.locale ?? {};
  const strings = STRINGS[language.split("-")[0]] ?? en;
  const numbers = new Intl.NumberFormat(language);
  const clock = {
    hour: "numeric",
    minute: "2-digit",
    second: "2-digit",
    hourCycle: hourCycle(time_format),
    timeZone: time_zone === "server" ? hass.config.time_zone : undefined,
  };
  const day = new Intl.DateTimeFormat(language, { timeZone: clock.timeZone });
  const today = new Intl.DateTimeFormat(language, clock);
  const dated = { ...clock, month: "short", day: "numeric" };
  const otherDay = new Intl.DateTimeFormat(language, dated);
  const exact = new Intl.DateTimeFormat(language, { ...dated, fractionalSecondDigits: 3 });

  return {
    /** Return a text. A pair of texts is the singular and the plural, by `count`. */
    t(key, values = {}) {
      const entry = strings[key] ?? key;
      const text = Array.isArray(entry) ? entry[values.count === 1 ? 0 : 1] : entry;
      return text.replace(/{(\w+)}/g, (_, name) =>
        typeof values[name] === "number" ? numbers.format(values[name]) : values[name],
      );
    },
    number: numbers.format,
    compare: new Intl.Collator(language, { numeric: true }).compare,
    time(iso) {
      const date = new Date(iso);
      return (day.format(date) === day.format() ? today : otherDay).format(date);
    },
    // Duplicates are often milliseconds apart.
    exactTime: (iso) => exact.format(new Date(iso)),
  };
}
