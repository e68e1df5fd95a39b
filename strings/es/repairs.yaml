issues:
  dead_letters:
    title: "Cartas muertas en {scope}: {count}"
    fix_flow:
      step:
        init:
          title: "Cartas muertas en {scope}: {count}"
          description: |-
            Este trabajo falló, llegó tarde o quizá no se hizo. La tarjeta de Run Once muestra cada carta con su error.

            Corrige la causa antes de reenviar. El reenvío usa la automatización tal como está ahora, y pregunta antes de repetir algo que esté en duda.
          menu_options:
            replay: Reenviarlas
            discard: Descartarlas
        in_doubt:
          title: Estas podrían actuar dos veces
          description: |-
            Cartas en duda: {count}. Puede que ya hayan surtido efecto, y la automatización no tiene una verificación que lo aclare.

            Compruébalo primero en el destino. En la tarjeta de Run Once, marca como hechas las que sí ocurrieron.
          menu_options:
            leave: Dejarlas abiertas
            force: Reenviarlas aunque actúen dos veces
        discard:
          title: ¿Descartar las cartas muertas de {scope}?
          description: "Cartas que se descartarán: {count}. Su trabajo no se hará, y después no se podrán reenviar."
      abort:
        replayed: "Cartas reenviadas: {count}. Este aviso desaparecerá cuando su trabajo esté hecho."
        replayed_some: |-
          Cartas reenviadas: {count}. Este aviso seguirá mientras quede alguna carta abierta.

          Omitidas:

          {skipped}
        discarded: "Cartas descartadas: {count}."
        discarded_some: |-
          Cartas descartadas: {count}.

          Omitidas:

          {skipped}
        no_letters: Ya no queda ninguna carta abierta.
        store_unavailable: Run Once no puede usar su base de datos, así que algunas cartas, o todas, quedaron como estaban. Inténtalo de nuevo cuando vuelva a funcionar.

common:
  skipped_unknown: "Ya no están guardadas: {count}"
  skipped_closed: "Ya cerradas: {count}"
  skipped_in_progress: "Con un intento en curso: {count}"
  skipped_not_replayable: "Sin desencadenante guardado, por lo que hay que enviar el evento otra vez: {count}"
  skipped_breaker: "Tras un disyuntor abierto o en pausa, que antes hay que restablecer o reanudar: {count}"
  skipped_in_doubt: "En duda, y puede que ya hayan surtido efecto: {count}"
  skipped_replaced: "Sustituidas por una orden más reciente: {count}"
  skipped_done_since: "Con una clave que se completó después: {count}"
