/** The texts of an automation's settings, in Spanish. */
export const settings = {
  settings: "Ajustes",
  "settings.hint": "Ninguno es necesario. Un campo vacío usa su valor predeterminado.",
  "settings.advanced": "Avanzado",
  "settings.undo": "Deshacer los cambios",
  "settings.unsaved": "Aún sin guardar.",
  "settings.saved": "Guardado.",
  "settings.refused": "No se ha guardado. Corrige los campos marcados.",
  "key.hint":
    "Una plantilla que da el mismo valor para dos eventos iguales. Sin ella, Run Once se guía por el desencadenante.",
  "key.example": "Por ejemplo: {example}",
  "key.result": "Para el último evento ({at}), la clave es: {value}",
  "key.failed": "El último evento ({at}) no se habría ejecutado.",
  "key.untried":
    "No hay ningún evento reciente con el que probar esta clave. Tras el próximo, el resultado aparecerá aquí.",
  "key.fixed":
    "Todos los eventos tienen esta misma clave, así que se ejecuta uno y los demás se ignoran hasta que se olvida. Un tiempo de reposo lo hace de forma más sencilla.",
  "script.none": "Nada",
  "period.none": "Sin límite",
  "period.hour": "Hora",
  "period.day": "Día",
  "period.week": "Semana",
  "period.month": "Mes",
  unit: "Unidad",
  "unit.seconds": "segundos",
  "unit.minutes": "minutos",
  "unit.hours": "horas",
  "unit.days": "días",
  "unit.forever": "para siempre",
  save: "Guardar",
  save_and_protect: "Guardar y proteger",
} as const;
