/** The texts of the offer to make an alert, in Spanish. */
export const alertOffer = {
  "offer.title": "Ningún teléfono recibe aviso cuando algo falla",
  "offer.text":
    "Elige un teléfono, y recibirá un aviso cuando una automatización no pueda terminar.",
  "offer.phone": "Teléfono",
  "offer.make": "Avisar a este teléfono",
  "offer.alias": "Alerta de Run Once",
  "offer.made": "La alerta está lista, y una prueba va de camino a {name}.",
  "offer.edit": "Editar la alerta",
  "offer.off": "Tu alerta «{name}» está desactivada.",
  "offer.switch_on": "Activarla",
  "offer.no_phone":
    "Inicia sesión en la aplicación de Home Assistant en tu teléfono, y vuelve aquí. Para un correo u otro tipo de mensaje, usa el plano «Run Once: dead letter alert».",
  "offer.blueprints": "Abrir los planos",
  "offer.yaml":
    "El editor de Home Assistant no puede guardar automatizaciones en esta casa. Añade esto a tus automatizaciones en YAML, y recárgalas:",
} as const;
