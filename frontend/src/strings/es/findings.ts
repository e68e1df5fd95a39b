/** The texts of the findings, in Spanish. */
export const findings = {
  "diagnose.title": "¿Se ejecuta dos veces?",
  "diagnose.again": "Revisar",
  "diagnose.nothing": "Sus últimas ejecuciones no muestran ninguna repetición.",
  "finding.times": ["visto 1 vez", "visto {count} veces"],
  "cure.apply": "Aplicar la solución",
  compare: "Comparar las dos",
  run: "Ejecución {number}",
} as const;
