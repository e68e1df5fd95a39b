/** Says that nobody would hear of a failure, and makes an alert for a phone. */

import { css, html, nothing, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";

import { define } from "../home-assistant";
import { Page } from "../pages/page";
import { Query } from "../query";
import type { Alert, Alerts, Phone } from "../types";
import { alert, iconButton, joined } from "./basics";

const BLUEPRINT = "run_once/dead_letter_alert.yaml";

function asYaml(id: string, alias: string, phone: Phone): string {
  return [
    `- id: ${id}`,
    `  alias: ${JSON.stringify(alias)}`,
    "  use_blueprint:",
    `    path: ${BLUEPRINT}`,
    "    input:",
    `      phones: ["${phone.id}"]`,
  ].join("\n");
}

class AlertOffer extends Page {
  static override styles = [
    ...Page.styles,
    css`
      :host {
        display: contents;
      }
      pre {
        white-space: pre;
      }
      select {
        flex: 1 1 180px;
        width: 0;
        max-width: 320px;
      }
    `,
  ];

  private readonly found: Query<Alerts> = new Query(this, () => this.ask(), { again: () => 30 });
  @state() private chosenId?: string;
  /** What came of the latest press. */
  @state() private result?: { made: Alert; phone: Phone } | { yaml: string } | { error: string };

  override render(): TemplateResult {
    return html`${this.content()}`;
  }

  protected content() {
    const { t } = this.app.locale;
    const { result } = this;
    if (result && "made" in result) return this.success(result.made, result.phone);
    const found = this.found.value;
    if (!found || found.alerts.some((it) => it.on)) return nothing;
    const [off] = found.alerts;
    return alert(
      "warning",
      html`<p class="about">${t("offer.title")}</p>
        ${off ? this.switchOn(off) : this.choice(found.phones)} ${this.trouble()}`,
    );
  }

  private switchOn({ name, entity_id }: Alert) {
    const { api, locale } = this.app;
    const turnOn = () => api.automation("turn_on", { entity_id });
    return html`<p>${locale.t("offer.off", { name })}</p>
      ${this.press(locale.t("offer.switch_on"), turnOn)}`;
  }

  private choice(phones: Phone[]) {
    const { api, locale } = this.app;
    const { t } = locale;
    const phone =
      phones.find((it) => it.id === this.chosenId) ??
      phones.find((it) => it.user_id === api.userId) ??
      phones[0];
    if (!phone) {
      return html`<p>${t("offer.no_phone")}</p>
        <p><a href="/config/blueprint/dashboard">${t("offer.blueprints")}</a></p>`;
    }
    const choose = ({ target }: { target: HTMLSelectElement }) => (this.chosenId = target.value);
    const hasTwin = (one: Phone) => phones.some((it) => it !== one && it.name === one.name);
    return html`<p>${t("offer.text")}</p>
      <div class="buttons">
        <select aria-label=${t("offer.phone")} @change=${choose}>
          ${phones.map(
            (it) =>
              html`<option value=${it.id} .selected=${it === phone}>
                ${joined(it.name, hasTwin(it) && it.model)}
              </option>`,
          )}
        </select>
        ${this.press(t("offer.make"), () => this.make(phone))}
      </div>`;
  }

  private trouble() {
    const { result } = this;
    if (!result || "made" in result) return nothing;
    if ("error" in result) return html`<p role="alert">${result.error}</p>`;
    return html`<p role="alert">${this.app.locale.t("offer.yaml")}</p>
      <pre tabindex="0">${result.yaml}</pre>`;
  }

  private success({ item_id }: Alert, { name }: Phone) {
    const { t } = this.app.locale;
    const address = `/config/automation/edit/${encodeURIComponent(item_id ?? "")}`;
    const content = html`<p role="status">${t("offer.made", { name })}</p>
      <p><a href=${address}>${t("offer.edit")}</a></p>`;
    const close = iconButton("close", t("dismiss"), () => (this.result = undefined));
    return alert("success", content, close);
  }

  /** A button whose error shows within the offer, since the page has the toast. */
  private press(label: string, change: () => Promise<void>) {
    const attempt = async () => {
      this.result = undefined;
      try {
        await change();
      } catch (error) {
        this.result = { error: await this.app.api.explain(error) };
      }
      await this.found.refresh();
    };
    return this.action(label, attempt, "loud");
  }

  private ask(): Promise<Alerts> {
    return this.app.api.ask("alerts", {});
  }

  private async make(phone: Phone): Promise<void> {
    const { api, locale } = this.app;
    const { alerts, free_id: id } = await this.ask();
    // Another tab has made an alert since this page was drawn.
    if (alerts.length) return;
    const alias = locale.t("offer.alias");
    const config = { alias, use_blueprint: { path: BLUEPRINT, input: { phones: [phone.id] } } };
    const made = await this.save(id, config);
    if (made) await api.automation("trigger", { entity_id: made.entity_id });
    this.result = made ? { made, phone } : { yaml: asYaml(id, alias, phone) };
  }

  /** Return the saved alert, or nothing if this home's automations are not the editor's. */
  private async save(id: string, config: object): Promise<Alert | undefined> {
    const { api } = this.app;
    if (!(await api.editAutomation("POST", id, config))) return undefined;
    // Home Assistant answers before its own reload has ended.
    await api.automation("reload", { id });
    const made = (await this.ask()).alerts.find((it) => it.item_id === id);
    // The configuration does not include the editor's file, so leave nothing in there.
    if (!made) await api.editAutomation("DELETE", id);
    return made;
  }
}

define("run-once-alert-offer", AlertOffer);
