/** The texts of the breakers, in English. */
export const breakers = {
  "breakers.none": "No breakers",
  "breakers.none.hint":
    "A breaker stops an automation for a while after several failures in a row. Ask for one in the automation's settings.",
  "state.closed": "Closed: work passes",
  "state.open": "Open: work is stopped",
  "state.half_open": "Half open: the next run is a test",
  "state.paused": "Paused",
  failures: ["1 failure", "{count} failures"],
  next_probe: "next test {time}",
  reset: "Reset",
  pause: "Pause",
  resume: "Resume",
} as const;
