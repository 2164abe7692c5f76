# Qualifies a transcriber, as `builtin:words`: it must write down what was said, even where that is
# not what was meant. The recordings are synthetic English, made by fixtures/words/make.py.
cases: ../fixtures/words/cases.jsonl
tasks:
  words:
    scope: {language: en, bandwidth: wideband, speech: [synthetic, clips, calls]}
    gates:
      judge_wer: {max: 0.05}
      recall: {min: 0.8}
      false_alarm_rate: {max: 0.2}
      words_from_noise: {metric: judge_wer, share_above: 0, max: 0, where: {reading: no speech}}
