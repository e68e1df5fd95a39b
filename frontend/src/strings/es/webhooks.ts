/** The texts of the webhooks, in Spanish. */
export const webhooks = {
  "webhooks.none": "No hay webhooks",
  "webhooks.none.hint":
    "Añade a una automatización el desencadenante de webhook de Run Once, o usa el plano de reenvío. Su dirección aparecerá aquí.",
  "webhooks.secret":
    "Da cada dirección solo a su remitente. Quien la conozca puede enviarle eventos.",
  "webhook.off": "Desactivada",
  "webhook.local": "Solo desde tu red",
  "webhook.anywhere": "Desde cualquier lugar",
  "webhook.signed": "Requiere firma",
  "webhook.no_url":
    "Home Assistant no conoce ninguna dirección para ese remitente, así que esta es la de tu navegador. Define una en Configuración, Sistema, Red.",
  address: "Dirección",
  copy: "Copiar",
  copied: "Copiada",
} as const;
