selector:
  period:
    options: { hour: Hora, day: Día, week: Semana, month: Mes }
  reason:
    options: &reasons
      failed: Fallida
      in_doubt: En duda
      expired: Caducada
      rejected: Rechazada
      bad_key: Clave no válida
      conflict: Conflicto
      undeliverable: No entregable
  outcome:
    options:
      <<: *reasons
      done: Hecha
      running: En curso
      waiting: En espera
      cancelled: Cancelada
      discarded: Descartada
      resolved: Marcada hecha
      replaced: Sustituida
      switched_off: Desactivada
      timed_out: Espera agotada
      released: Nada que hacer
      moved: Trasladada
  format:
    options: { json: Estructurado, log: Líneas de registro }

services:
  claim:
    name: Reservar
    description: Protege los pasos que la siguen, para que se ejecuten una vez por cada clave. En casi todas las automatizaciones, la etiqueta Run Once lo hace sin añadir pasos.
    sections:
      identity: { name: Más sobre la clave }
      recovery: { name: Fallos y reintentos }
      outages: { name: Interrupciones }
      timing: { name: Orden y tiempo }
    fields:
      key:
        name: Clave
        description: Una plantilla que da el mismo valor para dos eventos que son el mismo, como su id. Déjala vacía para que Run Once reconozca los duplicados por el desencadenante.
      scope:
        name: Ámbito
        description: Las automatizaciones que indican el mismo ámbito comparten sus claves. Por defecto, cada una tiene el suyo.
      ttl:
        name: Recordar durante
        description: Cuánto tiempo un segundo evento con la misma clave es un duplicado. Por defecto, 24 horas o lo que convenga al desencadenante. En YAML puede ser forever.
      cooldown:
        name: Tiempo de reposo
        description: Como mucho una ejecución en este tiempo. Los demás eventos se ignoran. No cuenta una ejecución que no hace nada o que se cancela.
      period:
        name: Una vez por
        description: Actúa una vez cada hora, día, semana o mes. Con una clave, una vez por cada clave.
      file: &file
        name: Archivo
        description: La ruta de un archivo cuyo contenido es la clave. Home Assistant debe tener permiso para leer su carpeta.
      payload:
        name: Contenido
        description: Los datos del evento. Si la misma clave llega otra vez con otros datos, se convierte en carta muerta y no se ignora.
      extend_ttl:
        name: Las repeticiones alargan el plazo
        description: Cada duplicado reinicia el tiempo durante el que se recuerda la clave.
      lease:
        name: Concesión
        description: Para trabajo que termina fuera de esta ejecución. Llama a Completar o Prorrogar en este tiempo, o se convierte en carta muerta en duda. Fuera de una ejecución, por defecto son 5 minutos.
      retries:
        name: Reintentos
        description: El máximo de reintentos tras un fallo temporal. Déjalo vacío para 3 reintentos rápidos y luego otros más lentos, hasta el momento de desistir.
      retry_delay:
        name: Espera entre reintentos
        description: La espera antes de un reintento. Por defecto, 1 segundo.
      backoff:
        name: Factor de espera
        description: Cada reintento espera aproximadamente este número de veces más que el anterior.
      safe_to_repeat:
        name: Se puede repetir sin riesgo
        description: Actívalo si actuar dos veces no hace daño. Entonces también se reintenta un paso que pudo ocurrir o no.
      verifies:
        name: Comprueba antes de repetir
        description: Actívalo si tus pasos comprueban primero si el trabajo ya está hecho, siempre que la respuesta diga verify_first.
      verify_timeout:
        name: Esperar el resultado
        description: Cuánto puede tardar un dispositivo o una comprobación en mostrar el resultado. Por defecto, 30 segundos.
      give_up_after:
        name: Desistir tras
        description: Ningún reintento empieza pasado este tiempo desde que debió hacerse su llamada. Déjalo vacío para un límite según cada llamada, desde 10 segundos para abrir una cerradura hasta 24 horas para cerrar una válvula.
      subject:
        name: Asunto
        description: De qué trata el trabajo, por ejemplo una puerta. Una orden más reciente sobre el mismo asunto pone fin a los reintentos de una anterior.
      always_finish:
        name: Terminar siempre
        description: Para trabajo que debe terminar bien, como cerrar una válvula. Una vez empezado, continúa tras un reinicio, aunque llegue tarde o la automatización esté desactivada.
      fallback:
        name: Si falla, iniciar
        description: Un script que se inicia una vez cuando Run Once desiste, o en cuanto falla algo urgente, como cerrar una válvula. Su variable letter dice qué salió mal.
      breaker:
        name: Disyuntor
        description: Deja de actuar un tiempo tras varios fallos seguidos. Indica un nombre para compartir un disyuntor, o true para uno propio. Déjalo vacío para no usar ninguno.
      hold:
        name: Retener
        description: Mientras el disyuntor esté abierto o en pausa, el trabajo nuevo espera y no se convierte de inmediato en carta muerta.
      outlast:
        name: Resistir interrupciones
        description: Tras un fallo temporal, sigue reintentando hasta el momento de desistir, aunque se agoten los reintentos.
      max_parallel:
        name: Máximo a la vez
        description: El máximo de operaciones de un disyuntor que se ejecutan a la vez. Las demás esperan su turno.
      in_order:
        name: Mantener el orden
        description: Un evento nuevo espera a que los anteriores de su ámbito terminen o desistan.
      min_interval:
        name: Tiempo entre inicios
        description: El tiempo mínimo entre dos inicios en el ámbito. Los eventos esperan su turno, en orden.
  complete:
    name: Completar
    description: Registra que el trabajo reservado está hecho. Una ejecución que termina bien lo hace sola, así que úsala para guardar un resultado o para terminar una reserva con su token.
    fields:
      result:
        name: Resultado
        description: Un valor que se guarda. Una reserva posterior de la misma clave lo recibe en su respuesta.
      token: &token
        name: Token
        description: El de la respuesta de la reserva. No hace falta en la ejecución que la hizo.
  fail:
    name: Marcar como fallido
    description: Registra que el trabajo reservado falló, cuando ningún paso dio un error por sí mismo.
    fields:
      error:
        name: Error
        description: Qué salió mal, para la carta muerta.
      in_doubt:
        name: En duda
        description: Actívalo si el trabajo pudo ocurrir de todos modos. Por defecto lo deciden los pasos de la ejecución.
      retry:
        name: Reintentar
        description: Actívalo si el fallo es temporal. Por defecto lo deciden los pasos de la ejecución.
      token: *token
  release:
    name: Liberar
    description: Devuelve una clave reservada cuando no se hizo nada, para que actúe el siguiente evento con esa clave.
    fields:
      token: *token
  extend:
    name: Prorrogar
    description: Da más tiempo a una reserva que tiene una concesión.
    fields:
      token: *token
      lease:
        name: Concesión
        description: Cuánto tiempo a partir de ahora. Por defecto, la concesión de la propia reserva.
  checkpoint:
    name: Punto de control
    description: Registra que los pasos anteriores están hechos. Tras un reintento o un reinicio, su nombre aparece en la respuesta de la reserva.
    fields:
      name: &name
        name: Nombre
        description: Un nombre único en esta automatización o script.
  sleep:
    name: Esperar
    description: Espera, y mantiene su final tras un reinicio. En una automatización protegida, una espera normal también lo hace.
    fields:
      name: *name
      duration:
        name: Duración
        description: Cuánto esperar.
      clean_up:
        name: Sigue la limpieza
        description: Con una reserva que siempre termina, los pasos anteriores a este nunca se repiten. Si uno de ellos falla o se interrumpe, los pasos posteriores se ejecutan enseguida.
  verify:
    name: Verificar (para planos)
    description: Solo la necesitan los planos. Recibe el resultado de una comprobación, y responde si hay que comprobar otra vez, actuar o terminar.
    fields:
      found:
        name: Encontrado
        description: Si la comprobación encontró que el trabajo está hecho.
  verify_state:
    name: Verificar estado (para planos)
    description: Solo la necesitan los planos. Espera a que una entidad alcance un estado, y responde si hay que enviar la orden o terminar.
    fields:
      entity_id:
        name: Entidad
        description: La entidad que recibe la orden.
      states:
        name: Estados
        description: Cualquiera de ellos demuestra que la orden funcionó.
  request:
    name: Solicitud
    description: Hace una llamada HTTP, y falla si la llamada falla. En una ejecución protegida envía una cabecera Idempotency-Key, con la que un servidor puede reconocer un reintento.
    sections:
      more: { name: Más opciones }
    fields:
      url:
        name: URL
        description: La dirección a la que llamar.
      method:
        name: Método
        description: Si se deja vacío, POST. En la consulta de una verificación, GET, salvo que lleve cuerpo.
      json:
        name: JSON
        description: Un valor que se envía como JSON.
      body:
        name: Cuerpo
        description: Texto que se envía en lugar de JSON.
      forward:
        name: Transmitir el evento
        description: Envía los datos del desencadenante en lugar de JSON o de un cuerpo.
      query:
        name: Consulta
        description: Nombres y valores que se añaden a la dirección, codificados de forma segura.
      headers:
        name: Cabeceras
        description: Nombres y valores de las cabeceras.
      timeout:
        name: Tiempo límite
        description: El tiempo límite de toda la llamada. Por defecto, 10 segundos.
      verify_ssl:
        name: Verificar el certificado
        description: Si se comprueba el certificado del servidor.
  lookup:
    name: Consultar una clave
    description: Indica qué fue de una clave, y lista sus últimos duplicados.
    fields: &one_key
      key:
        name: Clave
        description: La clave tal como se reservó.
      scope:
        name: Ámbito
        description: El nombre o el id de entidad de la automatización o script de la clave, o el ámbito que indicó la reserva.
      file: *file
  forget:
    name: Olvidar una clave
    description: Olvida una clave, para que el siguiente evento con esa clave vuelva a actuar.
    fields: *one_key
  stats:
    name: Contar claves
    description: Cuenta las claves que hay en cada estado.
    fields: &one_scope
      scope: &scope
        name: Ámbito
        description: Solo las de esta automatización, script o ámbito. Indica su nombre o su id de entidad, o el ámbito.
  purge:
    name: Purgar
    description: Elimina ahora las claves caducadas. Esto también ocurre por sí solo.
    fields: *one_scope
  list_dead_letters:
    name: Listar cartas muertas
    description: Lista las cartas muertas abiertas, empezando por la más reciente.
    fields:
      <<: &filter
        scope: *scope
        reason:
          name: Motivo
          description: Solo las que tienen este motivo.
        since:
          name: Desde
          description: Solo las creadas en este momento o después.
        until:
          name: Hasta
          description: Solo las creadas en este momento o antes.
      limit: &limit
        name: Límite
        description: El tamaño de una página.
      offset: &offset
        name: Desplazamiento
        description: Cuántas saltar.
      format:
        name: Formato
        description: Cómo escribir cada carta.
  history:
    name: Historial
    description: Lista lo que pasó con cada operación en los últimos 30 días, empezando por la más reciente.
    fields:
      scope: *scope
      outcome:
        name: Resultado
        description: Solo las operaciones con este resultado.
      search:
        name: Buscar
        description: Solo las operaciones con este texto en un nombre, un desencadenante, un paso, un error o la clave.
      duplicates:
        name: Duplicados
        description: Activado, las operaciones que han detenido un duplicado; desactivado, las demás.
      since:
        name: Desde
        description: Solo las operaciones que empezaron en este momento o después.
      until:
        name: Hasta
        description: Solo las operaciones que empezaron en este momento o antes.
      limit: *limit
      offset: *offset
  replay:
    name: Reenviar cartas muertas
    description: Vuelve a intentar el trabajo de las cartas muertas, con sus automatizaciones tal como están ahora.
    fields:
      <<: &selection
        <<: *filter
        id:
          name: ID
          description: Una sola carta muerta, en lugar de un filtro.
        all:
          name: Todas
          description: Todas las cartas muertas abiertas.
      force:
        name: Forzar
        description: Reenvía también lo que pudo haber ocurrido, fue sustituido o se completó después, y omite las condiciones de la automatización. Puede actuar dos veces.
  resolve:
    name: Resolver cartas muertas
    description: Indica a Run Once que el trabajo de unas cartas muertas sí ocurrió, y las cierra.
    fields:
      <<: *selection
      resume:
        name: Continuar con el resto
        description: Solo ocurrió el paso fallido o en duda. Los pasos siguientes, que no llegaron a ejecutarse, se ejecutan ahora.
  discard:
    name: Descartar cartas muertas
    description: Cierra las cartas muertas cuyo trabajo ya no se quiere.
    fields: *selection
  cancel:
    name: Cancelar trabajo en espera
    description: Termina las esperas, los reintentos y las colas de automatizaciones o scripts protegidos. Sus pasos restantes no se ejecutan, así que un dispositivo puede quedar encendido. La respuesta nombra esos dispositivos.
    fields:
      id:
        name: ID
        description: Cancela solo esta ejecución, en lugar de todo el trabajo de un objetivo. El historial y las cartas muertas dan el ID.
  breaker_status:
    name: Estado del disyuntor
    description: Indica el estado de un disyuntor, o de todos.
    fields: &one_breaker
      breaker:
        name: Disyuntor
        description: El nombre del disyuntor.
  record_success:
    name: Registrar éxito
    description: Indica a un disyuntor que su destino funciona, lo que lo cierra.
    fields: *one_breaker
  record_failure:
    name: Registrar fallo
    description: Cuenta un fallo en un disyuntor.
    fields: *one_breaker
  reset_breaker:
    name: Restablecer disyuntor
    description: Cierra un disyuntor abierto, para que el trabajo vuelva a pasar. Si está en pausa, sigue en pausa.
    fields: *one_breaker
