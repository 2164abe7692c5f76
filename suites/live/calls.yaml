- id: change_of_mind
  script:
    - say: I'd like a table for four tonight.
    - {interrupt: Could you make that five people instead?, after: 1.0}
