# builtin:signal. Does a judge name each defect, and leave clean speech alone? The clean cases
# include peak-normalised, telephone, trimmed and quiet audio, and digital silence in pauses.
cases: ../fixtures/signal/cases.jsonl
tasks:
  signal:
    scope: {language: any, bandwidth: [wideband, narrowband], speech: [synthetic, clips, calls]}
    gates:
      recall:
        min: 0.8
        by:
          defect: [clipping, wrap_around, clicks, dead_air, noise, round_trip, silence, cut_off, runaway]
      false_alarm_rate: {max: 0.05}
