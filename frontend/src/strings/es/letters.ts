/** The texts of the dead letters, in Spanish. */
export const letters = {
  letter: "Esto no se hizo",
  "letters.none": "No hay cartas muertas",
  "letters.none.hint": "Aquí te espera el trabajo que falla del todo o que quizá no se hizo.",
  "letters.count": ["1 carta muerta", "{count} cartas muertas"],
  "letters.show_all": "Ver las {count}",
  "letter.answered": "Tu respuesta se ha aceptado y el trabajo sigue adelante.",
  urgent: "Urgente",
  devices: "Dispositivo",
  "explain.resolve.rest": "Así queda registrado que el paso fallido sí se hizo.",
  "rest.left": [
    "Hay pasos posteriores sin ejecutar:",
    "{count} tienen pasos posteriores sin ejecutar:",
  ],
  "rest.go_on": "Marcar y ejecutar el resto",
  "rest.skip": "Marcar sin el resto",
  "rest.skipped": "Los pasos posteriores se omitieron.",
  "replay.goes_on": [
    "Ese paso está hecho, y la ejecución sigue tras su espera.",
    "{count} ejecuciones han pasado ese paso, y siguen tras su espera.",
  ],
  "obstacle.no_label": "Su automatización o script perdió la etiqueta Run Once.",
  retrying: "Reintentando",
  "retrying.hint": "Run Once sigue intentándolo por su cuenta.",
  "meaning.failed": "Falló, y el paso fallido no tuvo efecto.",
  "meaning.in_doubt": "Un paso empezó y no se sabe si tuvo efecto. Compruébalo y después responde.",
  "meaning.expired": "Se acabó su plazo antes de que pudiera hacerse.",
  "meaning.rejected": "Se retuvo porque sus llamadas fallaban una y otra vez o estaban en pausa.",
  "meaning.bad_key":
    "No se ejecutó nada, porque al evento le faltaba el valor que lo distingue de otros.",
  "meaning.conflict":
    "No se ejecutó nada, porque un evento anterior tenía el mismo ID y otros datos.",
  "meaning.undeliverable": "No se pudo volver a iniciar su automatización.",
  "obstacle.missing": "Su automatización o script ya no existe, o no es válido.",
  "obstacle.unknown_internals":
    "Run Once no puede dirigir las ejecuciones de esta versión de Home Assistant.",
  "obstacle.off": "Su automatización está desactivada.",
  "obstacle.conditions": "Las condiciones de su automatización ya no se cumplen.",
  "obstacle.mode": "Su automatización o script ya estaba en marcha, y su modo no admite más.",
  "obstacle.error": "Su ejecución falló antes de llegar a este trabajo.",
  "obstacle.stopped": "Su ejecución terminó antes de llegar a este trabajo.",
  "doubt.question": "¿Se hizo?",
  "doubt.happened": "Sí, se hizo",
  "doubt.happened.effect": "La marca como hecha. El paso no se repite.",
  "doubt.happened.resume": "Marca este paso como hecho y ejecuta los siguientes.",
  "doubt.not": "No se hizo: hazlo ahora",
  "doubt.not.effect": "La ejecuta desde este paso y se salta las condiciones de la automatización.",
  "doubt.not.restart":
    "No puede seguir desde este paso, así que empieza de nuevo y repite los pasos ya hechos. Se salta las condiciones de la automatización.",
  "doubt.forget": "Olvídalo",
  replay: "Reenviar",
  resolve: "Marcar hecha",
  discard: "Descartar",
  force: "Forzar el reenvío",
  "all.replay": "Reenviar todas",
  "all.resolve": "Marcar todas hechas",
  "all.discard": "Descartar todas",
  "confirm.replay": ["¿Reenviar esta carta muerta?", "¿Reenviar {count} cartas muertas?"],
  "confirm.resolve": [
    "¿Marcar esta carta muerta como hecha?",
    "¿Marcar {count} cartas muertas como hechas?",
  ],
  "confirm.discard": ["¿Descartar esta carta muerta?", "¿Descartar {count} cartas muertas?"],
  "confirm.force": [
    "¿Forzar el reenvío de esta carta muerta?",
    "¿Forzar el reenvío de {count} cartas muertas?",
  ],
  "explain.replay":
    "El evento guardado vuelve a pasar por su automatización. Los pasos ya hechos no se repiten.",
  "explain.resolve":
    "Así queda registrado que el trabajo sí se hizo. No se ejecuta nada y el evento guardado se elimina.",
  "explain.discard":
    "Se renuncia al trabajo y el evento guardado se elimina. No se puede deshacer.",
  "explain.force":
    "Un reenvío forzado se salta las condiciones de la automatización. También se ejecuta si el trabajo ya se hizo o se sustituyó. Si se han editado pasos ya hechos, los repite.",
  "warn.in_doubt":
    "Puede que ya hayan tenido efecto. Las que podrían actuar dos veces se dejan, y después se te pregunta por ellas.",
  "force.in_doubt":
    "Esto puede actuar dos veces. Fuérzalo solo si has comprobado que el trabajo no se hizo.",
  "force.replaced":
    "Esto ejecuta una orden antigua después de otra más reciente, y puede deshacerla.",
  "force.pair": "Esto hace la llamada fallida, y después repite las llamadas que la siguieron.",
  "force.touched":
    "Esto puede deshacer lo que una persona o una automatización ha hecho desde entonces.",
  "force.done_since": "El trabajo ya se hizo, así que esto actuará dos veces.",
  "force.conditions":
    "Ahora las condiciones no se cumplen. Fuérzalo solo si el trabajo todavía hace falta.",
  "replay.running": ["En curso…", "Reenviando: han terminado {ended} de {count}."],
  "replay.done": ["Se ejecutó y está hecha.", "{count} se ejecutaron y están hechas."],
  "replay.setback": "Volvió a fallar y se está reintentando: {error}",
  "replay.closed": ["1 carta se cerró de otro modo.", "{count} cartas se cerraron de otro modo."],
  "replay.failed": [
    "1 carta sigue sin hacerse: {error}",
    "{count} cartas siguen sin hacerse. Por ejemplo: {error}",
  ],
  "done.resolve": ["1 carta marcada como hecha.", "{count} cartas marcadas como hechas."],
  "done.discard": ["1 carta descartada.", "{count} cartas descartadas."],
  "skipped.replay": ["1 carta no se reenvió.", "{count} cartas no se reenviaron."],
  "skipped.resolve": [
    "1 carta no se marcó como hecha.",
    "{count} cartas no se marcaron como hechas.",
  ],
  "skipped.discard": ["1 carta no se descartó.", "{count} cartas no se descartaron."],
  "why.unknown": "El registro ya no existe.",
  "why.closed": "El trabajo ya se había hecho o descartado.",
  "why.in_progress": "Hay un intento en curso o en espera.",
  "why.not_replayable":
    "No se guardó el desencadenante, así que no hay nada que reenviar. Vuelve a enviar tú el evento.",
  "why.breaker": "El disyuntor está abierto o en pausa. Restablécelo o reanúdalo primero.",
  "why.in_doubt": "El trabajo puede haber tenido efecto, y no hay verificación que lo aclare.",
  "why.replaced": "Se ha dado una orden más reciente para lo mismo.",
  "why.pair":
    "Un paso posterior pudo deshacer el paso fallido, así que se repetirían estas llamadas:",
  "why.touched": "Desde entonces, esto ha cambiado o ha recibido otra orden:",
  "why.done_since": "El mismo evento ya se ha atendido desde entonces.",
} as const;
