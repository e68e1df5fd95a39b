services:
  protect:
    name: Proteger
    description: Añade la etiqueta Run Once a automatizaciones o scripts, y sustituye sus ajustes. No hace falta ningún ajuste.
    sections:
      duplicates: { name: Duplicados }
      recovery: { name: Fallos y reintentos }
      timing: { name: Orden y tiempo }
    fields:
      key:
        name: Clave
        description: Una plantilla que da el mismo valor para dos eventos que son el mismo, como su id. Si lee el desencadenante, ponla aquí en un bloque raw, para que se guarde y no se evalúe ahora.
      cooldown:
        name: Tiempo de reposo
        description: Como mucho una ejecución en este tiempo. Los demás eventos se ignoran. No cuenta una ejecución que no hace nada o que se cancela.
      period:
        name: Una vez por
        description: Actúa una vez cada hora, día, semana o mes. Con una clave, una vez por cada clave.
      ttl:
        name: Recordar durante
        description: Cuánto tiempo un segundo evento con la misma clave es un duplicado. Por defecto, 24 horas o lo que convenga al desencadenante. En YAML puede ser forever.
      window:
        name: Ignorar repeticiones durante
        description: Un evento igual dentro de este tiempo es un duplicado. Para botones, etiquetas NFC y sensores que rebotan.
      ignore_dropouts:
        name: Ignorar desconexiones
        description: Para un desencadenante de cualquier cambio de estado. No se ejecuta cuando su entidad pasa a no disponible o desconocida, ni cuando vuelve sin cambios.
      retries:
        name: Reintentos
        description: El máximo de reintentos tras un fallo temporal. Déjalo vacío para 3 reintentos rápidos y luego otros más lentos, hasta el momento de desistir.
      give_up_after:
        name: Desistir tras
        description: Ningún reintento empieza pasado este tiempo desde que debió hacerse su llamada. Déjalo vacío para un límite según cada llamada, desde 10 segundos para abrir una cerradura hasta 24 horas para cerrar una válvula.
      verify_timeout:
        name: Esperar el resultado
        description: Cuánto puede tardar un dispositivo en mostrar su nuevo estado. Por defecto, 30 segundos.
      safe_to_repeat:
        name: Se puede repetir sin riesgo
        description: Actívalo si actuar dos veces no hace daño. Entonces también se reintenta un paso que pudo ocurrir o no.
      fallback:
        name: Si falla, iniciar
        description: Un script que se inicia una vez cuando Run Once desiste, o en cuanto falla algo urgente, como cerrar una válvula. Su variable letter dice qué salió mal.
      breaker:
        name: Disyuntor
        description: Deja de actuar un tiempo tras varios fallos seguidos. Indica un nombre para compartir un disyuntor, o true para uno propio. Déjalo vacío para no usar ninguno.
      in_order:
        name: Mantener el orden
        description: Un evento nuevo espera a que los anteriores terminen o desistan.
      min_interval:
        name: Tiempo entre inicios
        description: El tiempo mínimo entre dos inicios. No se omite ningún evento. Cada uno espera su turno, en orden.
      catch_up:
        name: Recuperar con un retraso de hasta
        description: Un desencadenante de hora, sol o calendario que se perdió con Home Assistant apagado se ejecuta igualmente, si no lleva más retraso que este. Por defecto, 10 minutos; 0 lo desactiva.
      expect_every:
        name: Esperar una ejecución cada
        description: Si la automatización lleva este tiempo sin ejecutarse sin error, Run Once la muestra como retrasada.

exceptions:
  protect_key_rendered:
    message: "El campo key llegó como texto fijo, así que todos los eventos lo compartirían. Pon la clave en el panel de Run Once, o escribe su plantilla en un bloque raw: {example}"
  protect_no_id:
    message: "{entity_id} no tiene id, así que no puede tener una etiqueta. Dale uno: añade a su YAML una línea como id: mi_automatizacion, y recarga las automatizaciones."
  protect_no_target:
    message: El objetivo no tiene ninguna automatización ni script. Elige al menos uno.
  protect_wrong_target:
    message: "{entity_id} no es una automatización ni un script. Revisa el objetivo."
  field_ambiguous:
    message: El número {number} del campo {field} se puede leer de dos maneras. Escríbelo sin separador de miles o con menos decimales.
  field_forever_and_number:
    message: El campo {field} admite un número o para siempre (forever), pero no ambos. Quita el número o elige otra unidad.
  field_not_duration:
    message: El campo {field} debe ser un tiempo de 0 a 100 años, como 90 s o 1,5 h.
  field_not_number:
    message: El campo {field} debe ser un número de {least} a {most}.
  field_not_whole:
    message: El campo {field} debe ser un número entero.
  field_over_a_day:
    message: El campo {field} puede ser de 24 horas como máximo. Para una pausa más larga entre ejecuciones, usa un tiempo de reposo.
  key_other_trigger:
    message: El campo {field} lee {name}, que no da ningún desencadenante de esta automatización. Dan {known}.
  key_syntax:
    message: "El campo {field} no es una plantilla válida. Revisa sus llaves y comillas. El error fue: {detail}"
  key_unknown_variable:
    message: "El campo {field} lee {name}, que no existe al empezar una ejecución. Revisa cómo está escrito. Una clave puede leer: {known}."
  setting_beside_claim:
    message: El campo {field} no haría nada, porque {entity_id} tiene su propio paso run_once.claim. Ponlo en ese paso o en el plano.
  setting_needs_trigger:
    message: El campo {field} se refiere a desencadenantes, y el script {entity_id} no tiene ninguno. Déjalo vacío.
  setting_no_script:
    message: El campo {field} indica {entity_id}, que no existe. Elige otro script.
  setting_overruled:
    message: El campo {field} no hace nada mientras el campo {other} tenga valor. Vacía uno de los dos.
  setting_own_fallback:
    message: El campo {field} indica el mismo script que habría fallado. Elige otro script.
  setting_shorter:
    message: El campo {field} debe durar al menos tanto como el campo {other}. Alárgalo o déjalo vacío.

issues:
  label_deleted:
    title: Se ha eliminado la etiqueta de Run Once
    fix_flow:
      step:
        confirm:
          title: Se ha eliminado la etiqueta de Run Once
          description: |-
            Automatizaciones y scripts que ya no tienen protección: {count}.

            Envía para volver a ponerles la etiqueta. Conservan sus ajustes. Si querías quitarles la protección, ignora este mensaje.
