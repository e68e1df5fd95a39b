import { html } from "lit";
import { repeat } from "lit/directives/repeat.js";

import { define } from "../home-assistant";
import { empty, lines } from "../parts/basics";
import { Cancelling } from "../parts/cancelling";
import { PAGE_SIZE, pager } from "../parts/lists";
import { Query } from "../query";
import { itemUrl, offsetOf } from "../route";
import type { Listing, WaitingRow } from "../types";
import { Page } from "./page";

/** The work that has begun and not ended: what each run waits for, and Cancel. */
class WaitingPage extends Page {
  // Nothing announces a run that is stuck in a step.
  private readonly work = new Query(this, () => this.load(), { again: () => 5 });
  private readonly cancelling = new Cancelling(this, () => this.work.refresh());

  private load(): Promise<Listing<WaitingRow>> {
    const { api, route } = this.app;
    return api.ask("waiting", { offset: offsetOf(route, PAGE_SIZE), limit: PAGE_SIZE });
  }

  protected content() {
    return [this.cancelling.report(), this.loaded(this.work, (work) => this.list(work))];
  }

  private list({ items, total }: Listing<WaitingRow>) {
    const { t } = this.app.locale;
    if (!total) return empty("timer-sand-empty", t("waiting.none"), t("waiting.none.hint"));
    const hasOthers = (row: WaitingRow) =>
      items.some((other) => other !== row && other.entity_id === row.entity_id);
    return html`
      <ul class="box">
        ${repeat(
          items,
          (row) => row.id,
          (row) => this.row(row, hasOthers(row)),
        )}
      </ul>
      ${pager(this.app, total)}
    `;
  }

  private row(row: WaitingRow, hasOthers: boolean) {
    const { t, word, time } = this.app.locale;
    const devices = row.waits_for === "entity" && this.app.api.namesOf(row.devices);
    const what = [word("waits_for", row.waits_for), devices].filter(Boolean).join(": ");
    // A device is not waited for until a time, but until it answers.
    const when =
      row.due_at && !devices
        ? t("waiting.due", { time: time(row.due_at) })
        : t("waiting.since", { time: time(row.at) });
    return html`<li class="with-button">
      <a class="row" href=${itemUrl("history", row.id)}>
        ${lines(row.title, what, when, row.error)}
      </a>
      ${this.cancelling.button(row, hasOthers)}
    </li>`;
  }
}

define("run-once-waiting", WaitingPage);
