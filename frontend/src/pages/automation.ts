import { html, nothing } from "lit";
import { state } from "lit/decorators.js";
import { keyed } from "lit/directives/keyed.js";

import { define } from "../home-assistant";
import { empty, lines } from "../parts/basics";
import { chart, summary } from "../parts/chart";
import { editorLink } from "../parts/details";
import { findingView } from "../parts/findings";
import { protectionSwitch, whyNoSwitch } from "../parts/protection";
import { recentRuns } from "../parts/runs";
import { readSettings, settingsFields } from "../parts/settings";
import { Query } from "../query";
import { domainOf, listUrl } from "../route";
import type { Automation, Automations, Diagnosis } from "../types";
import { Page } from "./page";

/** One automation or script: its protection, its last 30 days, its findings and its settings. */
class AutomationPage extends Page {
  @state() private saved = false;
  private readonly automation: Query<Automations> = new Query(
    this,
    () => this.app.api.ask("automations", { entity_id: this.app.route.id }),
    { again: () => 30 },
  );
  private readonly diagnosis = new Query(this, () => this.diagnose(), { costly: true });
  private readonly labels = new Query(this, () => this.app.api.texts("services"), { costly: true });

  private async diagnose(): Promise<Diagnosis | undefined> {
    const { api, route, locale } = this.app;
    if (domainOf(route.id ?? "") === "script") return undefined;
    return api.ask("diagnose", { entity_id: route.id, language: locale.language });
  }

  private async refresh(): Promise<void> {
    await Promise.all([this.automation.refresh(), this.diagnosis.refresh()]);
  }

  protected content() {
    return this.loaded(this.automation, ({ items: [automation], days }) => {
      if (!automation) return empty("robot-off-outline", this.app.locale.t("automation.gone"));
      return [
        this.overview(automation, days),
        recentRuns(this.app, automation.scope),
        this.loaded(this.diagnosis, (diagnosis) => this.findings(diagnosis)),
        whyNoSwitch(this.app.locale, automation) ? nothing : this.settings(automation),
      ];
    });
  }

  private overview(automation: Automation, days: string[]) {
    const { locale, status } = this.app;
    const { t, day } = locale;
    const { title, scope, labelled } = automation;
    const state = whyNoSwitch(locale, automation) ?? t(labelled ? "protected" : "protected.not");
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
        ${protectionSwitch(this, automation, () => this.refresh())}
      </div>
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
      ${findings.map((finding) => findingView(this, finding, () => this.refresh()))}
      ${inconclusive.map(({ why }) => html`<p>${why}</p>`)}
      ${findings.length || inconclusive.length ? nothing : html`<p>${t("diagnose.nothing")}</p>`}
    </section>`;
  }

  private settings({ entity_id, settings, labelled }: Automation) {
    const { api, locale } = this.app;
    const { t } = locale;
    const save = (event: SubmitEvent) => {
      event.preventDefault();
      const wanted = readSettings(event.target as HTMLFormElement, settings);
      void this.perform(async () => {
        await api.protect(entity_id, wanted);
        await this.refresh();
        this.saved = true;
      });
    };
    // Only other stored settings replace what has been typed.
    const fields = this.loaded(this.labels, (labels) =>
      keyed(JSON.stringify(settings), settingsFields(locale, labels, settings)),
    );
    return html`<form
      class="box padded"
      aria-labelledby="settings"
      @submit=${save}
      @input=${() => (this.saved = false)}
    >
      <h2 id="settings">${lines(t("settings"), t("settings.hint"))}</h2>
      ${fields}
      <div class="buttons">
        <button class="loud" aria-disabled=${this.busy}>
          ${t(labelled ? "save" : "save_and_protect")}
        </button>
        <span role="status">${this.saved ? t("saved") : nothing}</span>
      </div>
    </form>`;
  }
}

define("run-once-automation", AutomationPage);
