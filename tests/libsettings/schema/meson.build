test('schema',
  executable('test_schema', 'test_schema.c', dependencies: [suite_dep, libsettings_dep]),
  suite: 'libsettings',
  timeout: 120,
)
