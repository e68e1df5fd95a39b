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
  "protected.later": "Con protección cuando vuelva a funcionar",
  "cannot_run.off": "Desactivada",
  "cannot_run.off.text":
    "Esta automatización está desactivada en Home Assistant, así que no se ejecuta.",
  "cannot_run.invalid": "Tiene un error",
  "cannot_run.invalid.text":
    "Home Assistant no puede cargar su configuración, así que no se ejecuta. El editor muestra el error.",
  "all.select": "Seleccionar todo",
  "all.count": "{count} en esta lista",
  "all.on.title": ["¿Proteger 1 más?", "¿Proteger estas {count}?"],
  "all.on.text":
    "Deja fuera lo que se dispara muchas veces por segundo, ya que cada ejecución se escribe en el disco.",
  "all.on.yes": "Proteger",
  "all.off.title": "¿Dejar de proteger estas {count}?",
  "all.off.text": "Sus reintentos terminan. Sus ajustes se conservan.",
  "all.off.yes": "Dejar de proteger",
  last_30_days: "Últimos 30 días",
  today: "Hoy",
  "tally.none": "Sin ejecuciones",
  "tally.done": ["1 hecha", "{count} hechas"],
  "tally.failed": ["1 fallida o en duda", "{count} fallidas o en duda"],
  "tally.other": ["1 con otro resultado", "{count} con otro resultado"],
} as const;
