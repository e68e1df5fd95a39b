/** Asks whether to cancel a run, cancels it, and says what came of that. */

import { html, nothing } from "lit";

import type { Page } from "../pages/page";
import type { Cancelled, WaitingRow } from "../types";
import { alert, badge, iconButton, joined } from "./basics";
import { choose } from "./question";

export class Cancelling {
  private last?: Cancelled & { name: string };

  constructor(
    private readonly page: Page,
    private readonly refresh: () => Promise<void>,
  ) {}

  /** With `hasOthers`, the question also offers to cancel all runs of the automation. */
  button(row: WaitingRow, hasOthers = false) {
    const { t, time } = this.page.app.locale;
    if (!row.can_cancel) return badge(t("cancel.cannot"), "neutral");
    const name = joined(row.title, time(row.at));
    const cancel = () => this.cancel(row, name, hasOthers ? row.entity_id : null);
    return this.page.action(t("cancel"), cancel, "filled danger", t("cancel.name", { name }));
  }

  /** A screen reader announces changes only in a region that was there before. */
  report(more: unknown = nothing) {
    return html`<div class="reports" aria-live="polite" tabindex="-1">
      ${this.result()}${more}
    </div>`;
  }

  private result() {
    if (!this.last) return nothing;
    const { api, locale } = this.page.app;
    const { t } = locale;
    const { name, cancelled, finishing, not_put_back } = this.last;
    const devices = api.namesOf(not_put_back);
    const sentences = [
      cancelled > 0 && t("cancel.done", { count: cancelled }),
      finishing > 0 && t("cancel.finishing", { count: finishing }),
      !cancelled && !finishing && t("cancel.nothing"),
      devices && t("cancel.stays", { devices }),
    ];
    const dismiss = () => {
      this.last = undefined;
      this.page.requestUpdate();
    };
    return alert(
      devices ? "warning" : "success",
      html`<p class="about">${name}</p>
        <p>${sentences.filter(Boolean).join(" ")}</p>`,
      iconButton("close", t("dismiss"), dismiss),
    );
  }

  private async cancel(row: WaitingRow, name: string, entity_id: string | null): Promise<void> {
    const { api, locale } = this.page.app;
    const { t } = locale;
    const devices = row.finishes ? "" : api.namesOf(row.not_put_back);
    const letter = row.has_letter ? ` ${t("cancel.explain.letter")}` : "";
    const choice = await choose(this.page.renderRoot, locale, {
      title: t("cancel.question"),
      about: name,
      text: row.finishes ? t("cancel.explain.finishes") : t("cancel.explain") + letter,
      warning: devices && t("cancel.stays", { devices }),
      no: t("cancel.keep"),
      other: entity_id ? t("cancel.all") : undefined,
      yes: t("cancel.one"),
      danger: true,
    });
    if (!choice) return;
    const all = choice === "other" && entity_id;
    const result = await api.cancel(all ? { entity_id } : { id: row.id });
    this.last = { ...result, name: all ? row.title : name };
    await this.refresh();
  }
}
