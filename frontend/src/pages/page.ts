import { html, LitElement, nothing, type PropertyValues, type TemplateResult } from "lit";
import { property, state } from "lit/decorators.js";

import type { Api } from "../api";
import type { Locale } from "../locale";
import { alert, button, iconButton } from "../parts/basics";
import { ask, type Question } from "../parts/question";
import type { Query } from "../query";
import type { Route } from "../route";
import { baseStyles } from "../styles/base";
import { pageStyles } from "../styles/page";
import type { Overview } from "../types";

/** What every page is given. It is replaced whenever a part of it changes. */
export interface App {
  api: Api;
  locale: Locale;
  status: Overview;
  route: Route;
}

/** A page of the panel. It makes one change at a time, and shows what went wrong. */
export abstract class Page extends LitElement {
  static override styles = [baseStyles, pageStyles];

  @property({ attribute: false }) app!: App;
  @state() busy = false;
  @state() private error?: string;

  protected abstract content(): unknown;

  override render(): TemplateResult {
    const dismiss = () => (this.error = undefined);
    const close = iconButton("close", this.app.locale.t("dismiss"), dismiss);
    return html`
      ${this.content()}
      <div class="toast" role="alert">${this.error && alert("error", this.error, close)}</div>
    `;
  }

  override update(changed: PropertyValues): void {
    const focused = this.shadowRoot?.activeElement;
    super.update(changed);
    if (!focused || focused.isConnected) return;
    // Not the next button: a second Enter would act on something unseen.
    const heir = this.renderRoot.querySelector<HTMLElement>(".reports") ?? this.closest("main");
    heir?.focus({ preventScroll: true });
  }

  async perform(change: () => Promise<unknown>): Promise<void> {
    if (this.busy) return;
    this.busy = true;
    await this.attempt(change);
    this.busy = false;
  }

  /** Make a change that may go on beside others. */
  async attempt(change: () => Promise<unknown>): Promise<void> {
    this.error = undefined;
    try {
      await change();
    } catch (error) {
      this.error = await this.app.api.explain(error);
    }
  }

  confirm(question: Question): Promise<boolean> {
    return ask(this.renderRoot, this.app.locale, question);
  }

  /** A button that makes a change. */
  action(label: string, change: () => Promise<unknown>, look = "", name?: string) {
    return button(label, () => void this.perform(change), { look, name, off: this.busy });
  }

  protected loaded<T>(query: Query<T>, show: (value: T) => unknown): unknown {
    if (query.error) return alert("error", query.error);
    return query.value === undefined ? nothing : show(query.value);
  }
}
