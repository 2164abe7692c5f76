# Qualifies a quality predictor, as `builtin:quality`: at the task's `miss_below`, it must tell plainly
# damaged speech from the same speech left clean. The recordings are made by fixtures/quality/make.py.
cases: ../fixtures/quality/cases.jsonl
tasks:
  quality:
    scope: {language: any, bandwidth: wideband, speech: [synthetic, clips, calls]}
    gates:
      recall: {min: 0.8}
      false_alarm_rate: {max: 0.1}
