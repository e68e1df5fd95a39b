import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";

import { define } from "../home-assistant";
import { alert, badge, empty, lines, shorten, toggle } from "../parts/basics";
import { chart, summary } from "../parts/chart";
import { pager, searchBox } from "../parts/lists";
import { isProtected, Switches, whyNoSwitch } from "../parts/protection";
import { Query } from "../query";
import { domainOf, itemUrl, offsetOf } from "../route";
import type { Automation, Automations, Findings } from "../types";
import { Page } from "./page";

const PAGE_SIZE = 50;

/** All automations and scripts, each with the switch that protects it. */
class AutomationsPage extends Page {
  private readonly automations: Query<Automations> = new Query(
    this,
    () => this.app.api.ask("automations", {}),
    {
      again: () => 30,
    },
  );
  private readonly found: Query<Findings> = new Query(
    this,
    () => this.app.api.ask("findings", { language: this.app.locale.language }),
    { costly: true },
  );
  private readonly switches: Switches = new Switches(this, () => this.automations.refresh());
  /** Those that were protected when the page opened. A row must not move under its switch. */
  private onTop?: Set<string>;

  protected content() {
    return this.loaded(this.automations, ({ items, days }) => this.list(items, days));
  }

  private list(all: Automation[], days: string[]) {
    const { locale, route } = this.app;
    const { t, compare } = locale;
    if (!all.length) return empty("robot-outline", t("automations.none"), t("automations.create"));
    const onTop = (this.onTop ??= new Set(all.filter(isProtected).map((it) => it.entity_id)));
    const rank = (it: Automation) => Number(!onTop.has(it.entity_id));
    const search = (route.params.q ?? "").trim().toLowerCase();
    const found = all
      .filter((it) => `${it.title} ${it.entity_id}`.toLowerCase().includes(search))
      .sort((a, b) => rank(a) - rank(b) || compare(a.title, b.title));
    const offset = offsetOf(route, PAGE_SIZE);
    const start = html`<p class="about">${t("start.title")}</p>
      <p>${t("start.text")}</p>`;
    const rows = repeat(
      found.slice(offset, offset + PAGE_SIZE),
      (it) => it.entity_id,
      (it) => this.row(it, days),
    );
    return html`
      ${onTop.size ? nothing : alert("info", start)}
      <div class="filters">${searchBox(this.app, t("search.name"))}</div>
      ${
        found.length
          ? html`<ul class="box">
              ${this.selectAll(found)} ${rows}
            </ul>`
          : empty("filter-outline", t("no_match"))
      }
      ${pager(this.app, found.length, undefined, PAGE_SIZE)}
    `;
  }

  /** One switch for all that the search has found, on every page of the list. */
  private selectAll(found: Automation[]) {
    const { locale } = this.app;
    const { t } = locale;
    const all = found.filter((it) => !whyNoSwitch(locale, it));
    if (all.length < 2) return nothing;
    const on = all.every((it) => this.switches.isOn(it));
    const changing = all.filter((it) => this.switches.isOn(it) === on);
    const change = on ? "all.off" : "all.on";
    const press = async () => {
      const yes = await this.confirm({
        title: t(`${change}.title`, { count: changing.length }),
        about: shorten(changing.map((it) => it.title).join(", "), 200),
        text: t(`${change}.text`),
        yes: t(`${change}.yes`),
        danger: on,
      });
      if (yes) await this.switches.turn(changing, !on);
    };
    return html`<li class="with-switch">
      <div class="row">${lines(t("all.select"), t("all.count", { count: all.length }))}</div>
      ${toggle(t("all.select"), on, () => void press())}
    </li>`;
  }

  private row(automation: Automation, days: string[]) {
    const { locale, status } = this.app;
    const { t } = locale;
    const { entity_id, title, scope, counts, claims, obstacle } = automation;
    const hasHistory = Object.keys(counts).length > 0;
    const letters = status.scopes?.find((it) => it.scope === scope)?.letters ?? 0;
    const findings = this.found.value?.findings ?? [];
    const finding = findings.find((it) => it.entity_id === entity_id);
    const state = isProtected(automation) || hasHistory ? summary(locale, automation) : undefined;
    const text = lines(
      title,
      domainOf(entity_id) === "script" && t("script"),
      state,
      !claims && whyNoSwitch(locale, automation),
    );
    return html`<li class="with-switch">
      <a class="row wrapping" href=${itemUrl("automations", entity_id)}>
        ${text}
        ${obstacle && badge(t(`cannot_run.${obstacle}`), isProtected(automation) ? "warning" : "neutral")}
        ${finding ? badge(finding.title, "warning") : nothing}
        ${letters ? badge(t("letters.count", { count: letters }), "error") : nothing}
        ${hasHistory ? chart(locale, automation, days) : nothing}
      </a>
      ${this.switches.view(automation)}
    </li>`;
  }
}

define("run-once-automations", AutomationsPage);
