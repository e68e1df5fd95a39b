/** The texts of the preview, in English. */
export const preview = {
  "preview.title": "What protection would do",
  "preview.title.on": "What protection does",
  "preview.claims": "Its own steps or its blueprint hold its settings, so there is no preview.",
  "preview.no_steps": "It has no step that acts or waits.",
  "preview.more": "The steps after these are not shown.",
  "preview.wanted":
    "A late step is left out if somebody has changed the same thing meanwhile. What cannot be done in time, or has a mistake in it, becomes a dead letter.",
  "preview.goes_on": "The run goes on without it, and you get no dead letter.",
  "preview.retried": "If it fails, it is tried again.",
  "preview.retries": [
    "If it fails, it is tried once more.",
    "If it fails, it is tried {count} more times.",
  ],
  "preview.not_retried": "If it fails, it is not tried again.",
  "preview.endless": "If it fails, it is tried until it works.",
  "preview.late": "It may come up to {time} late.",
  "preview.range":
    "It may come up to {time} late, or up to {longest} with another trigger or other steps before it.",
  "preview.repeated": "Doing it twice is harmless, so it is repeated even when in doubt.",
  "preview.checked": "If it may have worked, the automation's own check decides.",
  "preview.asked": "If nobody can tell whether it worked, it is not repeated: you are asked.",
  "preview.watched": "The device is watched until it gets there.",
  "preview.urgent": "A failure is urgent, and you are told at once.",
  "preview.maybe_urgent": "If a leak, smoke or gas started the run, you are told at once.",
  "preview.open":
    "Its target is only known when it runs, so the time and the repeats may differ from this.",
  "preview.unknown": "A template chooses what it does, which is only known when it runs.",
  "preview.wait": "After a restart, the wait goes on where it was.",
  "preview.event": "It cannot fail, and it is not fired twice.",
  "preview.script": "Its steps are protected too.",
  "preview.own_settings": "It goes by its own settings, and has its own page.",
  "preview.missing": "The script does not exist, so the step fails.",
  "preview.no_runs": "There are no recent runs to check for duplicates.",
  "preview.duplicates": [
    "1 of its last {total} runs counts as a duplicate",
    "{count} of its last {total} runs count as duplicates",
  ],
  "preview.no_duplicates": [
    "No duplicate was found in its last run",
    "No duplicate was found in its last {count} runs",
  ],
  "preview.duplicate.yes": "Duplicate",
  "preview.duplicate.no": "New event",
  "preview.duplicate.unknown": "Cannot tell",
} as const;
