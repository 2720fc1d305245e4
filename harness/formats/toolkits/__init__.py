"""The files of speech toolkits and public corpora."""
