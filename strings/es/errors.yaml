exceptions:
  ambiguous_scope:
    message: "El campo scope puede referirse a varias cosas: {scope}. Indica el id de la entidad o uno de estos ámbitos: {scopes}."
  backlog_full:
    message: La base de datos no funciona y ya hay demasiadas entregas esperándola, así que esta no se guardó. Consulta Reparaciones.
  breaker_has_work:
    message: Hay trabajo en espera tras este disyuntor. Restablécelo, deja que el trabajo termine y después elimínalo.
  cannot_follow:
    message: Run Once no puede seguir las ejecuciones de esta versión de Home Assistant, así que no puede guardar esta clave. Actualiza Run Once.
  claim_template:
    message: Una plantilla del paso de reserva produjo un error. La traza de la ejecución muestra cuál.
  exclusive_fields:
    message: Indica el campo {field} o el campo {other}, no ambos.
  failed_cleanly:
    message: "{error}. Nada surtió efecto."
  in_doubt:
    message: "{error}. Puede que haya surtido efecto."
  invalid_field:
    message: "El campo {field} no es válido: {problem}."
  key_file:
    message: "No se puede usar el campo file: {detail}."
  cancel_nothing_named:
    message: No se canceló nada. Elige una automatización o un script como objetivo, o indica el campo id.
  cancel_unknown:
    message: "No se canceló nada, porque ninguna ejecución ni carta muerta tiene el id {id}. Una automatización o un script va en el objetivo."
  cancel_wrong_target:
    message: "No se canceló nada, porque {entity_id} no es una automatización ni un script. Revisa el objetivo."
  key_in_progress:
    message: La operación que indica el campo key está en curso o en espera. Olvídala cuando haya terminado.
  key_no_value:
    message: El campo {field}, o una de sus partes, no tiene valor ({detail}), así que eventos distintos podrían compartir la clave. Comprueba que el evento contiene lo que la clave lee.
  key_no_braces:
    message: "El campo {field} es el texto fijo {detail}, así que todos los eventos tendrían la misma clave. Ponlo entre llaves dobles para que sea una plantilla."
  key_template:
    message: La plantilla del campo {field} produjo un error ({detail}). Comprueba que el evento contiene lo que la clave lee.
  key_too_long:
    message: El campo {field} tiene más de {detail} caracteres. Usa un id o un hash del texto.
  key_wrong_type:
    message: El campo {field} debe ser un texto, un número o una lista de ellos, y no lo es ({detail}).
  letter_breaker:
    message: La carta muerta {id} no se reenvió porque su disyuntor está abierto o en pausa. Restablécelo o reanúdalo primero.
  letter_done_since:
    message: La clave de la carta muerta {id} se completó después. Activa force para actuar de nuevo, o resuelve la carta.
  letter_in_doubt:
    message: Puede que la carta muerta {id} haya surtido efecto, y no hay una verificación que lo aclare. Compruébalo y después resuélvela, o activa force para actuar de nuevo.
  letter_in_progress:
    message: La carta muerta {id} tiene un intento en curso. Espera a que termine.
  letter_not_replayable:
    message: La carta muerta {id} no se puede reenviar porque su reserva estaba desvinculada o no se pudo guardar su desencadenante. Envía el evento otra vez y después resuelve o descarta la carta.
  letter_pair:
    message: "Un paso posterior pudo deshacer el paso fallido de la carta muerta {id}, así que un reenvío repite también estas llamadas: {calls}. Activa force para hacerlo, o descarta la carta."
  letter_replaced:
    message: Una orden más reciente sustituyó a la carta muerta {id}. Activa force para actuar de todos modos, o descarta la carta.
  letter_touched:
    message: "Desde la hora prevista de la carta muerta {id}, sus destinos han cambiado o han recibido otra orden: {touches}. Activa force para actuar de todos modos, o descarta la carta."
  letter_unknown:
    message: "El campo id no corresponde a ninguna carta muerta: {id}."
  missing_field:
    message: El campo {field} falta o está vacío.
  needs_run:
    message: El campo {field} solo funciona en una automatización o un script.
  no_claim:
    message: Esta ejecución no tiene ninguna reserva abierta. Llama antes a run_once.claim y continúa solo si responde claimed, o indica el campo token.
  no_selection:
    message: Indica el campo id, un filtro como scope, o all.
  no_actions:
    message: El paso «{detail}» no tiene acciones, así que no se inició nada. Edita la automatización y añádelas.
  nothing_to_forward:
    message: No se envió nada, porque una ejecución iniciada a mano no tiene ningún evento que reenviar. Para probar la automatización, envíale un evento real.
  not_claimed:
    message: "La clave no se reservó. {error}."
  not_set_up:
    message: Run Once no está configurado. Añádelo o habilítalo en Configuración > Dispositivos y servicios.
  stale_token:
    message: No se cambió nada, porque el intento que indica el campo token terminó o fue sustituido.
  store_unavailable:
    message: Run Once no puede usar su base de datos. Consulta Reparaciones.
  too_many_breakers:
    message: Ya hay {limit} disyuntores. Indica uno existente en el campo breaker, o elimina el dispositivo de uno que ya no se use.
  unknown_breaker:
    message: "El campo breaker no corresponde a ningún disyuntor: {name}. La acción run_once.breaker_status los enumera."
  unknown_field:
    message: Esta acción no tiene el campo {field}. Comprueba cómo está escrito.
  unknown_scope:
    message: "El campo scope no corresponde a ninguna automatización ni script: {scope}. Revisa el id de la entidad o indica el nombre."

