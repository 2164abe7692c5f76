"""Does a dialogue keep one voice? After SpeakerSleuth (see docs/tasks/speaker.md)."""
