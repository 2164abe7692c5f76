# Qualifies a rubric judge, as `builtin:rubric`, on the four dimensions for which synthesised calls
# have a known answer. The ratings are SIMULATED from the planted defects (fixtures/rubric/make.py),
# so a pass shows that the judge hears those defects, and not that it agrees with people.
cases: ../fixtures/rubric/cases.jsonl
ratings: ../fixtures/rubric/simulated_ratings.csv
tasks:
  rubric:
    scope: {language: en, bandwidth: wideband, speech: [synthetic, clips, calls]}
    gates:
      within_1:
        min: 0.6
        where: {dimension: &heard [audio_clarity, speech_clarity, interruption_audio_quality]}
      bias: {min: -0.5, max: 0.5, where: {dimension: *heard}}
      # These calls are too few for this limit to decide anything.
      rho_gap: {max: 0.07, advisory: true, where: {dimension: audio_clarity}}
      false_alarm_rate: {max: 0.2, where: {dimension: *heard, rated: true}}
      clarity_recall:
        metric: defect_recall
        min: 0.75
        by: defect
        where: {dimension: audio_clarity, defect: [clipping, dead_air, noise, round_trip]}
      noise_recall:
        metric: defect_recall
        min: 0.75
        where: {dimension: [speech_clarity, interruption_audio_quality], defect: noise}
      entity_recall:
        metric: defect_recall
        min: 0.75
        where: {dimension: entity_pronunciation, defect: misread}
      entity_false_alarms:
        metric: false_alarm_rate
        max: 0.25
        where: {dimension: entity_pronunciation, scripted: true}
