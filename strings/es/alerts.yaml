common:
  alert_one: "Run Once: una carta muerta"
  alert_many: "Run Once: {count} cartas muertas"
  alert_more: "Otros ámbitos: {count}"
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
    description: Solo la necesitan los planos. Envía a los teléfonos la alerta que inició esta ejecución, con los botones Reenviar y Descartar.
    fields:
      phones:
        name: Teléfonos
        description: Dispositivos con la aplicación móvil. Los botones solo funcionan para los administradores.
triggers:
  dead_letters:
    name: Nuevas cartas muertas
    description: Se activa con las primeras cartas muertas de una interrupción, y otra vez con un resumen si llegan más.
    fields:
      scopes:
        name: Ámbitos
        description: Solo las cartas de estos ámbitos. Si se deja vacío, todas.
      gather:
        name: Agrupar durante
        description: Cuánto tiempo espera la primera carta a que lleguen otras.
      quiet:
        name: Una interrupción termina tras
        description: El tiempo sin cartas nuevas tras el cual se envía el resumen. Como mínimo, 5 minutos.
