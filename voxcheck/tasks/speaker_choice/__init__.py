"""Which candidate is most like a voice? After SpeakerSleuth (see docs/tasks/speaker-choice.md)."""
