import { html, nothing } from "lit";
import { state } from "lit/decorators.js";

import { define } from "../home-assistant";
import { alert, button, empty, joined, shorten } from "../parts/basics";
import { Query } from "../query";
import type { Webhook } from "../types";
import { Page } from "./page";

/** A refused request changes no status, and somebody may be watching for one. */
const REFRESH_SECONDS = 5;

/** The addresses at which automations take webhooks. */
class WebhooksPage extends Page {
  @state() private copied?: string;
  private readonly webhooks: Query<{ items: Webhook[] }> = new Query(
    this,
    () => this.app.api.ask("webhooks", {}),
    { again: () => REFRESH_SECONDS },
  );

  protected content() {
    const { t } = this.app.locale;
    return this.loaded(this.webhooks, ({ items }) => {
      if (!items.length) return empty("webhook", t("webhooks.none"), t("webhooks.none.hint"));
      return html`<p class="hint">${t("webhooks.secret")}</p>
        ${items.map((webhook, index) => this.box(webhook, this.titleOf(webhook, items), index))}`;
    });
  }

  /** Automations from one blueprint have the same name, until somebody renames them. */
  private titleOf({ name, entity_id }: Webhook, all: Webhook[]): string {
    const namesakes = [...new Set(all.filter((it) => it.name === name).map((it) => it.entity_id))];
    return namesakes.length > 1 ? `${name} (${String(namesakes.indexOf(entity_id) + 1)})` : name;
  }

  private box(webhook: Webhook, title: string, index: number) {
    const { t } = this.app.locale;
    const { item_id, forwards_to } = webhook;
    const facts = joined(
      !webhook.enabled && t(webhook.valid ? "webhook.off" : "webhook.invalid"),
      forwards_to && t("webhook.forwards", { to: shorten(forwards_to, 60) }),
      t(webhook.local_only ? "webhook.local" : "webhook.anywhere"),
      t(webhook.has_secret ? "webhook.signed" : "webhook.unsigned"),
    );
    const editor = item_id && `/config/automation/edit/${encodeURIComponent(item_id)}`;
    return html`<section class="box padded" aria-label=${title}>
      <h2>${editor ? html`<a href=${editor}>${title}</a>` : title}</h2>
      <p class="hint">${facts}</p>
      ${this.addresses(webhook, index)} ${this.lastRequests(webhook)}
    </section>`;
  }

  private addresses({ url, path, cloud_id, cloud_url, local_only }: Webhook, index: number) {
    const { t } = this.app.locale;
    const own = this.address(`own-${index}`, t("address"), url ?? location.origin + path);
    if (!cloud_id) {
      if (url) return own;
      return html`${own}
        <p class="hint">${t("webhook.no_url")} ${local_only ? "" : t("webhook.no_cloud")}</p>`;
    }
    const create = async () => {
      await this.app.api.createCloudAddress(cloud_id);
      await this.webhooks.refresh();
    };
    const cloud = cloud_url
      ? this.address(`cloud-${index}`, t("webhook.cloud"), cloud_url)
      : html`<p>${this.action(t("webhook.cloud.create"), create, "filled")}</p>`;
    return html`${cloud} ${url ? own : nothing}`;
  }

  private address(id: string, label: string, url: string) {
    const { t } = this.app.locale;
    const copy = t(this.copied === url ? "copied" : "copy");
    return html`<div role="group" aria-label=${label}>
      <label class="hint" for=${id}>${label}</label>
      <div class="inline">
        <input id=${id} class="code" readonly .value=${url} />
        ${button(copy, () => this.copy(id), { look: "filled" })}
      </div>
    </div>`;
  }

  private lastRequests({ last: { taken_at, refused_at, refusal } }: Webhook) {
    const { t, time, word } = this.app.locale;
    const taken = taken_at ? t("webhook.taken", { time: time(taken_at) }) : t("webhook.quiet");
    if (!refused_at || !refusal) return html`<p class="hint">${taken}</p>`;
    const refused = `${t("webhook.refused", { time: time(refused_at) })} ${word("webhook.refusal", refusal)}`;
    const mended = taken_at && new Date(taken_at) > new Date(refused_at);
    return mended
      ? html`<p class="hint">${taken} ${refused}</p>`
      : html`${alert("warning", refused)} ${taken_at ? html`<p class="hint">${taken}</p>` : nothing}`;
  }

  private copy(id: string): void {
    const field = this.renderRoot.querySelector<HTMLInputElement>(`#${id}`);
    field?.select();
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- navigator.clipboard needs HTTPS
    if (document.execCommand("copy")) this.copied = field?.value;
  }
}

define("run-once-webhooks", WebhooksPage);
