project('app', 'c')

libsettings = dependency('libsettings')
settings = custom_target(
  input: 'app.ini',
  output: ['app_settings.c', 'app_settings.h'],
  command: [find_program('settings-gen', native: true), '@INPUT@', '-o', '@OUTDIR@'],
)
executable('app', 'app.c', settings, dependencies: libsettings)
