import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";

import { define } from "../home-assistant";
import { badge, empty, icon, joined, lines, readableKey } from "../parts/basics";
import { errorText, outcomeBadge, REASONS } from "../parts/details";
import { markDone } from "../parts/letter";
import { filter, type Option, PAGE_SIZE, pager, scopeFilter, searchBox } from "../parts/lists";
import { reports } from "../parts/reports";
import { Query } from "../query";
import { itemUrl, listUrl, offsetOf } from "../route";
import { type Action, Settling } from "../settling";
import type { LetterGroup, LetterRow, Listing } from "../types";
import { Page } from "./page";

/** The groups on a page, and the search that found them. */
interface Groups extends Listing<LetterGroup> {
  search?: string;
}

/** The open dead letters, grouped by automation and cause. */
class LettersPage extends Page {
  private readonly settling = new Settling(this);
  private readonly groups = new Query(this, () => this.load());

  /** A filter that leaves one group pages through its letters, and any other through groups. */
  private async load(): Promise<Groups> {
    const { api, route } = this.app;
    const { scope, reason, q: search, as_of } = route.params;
    const request = {
      scope,
      reason,
      search,
      as_of: Number(as_of) || undefined,
      offset: offsetOf(route, PAGE_SIZE),
      limit: PAGE_SIZE,
    };
    if (!scope || !reason) return { ...(await api.ask("letters/groups", request)), search };
    const letters = await api.ask("letters", request);
    const title = letters.items[0]?.title;
    return { ...letters, search, items: title ? [{ ...letters, scope, reason, title }] : [] };
  }

  protected content() {
    const { app } = this;
    const { t } = app.locale;
    const reasons = REASONS.map((it): Option => [it, t(`outcome.${it}`)]);
    const filters = html`<div class="filters">
      ${searchBox(app, t("search.key"))} ${scopeFilter(app, app.status.scopes ?? [])}
      ${filter(app, "reason", t("reason"), [["", t("reason.all")], ...reasons])}
    </div>`;
    // The count lags behind the list, and late filters would move the rows under a finger.
    const hasLetters = app.status.letters > 0 || Boolean(this.groups.value?.total);
    return html`
      ${hasLetters ? filters : nothing} ${reports(this, this.settling)}
      ${this.loaded(this.groups, (groups) => this.list(groups))}
    `;
  }

  private list(groups: Groups) {
    const { t } = this.app.locale;
    if (!groups.total) {
      return this.app.status.letters
        ? empty("filter-outline", t("no_match"))
        : empty("check-circle-outline", t("letters.none"), t("letters.none.hint"));
    }
    return html`
      ${repeat(
        groups.items,
        (group) => `${group.reason}/${group.scope}`,
        (group) => this.group(group, groups),
      )}
      ${pager(this.app, groups.total, groups.as_of)}
    `;
  }

  private group(group: LetterGroup, groups: Groups) {
    const { locale, route } = this.app;
    const { t, word } = locale;
    const { scope, reason, title, total, items } = group;
    const whole = listUrl("letters", { scope, reason, q: groups.search });
    const cut = total > items.length && !(route.params.scope && route.params.reason);
    const all = (action: Action, look = "") =>
      this.action(t(`all.${action}`), () => this.settle(action, group, groups), look);
    return html`<section class="box" aria-label=${joined(title, word("outcome", reason))}>
      <div class="head">
        <h2>${lines(title, t("letters.count", { count: total }))}</h2>
        ${outcomeBadge(locale, reason)}
      </div>
      <ul>
        ${repeat(
          items,
          (letter) => letter.id,
          (letter) => this.row(letter),
        )}
      </ul>
      ${
        total > 1
          ? html`<div class="buttons foot">
              ${cut ? html`<a href=${whole}>${t("letters.show_all", { count: total })}</a>` : nothing}
              ${all("replay", "filled")} ${all("resolve")} ${all("discard", "danger")}
            </div>`
          : nothing
      }
    </section>`;
  }

  private row(letter: LetterRow) {
    const { locale } = this.app;
    const { t, time } = locale;
    const [key, at] = [readableKey(letter.key), time(letter.created_at)];
    const first = this.app.api.namesOf(letter.devices) || key;
    return html`<li>
      <a class="row" href=${itemUrl("letters", letter.id)}>
        ${lines(first ?? at, first && at, key !== first && key, errorText(locale, letter))}
        ${letter.urgent ? badge(t("urgent"), "error") : nothing}
        ${letter.retrying ? badge(t("retrying"), "info") : nothing} ${icon("chevron-right")}
      </a>
    </li>`;
  }

  /** Act on the letters that the group shows. One that comes later is left alone. */
  private async settle(action: Action, group: LetterGroup, { search, as_of }: Groups) {
    const { api, locale } = this.app;
    const { t, word } = locale;
    const { scope, reason, title } = group;
    const { ids } = await api.ask("letters/select", { scope, reason, search, as_of });
    if (!ids.length) return;
    const name = joined(title, word("outcome", reason), search && `“${search}”`);
    if (action === "resolve") return markDone(this, this.settling, { name, ids });
    const risky = action === "replay" && reason === "in_doubt";
    const yes = await this.confirm({
      title: t(`confirm.${action}`, { count: ids.length }),
      about: name,
      text: t(`explain.${action}`),
      warning: risky ? t("warn.in_doubt") : undefined,
      yes: t(action),
      danger: action === "discard",
    });
    if (yes) await this.settling[action]({ name, ids });
  }
}

define("run-once-letters", LettersPage);
