# builtin:splice. The cases of builtin:signal with cuts and overdubs added, for a suite that gates
# splice_rate. The default judge loads a CTC model for it, and so needs the `local` extra.
cases: ../fixtures/signal/with_splices.jsonl
tasks:
  signal:
    scope: {language: en, bandwidth: wideband, speech: [synthetic, clips, calls]}
    gates:
      recall:
        min: 0.8
        by: defect
        where:
          defect: [clipping, wrap_around, clicks, dead_air, noise, round_trip, silence, cut_off, runaway]
      splice_recall: {min: 0.7, by: {defect: [cut, overdub]}}
      false_alarm_rate: {max: 0.1}
