# Before a judge is replaced: the old and the new one on the same rated calls. The run ends with the
# release verdicts that would flip. The ratings and both judges are SIMULATED
# (fixtures/rubric/make.py), so copy this suite and give it your own.
# To see a judge fail that keeps the order of the calls but scores 1.5 lower:
#   pytest suites/judge_swap.vox.yaml --vox-judge new=recorded:simulated_shifted
cases: ../fixtures/rubric/simulated_judges.jsonl
ratings: ../fixtures/rubric/simulated_ratings.csv
tasks:
  old: &trial
    task: rubric
    judge: recorded:simulated_old
    unqualified: only compared
    gates:
      within_1:
        min: 0.6
        where:
          dimension: &gated
            - entity_pronunciation
            - speech_clarity
            - prosody_naturalness
            - interruption_audio_quality
            - accent_dialect_handling
            - audio_clarity
      bias: {min: -0.5, max: 0.5, where: {dimension: *gated}}
      # People read these two rubrics too differently for a gate.
      reported:
        metric: within_1
        advisory: true
        where: {dimension: [overall_fidelity, speaking_rate_adaptation]}
      # The release's own gates. Here they are advisory, since the judges are being evaluated.
      audio_clarity: {min: 4, advisory: true, where: {natural: true}}
      speech_clarity: {min: 4, advisory: true, where: {natural: true}}
      prosody_naturalness: {min: 3.6, advisory: true, where: {natural: true}}
  new:
    <<: *trial
    judge: recorded:simulated_new
