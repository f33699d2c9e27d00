libsettings_sources += files(
  'answers.c',
  'filters.c',
  'flags.c',
  'generate.c',
  'messages.c',
  'placeholders.c',
  'query.c',
  'subject.c',
)
