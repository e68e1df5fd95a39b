/** The texts of an automation's settings, in English. */
export const settings = {
  settings: "Settings",
  "settings.hint": "None is needed. An empty field has its default.",
  "settings.advanced": "Advanced",
  "settings.undo": "Undo changes",
  "settings.unsaved": "Not saved yet.",
  "settings.saved": "Saved.",
  "settings.refused": "Not saved. Correct the marked fields.",
  "key.hint":
    "A template that gives the same value for two events that are the same. Without one, Run Once goes by the trigger.",
  "key.example": "For example: {example}",
  "key.result": "For the last event ({at}), the key is: {value}",
  "key.failed": "The last event ({at}) would not have run.",
  "key.untried":
    "There is no recent event to try this key on. After the next, its result shows here.",
  "key.fixed":
    "Every event has this same key, so one runs and all others are ignored until the key is forgotten. A cooldown does that more simply.",
  "script.none": "Nothing",
  "period.none": "No limit",
  "period.hour": "Hour",
  "period.day": "Day",
  "period.week": "Week",
  "period.month": "Month",
  unit: "Unit",
  "unit.seconds": "seconds",
  "unit.minutes": "minutes",
  "unit.hours": "hours",
  "unit.days": "days",
  "unit.forever": "forever",
  save: "Save",
  save_and_protect: "Save and protect",
} as const;
