/** The rows for runs and for stopped events, and an automation's latest of both. */

import { css, html, nothing, type TemplateResult } from "lit";
import { property } from "lit/decorators.js";

import { define } from "../home-assistant";
import { type App, Page } from "../pages/page";
import { Query } from "../query";
import { itemUrl } from "../route";
import type { History, Names, OperationRow, Stopped } from "../types";
import { badge, joined, lines } from "./basics";
import { outcomeBadge } from "./details";
import { givenKey, stoppedText, triggerText, waitingText } from "./words";

const RECENT = 6;

function row({ id }: OperationRow, ...content: unknown[]) {
  return html`<li><a class="row" href=${itemUrl("history", id)}>${content}</a></li>`;
}

/** Without `titled`, the trigger takes the place of the automation's name. */
export function runRow(app: App, run: OperationRow, names: Names, titled = true) {
  const { locale } = app;
  const { t, time } = locale;
  const { attempts, duplicates, waiting } = run;
  const trigger = run.trigger ? triggerText(app, run.trigger, names) : undefined;
  const text = lines(
    titled ? run.title : (trigger ?? t("arrived")),
    time(run.at),
    titled && trigger,
    givenKey(run),
    waiting?.waits_for && joined(...waitingText(app, { ...waiting, deadline: null }, names)),
    attempts > 1 && t("attempts.count", { count: attempts }),
    duplicates > 0 && t("duplicates.count", { count: duplicates }),
    run.error,
  );
  return row(run, text, " ", outcomeBadge(locale, run.outcome));
}

function stoppedRow(app: App, run: OperationRow, stopped: Stopped, names: Names) {
  const { t, time } = app.locale;
  const trigger = stopped.trigger ? triggerText(app, stopped.trigger, names) : t("arrived");
  const text = lines(trigger, time(stopped.at), stoppedText(app, stopped));
  return row(
    run,
    html`<span class="lines whole">${text}</span>`,
    " ",
    badge(t("stopped"), "neutral"),
  );
}

class RecentRuns extends Page {
  static override styles = [
    ...Page.styles,
    css`
      :host {
        display: contents;
      }
    `,
  ];

  @property({ attribute: false }) scope = "";
  private readonly runs: Query<[History, History]> = new Query(this, () => this.load(), {
    again: () => 10,
  });

  /** A run from days ago may be what has stopped the latest event. */
  private load(): Promise<[History, History]> {
    const { api } = this.app;
    const page = { scope: this.scope, offset: 0, limit: RECENT };
    return Promise.all([
      api.ask("history", page),
      api.ask("history", { ...page, duplicates: true }),
    ]);
  }

  /** It changes nothing, so it needs no place for the error of a change. */
  override render(): TemplateResult {
    return html`${this.content()}`;
  }

  protected content() {
    return this.loaded(this.runs, ([runs, repeated]) => this.list(runs, repeated));
  }

  private list(runs: History, repeated: History) {
    const { app } = this;
    const rows = runs.items.map((run) => ({
      at: run.at,
      row: runRow(app, run, runs.names, false),
    }));
    for (const run of repeated.items) {
      const stopped = run.last_duplicate;
      if (stopped)
        rows.push({ at: stopped.at, row: stoppedRow(app, run, stopped, repeated.names) });
    }
    rows.sort((a, b) => Date.parse(b.at) - Date.parse(a.at));
    if (!rows.length) return nothing;
    return html`<section class="box" aria-labelledby="recent">
      <div class="head"><h2 id="recent">${app.locale.t("history.recent")}</h2></div>
      <ul>
        ${rows.slice(0, RECENT).map((it) => it.row)}
      </ul>
    </section>`;
  }
}

define("run-once-recent-runs", RecentRuns);

export function recentRuns(app: App, scope: string) {
  return html`<run-once-recent-runs .app=${app} .scope=${scope}></run-once-recent-runs>`;
}
