issues:
  dead_letters:
    title: "Cartas muertas en {scope}: {count}"
    fix_flow:
      step:
        init:
          title: "Cartas muertas en {scope}: {count}"
          description: |-
            Este trabajo falló, llegó tarde o quizá no se hizo. Las más recientes, con su clave y su error:

            {letters}

            Tras un fallo temporal, Run Once sigue intentándolo un tiempo, y cierra la carta si lo consigue. Si no, corrige la causa antes de reenviar. El reenvío usa la automatización tal como está ahora, y no repite nada que pueda haber ocurrido. Para ver cada carta, o marcar una como hecha, [abre el panel de Run Once]({panel}).
          menu_options:
            replay: Reenviarlas
            reset: Restablecer el disyuntor abierto y reenviarlas
            discard: Descartarlas
        discard:
          title: ¿Descartar las cartas muertas de {scope}?
          description: "Cartas que se descartarán: {count}. Su trabajo no se hará, y después no se podrán reenviar."
      progress:
        replay: Reenviando las cartas y esperando el resultado.
      abort:
        replayed: "Hechas: {done} de {total}. Ninguna de estas cartas sigue abierta."
        failed_again: |-
          Hechas: {done} de {total}. Han vuelto a fallar: {count}.

          {letters}

          Siguen abiertas. [Míralas en el panel de Run Once]({panel}).
        in_doubt: |-
          Hechas: {done} de {total}. Sin reenviar, porque puede que ya hayan ocurrido: {count}.

          {letters}

          Comprueba si ocurrió cada una, y luego [responde en el panel de Run Once]({panel}).
        held: |-
          Hechas: {done} de {total}. Sin reenviar, porque su disyuntor está en pausa o abierto: {count}.

          Reanuda o restablece el disyuntor, y vuelve a reenviarlas. [Míralas en el panel de Run Once]({panel}).
        not_replayed: |-
          Hechas: {done} de {total}. Sin reenviar: {count}. Una ejecución más reciente hizo o sustituyó su trabajo, o no se pudo guardar su evento.

          {letters}

          [Resuélvelas en el panel de Run Once]({panel}).
        under_way: |-
          Hechas hasta ahora: {done} de {total}. Aún se están intentando: {count}.

          Cada carta se cierra cuando su trabajo está hecho. [Síguelas en el panel de Run Once]({panel}).
        discarded: "Cartas descartadas: {done}."
        discarded_some: "Cartas descartadas: {done} de {total}. Las demás ya estaban cerradas, o se están intentando ahora mismo."
        no_letters: Ya no queda ninguna carta abierta.
        store_unavailable: Run Once no puede usar su base de datos, así que algunas cartas, o todas, quedaron como estaban. Inténtalo de nuevo cuando vuelva a funcionar.
  unreadable_record:
    title: "No se pudo leer un registro de {name}"
    fix_flow:
      step:
        confirm:
          title: "No se pudo leer un registro de {name}"
          description: |-
            Run Once ha apartado el registro, y el resto del trabajo continúa. Hay una copia completa en un archivo de `.storage` cuyo nombre empieza por `run_once.unreadable`. La copia puede contener un código o una contraseña, así que borra ese archivo cuando ya no lo necesites.

            Si el registro era una ejecución o una carta muerta, su trabajo no se terminará. Comprueba si ese trabajo se hizo, y haz el resto a mano. Un duplicado del evento de la ejecución se sigue rechazando. Si el registro era un disyuntor, comprueba si debería estar en pausa, y revisa sus ajustes.

            Un disco o una tarjeta SD que falla puede causarlo. Pulsa Enviar para cerrar este mensaje.
