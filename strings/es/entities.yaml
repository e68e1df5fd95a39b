entity:
  binary_sensor:
    database:
      name: Base de datos
      state_attributes:
        problem:
          name: Causa
          state:
            closed: Cerrada
            unreachable: Inaccesible
            disk_full: Disco lleno
            read_only: Solo lectura
            damaged: Dañada
            no_driver: Sin controlador
            moving: No puede trasladar sus registros
            replaced: Ha perdido sus registros
            wrong_password: Contraseña incorrecta
            newer: De una versión más reciente
  button:
    reset: { name: Restablecer }
  event:
    dead_letter:
      name: Carta muerta
      state_attributes:
        event_type:
          state: { made: Creada, replayed: Reenviada, closed: Cerrada }
  number:
    cooldown: { name: Tiempo de espera }
    failure_threshold: { name: Umbral de fallos }
  sensor:
    breaker:
      name: Disyuntor
      state: { closed: Cerrado, open: Abierto, half_open: Semiabierto }
      state_attributes:
        breaker: { name: Disyuntor }
        failures: { name: Fallos seguidos }
        next_probe: { name: Próxima prueba }
    dead_letters: { name: Cartas muertas }
    duplicates: { name: Duplicados }
    findings: { name: Hallazgos }
    last_success: { name: Último éxito }
    waiting: { name: En espera }
  switch:
    paused: { name: En pausa }
