profcore_core_sources += files(
  'demangle.c',
  'functions.c',
  'libdw.c',
  'places.c',
)
