import { html, nothing } from "lit";

import { define } from "../home-assistant";
import { alert, empty, lines } from "../parts/basics";
import { chart, summary } from "../parts/chart";
import { editorLink } from "../parts/details";
import { FindingList } from "../parts/findings";
import { runsView, stepsView } from "../parts/preview";
import { isProtected, Switches, whyNoSwitch } from "../parts/protection";
import { recentRuns } from "../parts/runs";
import { Query } from "../query";
import { domainOf, listUrl } from "../route";
import type { Automation, Automations, RecentRun, StepPreview } from "../types";
import { Page } from "./page";
import "./settings";

type Preview = StepPreview & { runs?: RecentRun[] };

/** One automation or script: its last 30 days, its findings, its preview and its settings. */
class AutomationPage extends Page {
  private readonly automation: Query<Automations> = new Query(
    this,
    () => this.app.api.ask("automations", { entity_id: this.app.route.id }),
    { again: () => 30 },
  );
  private readonly findings: FindingList = new FindingList(this, () => this.refresh());
  private readonly preview: Query<Preview> = new Query(this, () => this.loadPreview(), {
    again: () => 30,
  });
  private readonly actionNames = new Query(this, () => this.app.api.actionNames(), {
    costly: true,
  });
  private readonly refresh = async (): Promise<void> => {
    const queries = [this.automation, this.findings.query, this.preview];
    await Promise.all(queries.map((it) => it.refresh()));
  };
  private readonly switches = new Switches(this, this.refresh);

  private async loadPreview(): Promise<Preview> {
    const { api, route } = this.app;
    const one = { entity_id: route.id ?? "" };
    const isScript = domainOf(one.entity_id) === "script";
    const [steps, recent] = await Promise.all([
      api.ask("preview_steps", one),
      isScript ? undefined : api.ask("preview_duplicates", one),
    ]);
    return { ...steps, ...recent };
  }

  protected content() {
    return this.loaded(this.automation, ({ items: [automation], days }) => {
      if (!automation) return empty("robot-off-outline", this.app.locale.t("automation.gone"));
      return [
        this.findings.report(),
        this.overview(automation, days),
        this.loaded(this.findings.query, (found) => [
          this.findings.view(found, false),
          this.findings.dismissed(found),
        ]),
        recentRuns(this.app, automation.scope),
        this.loaded(this.preview, (preview) => this.outlook(automation, preview)),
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

  private outlook(automation: Automation, preview: Preview) {
    const { app } = this;
    const { t } = app.locale;
    const { claims, item_id, obstacle } = automation;
    if (!item_id || obstacle === "invalid") return nothing;
    const steps = [
      stepsView(app, preview, this.actionNames.value),
      preview.runs && runsView(app, automation, preview.runs),
    ];
    return html`<section class="box padded" aria-labelledby="preview">
      <h2 id="preview">${t(isProtected(automation) ? "preview.title.on" : "preview.title")}</h2>
      ${claims ? html`<p>${t("preview.claims")}</p>` : steps}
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
