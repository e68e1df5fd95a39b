import { html, nothing } from "lit";

import { define } from "../home-assistant";
import "../parts/alert-offer";
import { alert } from "../parts/basics";
import { FindingList } from "../parts/findings";
import { Query } from "../query";
import { listUrl } from "../route";
import type { Findings, House } from "../types";
import { Page } from "./page";

const FIGURES = ["duplicates", "healed", "resumed"] as const;
const MOST_WITH_LETTERS = 5;

/** The first page: what needs attention, and what Run Once has done. */
class HousePage extends Page {
  private readonly house: Query<House> = new Query(this, () => this.app.api.ask("house", {}), {
    again: () => 30,
  });
  private readonly findings: FindingList = new FindingList(this);

  protected content() {
    return this.loaded(this.house, (house) =>
      this.loaded(
        this.findings.query,
        (found) => html`
          ${this.findings.report()} ${this.attention(house, found)}
          ${this.findings.dismissed(found)}
          <run-once-alert-offer .app=${this.app}></run-once-alert-offer>
          ${this.figures(house)}
        `,
      ),
    );
  }

  private attention({ letters }: House, found: Findings) {
    const { t } = this.app.locale;
    const { watching, checked, findings } = found;
    const options = html`<a href="/config/integrations/integration/run_once">
      ${t("house.options")}
    </a>`;
    const off = watching ? nothing : alert("neutral", html`<p>${t("house.off")} ${options}</p>`);
    if (!letters.length && !findings.length) {
      if (!watching) return off;
      return checked
        ? alert("success", t("house.healthy", { count: checked }))
        : alert("info", t("house.empty"));
    }
    const more = letters.length - MOST_WITH_LETTERS;
    return html`<section class="stack" aria-labelledby="attention">
      <h2 id="attention">${t("house.attention")}</h2>
      ${letters.slice(0, MOST_WITH_LETTERS).map((it) => this.letters(it))}
      ${more > 0 ? html`<a href=${listUrl("letters")}>${t("house.more", { count: more })}</a>` : nothing}
      ${this.findings.view(found, true)} ${off}
    </section>`;
  }

  private letters({ scope, title, count, is_urgent }: House["letters"][number]) {
    const { t } = this.app.locale;
    return alert(
      "error",
      html`<p><b>${title}</b></p>
        <p>${t(is_urgent ? "house.urgent" : "house.undone")}</p>
        <p><a href=${listUrl("letters", { scope })}>${t("house.letters", { count })}</a></p>`,
    );
  }

  private figures({ helped }: House) {
    const { t, number } = this.app.locale;
    const hasHelped = FIGURES.some((name) => helped[name]);
    const figures = FIGURES.map(
      (name) =>
        html`<li>
          <p>
            <span class="figure">${number(helped[name])}</span>
            <b>${t(`helped.${name}`, { count: helped[name] })}</b>
          </p>
          <small>${t(`helped.${name}.text`)}</small>
        </li>`,
    );
    return html`<section class="box padded" aria-labelledby="helped">
      <h2 id="helped">${t("helped.title")}</h2>
      ${
        hasHelped
          ? html`<ol class="figures">
              ${figures}
            </ol>`
          : html`<p>${t("helped.nothing")}</p>`
      }
      <p><a href=${listUrl("automations")}>${t("helped.choose")}</a></p>
    </section>`;
  }
}

define("run-once-house", HousePage);
