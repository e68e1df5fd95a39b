services:
  diagnose:
    name: Diagnosticar
    description: Averigua por qué una automatización se ejecutó dos veces o perdió un evento, y dice cómo corregirlo.
    fields:
      entity_id:
        name: Automatización
        description: Cualquier automatización, protegida o no. Si se deja vacío, todas.

exceptions:
  unknown_automation:
    message: "El campo entity_id no corresponde a ninguna automatización: {entity_id}."

common:
  diagnose_attribute_change: El estado siguió igual, pero cambió un atributo, y eso activó de nuevo el desencadenante de estado.
  diagnose_attribute_change_cure: "En «A» del desencadenante, elige cualquier estado ignorando los cambios de atributos. En YAML es to: null. Si importa un atributo, añade un desencadenante que lo nombre."
  diagnose_attribute_change_label_cure: "Añade la etiqueta Run Once con una clave que identifique el cambio de estado. Cada cambio real se sigue ejecutando. O pon to: null en el desencadenante."
  diagnose_attribute_change_title: Solo cambió un atributo
  diagnose_bounce: El estado cambió, volvió atrás y cambió otra vez en pocos segundos, y las acciones se ejecutaron cada vez.
  diagnose_bounce_cure: En «Durante» del desencadenante, pon algo más de lo que dura el rebote, por ejemplo 1 segundo. El estado que permanece se sigue ejecutando.
  diagnose_bounce_title: Un sensor rebota
  diagnose_dropped_by_max_cure: Sube el max de la automatización por encima de la mayor ráfaga de eventos.
  diagnose_dropped_by_mode: Llegó un evento distinto durante una ejecución, y el modo {mode} hizo que se perdiera.
  diagnose_dropped_by_mode_cure: Usa el modo queued, para que cada evento espere su turno. Si el modo estaba para evitar duplicados, deja que lo haga la etiqueta Run Once.
  diagnose_dropped_by_mode_title: Se perdió un evento
  diagnose_overlapping_runs: Una ejecución empezó mientras otra seguía en curso, y ambas hicieron lo mismo.
  diagnose_overlapping_runs_cure: Usa el modo queued, para que las ejecuciones se turnen. Si el segundo evento es solo una repetición, añade la etiqueta Run Once con una clave o un tiempo en el que ignorar repeticiones.
  diagnose_overlapping_runs_title: Dos ejecuciones a la vez
  diagnose_overlapping_triggers: Dos desencadenantes de esta automatización se activaron por un mismo evento.
  diagnose_overlapping_triggers_cure: Quita uno de los dos desencadenantes, o acótalos para que solo se active uno.
  diagnose_overlapping_triggers_label_cure: Añade la etiqueta Run Once. Así un evento inicia las acciones una sola vez, active los desencadenantes que active.
  diagnose_overlapping_triggers_refused_cure: No hace falta cambiar nada. Para evitar la segunda ejecución, quita o acota uno de los dos desencadenantes.
  diagnose_overlapping_triggers_title: Dos desencadenantes para un evento
  diagnose_refused: Run Once rechazó la repetición.
  diagnose_repeated_delivery: El mismo evento llegó más de una vez.
  diagnose_repeated_delivery_cure: Dale a la automatización una clave que solo coincida en las repeticiones, como el id del evento. Ponla en sus ajustes de Run Once, o en su reserva o su plano si los tiene.
  diagnose_repeated_delivery_label_cure: Añade la etiqueta Run Once con la clave {key}. Así cada id actúa una sola vez.
  diagnose_repeated_delivery_refused_cure: Aquí no hace falta cambiar nada. Si eran eventos distintos, añade a la clave lo que los distingue.
  diagnose_repeated_delivery_title: Un evento, entregado otra vez
  diagnose_repeated_in_one_run: Una ejecución llamó dos veces a {action} con los mismos datos.
  diagnose_repeated_in_one_run_cure: Quita el segundo paso o termina antes el bucle. Si una lista repite un elemento, pásala por el filtro unique.
  diagnose_repeated_in_one_run_refused_cure: Si la lista repite un elemento, no hace falta cambiar nada. Si los elementos son distintos, añade a la clave lo que los distingue.
  diagnose_repeated_in_one_run_title: Una ejecución actúa dos veces
  diagnose_replay_after_unavailable: Una entidad volvió a estar disponible con el estado que ya tenía, y eso activó de nuevo el desencadenante.
  diagnose_replay_after_unavailable_cure: Protege la automatización sin clave, y quita unavailable y unknown de «De» y «A» en el desencadenante. Así Run Once ignora el regreso, salvo que el estado haya cambiado entretanto.
  diagnose_replay_after_unavailable_label_cure: Añade la etiqueta Run Once. Ignora el regreso, salvo que el estado haya cambiado entretanto.
  diagnose_replay_after_unavailable_refused_cure: No hace falta cambiar nada. Deja el desencadenante como está, para que siga pasando un evento real que coincida con el regreso.
  diagnose_replay_after_unavailable_title: Una entidad volvió con su estado anterior
  diagnose_two_automations: "{first} y {second} se ejecutaron por un mismo evento para hacer lo mismo."
  diagnose_two_automations_cure: Quita el paso de una de ellas, o protege ambas con el mismo ámbito y la misma clave.
  diagnose_two_automations_refused_cure: No hace falta cambiar nada. Si ambas deben actuar, dales ámbitos distintos.
  diagnose_two_automations_title: Dos automatizaciones hacen lo mismo
  diagnose_two_instances: Dos instancias de Home Assistant recibieron el mismo evento.
  diagnose_two_instances_refused_cure: Mantén ambas en la base de datos compartida. Si una es una copia olvidada, desactiva su automatización.
  diagnose_two_instances_title: Dos Home Assistant recibieron un evento
  diagnose_two_signals: Una pulsación llegó como evento y también como cambio de estado, y cada uno activó su desencadenante.
  diagnose_two_signals_cure: Quita uno de los dos desencadenantes. Conserva el del evento, porque un estado puede no cambiar al pulsar otra vez el mismo botón.
  diagnose_two_signals_title: Una pulsación, notificada de dos formas
  diagnose_window_cure: Añade la etiqueta Run Once e ignora las repeticiones durante {seconds} segundos. Un evento distinto, o posterior, se sigue ejecutando.
  diagnose_why_changed: Se ha cambiado o protegido después de sus ejecuciones guardadas. Vuelve a diagnosticarla cuando se haya ejecutado.
  diagnose_why_dropped_equal: Su modo no dejó pasar un evento igual al que estaba atendiendo. Es lo correcto si era una repetición. Si cada uno debe actuar, usa el modo queued.
  diagnose_why_equal_effects: La misma acción se ejecutó dos veces en un minuto, y las trazas no muestran que un solo evento causara ambas. Si solo querías una, compara las dos trazas.
  diagnose_why_no_id: No tiene id, así que Home Assistant no guarda sus trazas. Asígnale uno.
  diagnose_why_no_traces: No tiene trazas guardadas. Vuelve a diagnosticarla justo después de que se ejecute dos veces.
  diagnose_why_one_trace: Solo tiene una traza guardada, así que no hay con qué comparar. Si se ejecutó dos veces, busca un segundo Home Assistant o aumenta stored_traces.
  diagnose_why_only_dropped: Su modo no dejó pasar algunos eventos, pero ya no está la traza de la ejecución anterior, así que pudieron ser repeticiones. Aumenta stored_traces.
  diagnose_why_returned: Se ejecutó cuando una entidad volvió a estar disponible, y ninguna traza anterior indica si ese estado era antiguo. La etiqueta Run Once ignora esos regresos.
  diagnose_why_same_data: Los mismos datos llegaron de nuevo un tiempo después, lo que puede ser una repetición o un segundo evento. Si su id identifica el evento, úsalo como clave.
  diagnose_why_store_down: Sus trazas no muestran duplicados, pero las entregas rechazadas no se pueden leer mientras la base de datos no funcione.

  logbook_refused_duplicate: ignoró un duplicado de un trabajo ya hecho
  logbook_refused_cooldown: ignoró un evento durante su tiempo de reposo
  logbook_refused_in_progress: ignoró un duplicado de un trabajo en curso
  logbook_refused_in_doubt: ignoró un duplicado de un trabajo en duda
  logbook_refused_conflict: rechazó un evento cuya clave se usó con otro contenido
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
