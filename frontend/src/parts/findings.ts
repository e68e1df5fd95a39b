/** What Diagnose found for one automation, with its evidence and its cure. */

import { html, nothing } from "lit";

import type { Locale } from "../locale";
import type { Page } from "../pages/page";
import type { Evidence, Finding } from "../types";
import { alert } from "./basics";
import { comparison, traceLink } from "./details";

/** The button that applies a finding's cure, if settings are the cure. */
function cureButton(page: Page, { protect }: Finding, done: () => Promise<void>) {
  if (!protect) return nothing;
  const { entity_id, ...changes } = protect;
  const apply = () => page.app.api.changeSettings(entity_id, changes).then(done);
  return page.action(page.app.locale.t("cure.apply"), apply, "loud");
}

export function findingView(page: Page, finding: Finding, done: () => Promise<void>) {
  const { locale } = page.app;
  const { t } = locale;
  const times = t("finding.times", { count: finding.count });
  const evidence = html`<details>
    <summary>${t("compare")}</summary>
    ${runs(locale, finding.evidence)}
  </details>`;
  return alert(
    finding.stopped ? "info" : "warning",
    html`<p><b>${finding.title}</b> <small>${times}</small></p>
      <p>${finding.summary}</p>
      <p>${finding.cure}</p>
      ${finding.evidence.length > 1 ? evidence : nothing} ${cureButton(page, finding, done)}`,
  );
}

function runs(locale: Locale, evidence: Evidence[]) {
  const { t, exactTime } = locale;
  const headings = evidence.map((run, index) => {
    const text = t("run", { number: index + 1 });
    return traceLink(text, run) ?? text;
  });
  return comparison(locale, headings, evidence, [
    [t("time"), (it) => it.time && exactTime(it.time)],
    [t("automation"), (it) => it.entity_id],
    [t("trigger"), (it) => it.trigger_platform],
    [t("trigger_id"), (it) => it.trigger_id],
    [t("context"), (it) => it.context_id],
    [
      t("data"),
      ({ data }) => (data == null || typeof data === "string" ? data : JSON.stringify(data)),
    ],
    [t("mode"), (it) => it.mode],
    [t("instance"), (it) => it.instance],
  ]);
}
