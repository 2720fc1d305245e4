"""The files of annotation tools: Praat, ELAN and CLAN."""
