/** The texts of the findings, in Spanish. */
export const findings = {
  "diagnose.title": "Qué ha ido mal",
  "diagnose.again": "Revisar",
  "diagnose.nothing": "Sus ejecuciones de los últimos 30 días no muestran ningún fallo.",
  "finding.times": ["visto 1 vez", "visto {count} veces"],
  "cure.apply": "Aplicar la solución",
  compare: "Comparar las dos",
  run: "Ejecución {number}",
} as const;
