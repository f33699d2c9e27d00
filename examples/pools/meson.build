pools_settings = custom_target('pools_settings',
  input: 'pools.ini',
  output: ['pools_settings.c', 'pools_settings.h'],
  command: [settings_gen, '@INPUT@', '-o', '@OUTDIR@'],
)
executable('pools', 'pools.c', pools_settings, dependencies: libsettings_dep)
