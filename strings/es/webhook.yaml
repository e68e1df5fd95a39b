triggers:
  webhook:
    name: Webhook con respuesta
    description: Recibe eventos de otro servicio y le indica si cada uno fue aceptado. Después de guardar, copia la dirección en Run Once > Webhooks.
    fields:
      webhook_id:
        name: ID del webhook
        description: El final de la dirección. Si se deja vacío, se genera uno aleatorio.
      local_only:
        name: Solo remitentes locales
        description: Rechaza las solicitudes que vienen de fuera de la red local.
      secret:
        name: Secreto
        description: El secreto con el que firma el remitente. Con él, se rechazan las solicitudes sin firma.
      secret_header:
        name: Cabecera con el secreto
        description: La cabecera o el parámetro de consulta que lleva el secreto, o un HMAC del cuerpo. Déjalo vacío para GitHub, Stripe, Shopify, WooCommerce, Slack, Standard Webhooks y los demás remitentes conocidos.
      key_from_body:
        name: Clave a partir del cuerpo
        description: Usa un id del cuerpo para detectar duplicados cuando el remitente no es conocido. Desactívalo si el id nombra una cosa, como un botón, que puede enviar otra vez el mismo evento.
exceptions:
  webhook_needs_id:
    message: El ID del webhook solo se genera para los desencadenantes propios de una automatización. Indica un webhook_id en este desencadenante.
