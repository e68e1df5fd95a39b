services:
  diagnose:
    name: Diagnosticar
    description: Enumera lo que ha ido mal en las automatizaciones en los últimos 30 días, y dice cómo corregirlo.
    fields:
      entity_id:
        name: Automatización
        description: Cualquier automatización, protegida o no. Si se deja vacío, todas.

exceptions:
  unknown_automation:
    message: "El campo entity_id no corresponde a ninguna automatización: {entity_id}."
  unknown_finding:
    message: Ese aviso ya no existe.

common:
  diagnose_add_label: Añade la etiqueta Run Once.
  diagnose_attribute_change: Solo cambió un atributo de {entity}, y las acciones se ejecutaron otra vez.
  diagnose_attribute_change_cure: "En «A» del desencadenante, elige cualquier estado ignorando los cambios de atributos. En YAML es to: null. Si importa un atributo, añade un desencadenante que lo nombre."
  diagnose_attribute_change_label_cure: Con una clave que identifique el cambio de estado, cada cambio real se ejecuta una vez. Los atributos y las desconexiones no inician nada.
  diagnose_attribute_change_title: Solo cambió un atributo
  diagnose_back_again: Vuelve a mostrarse la próxima vez que ocurra.
  diagnose_back_edited: Vuelve a mostrarse si ocurre después de editar la automatización, o tras 30 días sin ocurrir.
  diagnose_back_ended: Vuelve a mostrarse si termina y después empieza de nuevo.
  diagnose_bounce: "{entity} cambió, volvió atrás y cambió otra vez en {gap}, y las acciones se ejecutaron cada vez."
  diagnose_bounce_cure: En «Durante» del desencadenante, pon algo más de lo que dura el rebote, por ejemplo 1 segundo. El estado que permanece se sigue ejecutando.
  diagnose_bounce_title: Un sensor rebota
  diagnose_cooldown_cure: Haz que se ejecute como mucho una vez cada {time}.
  diagnose_cut_off: Un reinicio o una recarga detuvo una ejecución, y los pasos que le quedaban nunca se dieron.
  diagnose_cut_off_label_cure: Así una ejecución continúa tras un reinicio o una recarga.
  diagnose_cut_off_title: Una ejecución quedó a medias
  diagnose_dropped_by_max_cure: Sube el max de la automatización por encima de la mayor ráfaga de eventos.
  diagnose_dropped_by_mode: Llegó un evento distinto durante una ejecución, y el modo {mode} hizo que se perdiera.
  diagnose_dropped_by_mode_cure: Usa el modo queued, para que cada evento espere su turno. Si el modo estaba para evitar duplicados, deja que lo haga la etiqueta Run Once.
  diagnose_dropped_by_mode_title: Se perdió un evento
  diagnose_failed: "La acción {action} falló: {error}"
  diagnose_failed_cure: Corrige lo que indica el error. Run Once no habría podido arreglarlo con otro intento.
  diagnose_failed_label_cure: Así, un paso que falla de esta forma se reintenta.
  diagnose_failed_template: "Una ejecución terminó con un error en una plantilla o una condición: {error}"
  diagnose_failed_template_cure: Corrige la plantilla o la condición.
  diagnose_failed_title: Un paso falló
  diagnose_ignore_dropouts_cure: Ignora las desconexiones. Así la automatización solo se ejecuta si el estado ha cambiado de verdad.
  diagnose_key_cure: Con la clave {key}, cada id actúa una sola vez.
  diagnose_loop: "Estas automatizaciones se inician entre sí una y otra vez: {names}."
  diagnose_loop_cure: Haz que cada una fije un estado en vez de alternarlo, y añade una condición que omita el cambio si ya está hecho.
  diagnose_loop_title: Un bucle sin fin
  diagnose_missing_entity: Un desencadenante espera a {entity}, que no existe.
  diagnose_missing_entity_cure: Puede que la entidad se haya renombrado, desactivado o eliminado. Elige otra en el desencadenante.
  diagnose_missing_entity_title: Un desencadenante no puede activarse
  diagnose_overdue: Debería ejecutarse al menos una vez cada {every}, y lleva {age} de retraso.
  diagnose_overdue_cure: Revisa sus desencadenantes y sus condiciones, y que sus ejecuciones terminen sin error.
  diagnose_overdue_title: No se ha ejecutado a tiempo
  diagnose_overlapping_runs: Una ejecución empezó mientras otra seguía en curso, y ambas hicieron lo mismo.
  diagnose_overlapping_runs_cure: Usa el modo queued, para que las ejecuciones se turnen. Si el segundo evento es solo una repetición, añade la etiqueta Run Once con una clave o un tiempo en el que ignorar repeticiones.
  diagnose_overlapping_runs_title: Dos ejecuciones a la vez
  diagnose_overlapping_triggers: Dos desencadenantes de esta automatización se activaron por un mismo evento.
  diagnose_overlapping_triggers_cure: Quita uno de los dos desencadenantes, o acótalos para que solo se active uno.
  diagnose_overlapping_triggers_label_cure: Así un evento inicia las acciones una sola vez, active los desencadenantes que active.
  diagnose_overlapping_triggers_refused_cure: No hace falta cambiar nada. Para evitar la segunda ejecución, quita o acota uno de los dos desencadenantes.
  diagnose_overlapping_triggers_title: Dos desencadenantes para un evento
  diagnose_own_loop: Sus acciones activan su propio desencadenante, una y otra vez.
  diagnose_own_loop_cure: Acota el desencadenante, o añade una condición que omita el cambio si ya está hecho.
  diagnose_refused: Run Once rechazó la repetición.
  diagnose_repeated_delivery: El mismo evento llegó otra vez al cabo de {gap}.
  diagnose_repeated_delivery_cure: Dale a la automatización una clave que solo coincida en las repeticiones, como el id del evento. Ponla en sus ajustes de Run Once, o en su reserva o su plano si los tiene.
  diagnose_repeated_delivery_label_cure: Reconoce estos eventos por su id, y así cada uno actúa una sola vez.
  diagnose_repeated_delivery_refused_cure: Aquí no hace falta cambiar nada. Si eran eventos distintos, añade a la clave lo que los distingue.
  diagnose_repeated_delivery_title: Un evento, entregado otra vez
  diagnose_repeated_in_one_run: Una ejecución llamó dos veces a {action} con los mismos datos.
  diagnose_repeated_in_one_run_cure: Quita el segundo paso o termina antes el bucle. Si una lista repite un elemento, pásala por el filtro unique.
  diagnose_repeated_in_one_run_refused_cure: Si la lista repite un elemento, no hace falta cambiar nada. Si los elementos son distintos, añade a la clave lo que los distingue.
  diagnose_repeated_in_one_run_title: Una ejecución actúa dos veces
  diagnose_replay_after_unavailable: "{entity} volvió a estar disponible con el estado que ya tenía, y eso activó de nuevo el desencadenante."
  diagnose_replay_after_unavailable_cure: Añade unavailable y unknown a not_from en el desencadenante. Si la automatización tiene una clave propia, también puedes quitar la clave.
  diagnose_replay_after_unavailable_label_cure: Ignora el regreso, salvo que el estado haya cambiado entretanto.
  diagnose_replay_after_unavailable_refused_cure: No hace falta cambiar nada. Deja el desencadenante como está, para que siga pasando un evento real que coincida con el regreso.
  diagnose_replay_after_unavailable_title: Una entidad volvió con su estado anterior
  diagnose_see_history: el error está en el historial.
  diagnose_stuck: Una ejecución se quedó colgada en la acción {action}, a la que llamó hace {age}.
  diagnose_stuck_cure: Cancela la ejecución si sigue ahí. Después revisa el dispositivo o servicio de esa acción.
  diagnose_stuck_title: Una ejecución está atascada
  diagnose_stuck_wait: Una ejecución empezó a esperar hace {age} sin límite de tiempo, y ha dejado fuera eventos posteriores.
  diagnose_stuck_wait_cure: Cancela la ejecución si sigue ahí. Después ponle un tiempo límite a la espera, o usa el modo restart.
  diagnose_switched_off: Está protegida, pero está desactivada, así que pierde todos los eventos.
  diagnose_switched_off_cure: Actívala. Si está desactivada a propósito, descarta este aviso.
  diagnose_switched_off_title: Está desactivada
  diagnose_two_automations: "Estas automatizaciones se ejecutaron por un mismo evento para hacer lo mismo: {names}."
  diagnose_two_automations_cure: Quita el paso de una de ellas, o protege ambas con el mismo ámbito y la misma clave.
  diagnose_two_automations_refused_cure: No hace falta cambiar nada. Si ambas deben actuar, dales ámbitos distintos.
  diagnose_two_automations_title: Dos automatizaciones hacen lo mismo
  diagnose_two_instances: Dos instancias de Home Assistant recibieron el mismo evento.
  diagnose_two_instances_refused_cure: Mantén ambas en la base de datos compartida. Si una es una copia olvidada, desactiva su automatización.
  diagnose_two_instances_title: Dos Home Assistant recibieron un evento
  diagnose_two_signals: Una pulsación llegó como evento y también como cambio de estado, y cada uno activó su desencadenante.
  diagnose_two_signals_cure: Quita uno de los dos desencadenantes. Conserva el del evento, porque un estado puede no cambiar al pulsar otra vez el mismo botón.
  diagnose_two_signals_title: Una pulsación, notificada de dos formas
  diagnose_unavailable_entity: Un desencadenante espera a {entity}, que lleva {age} sin estar disponible.
  diagnose_unavailable_entity_cure: Revisa el dispositivo y su batería. Si ya no existe, elige otra entidad en el desencadenante.
  diagnose_why_no_id: No tiene id, así que no se pueden ver sus ejecuciones. Asígnale uno.
  diagnose_why_no_runs: No se ha ejecutado desde su última edición, o desde que Run Once empezó a observarla.
  diagnose_why_not_watching: No se están observando las automatizaciones. Actívalo en las opciones de Run Once.
  diagnose_why_store_down: Sus ejecuciones no muestran fallos, pero las entregas rechazadas no se pueden leer mientras la base de datos no funcione.
  diagnose_window_cure: Ignora las repeticiones durante {time}. Un evento distinto, o posterior, se sigue ejecutando.
  diagnose_zone_bounce: "{entity} volvió a cruzar el borde de una zona en {gap}, y las acciones se ejecutaron cada vez."
  diagnose_zone_bounce_cure: Agranda la zona. O dale a cada persona y a cada sentido su propia automatización, con un tiempo mínimo entre ejecuciones.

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
