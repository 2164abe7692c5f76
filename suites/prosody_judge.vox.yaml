# builtin:prosody. Does a judge name a long pause, a long tail and a wrong sample rate, and leave the
# same sentences alone when they are clean? The `degrade` column plants each fault as the suite runs.
cases: ../fixtures/prosody/cases.jsonl
tasks:
  prosody:
    gates:
      recall:
        min: 0.8
        by: {defect: [long_pause, long_tail, wrong_rate]}
      false_alarm_rate: {max: 0.05}
