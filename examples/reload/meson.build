ticker_settings = custom_target('ticker_settings',
  input: 'ticker.ini',
  output: ['ticker_settings.c', 'ticker_settings.h'],
  command: [settings_gen, '@INPUT@', '-o', '@OUTDIR@'],
)
executable('ticker', 'ticker.c', ticker_settings, dependencies: libsettings_dep)
