/** What protection does for each step, and which recent runs it takes for duplicates. */

import { html, nothing } from "lit";

import type { Locale } from "../locale";
import type { App } from "../pages/page";
import type { Automation, PlannedCall, PlannedStep, RecentRun, StepPreview } from "../types";
import { badge, joined, lines } from "./basics";
import { traceLink } from "./details";
import { stepName, targetsText } from "./words";

const UNITS = { hour: 3600, minute: 60, second: 1 };

function duration({ language }: Locale, seconds: number): string {
  const fits = Object.entries(UNITS).find(([, length]) => seconds && seconds % length === 0);
  const [unit, length] = fits ?? ["second", 1];
  return (seconds / length).toLocaleString(language, { style: "unit", unit, unitDisplay: "long" });
}

function retrying(locale: Locale, call: PlannedCall, retries: number | null): string {
  const { t } = locale;
  const [time, longest] = call.limits.map((it) => duration(locale, it));
  if (!call.is_retried) return t("preview.not_retried");
  if (!time) return t("preview.endless");
  const retried = retries ? t("preview.retries", { count: retries }) : t("preview.retried");
  const late = longest ? t("preview.range", { time, longest }) : t("preview.late", { time });
  return `${retried} ${late}`;
}

function outlook(locale: Locale, call: PlannedCall, retries: number | null): string {
  const { t } = locale;
  const told = call.is_urgent ? "urgent" : call.may_be_urgent ? "maybe_urgent" : undefined;
  const sentences = [
    !call.leaves_letter && t("preview.goes_on"),
    retrying(locale, call, retries),
    call.if_unsure !== "noted" && t(`preview.${call.if_unsure}`),
    call.is_watched && t("preview.watched"),
    told && t(`preview.${told}`),
    call.is_open && t("preview.open"),
  ];
  return sentences.filter(Boolean).join(" ");
}

export function stepsView(app: App, preview: StepPreview, actionName?: (action: string) => string) {
  const { locale } = app;
  const { t } = locale;
  const line = (step: PlannedStep) => {
    const name = stepName(app, step, actionName) || t("step");
    const text =
      step.role === "call" ? outlook(locale, step, preview.retries) : t(`preview.${step.role}`);
    return html`<li style="--depth: ${Math.min(step.depth, 3)}">
      <p><b>${joined(name, targetsText(step.targets, preview.names))}</b></p>
      <p>${text}</p>
    </li>`;
  };
  if (!preview.steps.length) return html`<p>${t("preview.no_steps")}</p>`;
  return html`<ol class="planned">
      ${preview.steps.map(line)}
    </ol>
    ${preview.has_more ? html`<p>${t("preview.more")}</p>` : nothing}
    <small>${t("preview.wanted")}</small>`;
}

export function runsView({ locale }: App, automation: Automation, runs: RecentRun[]) {
  const { t, word, time } = locale;
  const count = runs.filter((it) => it.duplicate).length;
  const line = (run: RecentRun) => {
    const source = word("started", run.trigger_platform ?? "manual");
    const why = run.why && word("stopped", run.why);
    const verdict = run.duplicate ? "yes" : run.duplicate === null ? "unknown" : "no";
    return html`<li class="inline wrapping">
      ${lines(time(run.time), why ?? source)}
      ${badge(t(`preview.duplicate.${verdict}`), run.duplicate ? "warning" : "neutral")}
      ${traceLink(t("open.trace"), { ...automation, run_id: run.run_id })}
    </li>`;
  };
  if (!runs.length) return html`<p>${t("preview.no_runs")}</p>`;
  const summary = count
    ? t("preview.duplicates", { count, total: runs.length })
    : t("preview.no_duplicates", { count: runs.length });
  return html`<details>
    <summary>${summary}</summary>
    <ol class="planned">
      ${runs.map(line)}
    </ol>
  </details>`;
}
