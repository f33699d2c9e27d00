libsettings_sources += files(
  'leaves.c',
  'trial.c',
)
