libsettings_sources += files(
  'answers.c',
  'diff.c',
  'diff_output.c',
  'editing.c',
  'filters.c',
  'flags.c',
  'generate.c',
  'messages.c',
  'placeholders.c',
  'query.c',
  'subject.c',
)
