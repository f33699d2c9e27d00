causal_sources += files(
  'curve.c',
  'journal.c',
  'naming.c',
  'store.c',
)
