/** The texts of the findings, in English. */
export const findings = {
  "diagnose.title": "Does it run twice?",
  "diagnose.again": "Check again",
  "diagnose.nothing": "Its recent runs show no repeat.",
  "finding.times": ["seen once", "seen {count} times"],
  "cure.apply": "Apply the cure",
  compare: "Compare the two",
  run: "Run {number}",
} as const;