issues:
  store_unreachable:
    title: Run Once no puede acceder a su base de datos
    description: |-
      Los eventos esperan en esta máquina si su clave o periodo es tuyo o viene del desencadenante de webhook o de archivos de Run Once. En PostgreSQL esperan todos los que tienen clave. Los demás siguen actuando.

      Comprueba que el servidor está en marcha y es accesible, o que el disco funciona. Si el error menciona un certificado o SSL, elige **Reconfigurar** en la integración y envía el formulario: te dirá qué cambiar. Run Once sigue intentándolo.

      El error fue: {error}
  store_disk_full:
    title: El disco de Run Once está lleno
    description: |-
      Los eventos esperan a que haya espacio si su clave o periodo es tuyo o viene del desencadenante de webhook o de archivos de Run Once. En PostgreSQL esperan todos los que tienen clave. Los demás siguen actuando. Los que esperan se pierden si Home Assistant se reinicia con su propio disco lleno.

      Libera espacio. Run Once continuará por sí solo.

      El error fue: {error}
  store_read_only:
    title: Run Once no puede escribir en su base de datos
    description: |-
      Los eventos esperan a la base de datos si su clave o periodo es tuyo o viene del desencadenante de webhook o de archivos de Run Once. En PostgreSQL esperan todos los que tienen clave. Los demás siguen actuando.

      Revisa los permisos de `.storage/run_once.db` y de su disco, o los del usuario de PostgreSQL. Run Once continuará por sí solo.

      El error fue: {error}
  store_damaged:
    title: La base de datos de Run Once está dañada
    description: |-
      Run Once no la ha tocado. Los eventos esperan a la base de datos si su clave o periodo es tuyo o viene del desencadenante de webhook o de archivos de Run Once. En PostgreSQL esperan todos los que tienen clave. Los demás siguen actuando.

      Restaura la base de datos desde una copia de seguridad. O mueve a otro lugar `.storage/run_once.db` y sus archivos `-wal` y `-shm` y recarga Run Once, que empezará vacío: no conocerá las claves ni las cartas muertas anteriores, así que un evento que se envíe de nuevo volverá a actuar.

      El error fue: {error}
  store_newer:
    title: La base de datos de Run Once es de una versión más reciente
    description: |-
      Run Once no la ha tocado. Los eventos esperan a la base de datos si su clave o periodo es tuyo o viene del desencadenante de webhook o de archivos de Run Once. En PostgreSQL esperan todos los que tienen clave. Los demás siguen actuando.

      Actualiza Run Once, o restaura la base de datos desde una copia de seguridad hecha con esta versión.

      {error}.
  backlog_unreadable:
    title: Run Once no pudo leer algunos eventos que estaban esperando
    description: |-
      Mientras la base de datos no funcionaba, los eventos y resultados esperaron en un archivo. Run Once no puede leer {count} de ellos, así que no ha actuado con esos. Todos los demás se han atendido.

      Están en `.storage/run_once.backlog_unreadable`. Comprueba si su trabajo aún hace falta, hazlo a mano y borra después ese archivo.
  scope_full:
    title: Run Once no tiene más espacio para {scope}
    description: |-
      Las cartas muertas y el trabajo en espera de {scope} han llegado a su límite de {limit} MiB. Entregas que no se han podido guardar hasta ahora: {count}.

      Un evento nuevo sigue actuando si puede hacerlo de inmediato. Pero si falla o tiene que esperar, solo se cuenta: no se reintenta ni se puede reenviar. Esos eventos aparecen en el historial del panel de Run Once. Los webhooks reciben un 503, y las importaciones no aceptan nada nuevo. Las demás automatizaciones no se ven afectadas.

      Corrige lo que hace que el trabajo falle o espere. Después, reenvía o descarta sus cartas muertas en el panel de Run Once. Este aviso desaparece cuando vuelve a haber espacio.
  unknown_internals:
    title: Run Once no puede seguir las ejecuciones de las automatizaciones
    description: |-
      Esta versión de Home Assistant ejecuta las automatizaciones de una forma que esta versión de Run Once no conoce. Las automatizaciones con la etiqueta, y las reservas sin clave, se ejecutan sin protección. Una reserva con clave da un error, así que su automatización no actúa.

      Actualiza Run Once.

      El error fue: {error}
