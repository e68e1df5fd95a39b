/** The first page: findings, figures, and the offer of an alert. */

import type { Settings } from "./automations";
import type { Origin, Scoped } from "./common";

export interface Evidence extends Partial<Origin> {
  time?: string;
  trigger_platform?: string;
  trigger_id?: string;
  context_id?: string;
  data?: unknown;
  mode?: string;
  instance?: string;
}

export interface Finding extends Pick<Origin, "entity_id" | "item_id"> {
  id: string;
  severity: "error" | "warning" | "info";
  /** The automation's name. */
  name: string;
  title: string;
  summary: string;
  cure: string;
  action: "protect" | "apply_setting" | "cancel" | "edit" | "dismiss";
  /** The settings that cure it, if some do. */
  protect: (Settings & { entity_id: string }) | null;
  label_helps: boolean;
  count: number;
  last_seen: string;
  /** When it is shown again, once it has been dismissed. */
  comes_back: string;
  evidence: Evidence[];
}

/** Both lists begin with the worst. */
export interface Findings {
  watching: boolean;
  checked: number;
  findings: Finding[];
  dismissed: Finding[];
}

export interface House {
  letters: (Scoped & { count: number; is_urgent: boolean })[];
  /** The counts of the last 30 days. */
  helped: Record<"duplicates" | "healed" | "resumed", number>;
}

/** An automation that tells somebody of dead letters. */
export interface Alert {
  entity_id: string;
  item_id: string | null;
  name: string;
  on: boolean;
}

export interface Phone {
  id: string;
  name: string;
  model: string | null;
  user_id: string;
}

export interface Alerts {
  alerts: Alert[];
  phones: Phone[];
  /** The id under which to save a new alert. */
  free_id: string;
}
