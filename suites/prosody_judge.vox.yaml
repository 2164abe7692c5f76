# builtin:prosody. Does a judge name a long pause, a long tail and a wrong sample rate, and leave the
# same sentences alone when they are clean? The `degrade` column plants each fault as the suite runs.
cases: ../fixtures/prosody/cases.jsonl
tasks:
  prosody:
    scope: {language: any, bandwidth: [wideband, narrowband], speech: [synthetic, clips, calls]}
    # No label gives a pace or a pitch. For those, changes are planted in the clean cases.
    qualified_by: planted
    gates:
      recall:
        min: 0.8
        by: {defect: [long_pause, long_tail, wrong_rate]}
      false_alarm_rate: {max: 0.05}
