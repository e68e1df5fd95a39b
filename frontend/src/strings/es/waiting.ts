/** The texts of waiting work, Cancel and held keys, in Spanish. */
export const waiting = {
  "waiting.none": "No hay nada en espera",
  "waiting.none.hint":
    "Una ejecución que está en una pausa, o que espera un reintento o un dispositivo, aparece aquí hasta que termina.",
  "waiting.since": "Inicio: {time}",
  "waits_for.step": "En mitad de un paso",
  "cancel.name": "Cancelar {name}",
  "cancel.one": "Cancelar esta ejecución",
  "cancel.all": "Cancelar todas sus ejecuciones",
  "cancel.keep": "Dejar que siga",
  "cancel.question": "¿Cancelar esta ejecución?",
  "cancel.explain": "Sus pasos restantes no se ejecutan y nada se reintenta.",
  "cancel.explain.letter": "Su carta muerta se descarta.",
  "cancel.explain.finishes": "Deja de esperar y ejecuta ahora sus últimos pasos.",
  "cancel.stays": "Esto queda como lo dejó la ejecución: {devices}",
  "cancel.done": ["Se canceló 1 ejecución.", "Se cancelaron {count} ejecuciones."],
  "cancel.finishing": [
    "1 ejecución está dando sus últimos pasos.",
    "{count} ejecuciones siguen hasta sus últimos pasos.",
  ],
  "cancel.nothing": "Ya había terminado.",
  "cancel.cannot": "Siempre termina",
  "held.key": "El mismo evento se ignora hasta: {time}.",
  "held.key.forever": "El mismo evento se ignora para siempre.",
  "held.cooldown": "Su tiempo de reposo dura hasta: {time}. Mientras, los eventos se ignoran.",
  "held.free": "Dejar que vuelva a ejecutarse",
  "held.freed": "El próximo evento puede volver a ejecutarla.",
} as const;
