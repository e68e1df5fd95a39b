title: Run Once
config:
  step:
    user:
      title: Run Once
      description: Adds the label **Run Once**, which protects each automation or script that has it, and the page **Run Once** in the sidebar, which shows what each did. Most houses only press **Submit**. The records are kept in a file on this machine, unless you give a PostgreSQL database for several instances to share.
      data: &data
        database_url: PostgreSQL URL
      data_description:
        database_url: "Leave it empty unless several instances must share their keys. Example: `{example}`"
    label:
      title: You already have a label {label}
      description: "Run Once protects each automation and script that has its label: it ignores duplicates, and retries what fails. Automations and scripts that have your label now: {count}."
      menu_options:
        new_label: Leave my label alone, and make another
        share_label: Use my label, and protect all that has it
    old_database:
      title: Use the earlier database again?
      description: Before it was deleted, Run Once kept its records in `{database}`. Without them its keys, dead letters and waiting work are unknown, so an event that is sent again acts again.
      menu_options:
        use_old: Use that database again
        start_without: Start without its records
    use_old:
      title: Enter the database's password
      description: The password for `{database}` was deleted with the integration.
      data: &password
        password: Password
      data_description: &password_description
        password: Type it as it is, without percent-encoding.
    reconfigure:
      title: Change the database
      description: Keys, open dead letters, breakers and waiting work move to the new database. Events that arrive meanwhile wait.
      data: *data
      data_description:
        database_url: "Leave `***` in place to keep the password, or empty the field to use a file on this machine. Example: `{example}`"
    leave_behind:
      title: Go on without the old database?
      description: |-
        The old database cannot be used, so its records cannot be moved. The error was: {error}

        If it will be back, close this dialog and change the database then. Nothing is lost meanwhile.

        If it is gone for good, you can go on without it. Its keys, dead letters and waiting work are then unknown, so an event that is sent again acts again.
      data:
        leave_behind: Go on without its records
      data_description:
        leave_behind: Nothing in the old database is deleted.
    reauth_confirm:
      title: Enter the database's password
      description: PostgreSQL refuses the saved password for `{database}`. Events wait on this machine until it accepts one.
      data: *password
      data_description: *password_description
  error:
    wrong_password: The server does not accept that password. To change the user too, choose Reconfigure on the integration.
    invalid_url: This is not a PostgreSQL URL, or it has an option that is not supported. Write it as {example}
    password_needed: The saved password is not sent to another host. Type the password in place of the three stars.
    unknown_host: No server has that name. Check the host in the URL.
    refused: The server refused the connection. Check the port, and that PostgreSQL is running and listens on that address.
    timeout: The server did not answer in time. Check the host, the port and any firewall.
    invalid_auth: The user or the password is wrong. Write a % in the password as %25.
    no_database: The server has no database of that name. Create it first.
    no_permission: "The user may not connect to that database, or may not create and write tables in it. The error was: {error}"
    tls_untrusted: The server's certificate has expired, or another authority signed it. Renew it on the server, or set sslrootcert in the URL to the certificate of the authority (CA) that signed it.
    tls_wrong_host: "The server's certificate is for another name. In the URL, use a host name or address that the certificate lists. The error was: {error}"
    tls_no_authority: "The certificate of the authority (CA) cannot be read. Set sslrootcert in the URL to the full path of its PEM file, as Home Assistant sees it, such as /ssl/db-ca.crt. The error was: {error}"
    tls_not_offered: The URL asks for encryption, and the server offers none. Switch on ssl in the server's settings, or remove sslmode from the URL if you trust the network.
    tls_client: "Home Assistant's own certificate is missing, cannot be read, or was refused. Set sslcert and sslkey in the URL to a certificate that the server accepts, and to its key. The key file must be readable only by its owner. The error was: {error}"
    newer_schema: A newer release of Run Once uses that database. Update Run Once on this instance first.
    no_driver: "The PostgreSQL driver could not be installed. Check the internet connection and the log. The error was: {error}"
    cannot_connect: "The database cannot be used. The error was: {error}"
    not_confirmed: Switch this on to go on, or close the dialog to keep the old database.
  create_entry:
    default: To protect an automation, give it the label **{label}**, or turn on its switch on the page **Run Once** in the sidebar.
  abort:
    reauth_successful: The password was saved.
    reconfigure_successful: The database was saved.
options:
  step:
    init:
      title: Run Once
      data:
        watch: Watch all automations
        label_new: Protect each new automation
      data_description:
        watch: Notes how their runs end, to show what goes wrong. It changes no run. Switching it off deletes what was noted.
        label_new: Gives the label Run Once to each automation that is made from now on, ten seconds after it is saved. A label that you take off stays off.
issues:
  store_wrong_password:
    title: PostgreSQL refuses Run Once's password
    description: |-
      Events that have a key or an id wait on this machine until the server accepts a password. Other events act at once.

      Enter the new password where Home Assistant asks for it, or choose **Reconfigure** on the integration. If the old one works again, Run Once goes on by itself.

      The error was: {error}
  store_no_driver:
    title: Run Once cannot install its PostgreSQL driver
    description: |-
      Events that have a key or an id wait on this machine until the driver is installed. Other events act at once.

      An update of Home Assistant removes the driver, and installing it again needs the internet. Run Once tries every minute.

      The error was: {error}
  store_moving:
    title: Run Once cannot move its records out of the old database
    description: |-
      Events wait for the end of the move if their key or period is yours or comes from Run Once's webhook or file trigger. On PostgreSQL, all events with a key wait. Other events still act.

      Bring the old database back, and Run Once goes on by itself. If it is gone for good, choose **Reconfigure** on the integration and submit the form: it offers to go on without the old records.

      The error was: {error}
  store_replaced:
    title: Run Once's database has lost its records
    description: |-
      The PostgreSQL database was emptied, or dropped and made again. With its keys gone, events could act twice, so Run Once does not use it. Events that need a key wait on this machine.

      Restore the database from a dump, and Run Once goes on by itself. If there is none, choose **Reconfigure** on the integration and submit the form: it offers to go on without the old records.

      {error}.
  left_behind:
    title: Some of Run Once's records stayed in the old database
    description: |-
      Still in `{database}`: open dead letters: {letters}; running or waiting operations: {work}. They belong to another Home Assistant that has used that database in the last 10 minutes.

      If it goes on using that database, all is well, and you can ignore this.

      If it was this installation on its former machine, choose **Reconfigure** and enter that database again. Change the database once more when the former machine has been off for 10 minutes, and they come along.
