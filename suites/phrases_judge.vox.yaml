# Qualifies a transcriber for telephone calls too, as `builtin:phrases`. It holds the recordings of
# builtin:words to the same limits, both as they are and through a telephone line.
cases: ../fixtures/words/with_telephone.jsonl
tasks:
  words:
    scope: {language: en, bandwidth: [wideband, narrowband], speech: [synthetic, clips, calls]}
    gates:
      judge_wer: {max: 0.05, by: degrade}
      recall: {min: 0.8, by: degrade}
      false_alarm_rate: {max: 0.2, by: degrade}
      words_from_noise: {metric: judge_wer, share_above: 0, max: 0, where: {reading: no speech}}
