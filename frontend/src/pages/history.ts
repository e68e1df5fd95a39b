import { html } from "lit";
import { repeat } from "lit/directives/repeat.js";

import { define } from "../home-assistant";
import { empty } from "../parts/basics";
import { REASONS } from "../parts/details";
import {
  dateFilter,
  filter,
  type Option,
  PAGE_SIZE,
  pager,
  scopeFilter,
  searchBox,
} from "../parts/lists";
import { runRow } from "../parts/runs";
import { Query } from "../query";
import { offsetOf } from "../route";
import type { History } from "../types";
import { Page } from "./page";

const OUTCOMES = [
  "done",
  "running",
  "waiting",
  ...REASONS,
  "cancelled",
  "discarded",
  "resolved",
  "replaced",
  "switched_off",
  "timed_out",
  "released",
] as const;

/** Past and present operations, newest first. */
class HistoryPage extends Page {
  private readonly history = new Query(this, () => this.load(), {
    // A search reads the whole history.
    again: () => (this.app.route.params.q ? 30 : 5),
  });
  private readonly scopes = new Query(this, () => this.app.api.ask("history/scopes", {}), {
    costly: true,
  });

  private load() {
    const { api, route } = this.app;
    const { scope, outcome, since, until, q: search, as_of } = route.params;
    const duplicates = route.params.duplicates ? true : undefined;
    const filters = { scope, outcome, since, until, search, duplicates };
    const paging = { offset: offsetOf(route, PAGE_SIZE), limit: PAGE_SIZE };
    return api.ask("history", { ...filters, ...paging, as_of: Number(as_of) || undefined });
  }

  protected content() {
    const { app } = this;
    const { t, word } = app.locale;
    const outcomes = OUTCOMES.map((it): Option => [it, word("outcome", it)]);
    const duplicates: Option[] = [
      ["", t("duplicates.any")],
      ["yes", t("duplicates.only")],
    ];
    return html`
      <div class="filters">
        ${searchBox(app, t("search.key"))} ${scopeFilter(app, this.scopes.value?.items ?? [])}
        ${filter(app, "outcome", t("outcome"), [["", t("outcome.all")], ...outcomes])}
      </div>
      <div class="filters">
        ${dateFilter(app, "since", t("history.since"))}
        ${dateFilter(app, "until", t("history.until"))}
        ${filter(app, "duplicates", t("duplicates"), duplicates)}
      </div>
      ${this.loaded(this.history, (page) => this.list(page))}
    `;
  }

  private list({ items, names, total, as_of }: History) {
    const { app } = this;
    const { t } = app.locale;
    const filtered = Object.keys(app.route.params).length > 0;
    if (!total && !filtered) return empty("history", t("history.none"), t("history.none.hint"));
    if (!total) return empty("filter-outline", t("no_match"), t("history.limits"));
    return html`
      <ul class="box">
        ${repeat(
          items,
          (run) => run.id,
          (run) => runRow(app, run, names),
        )}
      </ul>
      ${pager(app, total, as_of)}
    `;
  }
}

define("run-once-history", HistoryPage);
