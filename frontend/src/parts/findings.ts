/** The findings of the house or of one automation, each with its evidence and its button. */

import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";

import type { Locale } from "../locale";
import type { Page } from "../pages/page";
import { Query } from "../query";
import { editorUrl, itemUrl } from "../route";
import type { Evidence, Finding, Findings } from "../types";
import { alert, iconButton, joined, lines } from "./basics";
import { comparison, traceLink } from "./details";

export class FindingList {
  readonly query: Query<Findings>;
  /** What the latest press has done. Its finding has gone, so this takes the focus. */
  private done?: string;

  /** On an automation's page, the list has only the findings of that automation. */
  constructor(
    private readonly page: Page,
    private readonly onChange?: () => Promise<void>,
  ) {
    const load = () => {
      const { api, locale, route } = page.app;
      return api.ask("findings", { entity_id: route.id, language: locale.language });
    };
    this.query = new Query(page, load, { again: () => 10 });
  }

  report() {
    const forget = () => {
      this.done = undefined;
      this.page.requestUpdate();
    };
    const close = iconButton("close", this.page.app.locale.t("dismiss"), forget);
    const content = this.done && alert("success", this.done, close);
    return html`<div class="reports" role="status" tabindex="-1">${content}</div>`;
  }

  view({ findings }: Findings, named: boolean) {
    return repeat(
      findings,
      (it) => it.id,
      (it) => this.finding(it, named),
    );
  }

  dismissed({ dismissed }: Findings) {
    const { t } = this.page.app.locale;
    const row = (finding: Finding) => {
      const { name, title, summary } = finding;
      const label = t("finding.bring_back");
      const back = () => this.dismiss(finding, false);
      return html`<li class="inline wrapping">
        ${lines(joined(name, title), summary)}
        ${this.page.action(label, back, "", `${label}: ${joined(name, title)}`)}
      </li>`;
    };
    if (!dismissed.length) return nothing;
    return html`<details>
      <summary>${t("finding.dismissed", { count: dismissed.length })}</summary>
      <ol class="planned">
        ${repeat(dismissed, (it) => it.id, row)}
      </ol>
    </details>`;
  }

  private finding(finding: Finding, named: boolean) {
    const { locale } = this.page.app;
    const { t, time } = locale;
    const { entity_id, name, title, count, evidence } = finding;
    const link = html`<a href=${itemUrl("automations", entity_id)}>${name}</a>: `;
    const seen = t("finding.times", { count, time: time(finding.last_seen) });
    const details = html`<details>
      <summary>${t("finding.evidence", { count: evidence.length })}</summary>
      ${runs(locale, evidence)}
    </details>`;
    const dismiss = () => void this.page.perform(() => this.dismiss(finding, true));
    const close = iconButton("close", t("finding.dismiss", { name, title }), dismiss);
    const content = html`<p><b>${named ? link : nothing}${title}</b><br /><small>${seen}</small></p>
      <p>${finding.summary}</p>
      <p>${t(finding.label_helps ? "finding.helps" : "finding.no_help")} ${finding.cure}</p>
      ${evidence.length ? details : nothing} ${this.button(finding)}`;
    return html`<article aria-label=${joined(name, title)}>
      ${alert(finding.severity, content, finding.action === "dismiss" ? nothing : close)}
    </article>`;
  }

  private button(finding: Finding) {
    const label = this.page.app.locale.t(`finding.do.${finding.action}`);
    switch (finding.action) {
      case "edit":
        return html`<a class="loud button" href=${editorUrl(finding)}>${label}</a>`;
      case "cancel":
        return this.page.action(label, () => this.cancel(finding), "loud");
      case "dismiss":
        return this.page.action(label, () => this.dismiss(finding, true), "filled");
      case "protect":
      case "apply_setting":
        return this.page.action(label, () => this.cure(finding), "loud");
    }
  }

  private async cure({ name, protect }: Finding): Promise<void> {
    if (!protect) return;
    const { api, locale } = this.page.app;
    const { entity_id, ...changes } = protect;
    await this.change(api.changeSettings(entity_id, changes), locale.t("finding.cured", { name }));
  }

  private async cancel({ id, name }: Finding): Promise<void> {
    const { api, locale } = this.page.app;
    const { t } = locale;
    const yes = await this.page.confirm({
      title: t("finding.cancel.title"),
      about: name,
      text: t("finding.cancel.text"),
      yes: t("finding.cancel.yes"),
      danger: true,
    });
    if (!yes) return;
    const request = api.ask("cancel_stuck_run", { finding_id: id });
    await this.change(request, t("finding.cancelled", { name }));
  }

  private dismiss({ id, comes_back }: Finding, dismissed: boolean): Promise<void> {
    const { api, locale } = this.page.app;
    const done = dismissed ? `${locale.t("finding.gone")} ${comes_back}` : locale.t("finding.back");
    return this.change(api.ask("dismiss_finding", { finding_id: id, dismissed }), done);
  }

  private async change(request: Promise<unknown>, done: string): Promise<void> {
    this.done = undefined;
    try {
      await request;
      this.done = done;
    } finally {
      await Promise.all([this.query.refresh(), this.onChange?.()]);
    }
  }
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
