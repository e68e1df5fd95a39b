/** The texts of the findings, in English. */
export const findings = {
  "diagnose.title": "What went wrong",
  "diagnose.again": "Check again",
  "diagnose.nothing": "Its runs of the last 30 days show no fault.",
  "finding.times": ["seen once", "seen {count} times"],
  "cure.apply": "Apply the cure",
  compare: "Compare the two",
  run: "Run {number}",
} as const;
