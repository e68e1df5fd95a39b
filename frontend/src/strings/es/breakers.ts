/** The texts of the breakers, in Spanish. */
export const breakers = {
  "breakers.none": "No hay disyuntores",
  "breakers.none.hint":
    "Un disyuntor detiene un rato una automatización tras varios fallos seguidos. Pide uno en los ajustes de la automatización.",
  "state.closed": "Cerrado: el trabajo pasa",
  "state.open": "Abierto: el trabajo se detiene",
  "state.half_open": "Semiabierto: la próxima ejecución es una prueba",
  "state.paused": "En pausa",
  failures: ["1 fallo", "{count} fallos"],
  next_probe: "próxima prueba: {time}",
  reset: "Restablecer",
  pause: "Pausar",
  resume: "Reanudar",
} as const;
