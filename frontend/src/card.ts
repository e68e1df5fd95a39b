/** The dashboard card: a summary, which leads to the panel. */

import { html, LitElement, nothing } from "lit";
import { property, state } from "lit/decorators.js";

import { define, type HomeAssistant, userChanged } from "./home-assistant";
import { type Locale, localeOf } from "./locale";
import { icon, lines, problemAlert } from "./parts/basics";
import { breakerSummary, stopsWork } from "./parts/breaker";
import { listUrl } from "./route";
import { StatusController } from "./status";
import { baseStyles } from "./styles/base";
import { cardStyles } from "./styles/card";
import type { Overview } from "./types";

const MAX_ROWS = 5;
const COUNTS = {
  letters: listUrl("letters"),
  waiting: listUrl("waiting"),
  duplicates: listUrl("history"),
};

interface Config {
  title?: string;
}

class RunOnceCard extends LitElement {
  static override styles = [baseStyles, cardStyles];

  @property({
    attribute: false,
    hasChanged: (now: HomeAssistant, before?: HomeAssistant) => userChanged(before, now),
  })
  hass?: HomeAssistant;
  @state() private config: Config = {};
  private readonly status = new StatusController(this);

  static getStubConfig(): Config {
    return {};
  }

  static getConfigForm() {
    return { schema: [{ name: "title", selector: { text: {} } }] };
  }

  setConfig(config: Config): void {
    this.config = config;
  }

  getCardSize(): number {
    return 4;
  }

  getGridOptions() {
    return { columns: 12, min_columns: 9 };
  }

  private get admin(): boolean {
    return this.hass?.user?.is_admin ?? false;
  }

  override render() {
    if (!this.hass) return nothing;
    const title = this.config.title ?? "Run Once";
    return html`<ha-card>
      ${title && html`<h2>${title}</h2>`} ${this.content(localeOf(this.hass))}
    </ha-card>`;
  }

  private content(locale: Locale) {
    const status = this.status.value;
    if (!status) return html`<p class="hint">${locale.t("loading")}</p>`;
    if (status.problem !== null) return problemAlert(locale, status.problem, this.admin);
    const count = (name: keyof typeof COUNTS) => {
      const tone = name === "letters" && status.letters ? "error" : "";
      const number = html`<b class=${tone}>${locale.number(status[name])}</b>`;
      return this.leadTo(COUNTS[name], "count", html`${number} ${locale.t(name)}`);
    };
    return html`
      <div class="counts">${count("letters")} ${count("waiting")} ${count("duplicates")}</div>
      ${this.troubles(locale, status)}
    `;
  }

  /** The breakers that stop work, then the automations with the most dead letters. */
  private troubles(locale: Locale, { breakers, scopes = [] }: Overview) {
    const { t } = locale;
    const rows = [
      ...breakers
        .filter(stopsWork)
        .map((it) => this.leadTo(listUrl("breakers"), "row", breakerSummary(locale, it))),
      ...scopes
        .toSorted((a, b) => b.letters - a.letters)
        .map(({ scope, title, letters }) => {
          const text = lines(title, t("letters.count", { count: letters }));
          const content = [icon("email-alert-outline", "error"), text];
          return this.leadTo(listUrl("letters", { scope }), "row", content);
        }),
    ];
    const count = rows.length - MAX_ROWS;
    return html`
      <ul>
        ${rows.slice(0, MAX_ROWS).map((row) => html`<li>${row}</li>`)}
      </ul>
      ${count > 0 ? html`<p class="hint">${t("card.more", { count })}</p>` : nothing}
    `;
  }

  /** Only administrators have the panel. */
  private leadTo(url: string, look: string, content: unknown) {
    return this.admin
      ? html`<a class=${look} href=${url}>${content}</a>`
      : html`<div class=${look}>${content}</div>`;
  }
}

// Home Assistant replaces the element registry as it starts, and loses what came before.
void customElements.whenDefined("home-assistant").then(() => {
  if (customElements.get("run-once-card")) return;
  define("run-once-card", RunOnceCard);
  ((window as { customCards?: object[] }).customCards ??= []).push({
    type: "run-once-card",
    name: "Run Once",
    preview: true,
    // The user's language is not known yet.
    get description() {
      const root = document.querySelector<Element & { hass: HomeAssistant }>("home-assistant");
      return root && localeOf(root.hass).t("card.description");
    },
  });
});
