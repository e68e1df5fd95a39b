triggers:
  webhook:
    name: Webhook con respuesta
    description: Recibe eventos en /api/run_once/webhook/ seguido del ID del webhook, e indica al remitente qué ocurrió con la reserva.
    fields:
      webhook_id:
        name: ID del webhook
        description: El final de la dirección. Quien lo conozca puede enviar eventos, así que debe ser largo y aleatorio.
      local_only:
        name: Solo remitentes locales
        description: Rechaza las solicitudes que vienen de fuera de la red local.
      key_from_body:
        name: Clave a partir del cuerpo
        description: Si falta la cabecera Idempotency-Key, la clave es el campo id del cuerpo, junto con channel si lo tiene.
