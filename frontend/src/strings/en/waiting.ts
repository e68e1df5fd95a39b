/** The texts of waiting work, Cancel and held keys, in English. */
export const waiting = {
  "waiting.none": "Nothing is waiting",
  "waiting.none.hint":
    "A run that is in a delay, or waits for a retry or a device, is listed here until it ends.",
  "waiting.since": "Started at {time}",
  "waits_for.step": "In the middle of a step",
  "cancel.name": "Cancel {name}",
  "cancel.one": "Cancel this run",
  "cancel.all": "Cancel all its runs",
  "cancel.keep": "Let it go on",
  "cancel.question": "Cancel this run?",
  "cancel.explain": "Its remaining steps are not taken, and nothing is tried again.",
  "cancel.explain.letter": "Its dead letter is discarded.",
  "cancel.explain.finishes": "It stops waiting, and takes its last steps now.",
  "cancel.stays": "These stay as the run has set them: {devices}",
  "cancel.done": ["1 run was cancelled.", "{count} runs were cancelled."],
  "cancel.finishing": [
    "1 run is taking its last steps.",
    "{count} runs go on to their last steps.",
  ],
  "cancel.nothing": "It had already ended.",
  "cancel.cannot": "It always finishes",
  "held.key": "The same event is ignored until {time}.",
  "held.key.forever": "The same event is ignored for ever.",
  "held.cooldown": "Its cooldown lasts until {time}. Until then, events are ignored.",
  "held.free": "Let it run again",
  "held.freed": "The next event can run it again.",
} as const;
