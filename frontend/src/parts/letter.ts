/** An open dead letter: what went wrong, and the ways to settle it. */

import { html, nothing } from "lit";

import type { Page } from "../pages/page";
import type { Settling, Target } from "../settling";
import type { Letter } from "../types";
import { badge } from "./basics";
import { errorText, facts, stepText } from "./details";
import { choose } from "./question";
import { forceButton } from "./reports";

export function letterBox(page: Page, settling: Settling, letter: Letter, name: string) {
  const { locale } = page.app;
  const { t, word, number } = locale;
  const target = { name, ids: [letter.id] };
  if (letter.answered) {
    return html`<section class="box padded"><p>${t("letter.answered")}</p></section>`;
  }
  const doubt = letter.reason === "in_doubt";
  const choices = doubt ? doubtChoices : failureChoices;
  const payload = html`<pre tabindex="0" role="group" aria-label=${t("payload")}>
${letter.payload}</pre>`;
  return html`<section class="box padded" aria-label=${t("letter")}>
    <div class="head">
      <h2>${doubt ? t("doubt.question") : t("letter")}</h2>
      ${letter.urgent ? badge(t("urgent"), "error") : nothing}
    </div>
    <p>${word("meaning", letter.reason)} ${letter.retrying ? t("retrying.hint") : nothing}</p>
    ${facts([
      [t("devices"), page.app.api.namesOf(letter.devices)],
      [t("step"), letter.step && stepText(locale, letter.step)],
      [t(letter.first_error ? "latest_error" : "error"), errorText(locale, letter)],
      [t("reply"), letter.reply],
      [t("first_error"), letter.first_error],
      [t("repeats"), letter.repeats.join("; ") || null],
      [t("attempts"), number(letter.attempts)],
      [t("instance"), letter.instance],
    ])}
    ${letter.payload ? payload : nothing}
    ${letter.payload_cut ? html`<p class="hint">${t("payload.cut")}</p>` : nothing}
    ${letter.replayable ? nothing : html`<p class="hint">${t("why.not_replayable")}</p>`}
    ${settling.awaited ? nothing : choices(page, settling, letter, target)}
  </section>`;
}

/** Ask before letters are marked done. If steps would be left out, name them and offer to go on. */
export async function markDone(page: Page, settling: Settling, target: Target): Promise<void> {
  const { api, locale } = page.app;
  const { t } = locale;
  const { count, steps } = await api.ask("letters/rest", { ids: target.ids });
  const question = {
    title: t("confirm.resolve", { count: target.ids.length }),
    about: target.name,
  };
  const plain = { text: t("explain.resolve"), yes: t("resolve") };
  const withRest = {
    text: t("explain.resolve.rest"),
    warning: `${t("rest.left", { count })} ${steps.join("; ")}`,
    other: t("rest.skip"),
    yes: t("rest.go_on"),
  };
  const choice = await choose(page.renderRoot, locale, {
    ...question,
    ...(count ? withRest : plain),
  });
  if (choice) await settling.resolve(target, count > 0 && choice === "yes", choice === "other");
}

/** Each answer acts at once, so what it does is said beside it. */
function doubtChoices(page: Page, settling: Settling, letter: Letter, target: Target) {
  const { t } = page.app.locale;
  const choice = (label: string, effect: string, change: () => Promise<void>, look: string) =>
    html`<div>${page.action(label, change, look)} <small>${effect}</small></div>`;
  const resume = letter.has_rest && letter.replayable;
  const happened = t(resume ? "doubt.happened.resume" : "doubt.happened.effect");
  const again = t(letter.resumes ? "doubt.not.effect" : "doubt.not.restart");
  const replay = () => settling.replayDespiteDoubt(target);
  return html`<div class="choices">
    ${choice(t("doubt.happened"), happened, () => settling.resolve(target, resume), "filled")}
    ${letter.replayable ? choice(t("doubt.not"), again, replay, "filled") : nothing}
    ${choice(t("doubt.forget"), t("explain.discard"), () => settling.discard(target), "filled danger")}
  </div>`;
}

function failureChoices(page: Page, settling: Settling, letter: Letter, target: Target) {
  const { t } = page.app.locale;
  const discard = async () => {
    const yes = await page.confirm({
      title: t("confirm.discard", { count: 1 }),
      about: target.name,
      text: t("explain.discard"),
      yes: t("discard"),
      danger: true,
    });
    if (yes) await settling.discard(target);
  };
  const replay = page.action(t("replay"), () => settling.replay(target), "loud");
  // A report of this page has the offer already.
  const blocked = letter.obstacle === "conditions" && !settling.reports.length;
  return html`<div class="buttons">
    ${letter.replayable ? replay : nothing}
    ${letter.replayable && blocked ? forceButton(page, settling, target, "conditions") : nothing}
    ${page.action(t("resolve"), () => markDone(page, settling, target))}
    ${page.action(t("discard"), discard, "danger")}
  </div>`;
}
