services:
  debounce:
    name: Antirrebote
    description: Devuelve una clave para la reserva, que es la misma para los desencadenantes seguidos con el mismo contenido. Un segundo evento real dentro de la ventana cuenta como repetición.
    fields:
      window:
        name: Ventana
        description: Cuánto tiempo después de un evento el mismo contenido cuenta como repetición.
      extend:
        name: Prolongar
        description: Cada repetición reinicia la ventana.
      ignore:
        name: Campos que se ignoran
        description: Campos que pueden variar entre repeticiones, a cualquier profundidad. De forma predeterminada, linkquality, last_seen, elapsed, lqi y rssi.
exceptions:
  debounce_without_trigger:
    message: No hay ningún desencadenante que comparar. Usa esta acción en una automatización.
