/** The texts of the list of automations, in English. */
export const automations = {
  "automations.none": "There are no automations yet.",
  "automations.create":
    "Create one under Settings. It will then be here, with a switch that protects it.",
  "automation.gone": "This automation or script no longer exists.",
  "start.title": "Start with one automation that matters",
  "start.text":
    "Turn on its switch. Run Once then stops its duplicates, retries what fails, and tells you when something did not happen. You need not edit it, and the switch undoes it.",
  "protect.named": "Protect {title}",
  protected: "Protected",
  "protected.not": "Not protected",
  "protected.by_steps": "Protected by its own steps or its blueprint",
  "protected.by_trigger": "Protected by its trigger, with the default settings",
  "protected.no_id": "It has no id, so it cannot be protected. Add an id to its YAML, and reload.",
  last_30_days: "Last 30 days",
  today: "Today",
  "tally.none": "No runs",
  "tally.done": ["1 done", "{count} done"],
  "tally.failed": ["1 failed or in doubt", "{count} failed or in doubt"],
  "tally.other": ["1 other", "{count} others"],
} as const;
