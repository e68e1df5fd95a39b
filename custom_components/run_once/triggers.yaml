webhook:
  fields:
    webhook_id:
      required: true
      selector:
        text:
    local_only:
      required: true
      default: true
      selector:
        boolean:
    key_from_body:
      required: true
      default: false
      selector:
        boolean:

dead_letters:
  fields:
    scopes:
      selector:
        text:
          multiple: true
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
