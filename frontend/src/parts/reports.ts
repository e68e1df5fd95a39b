/** Says what came of a replay or a close, and offers to force what was held back. */

import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";

import type { Page } from "../pages/page";
import { listUrl } from "../route";
import { isRunning, type Report, type Settling, type Target } from "../settling";
import type { Failure, ReplayProgress } from "../types";
import { alert, iconButton, type Tone } from "./basics";
import { errorText } from "./details";

const FORCEABLE = ["in_doubt", "replaced", "done_since", "pair", "touched", "conditions"] as const;
type Forceable = (typeof FORCEABLE)[number];

/** What a forced replay would get past, if it would help. */
export function obstacleToForce({ reason, obstacle }: Failure): Forceable | undefined {
  if (reason === "in_doubt") return reason;
  return obstacle === "conditions" ? obstacle : undefined;
}

export function forceButton(page: Page, settling: Settling, target: Target, past: Forceable) {
  const { t } = page.app.locale;
  const force = async () => {
    const yes = await page.confirm({
      title: t("confirm.force", { count: target.ids.length }),
      about: target.name,
      text: t("explain.force"),
      warning: t(`force.${past}`),
      yes: t("force"),
      danger: true,
    });
    if (yes) await settling.force(target);
  };
  return page.action(t("force"), force, "filled danger");
}

export function reports(page: Page, settling: Settling) {
  // A screen reader announces changes only in a region that was there before.
  return html`<div class="reports" role="status" tabindex="-1">
    ${repeat(
      settling.reports,
      (report) => report,
      (report) => reportView(page, settling, report),
    )}
  </div>`;
}

function reportView(page: Page, settling: Settling, report: Report) {
  const { locale } = page.app;
  const { t, word } = locale;
  const { name, action, done, progress } = report;
  const trouble = (text: string, ids: string[], past?: Forceable) =>
    html`<p>${text}</p>
      ${past && forceButton(page, settling, { name, ids }, past)}`;

  const skipped = Object.entries(report.skipped).map(([why, ids]) => {
    const named = { pair: report.calls, touched: report.touches }[why]?.join("; ") ?? "";
    const text = `${t(`skipped.${action}`, { count: ids.length })} ${word("why", why)} ${named}`;
    const past = FORCEABLE.find((it) => it === why);
    const breakers = html`<p><a href=${listUrl("breakers")}>${t("open.breakers")}</a></p>`;
    return [trouble(text, ids, past), why === "breaker" ? breakers : nothing];
  });
  const failed = (progress?.failed ?? []).map((it) => {
    const text = t("replay.failed", { count: it.ids.length, error: errorText(locale, it) });
    return trouble(text, it.ids, isRunning(report) ? undefined : obstacleToForce(it));
  });
  const closed =
    action !== "replay" && !progress && done.length
      ? html`<p>
          ${t(`done.${action}`, { count: done.length })}
          ${report.isCut ? t("rest.skipped") : nothing}
        </p>`
      : nothing;
  return alert(
    toneOf(report),
    html`<p class="about">${name}</p>
      ${closed} ${progress && progressView(page, progress, done.length)} ${failed} ${skipped}`,
    iconButton("close", t("dismiss"), () => settling.dismiss(report)),
  );
}

function progressView(page: Page, { pending, setback, closed }: ReplayProgress, total: number) {
  const { locale } = page.app;
  const { t } = locale;
  const ended = total - pending.length;
  const { done = 0, goes_on = 0, resolved = 0, ...otherwise } = closed;
  const others = Object.values(otherwise).reduce((sum, count) => sum + count, 0);
  const running = t("replay.running", { count: total, ended });
  return [
    pending.length
      ? html`<p>${running}</p>
          <progress aria-label=${running} max=${total} value=${ended}></progress>`
      : nothing,
    pending.length && setback
      ? html`<p>${t("replay.setback", { error: errorText(locale, setback) })}</p>`
      : nothing,
    done ? html`<p>${t("replay.done", { count: done })}</p>` : nothing,
    goes_on ? html`<p>${t("replay.goes_on", { count: goes_on })}</p>` : nothing,
    resolved ? html`<p>${t("done.resolve", { count: resolved })}</p>` : nothing,
    others ? html`<p>${t("replay.closed", { count: others })}</p>` : nothing,
  ];
}

function toneOf(report: Report): Tone {
  if (report.progress?.failed.length) return "error";
  if (report.isCut || Object.keys(report.skipped).length) return "warning";
  if (!isRunning(report)) return "success";
  return report.progress?.setback ? "warning" : "info";
}
