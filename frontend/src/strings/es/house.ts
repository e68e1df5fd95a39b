/** The texts of the first page, in Spanish. */
export const house = {
  house: "Casa",
  "house.attention": "Requiere atención",
  "house.healthy": [
    "Nada requiere atención en tu automatización.",
    "Nada requiere atención en tus {count} automatizaciones.",
  ],
  "house.empty": "Aún no hay automatizaciones. Run Once observará cada una que crees.",
  "house.off": "Las automatizaciones no se observan, así que sus fallos no aparecen aquí.",
  "house.options": "Abrir las opciones",
  "house.urgent": "Urgente: no se hizo algo que mantiene la casa segura.",
  "house.undone": "Parte de su trabajo no se hizo.",
  "house.letters": ["Abrir su carta muerta", "Abrir sus {count} cartas muertas"],
  "house.more": ["1 más tiene cartas muertas", "{count} más tienen cartas muertas"],
  "helped.title": "Lo que hizo Run Once en los últimos 30 días",
  "helped.nothing": "No ha tenido que intervenir. Solo actúa en las automatizaciones protegidas.",
  "helped.choose": "Elegir qué proteger",
  "helped.duplicates": ["duplicado detenido", "duplicados detenidos"],
  "helped.duplicates.text":
    "Eventos repetidos, o llegados en un tiempo de reposo, que no actuaron.",
  "helped.healed": ["paso recuperado", "pasos recuperados"],
  "helped.healed.text": "Pasos que fallaron o no hallaron su dispositivo, y se hicieron después.",
  "helped.resumed": ["ejecución reanudada", "ejecuciones reanudadas"],
  "helped.resumed.text": "Ejecuciones que cortó un reinicio o una recarga, y aun así terminaron.",
} as const;
