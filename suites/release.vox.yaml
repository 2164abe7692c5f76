# The release gate of a synthesiser: Piper speaks the agent's turns of ten support dialogues.
cases: ../fixtures/support_dialogues.jsonl
role: agent
# Without noise, Piper says a text the same way every time.
model: {use: "piper:en_US-john-medium", noise_scale: 0, noise_w_scale: 0}
tasks:
  speaker:
    judge: ge2e
    qualified_by: speaker_judge.vox.yaml
    gates:
      consistent_rate: {min: 0.85}
      similarity: {min: 0.75}
  words:
    language: en
    qualified_by: builtin:words
    gates:
      wer: {max: 0.05}
      ruined_dialogues: {metric: wer, share_above: 0.25, max: 0}
      entity_accuracy: {min: 1}
  signal:
    qualified_by: builtin:signal
    gates:
      defect_rate: {max: 0}
      bandwidth: {min: 7000}
  prosody:
    qualified_by: builtin:prosody
    gates:
      defect_rate: {max: 0}
      longest_pause: {percentile: 100, max: 1.2}
      # This voice has 4.9 syllables a second, 105 Hz and 7.2 semitones. With a baseline, use
      # max_regression in place of these limits.
      speaking_rate: {min: 4.5, max: 5.3}
      pitch: {min: 97, max: 115}
      pitch_range: {min: 5}
  quality:
    qualified_by: builtin:quality
    gates:
      mos: {min: 3}
