// Replay, mark done and discard: what is confirmed first, and what is said after.

const FORCEABLE = new Set(["in_doubt", "replaced", "done_since"]);

/** Act on one letter. `action` is replay, resolve or discard. */
export function actOnLetter(card, action, letter) {
  const inDoubt = letter.reason === "in_doubt" ? 1 : 0;
  const act = action === "replay" && !inDoubt ? send : confirmAndSend;
  return card.perform(() => act(card, action, [letter.id], { inDoubt }));
}

/** Act on the letters that match now. One that comes during the question is left alone. */
export function actOnSelection(card, action, selection) {
  return card.perform(async () => {
    const { ids, in_doubt: inDoubt } = await card.ask("letters/select", selection);
    if (ids.length) await confirmAndSend(card, action, ids, { inDoubt });
  });
}

async function confirmAndSend(card, action, ids, { inDoubt }) {
  const { t } = card.locale;
  const doubt = ids.length === 1 ? t("warn.this") : t("warn.some", { count: inDoubt });
  const risky = action === "replay" && inDoubt > 0;
  const confirmed = await card.confirm({
    title: t(`confirm.${action}`, { count: ids.length }),
    text: t(`explain.${action}`),
    warning: risky && doubt,
    label: t(action),
    danger: risky || action === "discard",
  });
  if (confirmed) await send(card, action, ids);
}

async function force(card, hindrance, ids) {
  const { t } = card.locale;
  const confirmed = await card.confirm({
    title: t("confirm.force", { count: ids.length }),
    warning: t(`force.${hindrance}`),
    label: t("force"),
    danger: true,
  });
  if (!confirmed) return;
  // The other reasons still wait for an answer.
  const others = card.notice.lines.filter((line) => line.button && line.hindrance !== hindrance);
  await send(card, "replay", ids, { force: true, others });
}

async function send(card, action, ids, { force: forced, others = [] } = {}) {
  const { t } = card.locale;
  const { done, skipped } = await card.ask(`letters/${action}`, { ids, force: forced });
  const lines = Object.entries(skipped).map(([hindrance, left]) => ({
    hindrance,
    text: `${t(`skipped.${action}`, { count: left.length })} ${t(`why.${hindrance}`)}`,
    button: FORCEABLE.has(hindrance) && {
      label: t("force"),
      press: () => card.perform(() => force(card, hindrance, left)),
    },
  }));
  lines.push(...others);
  const tone = lines.length ? "warning" : "success";
  if (done) lines.unshift({ text: t(`done.${action}`, { count: done }) });
  card.tell({ tone, lines });
}
