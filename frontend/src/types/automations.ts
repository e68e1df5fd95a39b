/** Automations and scripts: their settings, their previews and their webhooks. */

import type { CommandError, Key, Names, Scoped } from "./common";
import type { Step } from "./history";

export type Settings = Record<string, string | string[] | number | boolean | undefined>;

/** What is wrong with changed settings, and what their form needs to know. */
export interface SettingsCheck {
  errors: Record<string, CommandError | undefined>;
  /** What the key gives for the latest event. */
  key_trial: { at: string; value: Key; error: CommandError | null } | null;
  key_is_fixed: boolean;
  key_example: string | null;
  /** The settings that would do nothing for this automation or script. */
  unused: string[];
  /** The names of the scripts, by entity id. */
  scripts: Record<string, string>;
}

/** An automation or script. */
export interface Automation extends Scoped {
  entity_id: string;
  item_id: string | null;
  labelled: boolean;
  /** Why it cannot run. */
  obstacle: "off" | "invalid" | null;
  /** It has no label, and its webhook or file trigger protects it. */
  by_trigger: boolean;
  /** Its own steps make a claim, as those of our blueprints do. */
  claims: boolean;
  settings: Settings;
  /** The counts by outcome, for each day that has any. */
  counts: Record<string, Record<string, number> | undefined>;
}

export interface Automations {
  items: Automation[];
  /** The last 30 days, oldest first. */
  days: string[];
}

interface Planned extends Pick<Step, "name" | "alias" | "action" | "targets"> {
  /** How many called scripts lead to the step. */
  depth: number;
}

export interface PlannedCall extends Planned {
  role: "call";
  is_retried: boolean;
  if_unsure: "repeated" | "checked" | "asked" | "noted";
  is_watched: boolean;
  is_urgent: boolean;
  may_be_urgent: boolean;
  leaves_letter: boolean;
  /** A template chooses a target. */
  is_open: boolean;
  /** How many seconds late it may be: one limit, or the shortest and the longest. */
  limits: number[];
}

export type PlannedStep =
  | PlannedCall
  | (Planned & { role: "wait" | "event" | "script" | "own_settings" | "missing" | "unknown" });

export interface StepPreview {
  steps: PlannedStep[];
  has_more: boolean;
  retries: number | null;
  names: Names;
}

export interface RecentRun {
  run_id: string;
  time: string;
  trigger_platform: string | null;
  /** Unset if its key cannot be worked out any more. */
  duplicate: boolean | null;
  why: string | null;
}

export interface Webhook {
  entity_id: string;
  item_id: string | null;
  name: string;
  enabled: boolean;
  valid: boolean;
  path: string;
  /** Unset if Home Assistant knows no address that its senders can reach. */
  url: string | null;
  /** Set if Home Assistant Cloud can give it an address. */
  cloud_id: string | null;
  cloud_url: string | null;
  forwards_to: string | null;
  last: { taken_at: string | null; refused_at: string | null; refusal: string | null };
  local_only: boolean;
  has_secret: boolean;
}
