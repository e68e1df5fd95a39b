/** Whether an automation or script is protected, and the switch that changes it. */

import type { Locale } from "../locale";
import type { Page } from "../pages/page";
import type { Automation } from "../types";
import { icon, toggle } from "./basics";

export function isProtected({ labelled, claims, by_trigger }: Automation): boolean {
  return labelled || claims || by_trigger;
}

/** Why the label would do nothing, or cannot be given. */
export function whyNoSwitch({ t }: Locale, automation: Automation): string | undefined {
  const { claims, by_trigger, item_id } = automation;
  if (claims) return t("protected.by_steps");
  if (by_trigger) return t("protected.by_trigger");
  return item_id ? undefined : t("protected.no_id");
}

export function protectionSwitch(page: Page, automation: Automation, done: () => Promise<void>) {
  const { api, locale } = page.app;
  const { entity_id, title, labelled, settings, claims, item_id } = automation;
  if (claims || automation.by_trigger) return icon("shield-check", "success");
  const change = async () => {
    await (labelled ? api.unprotect(entity_id) : api.protect(entity_id, settings));
    await done();
  };
  const name = locale.t("protect.named", { title });
  return toggle(name, labelled, () => void page.perform(change), !item_id);
}
