title: Run Once
config:
  step:
    user:
      title: Run Once
      description: Añade la etiqueta **Run Once**, que protege cada automatización o script que la tenga, y la página **Run Once** en la barra lateral, que muestra lo que hizo cada uno. En la mayoría de las casas basta con pulsar **Enviar**. Los registros se guardan en un archivo de este equipo, salvo que indiques una base de datos PostgreSQL para compartirla entre varias instancias.
      data: &data
        database_url: URL de PostgreSQL
      data_description:
        database_url: "Déjala vacía salvo que varias instancias deban compartir sus claves. Ejemplo: `{example}`"
    label:
      title: Ya tienes una etiqueta {label}
      description: "Run Once protege cada automatización y script que lleva su etiqueta: ignora los duplicados y reintenta lo que falla. Automatizaciones y scripts que llevan ahora tu etiqueta: {count}."
      menu_options:
        new_label: No tocar mi etiqueta y crear otra
        share_label: Usar mi etiqueta y proteger todo lo que la lleva
    old_database:
      title: ¿Volver a usar la base de datos anterior?
      description: Antes de eliminarse, Run Once guardaba sus registros en `{database}`. Sin ellos no se conocen sus claves, sus cartas muertas ni su trabajo en espera, así que un evento que se envíe de nuevo volverá a actuar.
      menu_options:
        use_old: Volver a usar esa base de datos
        start_without: Empezar sin sus registros
    use_old:
      title: Introduce la contraseña de la base de datos
      description: La contraseña de `{database}` se eliminó con la integración.
      data: &password
        password: Contraseña
      data_description: &password_description
        password: Escríbela tal cual, sin codificarla con %.
    reconfigure:
      title: Cambiar la base de datos
      description: Las claves, las cartas muertas abiertas, los disyuntores y el trabajo en espera se trasladan a la nueva base de datos. Los eventos que lleguen mientras tanto esperan.
      data: *data
      data_description:
        database_url: "Deja `***` para conservar la contraseña, o vacía el campo para usar un archivo de este equipo. Ejemplo: `{example}`"
    leave_behind:
      title: ¿Continuar sin la base de datos anterior?
      description: |-
        La base de datos anterior no se puede usar, así que sus registros no se pueden trasladar. El error fue: {error}

        Si va a volver, cierra este diálogo y cambia la base de datos entonces. Mientras tanto no se pierde nada.

        Si se ha perdido para siempre, puedes continuar sin ella. Sus claves, sus cartas muertas y su trabajo en espera dejarán de conocerse, así que un evento que se envíe de nuevo volverá a actuar.
      data:
        leave_behind: Continuar sin sus registros
      data_description:
        leave_behind: No se borra nada de la base de datos anterior.
    reauth_confirm:
      title: Introduce la contraseña de la base de datos
      description: PostgreSQL rechaza la contraseña guardada para `{database}`. Los eventos esperan en este equipo hasta que acepte una.
      data: *password
      data_description: *password_description
  error:
    wrong_password: El servidor no acepta esa contraseña. Para cambiar también el usuario, elige Reconfigurar en la integración.
    invalid_url: No es una URL de PostgreSQL, o tiene una opción no admitida. Escríbela como {example}
    password_needed: La contraseña guardada no se envía a otro host. Escribe la contraseña en lugar de los tres asteriscos.
    unknown_host: Ningún servidor tiene ese nombre. Revisa el host de la URL.
    refused: El servidor rechazó la conexión. Revisa el puerto, y que PostgreSQL esté en marcha y escuche en esa dirección.
    timeout: El servidor no respondió a tiempo. Revisa el host, el puerto y el cortafuegos.
    invalid_auth: El usuario o la contraseña son incorrectos. Si la contraseña tiene un %, escríbelo como %25.
    no_database: El servidor no tiene ninguna base de datos con ese nombre. Créala primero.
    no_permission: "El usuario no puede conectarse a esa base de datos, o no puede crear tablas ni escribir en ella. El error fue: {error}"
    tls_untrusted: El certificado del servidor ha caducado, o lo firmó otra autoridad. Renuévalo en el servidor, o indica en sslrootcert, en la URL, el certificado de la autoridad (CA) que lo firmó.
    tls_wrong_host: "El certificado del servidor es para otro nombre. Usa en la URL un nombre o una dirección que figure en el certificado. El error fue: {error}"
    tls_no_authority: "No se puede leer el certificado de la autoridad (CA). Indica en sslrootcert, en la URL, la ruta completa de su archivo PEM tal como la ve Home Assistant, por ejemplo /ssl/db-ca.crt. El error fue: {error}"
    tls_not_offered: La URL pide cifrado y el servidor no lo ofrece. Activa ssl en la configuración del servidor, o quita sslmode de la URL si confías en la red.
    tls_client: "El certificado propio de Home Assistant falta, no se puede leer o ha sido rechazado. Indica en sslcert y sslkey, en la URL, un certificado que el servidor acepte y su clave. Solo el propietario del archivo de la clave debe poder leerlo. El error fue: {error}"
    newer_schema: Una versión más reciente de Run Once usa esa base de datos. Actualiza primero Run Once en esta instancia.
    no_driver: "No se pudo instalar el controlador de PostgreSQL. Revisa la conexión a internet y el registro. El error fue: {error}"
    cannot_connect: "No se puede usar la base de datos. El error fue: {error}"
    not_confirmed: Activa esta opción para continuar, o cierra el diálogo para conservar la base de datos anterior.
  create_entry:
    default: Para proteger una automatización, ponle la etiqueta **{label}** o activa su interruptor en la página **Run Once** de la barra lateral.
  abort:
    reauth_successful: Se ha guardado la contraseña.
    reconfigure_successful: Se ha guardado la base de datos.
