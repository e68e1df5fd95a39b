/** The texts of an automation's settings, in English. */
export const settings = {
  settings: "Settings",
  "settings.hint": "None is needed. An empty field has its default.",
  "key.hint":
    "A template that gives the same value for two events that are the same, such as {example}.",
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
  saved: "Saved.",
} as const;
