# The scenarios of features that Toolface does not offer.
server:
  # Sampling
  - tools-call-sampling
  # Elicitation
  - tools-call-elicitation
  - elicitation-sep1034-defaults
  - elicitation-sep1330-enums
  # Resource subscriptions
  - resources-subscribe
  - resources-unsubscribe
  # Completion
  - completion-complete
  # Logging
  - logging-set-level
  - tools-call-with-logging
