webhook:
  fields:
    webhook_id:
      selector:
        text:
          prefix: /api/run_once/webhook/
    local_only:
      required: true
      default: true
      selector:
        boolean:
    secret:
      selector:
        text:
          type: password
          autocomplete: new-password
    secret_header:
      example: X-Api-Key
      selector:
        text:
    key_from_body:
      required: true
      default: true
      selector:
        boolean:

dead_letters:
  fields:
    scopes:
      selector:
        entity:
          multiple: true
          filter:
            domain: [automation, script]
    gather:
      default: { seconds: 30 }
      selector:
        duration:
    quiet:
      default: { minutes: 15 }
      selector:
        duration:

file:
  fields:
    folder:
      required: true
      example: /media/inbox
      selector:
        text:
    patterns:
      example: "*.csv, *.pdf"
      selector:
        text:
    settle:
      default: { seconds: 5 }
      selector:
        duration:
