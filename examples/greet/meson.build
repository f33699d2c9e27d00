greet_settings = custom_target('greet_settings',
  input: 'greet.ini',
  output: ['greet_settings.c', 'greet_settings.h'],
  command: [settings_gen, '@INPUT@', '-o', '@OUTDIR@'],
)
executable('greet', 'greet.c', greet_settings, dependencies: libsettings_dep)
