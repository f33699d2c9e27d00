libsettings_sources += files(
  'filters.c',
  'flags.c',
  'generate.c',
  'messages.c',
  'placeholders.c',
  'query.c',
)