options:
  step:
    init:
      title: Run Once
      data:
        watch: Observar todas las automatizaciones
        label_new: Proteger cada automatización nueva
      data_description:
        watch: Anota cómo terminan sus ejecuciones, para mostrar lo que va mal. No cambia ninguna ejecución. Al desactivarlo se borra lo anotado.
        label_new: Pone la etiqueta Run Once a cada automatización que se cree a partir de ahora, diez segundos después de guardarla. Si quitas la etiqueta, no vuelve a ponerse.
issues:
  store_wrong_password:
    title: PostgreSQL rechaza la contraseña de Run Once
    description: |-
      Los eventos que tienen clave o id esperan en este equipo hasta que el servidor acepte una contraseña. Los demás actúan de inmediato.

      Introduce la nueva contraseña donde Home Assistant la pide, o elige **Reconfigurar** en la integración. Si la anterior vuelve a funcionar, Run Once continuará por sí solo.

      El error fue: {error}
  store_no_driver:
    title: Run Once no puede instalar su controlador de PostgreSQL
    description: |-
      Los eventos que tienen clave o id esperan en este equipo hasta que se instale el controlador. Los demás actúan de inmediato.

      Una actualización de Home Assistant elimina el controlador, y para instalarlo de nuevo hace falta internet. Run Once lo intenta cada minuto.

      El error fue: {error}
  store_moving:
    title: Run Once no puede trasladar sus registros desde la base de datos anterior
    description: |-
      Los eventos esperan a que termine el traslado si su clave o periodo es tuyo o viene del desencadenante de webhook o de archivos de Run Once. En PostgreSQL esperan todos los que tienen clave. Los demás siguen actuando.

      Restablece la base de datos anterior y Run Once continuará por sí solo. Si se ha perdido para siempre, elige **Reconfigurar** en la integración y envía el formulario: te ofrecerá continuar sin los registros anteriores.

      El error fue: {error}
  store_replaced:
    title: La base de datos de Run Once ha perdido sus registros
    description: |-
      La base de datos PostgreSQL se vació, o se eliminó y se creó de nuevo. Sin sus claves, los eventos podrían actuar dos veces, así que Run Once no la usa. Los eventos que necesitan una clave esperan en este equipo.

      Restaura la base de datos desde un volcado y Run Once continuará por sí solo. Si no tienes ninguno, elige **Reconfigurar** en la integración y envía el formulario: te ofrecerá continuar sin los registros anteriores.

      {error}.
  left_behind:
    title: Algunos registros de Run Once se quedaron en la base de datos anterior
    description: |-
      Siguen en `{database}`: cartas muertas abiertas: {letters}; operaciones en curso o en espera: {work}. Pertenecen a otro Home Assistant que ha usado esa base de datos en los últimos 10 minutos.

      Si sigue usando esa base de datos, todo está bien y puedes ignorar este aviso.

      Si era esta instalación en su equipo anterior, elige **Reconfigurar** e introduce de nuevo esa base de datos. Vuelve a cambiar de base de datos cuando el equipo anterior lleve 10 minutos apagado, y se trasladarán.
