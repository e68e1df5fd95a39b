/** On an operation's page: Cancel while it is open, and afterwards a way to free its key. */

import { css, html, nothing } from "lit";
import { state } from "lit/decorators.js";

import { define } from "../home-assistant";
import { type App, Page } from "../pages/page";
import { Query } from "../query";
import { alert } from "./basics";
import { Cancelling } from "./cancelling";

class SteeringPart extends Page {
  // With nothing to show, the part must leave no gap in its page.
  static override styles = [
    ...Page.styles,
    css`
      :host {
        display: contents;
      }
    `,
  ];

  /** Whether the operation's key is one that somebody has chosen. */
  hasKey = false;
  @state() private isFreed = false;
  private readonly steering = new Query(
    this,
    () => this.app.api.ask("operation/steering", this.subject),
    { again: ({ waiting }) => (waiting ? 2 : undefined) },
  );
  private readonly cancelling: Cancelling = new Cancelling(this, () => this.steering.refresh());

  private get subject() {
    return { operation: this.app.route.id ?? "" };
  }

  protected content() {
    const { t } = this.app.locale;
    const { waiting } = this.steering.value ?? {};
    const cancel = waiting && html`<div class="buttons">${this.cancelling.button(waiting)}</div>`;
    const freed = this.isFreed ? alert("success", t("held.freed")) : nothing;
    return [cancel, this.isFreed ? nothing : this.held(), this.cancelling.report(freed)];
  }

  private held() {
    const { t, time } = this.app.locale;
    const { key, cooldown } = this.steering.value ?? {};
    const ofKey = key?.until ? t("held.key", { time: time(key.until) }) : t("held.key.forever");
    const sentences = [
      key && this.hasKey && ofKey,
      cooldown && t("held.cooldown", { time: time(cooldown.until) }),
    ].filter(Boolean);
    if (!sentences.length) return nothing;
    const free = async () => {
      await this.app.api.ask("operation/free", this.subject);
      this.isFreed = true;
    };
    return html`<section class="box padded">
      <p>${sentences.join(" ")}</p>
      <div class="buttons">${this.action(t("held.free"), free, "filled")}</div>
    </section>`;
  }
}

define("run-once-steering", SteeringPart);

export function steering(app: App, key: string | undefined) {
  return html`<run-once-steering .app=${app} .hasKey=${!!key}></run-once-steering>`;
}
