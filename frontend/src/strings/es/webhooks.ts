/** The texts of the webhooks, in Spanish. */
export const webhooks = {
  "webhooks.none": "No hay webhooks",
  "webhooks.none.hint":
    "Un webhook es una dirección en la que otro servicio avisa a tu casa de que ha pasado algo. Añade a una automatización el desencadenante «Webhook con respuesta», y su dirección aparecerá aquí.",
  "webhooks.secret":
    "Pega la dirección en el servicio que deba iniciar la automatización. No la compartas: quien la conozca puede enviarle eventos.",
  "webhook.off": "Desactivada",
  "webhook.invalid": "No funciona: la automatización tiene un error",
  "webhook.forwards": "Reenvía a {to}",
  "webhook.local": "Solo desde tu red",
  "webhook.anywhere": "Desde cualquier lugar",
  "webhook.signed": "El remitente necesita el secreto",
  "webhook.unsigned": "No hace falta ningún secreto",
  "webhook.no_url":
    "Esta es la dirección de tu navegador, y puede que el remitente no la alcance. Define la correcta en Configuración > Sistema > Red.",
  "webhook.no_cloud":
    "O inicia sesión en Home Assistant Cloud, que puede dar una dirección a este webhook.",
  "webhook.cloud": "Dirección a través de Home Assistant Cloud",
  "webhook.cloud.create": "Obtener una dirección de Home Assistant Cloud",
  "webhook.quiet": "No ha llegado ningún evento desde que arrancó Home Assistant.",
  "webhook.taken": "Último evento: {time}.",
  "webhook.refused": "Último rechazado: {time}.",
  "webhook.refusal.unknown":
    "Venía de fuera de tu red. Para permitirlo, desactiva «Solo remitentes locales» en la automatización.",
  "webhook.refusal.unsigned":
    "Venía sin el secreto. Escríbelo en el servicio que envía. Si ya está, rellena «Cabecera con el secreto» en la automatización.",
  "webhook.refusal.wrong_signature":
    "Su secreto no coincidía. Escribe el mismo secreto en la automatización y en el servicio que envía.",
  "webhook.refusal.stale_signature":
    "Se firmó hace demasiado tiempo. Revisa los relojes de Home Assistant y del remitente.",
  "webhook.refusal.bad_body": "No se pudo leer su contenido. Se le dijo al remitente por qué.",
  "webhook.refusal.too_large": "Ocupaba más de 1 MB.",
  "webhook.refusal.too_slow": "Tardó demasiado en llegar.",
  address: "Dirección",
  copy: "Copiar",
  copied: "Copiada",
} as const;
