"""The demo's data: synthetic speech, transcribed by three sizes of Whisper."""
