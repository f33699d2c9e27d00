listeners_settings = custom_target('listeners_settings',
  input: 'listeners.ini',
  output: ['listeners_settings.c', 'listeners_settings.h'],
  command: [settings_gen, '@INPUT@', '-o', '@OUTDIR@'],
)
executable('listeners', 'listeners.c', listeners_settings, dependencies: libsettings_dep)
