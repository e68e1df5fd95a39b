common:
  alert_one: "Run Once: algo ha fallado"
  alert_many: "Run Once: han fallado {count} cosas"
  alert_urgent: "Urgente: {name}"
  alert_more: "Otras automatizaciones con problemas: {count}"
  alert_not_done: No se pudo {deed}.
  alert_in_doubt: Puede que no se haya podido {deed}.
  alert_unfinished: No pudo terminar.
  alert_missed: No se ejecutó a las {time}.
  alert_still_trying: Se sigue intentando.
  alert_and_more: "{names} y {count} más"
  alert_deed_arm: armar {devices}
  alert_deed_close: cerrar {devices}
  alert_deed_disarm: desarmar {devices}
  alert_deed_lock: bloquear {devices}
  alert_deed_open: abrir {devices}
  alert_deed_operate: controlar {devices}
  alert_deed_send_to: enviar un mensaje a {devices}
  alert_deed_start: iniciar {devices}
  alert_deed_turn_off: apagar {devices}
  alert_deed_turn_on: encender {devices}
  alert_deed_unlock: desbloquear {devices}
  alert_unstored: Run Once no puede usar su base de datos, así que encárgate tú de esto.
  alert_see: Verlo en Run Once
  alert_test_title: "Run Once: una prueba"
  alert_test_message: Tu alerta funciona. Aquí te avisará cuando una automatización no pueda terminar.
  alert_tells_nobody: Esta alerta no avisaría a nadie. Elige un teléfono, o añade una acción en Other actions
  alert_replay: Reenviar
  alert_discard: Descartar
  alert_reply: Run Once
  alert_replay_count: "Reenviándose: {count}."
  alert_discard_count: "Descartadas: {count}."
  alert_admins_only: Solo un administrador puede reenviar o descartar cartas muertas. No se ha cambiado nada.
  alert_nothing_left: Estas cartas muertas ya están cerradas.
  alert_store_down: La base de datos no está disponible. Consulta Reparaciones y vuelve a pulsar.
  alert_left_breaker: "Sin reenviar, porque el disyuntor está abierto o en pausa: {count}. Restablécelo o reanúdalo y vuelve a pulsar."
  alert_left_done_since: "Sin reenviar, porque la clave se completó después: {count}. Decide en Home Assistant."
  alert_left_in_doubt: "Sin reenviar, porque puede haber surtido efecto: {count}. Compruébalo y luego resuelve la carta o fuerza el reenvío en Home Assistant."
  alert_left_in_progress: "Con un intento en curso: {count}."
  alert_left_not_replayable: "Sin reenviar, porque el evento no se guardó: {count}. Envíalo de nuevo."
  alert_left_pair: "Sin reenviar, porque también se repetirían pasos posteriores: {count}. Puedes forzarlo en Home Assistant."
  alert_left_touched: "Sin reenviar, porque un dispositivo ha cambiado o ha recibido otra orden desde entonces: {count}. Puedes forzarlo en Home Assistant."
  alert_left_replaced: "Sin reenviar, porque hay una orden más reciente: {count}."
exceptions:
  needs_alert:
    message: Esta acción envía la alerta que inició su ejecución. Úsala en una automatización con el desencadenante run_once.dead_letters.
  phone_unreachable:
    message: Un dispositivo del campo phones se eliminó o no puede recibir notificaciones. Se notificó a los demás.
services:
  send_alert:
    name: Enviar alerta (para planos)
    description: Solo la necesitan los planos. Envía a los teléfonos la alerta que inició esta ejecución, con los botones Reenviar y Descartar. En una ejecución manual envía una prueba.
    fields:
      phones:
        name: Teléfonos
        description: Dispositivos con la aplicación móvil. Los botones solo funcionan para los administradores.
triggers:
  dead_letters:
    name: Nuevas cartas muertas
    description: Se activa al instante con una carta urgente. Si no, se activa con las primeras cartas muertas de una interrupción, y otra vez con un resumen si llegan más.
    fields:
      scopes:
        name: Solo para
        description: Déjalo vacío para enterarte de todas las automatizaciones y scripts. En YAML también admite nombres y ámbitos.
      gather:
        name: Agrupar durante
        description: Cuánto tiempo espera la primera carta a que lleguen otras. Una carta urgente no espera.
      quiet:
        name: Una interrupción termina tras
        description: El tiempo sin cartas nuevas tras el cual se envía el resumen. Como mínimo, 5 minutos.
issues:
  fallback_missing:
    title: "{name} ha fallado, y falta su script de respaldo"
    fix_flow:
      step:
        confirm:
          title: "{name} ha fallado, y falta su script de respaldo"
          description: |-
            Run Once debía iniciar `{script}`, pero ese script no existe o no es válido. No se iniciará más tarde por este fallo.

            Arregla el script, o elige otro en **Si falla, iniciar**, en los ajustes de {name}. Envía para cerrar este mensaje.
