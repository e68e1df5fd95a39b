/** Whether an automation or script is protected, and the switches that change it. */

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

/** The switches of a page. Each moves when it is pressed, and waits for no other. */
export class Switches {
  /** The latest press of each switch whose answer has not come. */
  private readonly pressed = new Map<string, { on: boolean }>();

  constructor(
    private readonly page: Page,
    private readonly reload: () => Promise<void>,
  ) {}

  isOn({ entity_id, labelled }: Automation): boolean {
    return this.pressed.get(entity_id)?.on ?? labelled;
  }

  async turn(automations: Automation[], on: boolean): Promise<void> {
    const entity_ids = automations.map((it) => it.entity_id);
    const press = { on };
    for (const id of entity_ids) this.pressed.set(id, press);
    this.page.requestUpdate();
    await this.page.attempt(async () => {
      await this.page.app.api.ask("label", { entity_ids, on });
      await this.reload();
    });
    for (const id of entity_ids) if (this.pressed.get(id) === press) this.pressed.delete(id);
    this.page.requestUpdate();
  }

  view(automation: Automation) {
    const { title, claims, by_trigger, item_id } = automation;
    if (claims || by_trigger) return icon("shield-check", "success");
    const name = this.page.app.locale.t("protect.named", { title });
    const on = this.isOn(automation);
    return toggle(name, on, () => void this.turn([automation], !on), !item_id);
  }
}
