# One suite holds each release's generated code, and its schema generated anew, to the same values.
frozen_suites = {
  'code-1.0.0': ['test_frozen.c', '1.0.0/sample_settings.c', '1.0.0'],
  'code-1.1.0': ['test_frozen.c', '1.1.0/sample_settings.c', '1.1.0'],
  'schema-1.0.0': ['test_frozen.c', settings_generator.process('1.0.0/sample.ini'), []],
  'server-code-1.1.0': ['test_frozen_server.c', '1.1.0/server_settings.c', '1.1.0'],
  'server-schema-1.1.0':
    ['test_frozen_server.c', settings_generator.process('1.1.0/server.ini'), []],
}
foreach name, parts : frozen_suites
  test('frozen-' + name,
    executable('test-frozen-' + name, parts[0], parts[1],
      include_directories: parts[2],
      dependencies: [suite_dep, libsettings_dep],
    ),
    suite: 'interface',
    timeout: 300,
  )
endforeach

test('frozen-profiler-schema', python, args: files('test_profiler_schema.py'), env: command_env,
  depends: settings_avail, suite: 'interface')
