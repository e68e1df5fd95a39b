import { html, nothing } from "lit";

import { define } from "../home-assistant";
import { empty, joined, readableKey, shorten } from "../parts/basics";
import { editorLink, facts, outcomeBadge, traceLink } from "../parts/details";
import { letterBox } from "../parts/letter";
import { reports } from "../parts/reports";
import { steering } from "../parts/steering";
import { timeline } from "../parts/timeline";
import { givenKey } from "../parts/words";
import { Query } from "../query";
import { listUrl } from "../route";
import { Settling } from "../settling";
import type { Story } from "../types";
import { Page } from "./page";

const MAX_KEY_IN_NAME = 100;

type Traced = Story & { hasTrace: boolean };

/** One operation, reached from the history or by its dead letter. */
class OperationPage extends Page {
  private readonly settling = new Settling(this);
  private readonly story = new Query(this, () => this.load(), {
    again: ({ operation }) => (operation?.waiting ? 1 : 10),
  });
  private readonly actionNames = new Query(this, () => this.app.api.actionNames(), {
    costly: true,
  });

  private async load(): Promise<Traced> {
    const { api, route } = this.app;
    const story = await api.ask("operation", { operation: route.id ?? "" });
    const origin = (story.operation ?? story.letter)?.origin;
    return { ...story, hasTrace: !!origin && (await api.hasTrace(origin)) };
  }

  protected content() {
    return this.loaded(this.story, (story) => this.show(story));
  }

  private show(story: Traced) {
    const { locale } = this.app;
    const { t, word, time } = locale;
    const { operation, letter } = story;
    const subject = operation ?? letter;
    if (!subject) return empty("history", t("operation.gone"), t("history.limits"));
    const { title, scope, origin } = subject;
    const key = operation ? givenKey(operation) : readableKey(subject.key);
    const at = operation?.at ?? letter?.created_at ?? "";
    const outcome = operation?.outcome ?? letter?.resolution ?? letter?.reason ?? "";
    const name = joined(title, key && shorten(key, MAX_KEY_IN_NAME), time(at));
    return html`
      <section class="box padded">
        <div class="head">
          <h2>${title}</h2>
          ${outcomeBadge(locale, outcome)}
        </div>
        ${key ? facts([[t("key"), key]]) : nothing}
        <p class="links">
          ${origin && story.hasTrace ? traceLink(t("open.trace"), origin) : nothing}
          ${origin && editorLink(locale, origin)}
          <a href=${listUrl("history", { scope })}>${t("open.history")}</a>
        </p>
      </section>
      ${letter && !letter.resolution ? letterBox(this, this.settling, letter, name) : nothing}
      ${reports(this, this.settling)} ${steering(this.app, key)}
      <section class="box padded" aria-labelledby="timeline">
        <h2 id="timeline">${t("timeline")}</h2>
        ${
          operation
            ? timeline(this.app, operation, story, this.actionNames.value)
            : html`<p>${word("outcome", outcome)}</p>
                <p class="hint">${t("timeline.none")}</p>`
        }
      </section>
    `;
  }
}

define("run-once-operation", OperationPage);
