/** What happened to an operation, in the order of time. */

import { html, nothing } from "lit";

import type { Locale } from "../locale";
import type { App } from "../pages/page";
import type { Delivery, Duplicate, Letter, Names, Operation, Step, Stopped, Story } from "../types";
import { joined, type Tone } from "./basics";
import { comparison, stepText, toneOf } from "./details";
import { stepName, stoppedText, targetsText, triggerText, waitingText } from "./words";

interface Moment {
  at?: string;
  tone: Tone;
  text: string;
  details?: unknown;
}

const small = (text?: string | false | null) => (text ? html`<small>${text}</small>` : nothing);

export function timeline(
  app: App,
  operation: Operation,
  { letter, duplicates, names = {} }: Story,
  actionName?: (action: string) => string,
) {
  const { locale } = app;
  const { t } = locale;
  const { steps, trigger, waiting, last_duplicate: last } = operation;
  const stopped: (Moment & { at: string })[] = duplicates.map((it) =>
    duplicateMoment(app, it, names),
  );
  // Both sides are kept for a key's latest duplicates only.
  if (last && !duplicates.some((it) => it.at === last.at))
    stopped.push(stoppedMoment(app, last, names));
  const between = [
    ...steps.map((step) => {
      const text = [stepName(app, step, actionName), targetsText(step.targets, names)];
      return stepMoment(locale, step, text.filter(Boolean).join(": "), operation.attempts > 1);
    }),
    ...(waiting ? [] : [endMoment(locale, operation, letter)]),
    ...stopped,
  ].sort((a, b) => Date.parse(a.at) - Date.parse(b.at));
  const start = trigger ? triggerText(app, trigger, names) : t("arrived");
  const moments: Moment[] = [
    { at: operation.at, tone: "neutral", text: start, details: small(trigger && t("started")) },
    ...between,
  ];

  const count = operation.duplicates - stopped.length;
  if (count > 0) moments.push({ tone: "neutral", text: t("duplicates.more", { count }) });
  if (waiting) {
    const [text, times] = waitingText(app, waiting, names);
    moments.push({ tone: "info", text, details: small(times) });
  }

  return html`<ol class="timeline">
    ${moments.map(
      ({ at, tone, text, details }) =>
        html`<li class=${tone}>
          <span>${text}</span>
          ${at ? html`<time datetime=${at}>${locale.exactTime(at)}</time>` : nothing} ${details}
        </li>`,
    )}
  </ol>`;
}

function stepMoment(locale: Locale, step: Step, text: string, numbered: boolean) {
  const { t, word } = locale;
  const attempt = numbered && t("attempt.number", { number: step.attempt });
  return {
    at: step.at,
    tone: toneOf(step.result),
    text,
    details: small(
      joined(attempt, word("result", step.result), step.error, stepText(locale, step)),
    ),
  };
}

function endMoment({ word }: Locale, operation: Operation, letter: Letter | null) {
  const { updated_at, error, steps } = operation;
  // Done by a person's word is not the same as done by a run.
  const outcome = letter?.resolution === "resolved" ? letter.resolution : operation.outcome;
  const told = !error || steps.some((step) => step.error?.startsWith(error));
  return {
    at: updated_at,
    tone: toneOf(outcome),
    text: word("outcome", outcome),
    details: small(!told && error),
  };
}

function stoppedMoment(app: App, stopped: Partial<Stopped> & { at: string }, names: Names) {
  const { at, trigger, why, until = null } = stopped;
  const { t } = app.locale;
  const event = trigger && triggerText(app, trigger, names);
  return {
    at,
    tone: "neutral" as const,
    text: event ? t("duplicate.named", { event }) : t("duplicate.stopped"),
    details: small(why && stoppedText(app, { why, until })),
  };
}

function duplicateMoment(app: App, duplicate: Duplicate, names: Names) {
  const { locale } = app;
  const { winner, refused, same_data, why = "same_key" } = duplicate;
  const moment = stoppedMoment(app, { ...duplicate, at: refused.at }, names);
  const { t, exactTime } = locale;
  const table = comparison<Delivery>(
    locale,
    [t("duplicate.first"), t("duplicate.this")],
    [winner, refused],
    [
      [t("time"), (it) => it.at && exactTime(it.at)],
      [t("trigger"), (it) => it.trigger],
      [t("trigger_id"), (it) => it.trigger_id],
      [t("context"), (it) => it.context_id],
      [t("digest"), (it) => it.data_digest],
      [t("instance"), (it) => it.instance],
    ],
  );
  // A period, a cooldown or a window is meant to stop different events.
  const differs = why === "same_key" && refused.data_digest && !same_data;
  return {
    ...moment,
    details: html`${moment.details} ${small(!!differs && t("duplicate.different"))}
      <details>
        <summary>${t("compare")}</summary>
        ${table}
      </details>`,
  };
}
