services:
  diagnose:
    name: Diagnosticar
    description: Averigua por qué una automatización se ejecutó dos veces o perdió un evento, a partir de sus trazas guardadas y de las entregas rechazadas.
    fields:
      entity_id:
        name: Automatización
        description: Cualquier automatización, protegida o no. Si se deja vacío, todas.

exceptions:
  unknown_automation:
    message: "El campo entity_id no corresponde a ninguna automatización: {entity_id}."

common:
  diagnose_overlapping_triggers: Dos desencadenantes de esta automatización se activaron por un mismo evento.
  diagnose_overlapping_triggers_cure: Quita uno de los dos desencadenantes, o acótalos para que solo se active uno.
  diagnose_overlapping_triggers_refused_cure: No hace falta cambiar nada. Para evitar la segunda ejecución, quita o acota uno de los dos desencadenantes.
  diagnose_repeated_delivery: El mismo evento llegó más de una vez.
  diagnose_repeated_delivery_cure: Protege la automatización con una clave tomada del id del evento. Si no tiene id, como ocurre con un botón o una etiqueta, usa el plano Ignore repeats.
  diagnose_repeated_delivery_refused_cure: Aquí no hace falta cambiar nada. Si eran eventos distintos, añade a la clave lo que los distingue.
  diagnose_replay_after_unavailable: Una entidad volvió a estar disponible con el estado que ya tenía, y eso activó de nuevo el desencadenante.
  diagnose_replay_after_unavailable_cure: Si es una entidad de evento, protege la automatización y deja la clave vacía. Si es otra, indica en «De» del desencadenante el estado que de verdad viene antes.
  diagnose_replay_after_unavailable_refused_cure: No hace falta cambiar nada. Deja el desencadenante como está, para que siga pasando un evento real que coincida con el regreso.
  diagnose_repeated_in_one_run: Una ejecución llamó dos veces a {action} con los mismos datos.
  diagnose_repeated_in_one_run_cure: Quita el segundo paso o termina antes el bucle. Si una lista repite un elemento, pásala por el filtro unique.
  diagnose_repeated_in_one_run_refused_cure: Si la lista repite un elemento, no hace falta cambiar nada. Si los elementos son distintos, añade a la clave lo que los distingue.
  diagnose_overlapping_runs: Una ejecución empezó mientras otra seguía en curso, y ambas hicieron lo mismo.
  diagnose_overlapping_runs_cure: Usa el modo single si la segunda ejecución sobra, o restart si debe sustituir a la primera.
  diagnose_two_automations: "{first} y {second} se ejecutaron por un mismo evento para hacer lo mismo."
  diagnose_two_automations_cure: Quita el paso de una de ellas, o protege ambas con el mismo ámbito y la misma clave.
  diagnose_two_automations_refused_cure: No hace falta cambiar nada. Si ambas deben actuar, dales ámbitos distintos.
  diagnose_two_instances: Dos instancias de Home Assistant recibieron el mismo evento.
  diagnose_two_instances_refused_cure: Mantén ambas en la base de datos compartida. Si una es una copia olvidada, desactiva su automatización.
  diagnose_dropped_by_mode: Llegó un evento durante una ejecución, y el modo {mode} hizo que se perdiera.
  diagnose_dropped_by_mode_cure: Usa el modo queued o parallel, con un max superior a la mayor ráfaga. Si el modo está para evitar duplicados, deja que lo haga una clave.
  diagnose_refused: Run Once rechazó la repetición.
  diagnose_why_no_id: No tiene id, así que Home Assistant no guarda sus trazas. Asígnale uno.
  diagnose_why_no_traces: No tiene trazas guardadas. Vuelve a diagnosticarla justo después de que se ejecute dos veces.
  diagnose_why_one_trace: Solo tiene una traza guardada, así que no hay con qué comparar. Si se ejecutó dos veces, busca un segundo Home Assistant o aumenta stored_traces.
  diagnose_why_only_dropped: Su modo no dejó pasar algunos eventos, pero ya no está la traza de la ejecución anterior, así que pudieron ser repeticiones. Aumenta stored_traces.
  diagnose_why_returned: Se ejecutó cuando una entidad volvió a estar disponible, y ninguna traza anterior indica si ese estado era antiguo.
  diagnose_why_same_data: Los mismos datos llegaron de nuevo un tiempo después, lo que puede ser una repetición o un segundo evento. Si su id identifica el evento, úsalo como clave.
  diagnose_why_store_down: Sus trazas no muestran duplicados, pero las entregas rechazadas no se pueden leer mientras la base de datos no funcione.

  logbook_refused_duplicate: "rechazó un duplicado: la clave {key} ya está completada"
  logbook_refused_in_progress: "rechazó un duplicado: la clave {key} está en curso"
  logbook_refused_in_doubt: "rechazó una entrega: la clave {key} está en duda"
  logbook_refused_conflict: "rechazó una entrega: la clave {key} se usó con otro contenido"
  logbook_letter_made: dejó una carta muerta ({reason})
  logbook_letter_replayed: tiene una carta muerta reenviada ({reason})
  logbook_letter_done: terminó el trabajo de una carta muerta ({reason})
  logbook_letter_resolved: tiene una carta muerta marcada como hecha ({reason})
  logbook_letter_discarded: tiene una carta muerta descartada ({reason})
  logbook_reason_failed: fallida
  logbook_reason_in_doubt: en duda
  logbook_reason_expired: caducada
  logbook_reason_rejected: rechazada
  logbook_reason_bad_key: clave no válida
  logbook_reason_conflict: conflicto
  logbook_reason_undeliverable: no entregable
  logbook_breaker_open: se abrió y no deja pasar trabajo
  logbook_breaker_half_open: está semiabierto y deja pasar una prueba
  logbook_breaker_closed: se cerró
  logbook_breaker_paused: se pausó
  logbook_breaker_resumed: se reanudó

system_health:
  info:
    database: Base de datos
    database_state: Estado de la base de datos
    backlog: A la espera de la base de datos
    dead_letters: Cartas muertas
    waiting: Operaciones en espera
    duplicates: Duplicados rechazados
    stopped_breakers: Disyuntores abiertos o en pausa
