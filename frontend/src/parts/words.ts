/** The history's triggers, steps, waits and duplicates, in the reader's words. */

import type { App } from "../pages/page";
import type { Names, OperationRow, Step, Stopped, Waiting } from "../types";
import { joined, readableKey } from "./basics";

const CHANGE = /^(?:(.*?) )?→ (.*?)(?: for (\d.*))?$/;

/** Its source is an entity or a kind of trigger, and a state's detail is "off → on". */
export function triggerText({ api, locale }: App, trigger: string, names: Names): string {
  const [source = "", ...rest] = trigger.split(": ");
  const name = names[source] ?? locale.word("started", source);
  const detail = rest.join(": ");
  const [, before, after, duration] = CHANGE.exec(detail) ?? [];
  if (!after) return detail ? `${name}: ${locale.word("moment", detail)}` : name;
  const states = [before && api.stateText(source, before), "→", api.stateText(source, after)];
  const change = `${name}: ${states.filter(Boolean).join(" ")}`;
  return duration ? locale.t("trigger.for", { change, duration }) : change;
}

export function targetsText(targets: string[], names: Names): string {
  return targets.map((target) => names[target] ?? target).join(", ");
}

/** The server's plain words are English. Those that are not ours, Home Assistant translates. */
export function stepName(
  { locale }: App,
  step: Pick<Step, "name" | "alias" | "action">,
  actionName?: (action: string) => string,
) {
  if (step.alias) return step.alias;
  const ours = locale.word("step_name", step.name.toLowerCase());
  return ours === step.name.toLowerCase() ? (actionName?.(step.action) ?? "") || step.name : ours;
}

export function stoppedText(
  { locale }: App,
  { why, until }: Pick<Stopped, "why" | "until">,
): string {
  const { t, word, time } = locale;
  const end = until && t("stopped.until", { time: time(until) });
  return [word("stopped", why), end].filter(Boolean).join(" ");
}

/** What an open run waits for, and when it goes on. */
export function waitingText({ locale }: App, waiting: Waiting, names: Names): [string, string] {
  const { t, word, time } = locale;
  const { waits_for, targets, due_at, deadline } = waiting;
  const what = waits_for ? word("waits_for", waits_for) : t("outcome.running");
  const devices = waits_for === "entity" && targetsText(targets, names);
  const times = joined(
    due_at && t("waiting.due", { time: time(due_at) }),
    deadline && t("waiting.deadline", { time: time(deadline) }),
  );
  return [devices ? `${what}: ${devices}` : what, times];
}

/** Only a key that somebody has chosen tells a reader something. */
export function givenKey({ key, key_given }: OperationRow): string | undefined {
  return key_given ? readableKey(key) : undefined;
}
