id: harness
title: Harness
contact: Nobody
consent: I agree.
conditions:
  - name: quiet
    policy: on-demand
  - name: eager
    policy: immediate
design:
  type: between
tasks:
  - id: one
    title: One
    instructions: Do it.
    time_limit: 10 min
questionnaires:
  - id: closing
    title: Closing
    items:
      - id: why
        type: text
        text: Why?
steps:
  each_condition:
    - task: next
    - questionnaire: closing
