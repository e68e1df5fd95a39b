import { html, nothing } from "lit";

import { define } from "../home-assistant";
import { alert, empty, lines } from "../parts/basics";
import { chart, summary } from "../parts/chart";
import { editorLink } from "../parts/details";
import { findingView } from "../parts/findings";
import { Switches, whyNoSwitch } from "../parts/protection";
import { recentRuns } from "../parts/runs";
import { Query } from "../query";
import { domainOf, listUrl } from "../route";
import type { Automation, Automations, Diagnosis } from "../types";
import { Page } from "./page";
import "./settings";

/** One automation or script: its protection, its last 30 days, its findings and its settings. */
class AutomationPage extends Page {
  private readonly automation: Query<Automations> = new Query(
    this,
    () => this.app.api.ask("automations", { entity_id: this.app.route.id }),
    { again: () => 30 },
  );
  private readonly diagnosis = new Query(this, () => this.diagnose(), { costly: true });
  private readonly refresh = async (): Promise<void> => {
    await Promise.all([this.automation.refresh(), this.diagnosis.refresh()]);
  };
  private readonly switches = new Switches(this, this.refresh);

  private async diagnose(): Promise<Diagnosis | undefined> {
    const { api, route, locale } = this.app;
    if (domainOf(route.id ?? "") === "script") return undefined;
    return api.ask("diagnose", { entity_id: route.id, language: locale.language });
  }

  protected content() {
    return this.loaded(this.automation, ({ items: [automation], days }) => {
      if (!automation) return empty("robot-off-outline", this.app.locale.t("automation.gone"));
      return [
        this.overview(automation, days),
        recentRuns(this.app, automation.scope),
        this.loaded(this.diagnosis, (diagnosis) => this.findings(diagnosis)),
        this.settings(automation),
      ];
    });
  }

  private overview(automation: Automation, days: string[]) {
    const { locale, status } = this.app;
    const { t, day } = locale;
    const { title, scope, obstacle } = automation;
    const on = this.switches.isOn(automation);
    const state =
      whyNoSwitch(locale, automation) ??
      t(on ? (obstacle ? "protected.later" : "protected") : "protected.not");
    const count = status.scopes?.find((it) => it.scope === scope)?.letters;
    const letters = listUrl("letters", { scope });
    const past = html`<div class="month">
      <p>${t("last_30_days")}: ${summary(locale, automation)}</p>
      ${chart(locale, automation, days)}
      <p class="axis hint"><span>${day(days[0] ?? "")}</span> <span>${t("today")}</span></p>
    </div>`;
    return html`<section class="box padded">
      <div class="head">
        <h2>${lines(title, state)}</h2>
        ${this.switches.view(automation)}
      </div>
      ${obstacle && alert(obstacle === "off" ? "warning" : "error", t(`cannot_run.${obstacle}.text`))}
      ${Object.keys(automation.counts).length ? past : nothing}
      <p class="links">
        ${count ? html`<a href=${letters}>${t("letters.count", { count })}</a>` : nothing}
        <a href=${listUrl("history", { scope })}>${t("open.history")}</a>
        ${editorLink(locale, automation)}
      </p>
    </section>`;
  }

  private findings(diagnosis?: Diagnosis) {
    if (!diagnosis) return nothing;
    const { t } = this.app.locale;
    const { findings, inconclusive } = diagnosis;
    return html`<section class="box padded" aria-labelledby="diagnose">
      <div class="head">
        <h2 id="diagnose">${t("diagnose.title")}</h2>
        ${this.action(t("diagnose.again"), () => this.diagnosis.refresh())}
      </div>
      ${findings.map((finding) => findingView(this, finding, this.refresh))}
      ${inconclusive.map(({ why }) => html`<p>${why}</p>`)}
      ${findings.length || inconclusive.length ? nothing : html`<p>${t("diagnose.nothing")}</p>`}
    </section>`;
  }

  private settings(automation: Automation) {
    if (automation.claims || !automation.item_id) return nothing;
    return html`<run-once-settings
      .app=${this.app}
      .automation=${automation}
      .reload=${this.refresh}
    ></run-once-settings>`;
  }
}

define("run-once-automation", AutomationPage);
