/** The texts of the preview, in Spanish. */
export const preview = {
  "preview.title": "Lo que haría la protección",
  "preview.title.on": "Lo que hace la protección",
  "preview.claims": "Sus ajustes están en sus pasos o en su plano, así que no hay vista previa.",
  "preview.no_steps": "No tiene ningún paso que actúe o espere.",
  "preview.more": "Los pasos siguientes no se muestran.",
  "preview.wanted":
    "Un paso tardío se omite si alguien ha cambiado lo mismo entretanto. Lo que no se puede hacer a tiempo, o tiene un error, queda como carta muerta.",
  "preview.goes_on": "La ejecución sigue sin él, y no deja carta muerta.",
  "preview.retried": "Si falla, se reintenta.",
  "preview.retries": [
    "Si falla, se intenta una vez más.",
    "Si falla, se intenta {count} veces más.",
  ],
  "preview.not_retried": "Si falla, no se reintenta.",
  "preview.endless": "Si falla, se intenta hasta que funcione.",
  "preview.late": "Puede llegar hasta {time} tarde.",
  "preview.range":
    "Puede llegar hasta {time} tarde, o hasta {longest} con otro desencadenante u otros pasos previos.",
  "preview.repeated": "Hacerlo dos veces no causa daño, así que se repite aun en caso de duda.",
  "preview.checked": "Si pudo haber funcionado, decide la comprobación de la automatización.",
  "preview.asked": "Si no se puede saber si funcionó, no se repite: se te pregunta.",
  "preview.watched": "Se vigila el dispositivo hasta que termina.",
  "preview.urgent": "Un fallo es urgente, y se te avisa al momento.",
  "preview.maybe_urgent": "Si la inició una fuga, humo o gas, se te avisa al momento.",
  "preview.open":
    "Su objetivo solo se conoce al ejecutarse, así que el plazo y las repeticiones pueden variar.",
  "preview.unknown": "Una plantilla elige lo que hace, y eso solo se conoce al ejecutarse.",
  "preview.wait": "Tras un reinicio, la espera sigue donde estaba.",
  "preview.event": "No puede fallar, y no se dispara dos veces.",
  "preview.script": "Sus pasos también están protegidos.",
  "preview.own_settings": "Sigue sus propios ajustes, y tiene su propia página.",
  "preview.missing": "El script no existe, así que el paso falla.",
  "preview.no_runs": "No hay ejecuciones recientes en las que buscar duplicados.",
  "preview.duplicates": [
    "1 de sus últimas {total} ejecuciones cuenta como duplicado",
    "{count} de sus últimas {total} ejecuciones cuentan como duplicados",
  ],
  "preview.no_duplicates": [
    "No se halló ningún duplicado en su última ejecución",
    "No se halló ningún duplicado en sus últimas {count} ejecuciones",
  ],
  "preview.duplicate.yes": "Duplicado",
  "preview.duplicate.no": "Evento nuevo",
  "preview.duplicate.unknown": "No se sabe",
} as const;
