/** The texts of the list of automations, in Spanish. */
export const automations = {
  "automations.none": "Todavía no hay automatizaciones.",
  "automations.create":
    "Crea una en Configuración. Después aparecerá aquí, con un interruptor para protegerla.",
  "automation.gone": "Esta automatización o este script ya no existe.",
  "start.title": "Empieza por una automatización importante",
  "start.text":
    "Activa su interruptor. Run Once detendrá sus duplicados, reintentará lo que falle y te avisará cuando algo no se haya hecho. No hace falta editarla, y el interruptor lo deshace.",
  "protect.named": "Proteger {title}",
  protected: "Con protección",
  "protected.not": "Sin protección",
  "protected.by_steps": "Con la protección de sus propios pasos o de su plano",
  "protected.by_trigger": "Con la protección de su desencadenante y los ajustes predeterminados",
  "protected.no_id": "No tiene id, así que no se puede proteger. Añade un id a su YAML y recarga.",
  last_30_days: "Últimos 30 días",
  today: "Hoy",
  "tally.none": "Sin ejecuciones",
  "tally.done": ["1 hecha", "{count} hechas"],
  "tally.failed": ["1 fallida o en duda", "{count} fallidas o en duda"],
  "tally.other": ["1 con otro resultado", "{count} con otro resultado"],
} as const;
